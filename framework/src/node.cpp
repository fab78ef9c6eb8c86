#include "node.hpp"

#include "inspector.hpp"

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

} // namespace mote::detail
