#include "play/system.hpp"

namespace mote::detail {

void System::requireRoot(const char* act) const {
    if (parent != nullptr) {
        fail(std::string{act} + " is for a root; a child goes with its parent");
    }
}

const Instance& System::shown() const {
    if (const System& top = root(); top.failure && (!top.instance.progress.hasAdvanced() || !instance.program)) {
        std::rethrow_exception(top.failure);
    }
    return instance;
}

bool hasEdits(const System& system) {
    return system.isEdited ||
           std::ranges::any_of(system.children, [](const auto& child) { return hasEdits(systemOf(child)); });
}

void linkChildren(System& parent) {
    Instance& instance = parent.instance;
    instance.children.clear();
    instance.followers.clear();
    for (const auto& face : parent.children) {
        System& child = systemOf(face);
        child.parent = &parent;
        child.instance.parent = &instance;
        instance.children.push_back(&child.instance);
        if (!child.isEdited && child.instance.program && instance.program) {
            instance.followers.add(*instance.program, *child.instance.program);
        }
    }
}

Definition ownDefinitionOf(const System& system) {
    const Definition& shared = *system.definition;
    return {.name = shared.name,
            .settings = system.instance.settings,
            .parameters = system.parameters,
            .effectors = shared.effectors,
            .base = shared.base,
            .provenance = {system.source, shared.provenance.nextEffectorId}};
}

Definition definitionOf(const System& system) {
    Definition definition = ownDefinitionOf(system);
    for (const auto& child : system.children) {
        definition.children.push_back(definitionOf(systemOf(child)));
    }
    return definition;
}

void setOwnDefinition(System& system, Definition definition) {
    system.instance.settings = definition.settings;
    system.parameters = std::exchange(definition.parameters, {});
    system.source = std::exchange(definition.provenance.source, std::nullopt);
    definition.children.clear();
    system.definition = std::make_shared<const Definition>(std::move(definition));
    system.isEdited = true;
}

} // namespace mote::detail
