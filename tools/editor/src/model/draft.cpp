#include "model/draft.hpp"

#include "json_text.hpp"
#include "mote/detail/origin.hpp"
#include "spelled_values.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

Draft draftOfSystem(const ParticleSystem& system) {
    Draft draft{system.name(), system.settings(), {system.parameters().begin(), system.parameters().end()}};
    for (std::size_t index = 0; index < system.effectorCount(); ++index) {
        draft.effectors.push_back({system.effector(index), system.isEffectorEnabled(index)});
    }
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        draft.children.push_back(draftOfSystem(system.childAt(index)));
    }
    if (const Effect* base = detail::baseOf(system)) {
        draft.base = *base;
    }
    return draft;
}

/// Has nothing of the effect but the memory that it is based on it.
ParticleSystem emptyOn(const Effect& base) {
    ParticleSystem system = detail::basedOn(base);
    const ParticleSystem& definition = detail::definitionOf(base);
    for (std::size_t index = 0; index < definition.childCount(); ++index) {
        system.removeChild(definition.childAt(index).name());
    }
    for (const Parameter& parameter : definition.parameters()) {
        system.removeParameter(parameter.name);
    }
    while (system.effectorCount() > 0) {
        system.remove(0);
    }
    return system;
}

/// Leaves out what is refused.
ParticleSystem assemble(const Draft& draft, const Place& place, Diagnostics& problems) {
    const auto attempt = [&](const std::string& member, FunctionRef<void()> action) {
        try {
            action();
        } catch (const Error& error) {
            for (const Diagnostic& problem : error.diagnostics()) {
                problems.push_back({problem.message, draft.name, place.pointer() + member + problem.pointer});
            }
        }
    };
    ParticleSystem system = draft.base ? emptyOn(*draft.base) : ParticleSystem{};
    attempt("/name", [&] { system.rename(draft.name); });
    attempt("", [&] { system.configure(draft.settings); });
    for (const Parameter& parameter : draft.parameters) {
        attempt(pointerOf(parameter), [&] { system.declare(parameter); });
    }
    for (const Draft::Entry& entry : draft.effectors) {
        attempt("", [&] { system.setEffectorEnabled(system.add(entry.effector), entry.enabled); });
    }
    for (std::size_t index = 0; index < draft.children.size(); ++index) {
        attempt("/children/" + std::to_string(index) + "/name",
                [&] { system.addChild(assemble(draft.children[index], place.child(index), problems)); });
    }
    return system;
}

} // namespace

Place Place::child(std::size_t index) const {
    Place place{system};
    place.system.push_back(index);
    return place;
}

Place Place::owner() const {
    return effector || system.empty() ? Place{system} : Place{{system.begin(), system.end() - 1}};
}

std::string Place::pointer() const {
    std::string text;
    for (const std::size_t each : system) {
        text += "/children/" + std::to_string(each);
    }
    return effector ? text + "/effectors/" + std::to_string(*effector) : text;
}

Draft draftOf(const Effect& effect) {
    return draftOfSystem(detail::definitionOf(effect));
}

Effect build(const Draft& draft) {
    Diagnostics problems;
    const ParticleSystem system = assemble(draft, {}, problems);
    if (!problems.empty()) {
        throw Error{std::move(problems)};
    }
    return Effect{system};
}

bool exists(const Draft& root, const Place& place) {
    return placeOf(root, place.pointer()) == place;
}

Place placeOf(const Draft& root, const std::string& pointer) {
    Place place;
    for (std::size_t index = 0; index < systemAt(root, place).children.size();) {
        if (leadsInto(pointer, place.child(index).pointer())) {
            place = place.child(std::exchange(index, 0));
        } else {
            ++index;
        }
    }
    for (std::size_t index = 0; index < systemAt(root, place).effectors.size(); ++index) {
        if (Place effector{place.system, index}; leadsInto(pointer, effector.pointer())) {
            return effector;
        }
    }
    return place;
}

bool leadsInto(std::string_view pointer, std::string_view outer) {
    return pointer.starts_with(outer) && (pointer.size() == outer.size() || pointer[outer.size()] == '/');
}

std::string pointerOf(const Parameter& parameter) {
    const auto section = std::ranges::find_if(detail::parameterSections,
                                              [&](const auto& each) { return each.second == parameter.kind; });
    return detail::pointerTo('/' + std::string{section->first}, parameter.name);
}

} // namespace mote::editor
