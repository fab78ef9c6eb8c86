#include "node.hpp"

#include "inspector.hpp"
#include "kernels/vector_math.hpp"

#include <algorithm>

namespace mote::detail {

void provide(Provided& provided, std::string_view name, Value value) {
    const auto found = std::ranges::find(provided, name, &Provided::value_type::first);
    (found != provided.end() ? *found : provided.emplace_back(name, Value{})).second = std::move(value);
}

std::unique_ptr<ParticleSystem> makeChild(Node& parent) {
    auto child = std::make_unique<ParticleSystem>(NodeAccess::wrap(std::make_unique<Node>()));
    nodeOf(child).parent = &parent;
    return child;
}

Selection Node::select(const ParamKey& key) const {
    if (key.slot != slot::none) {
        return {nullptr, key.slot, key.components};
    }
    std::string problem;
    const Selection selection = program->symbols.select(key.name, &key.type, problem);
    if (!problem.empty()) {
        fail(problem);
    }
    return selection;
}

void Node::checkRange(std::string_view what, const Numbers& value, const FieldInfo& info) const {
    try {
        detail::checkRange(what, value, info);
    } catch (const Error&) {
        rethrowWithPath();
    }
}

void Node::rethrowWithPath() const {
    try {
        throw;
    } catch (const Error& error) {
        Diagnostics diagnostics = error.diagnostics();
        for (Diagnostic& diagnostic : diagnostics) {
            diagnostic.path = diagnostic.path.empty() ? path() : diagnostic.path;
        }
        throw Error{std::move(diagnostics)};
    } catch (const std::exception& error) {
        std::throw_with_nested(Error{Diagnostic{error.what(), path()}});
    }
}

void Node::place(const Pose& pose) {
    const Transform own = Transform::from(pose);
    world = parent != nullptr ? parent->world * own : own;
    Magnification now;
    if (settings.space == Space::world && world != Transform{.origin = world.origin}) {
        // A mere turn is no magnification, whatever the rounding.
        const auto snapped = [](float factor) { return std::abs(factor - 1) < 1e-6f ? 1 : factor; };
        const auto along = [&](float Vec3::* axis) {
            return snapped(length({world.x.*axis, world.y.*axis, world.z.*axis}));
        };
        now = {snapped(world.spriteScale()), {along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)}};
    }
    run.uniformsChanged |= std::exchange(magnification, now) != now;
}

std::vector<float>& Node::listOf(const ListState& list) {
    if (list.binding.index >= lists.size()) {
        throw Error{"an effector uses a state that its describe() does not list"};
    }
    return lists[list.binding.index];
}

const Value* Node::findProvided(std::string_view wanted, const std::type_info* type) const {
    for (const Provided* list : {&provided, providedByManager}) {
        for (const auto& [key, value] : list != nullptr ? std::span{*list} : std::span<const Provided::value_type>{}) {
            if (key == wanted && (type == nullptr || value.type() == *type)) {
                return &value;
            }
        }
    }
    return parent != nullptr ? parent->findProvided(wanted, type) : nullptr;
}

} // namespace mote::detail
