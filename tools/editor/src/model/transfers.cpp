#include "model/transfers.hpp"

#include "model/cures.hpp"
#include "model/renaming.hpp"
#include "model/scope.hpp"
#include "model/tree_edits.hpp"
#include "mote/detail/packed_effect.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

class CurveFinder final : public Fields {
public:
    std::vector<Key>* found = nullptr;

private:
    void onSequence(std::string_view /*name*/, const Sequence& sequence, const FieldInfo& /*info*/) override {
        if (auto* const* keys = std::any_cast<std::vector<Key>*>(&sequence.container);
            keys != nullptr && found == nullptr) {
            found = *keys;
        }
    }
};

bool isValid(const Definition& draft) {
    return std::ranges::count(diagnosticsOf(draft), Diagnostic::Severity::error, &Diagnostic::severity) == 0;
}

bool haveOneValue(const Parameter& a, const Parameter& b, const Library& library) {
    try {
        const detail::PackedEffect first = detail::packValue(a, library);
        const detail::PackedEffect second = detail::packValue(b, library);
        return a.kind == b.kind && first.text == second.text && first.images == second.images;
    } catch (const Error&) {
        return false;
    }
}

/// The index among the siblings of `place`, if the cargo is of its kind and goes beside it.
std::optional<std::size_t> indexBeside(const Place& place, Drop drop, bool isEffector) {
    if (drop == Drop::into || place.isRoot() || place.effector.has_value() != isEffector) {
        return std::nullopt;
    }
    return place.index() + (drop == Drop::after ? 1 : 0);
}

Place unloadSystem(Definition& root, const Place& place, Drop drop, Definition system, const Library& library) {
    const std::optional<std::size_t> index = indexBeside(place, drop, false);
    const Place parent = index ? place.owner() : Place{place.system};
    // What was a root of its own should look as it did alone.
    const bool inherits = system.settings.inherit.value_or(false);
    system.settings.inherit = inherits && !system.base ? std::nullopt : std::optional{inherits};
    system.settings.fixedStep.reset();

    std::vector<Parameter> own = std::exchange(system.parameters, {});
    const Place added = addChild(root, parent, std::move(system));
    const std::vector<Parameter> inherited = inheritedAt(root, added);
    const std::optional<Effect>& base = systemAt(root, added).base;
    std::erase_if(own, [&](const Parameter& parameter) {
        const Parameter* same = findNamed(inherited, parameter.name);
        return same != nullptr && !(base && declares(base->definition(), parameter.name)) &&
               haveOneValue(*same, parameter, library);
    });
    systemAt(root, added).parameters = std::move(own);
    return index ? reorder(root, added, *index) : added;
}

Place unloadEffectors(Definition& root, const Place& place, Drop drop, const std::vector<Definition::Entry>& entries,
                      const std::vector<Parameter>& scope) {
    std::optional<std::size_t> index = indexBeside(place, drop, true);
    Place added = place;
    for (const Definition::Entry& entry : entries) {
        for (const std::string& name : parametersUsedBy(entry.effector)) {
            const Parameter* known = findNamed(scope, name);
            if (known != nullptr && findNamed(parametersAt(root, place), name) == nullptr) {
                systemAt(root, place).declare(*known);
            }
        }
        added = addEffector(root, place, entry.effector);
        systemAt(root, place).effectors[*added.effector].enabled = entry.enabled;
        added = index ? reorder(root, added, (*index)++) : added;
    }
    return added;
}

/// Where `place` is once `removed` has gone.
Place placeWithout(Place place, const Place& removed) {
    if (removed.effector) {
        if (place.system == removed.system && place.effector > removed.effector) {
            --*place.effector;
        }
    } else if (const std::size_t depth = removed.system.size() - 1;
               place.system.size() > depth && leadsInto(place.pointer(), removed.owner().pointer()) &&
               place.system[depth] > removed.index()) {
        --place.system[depth];
    }
    return place;
}

} // namespace

Cargo cargoAt(const Definition& root, const Place& place) {
    Definition system = systemAt(root, place);
    if (place.effector) {
        return {std::vector{system.effectors.at(*place.effector)}, parametersAt(root, place)};
    }
    if (!place.isRoot()) {
        system.settings.inherit = system.settings.inherit.value_or(true);
    }
    for (const Parameter& parameter : inheritedAt(root, place)) {
        if (!declares(system, parameter.name)) {
            system.declare(parameter);
        }
    }
    return {std::move(system)};
}

Place unload(Definition& root, const Place& place, Drop drop, Cargo cargo, const Library& library) {
    if (auto* system = std::get_if<Definition>(&cargo.piece)) {
        return unloadSystem(root, place, drop, std::move(*system), library);
    }
    if (const auto* entries = std::get_if<std::vector<Definition::Entry>>(&cargo.piece)) {
        return unloadEffectors(root, place, drop, *entries, cargo.scope);
    }
    std::vector<Key>* curve =
        place.effector ? curveOf(systemAt(root, place).effectors[*place.effector].effector) : nullptr;
    if (curve == nullptr) {
        throw Error{"A curve can only go into an effector that has one, such as Animate."};
    }
    const bool wasValid = isValid(root);
    std::vector<Key> before = std::exchange(*curve, std::get<std::vector<Key>>(std::move(cargo.piece)));
    if (wasValid && !isValid(root)) {
        *curve = std::move(before);
        throw Error{"That curve does not fit this effector's parameter."};
    }
    return place;
}

bool canMove(const Place& from, const Place& to) {
    return !from.isRoot() && !leadsInto(to.pointer(), from.pointer());
}

Place move(Definition& root, const Place& from, const Place& to, Drop drop, const Library& library) {
    if (const std::optional<std::size_t> index = indexBeside(to, drop, from.effector.has_value());
        index && to.owner() == from.owner()) {
        return reorder(root, from, *index - (*index > from.index() ? 1 : 0));
    }
    Cargo cargo = cargoAt(root, from);
    remove(root, from);
    return unload(root, placeWithout(to, from), drop, std::move(cargo), library);
}

std::vector<Key>* curveOf(Effector& effector) {
    CurveFinder finder;
    effector.describe(finder);
    return finder.found;
}

} // namespace mote::editor
