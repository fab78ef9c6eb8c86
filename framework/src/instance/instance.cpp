#include "instance/instance.hpp"

#include "kernels/vector_math.hpp"

#include <algorithm>

namespace mote::detail {

void EffectorState::load(const Program& program) {
    words.resize(program.state.size());
    std::ranges::transform(program.state, words.begin(), &Program::StateWord::initial);
    lists.resize(program.lists.size());
    std::ranges::for_each(lists, &ListValue::clear);
}

void Followers::clear() noexcept {
    events = 0;
    inheritsCosmetic = inheritsChange = false;
    channels.clear();
}

void Followers::add(const Program& parent, const Program& child) {
    events |= child.parentEvents;
    for (const Program::InheritedColumn& inherited : child.inheritedColumns) {
        const Program::Channel& channel = parent.channels[inherited.parentChannel];
        inheritsCosmetic |= channel.cosmetic.has_value();
        inheritsChange |= channel.result.kind == Source::Kind::uniform && parent.changingUniforms[channel.result.index];
        if (std::ranges::count(channels, inherited.parentChannel) == 0) {
            channels.push_back(inherited.parentChannel);
        }
    }
}

void Instance::place(const Pose& pose) {
    const Transform own = Transform::from(pose);
    const Transform& world = emitter.world = parent != nullptr ? parent->emitter.world * own : own;
    Magnification now;
    if (settings.space == Space::world && world != Transform{.origin = world.origin}) {
        // A mere turn is no magnification, whatever the rounding.
        const auto snapped = [](float factor) { return std::abs(factor - 1) < 1e-6f ? 1 : factor; };
        const auto along = [&](float Vec3::* axis) {
            return snapped(length({world.x.*axis, world.y.*axis, world.z.*axis}));
        };
        now = {snapped(world.spriteScale()), {along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)}};
    }
    uniforms.isChanged |= std::exchange(emitter.magnification, now) != now;
    followAim();
}

void Instance::followAim() noexcept {
    if (emitter.aim && program) {
        const Numbers target = emitter.world.inverse().point(*emitter.aim);
        for (std::size_t c = 0; c < 3; ++c) {
            uniforms.base()[standard::target + c] = uniforms.rebuilt()[standard::target + c] = target[c];
        }
        uniforms.likeness = 0;
        uniforms.isChanged = true;
    }
}

Ring Instance::makeRing(std::size_t capacity) const {
    std::vector<Value> objects;
    objects.reserve(program->objectColumns.size());
    for (const std::size_t object : program->objectColumns) {
        objects.push_back(uniforms.objects[object]);
    }
    return {capacity, program->storedColumns.size(), std::move(objects)};
}

const Value* Instance::findProvided(std::string_view name, const std::type_info* type) const {
    for (const Provided* source : {&provided, surroundings != nullptr ? &surroundings->provided : nullptr}) {
        if (const Value* value = source != nullptr ? source->find(name, type) : nullptr) {
            return value;
        }
    }
    return parent != nullptr ? parent->findProvided(name, type) : nullptr;
}

Selection Instance::select(const ParamKey& key) const {
    if (key.standardIndex != standard::none) {
        return {nullptr, key.standardIndex, key.components};
    }
    std::string problem;
    const Selection selection = program->symbols.select(key.name, &key.type, problem);
    if (!problem.empty()) {
        fail(problem);
    }
    return selection;
}

bool haveSameColumns(const Program& a, const Program& b) {
    return &a == &b ||
           (a.storedColumns == b.storedColumns && a.objectColumns == b.objectColumns &&
            std::ranges::all_of(a.objectColumns, [](std::size_t object) { return object == standard::history; }));
}

} // namespace mote::detail
