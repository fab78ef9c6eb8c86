// The members of ParticleSystem that change or read its definition: settings, parameters and effectors.

#include "base/failures.hpp"
#include "compile/compiled_effect.hpp"
#include "compile/compiler.hpp"
#include "definition/field_survey.hpp"
#include "definition/merge.hpp"
#include "definition/validation.hpp"
#include "mote/detail/checks.hpp"
#include "mote/detail/reloading.hpp"
#include "play/changes.hpp"
#include "step/lifecycle.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::Author;
using detail::System;

const Definition::Entry& entryAt(const System& system, std::size_t index) {
    const std::vector<Definition::Entry>& effectors = system.definition->effectors;
    if (index >= effectors.size()) {
        system.fail("no effector " + std::to_string(index) + "; there are " + std::to_string(effectors.size()));
    }
    return effectors[index];
}

void requireEffector(const System& system, const Effector& effector) {
    if (!effector) {
        system.fail("the effector is empty");
    }
}

void editDefinition(System& system, FunctionRef<void(Definition&)> change) {
    Definition definition = detail::ownDefinitionOf(system);
    change(definition);
    detail::setOwnDefinition(system, std::move(definition));
    detail::applyChanges(system);
}

void markAsEditedByGame(Definition::Entry& entry) {
    entry.provenance.author = std::max(entry.provenance.author, Author::editedByGame);
}

} // namespace

Effect::Effect(const ParticleSystem& system)
    : Effect(detail::deriveEffect(detail::definitionOf(detail::SystemAccess::of(system)))) {}

const Effect* detail::effectOf(const ParticleSystem& system) noexcept {
    const std::optional<Effect>& source = SystemAccess::of(system).source;
    return source ? &*source : nullptr;
}

Definition ParticleSystem::definition() const {
    Definition plain = detail::definitionOf(*m_system);
    detail::forgetProvenance(plain);
    return plain;
}

Diagnostics ParticleSystem::validate() const {
    try {
        static_cast<void>(detail::compileRoot(detail::definitionOf(m_system->root())));
        return {};
    } catch (const Error& error) {
        return error.diagnostics();
    }
}

void ParticleSystem::redefine(const Effect& effect) {
    m_system->requireRoot("redefine");
    Definition running = detail::definitionOf(*m_system);
    if (const std::optional<Effect> before = m_system->source) {
        detail::redefine(*m_system, std::move(running), before->definition(), effect);
        return;
    }
    // One that was built by hand has no changes to keep but its place.
    forEachSystem(running, [](Definition& system) {
        std::ranges::for_each(system.parameters, [](Parameter& parameter) { parameter.provenance = {}; });
        std::ranges::for_each(system.effectors, [](Definition::Entry& entry) { entry.provenance.author = {}; });
    });
    Definition unplaced = running;
    unplaced.settings.pose = {};
    detail::redefine(*m_system, std::move(running), unplaced, effect);
}

const Settings& ParticleSystem::settings() const noexcept {
    return m_system->instance.settings;
}

void ParticleSystem::configure(const Settings& settings) {
    detail::withPathOf(*m_system, [&] { detail::checkSettings(settings); });
    detail::Instance& instance = m_system->instance;
    instance.emitter.isMoving &= settings.pose == instance.settings.pose;
    instance.settings = settings;
    detail::refreshWorld(instance);
    m_system->isEdited = true;
    detail::applyChanges(*m_system);
}

void ParticleSystem::setCapacity(std::size_t capacity) {
    Settings changed = settings();
    changed.capacity = capacity;
    configure(changed);
}

void ParticleSystem::setEnabled(bool enabled) {
    if (std::exchange(m_system->instance.settings.enabled, enabled) != enabled) {
        detail::applyChanges(*m_system);
    }
}

void ParticleSystem::setTimeScale(float scale) {
    detail::withPathOf(*m_system,
                       [&] { detail::checkRange("timeScale", scale, {.min = 0, .max = limits::timeScale}); });
    detail::Instance& instance = m_system->instance;
    if (std::exchange(instance.settings.timeScale, scale) == scale) {
        return;
    }
    // An inherited duration and a sub-emitter's capacity are worked out from the time scale.
    if (const detail::Program* program = instance.program.get()) {
        m_system->isEdited |= (program->duration && !instance.settings.duration) || program->followsParent();
    }
    detail::applyChanges(*m_system);
}

void ParticleSystem::setTint(Color tint) {
    detail::withPathOf(*m_system, [&] { detail::checkRange("tint", tint); });
    m_system->instance.settings.tint = tint;
}

void ParticleSystem::declare(Parameter parameter) {
    detail::declareParameter(*m_system, std::move(parameter));
    detail::applyChanges(*m_system);
}

void ParticleSystem::removeParameter(std::string_view name) {
    if (std::erase_if(m_system->parameters, [&](const Parameter& parameter) { return parameter.name == name; }) == 0) {
        detail::withPathOf(*m_system, [&] { detail::failUndeclared(m_system->parameters, name); });
    }
    m_system->isEdited = true;
    detail::applyChanges(*m_system);
}

std::span<const Parameter> ParticleSystem::parameters() const noexcept {
    return m_system->parameters;
}

void ParticleSystem::set(std::string_view name, const Value& value) {
    detail::setParameter(*m_system, name, value);
    detail::applyChanges(*m_system);
}

Numbers ParticleSystem::numbers(const detail::ParamKey& key) const {
    const detail::Instance& instance = m_system->shown();
    const std::size_t first = instance.select(key).first;
    if (first == detail::standard::time || first == detail::standard::progress) {
        return first == detail::standard::time ? instance.timeValue() : instance.progressValue();
    }
    Numbers value;
    value.count = key.components;
    std::copy_n(instance.uniforms.rebuilt() + first, value.count, value.values.begin());
    return value;
}

const void* ParticleSystem::object(const detail::ParamKey& key) const {
    const detail::Instance& instance = m_system->shown();
    return detail::boxOf(instance.uniforms.objects[instance.select(key).first])->get();
}

void ParticleSystem::provideValue(std::string_view name, Value value) {
    m_system->instance.provided.set(name, std::move(value));
    detail::applyChanges(*m_system);
}

std::size_t ParticleSystem::add(Effector effector) {
    insert(effectorCount(), std::move(effector));
    return effectorCount() - 1;
}

void ParticleSystem::insert(std::size_t index, Effector effector) {
    if (index > effectorCount()) {
        entryAt(*m_system, index);
    }
    requireEffector(*m_system, effector);
    detail::withPathOf(*m_system, [&] { detail::checkSystemSize(0, effectorCount() + 1); });
    editDefinition(*m_system, [&](Definition& definition) {
        const auto place = definition.effectors.begin() + static_cast<std::ptrdiff_t>(index);
        definition.effectors.emplace(place, std::move(effector))->provenance = {definition.provenance.nextEffectorId++,
                                                                                Author::addedByGame};
    });
}

void ParticleSystem::replace(std::size_t index, Effector effector) {
    requireEffector(*m_system, effector);
    const bool isSameType = entryAt(*m_system, index).effector.name() == effector.name();
    editDefinition(*m_system, [&](Definition& definition) {
        Definition::Entry& entry = definition.effectors[index];
        entry.effector = std::move(effector);
        if (!isSameType) {
            entry.provenance = {definition.provenance.nextEffectorId++, Author::addedByGame};
        }
        markAsEditedByGame(entry);
    });
}

void ParticleSystem::remove(std::size_t index) {
    entryAt(*m_system, index);
    editDefinition(*m_system, [&](Definition& definition) {
        definition.effectors.erase(definition.effectors.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

void ParticleSystem::setEffectorEnabled(std::size_t index, bool enabled) {
    if (isEffectorEnabled(index) != enabled) {
        editDefinition(*m_system, [&](Definition& definition) {
            definition.effectors[index].enabled = enabled;
            markAsEditedByGame(definition.effectors[index]);
        });
    }
}

bool ParticleSystem::isEffectorEnabled(std::size_t index) const {
    return entryAt(*m_system, index).enabled;
}

std::size_t ParticleSystem::effectorCount() const noexcept {
    return m_system->definition->effectors.size();
}

const Effector& ParticleSystem::effector(std::size_t index) const {
    return entryAt(*m_system, index).effector;
}

std::size_t ParticleSystem::find(bool (*matches)(const Effector&), std::string_view type) const {
    for (std::size_t index = 0; index < effectorCount(); ++index) {
        if (matches(effector(index))) {
            return index;
        }
    }
    m_system->fail("has no " + std::string{type});
}

} // namespace mote
