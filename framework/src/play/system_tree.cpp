// The members of ParticleSystem that make, name and nest systems.

#include "base/failures.hpp"
#include "compile/compiled_effect.hpp"
#include "definition/merge.hpp"
#include "definition/parameters.hpp"
#include "definition/validation.hpp"
#include "mote/detail/checks.hpp"
#include "mote/detail/spelling.hpp"
#include "play/changes.hpp"
#include "play/copying.hpp"
#include "step/lifecycle.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::quote;
using detail::System;
using detail::systemOf;

void requireUnusedName(const System& parent, const std::string& name) {
    if (detail::findChild(parent, name) != parent.children.end()) {
        parent.fail("already has a child named " + quote(name));
    }
}

void requireMovable(const System* system) {
    if (system != nullptr && system->parent != nullptr) {
        system->fail("a child cannot be moved or assigned to; use removeChild and addChild");
    }
}

std::size_t sizeOf(const System& tree) {
    std::size_t systems = 0;
    detail::forEachInTree(tree, [&](const System&) { ++systems; });
    return systems;
}

std::size_t heightOf(const System& tree) {
    std::size_t height = 0;
    for (const auto& child : tree.children) {
        height = std::max(height, heightOf(systemOf(child)));
    }
    return height + 1;
}

std::size_t depthOf(const System& system) {
    return system.parent != nullptr ? depthOf(*system.parent) + 1 : 1;
}

/// The descendant at a path that is not empty, or null.
ParticleSystem* findDescendant(const System& system, std::string_view path) {
    const std::size_t slash = path.find('/');
    const auto found = detail::findChild(system, path.substr(0, slash));
    if (found == system.children.end()) {
        return nullptr;
    }
    return slash == std::string_view::npos ? found->get() : (*found)->findChild(path.substr(slash + 1));
}

ParticleSystem& requireDescendant(const System& system, std::string_view path) {
    if (ParticleSystem* found = findDescendant(system, path)) {
        return *found;
    }
    std::vector<std::string> paths;
    const std::size_t prefix = system.path().size() + 1;
    for (const auto& child : system.children) {
        detail::forEachInTree(systemOf(child),
                              [&](const System& each) { paths.push_back(each.path().substr(prefix)); });
    }
    const std::vector<std::string_view> known(paths.begin(), paths.end());
    system.fail("no child " + quote(path) + detail::suggest(path, known));
}

ParticleSystem& requireChildAt(const System& system, std::size_t index) {
    if (index >= system.children.size()) {
        system.fail("no child " + std::to_string(index) + "; there are " + std::to_string(system.children.size()));
    }
    return *system.children[index];
}

/// A child's pose as a root, so that it stays where it is.
Pose poseInWorld(const Pose& own, const Transform& parents) {
    if (parents == Transform{}) {
        return own;
    }
    const float scale = parents.spriteScale();
    const float sense = parents.mirrors() ? -1 : 1;
    return {parents.point(own.position),
            parents.spriteRotation() + sense * own.rotation,
            {sense * scale * own.scale.x, scale * own.scale.y, scale * own.scale.z},
            own.tilt};
}

void keepManagersProvisions(System& system, const System& root) {
    if (const detail::Surroundings* surroundings = root.instance.surroundings) {
        system.instance.provided.append(surroundings->provided);
    }
}

/// Makes a root of a child, with what it had from its ancestors as its own, so that it goes on as it was.
void detach(System& system, const System& parent) {
    detail::Instance& instance = system.instance;
    Settings& own = instance.settings;
    own.pose = poseInWorld(own.pose, parent.instance.emitter.world);
    bool takesStandard = own.inherit.value_or(true);
    for (const System* ancestor = &parent; ancestor != nullptr; ancestor = ancestor->parent) {
        const Settings& theirs = ancestor->instance.settings;
        own.tint = own.tint * theirs.tint;
        own.is3d |= theirs.is3d;
        if (!own.duration) {
            own.duration = theirs.duration;
            own.loop = theirs.loop;
        }
        std::ranges::copy_if(ancestor->parameters, std::back_inserter(system.parameters),
                             [&](const Parameter& parameter) {
                                 return parameter.kind != Parameter::Kind::varying &&
                                        (takesStandard || detail::isGamesOwn(parameter.name, parameter.kind)) &&
                                        detail::findParameter(system.parameters, parameter.name) == nullptr;
                             });
        takesStandard = takesStandard && theirs.inherit.value_or(true);
        instance.provided.append(ancestor->instance.provided);
    }
    keepManagersProvisions(system, parent.root());
    instance.quality = parent.instance.root().quality;
    system.parent = nullptr;
    system.source.reset();
    system.isEdited = true;
    instance.parent = nullptr;
    instance.rootSeed = instance.progress.seed;
    instance.emitter.isMoving = false;
    detail::refreshWorld(instance);
    detail::applyChanges(system);
}

} // namespace

ParticleSystem::ParticleSystem(std::unique_ptr<System> system) noexcept : m_system(std::move(system)) {}

ParticleSystem::ParticleSystem(std::string name, const Settings& settings) : m_system(std::make_unique<System>()) {
    detail::checkName(name);
    detail::setOwnDefinition(*m_system, {.name = std::move(name)});
    configure(settings);
}

ParticleSystem::ParticleSystem(std::string name, std::size_t capacity)
    : ParticleSystem(std::move(name), Settings{.capacity = capacity}) {}

ParticleSystem::ParticleSystem(Definition definition) : m_system(std::make_unique<System>()) {
    detail::validate(definition);
    detail::forgetProvenance(definition);
    detail::replaceDefinition(*m_system, std::move(definition));
    detail::refreshWorld(m_system->instance);
    detail::applyChanges(*m_system);
}

ParticleSystem::ParticleSystem(const Effect& effect, std::uint64_t seed) : m_system(std::make_unique<System>()) {
    detail::instantiate(*m_system, effect, seed);
    detail::applyChanges(*m_system);
}

// NOLINTBEGIN(*-noexcept-move-*,bugprone-exception-escape)
ParticleSystem::ParticleSystem(ParticleSystem&& other) {
    *this = std::move(other);
}

ParticleSystem& ParticleSystem::operator=(ParticleSystem&& other) {
    requireMovable(m_system.get());
    requireMovable(other.m_system.get());
    m_system = std::move(other.m_system);
    return *this;
}
// NOLINTEND(*-noexcept-move-*,bugprone-exception-escape)

ParticleSystem::~ParticleSystem() = default;

ParticleSystem ParticleSystem::clone() const {
    auto copy = std::make_unique<System>();
    detail::cloneTree(*copy, *m_system);
    if (m_system->parent != nullptr) {
        detach(*copy, *m_system->parent);
    } else {
        keepManagersProvisions(*copy, *m_system);
    }
    return ParticleSystem{std::move(copy)};
}

const std::string& ParticleSystem::name() const noexcept {
    return m_system->name();
}

std::string ParticleSystem::path() const {
    return m_system->path();
}

void ParticleSystem::rename(std::string name) {
    detail::checkName(name);
    if (m_system->parent != nullptr && name != m_system->name()) {
        requireUnusedName(*m_system->parent, name);
    }
    Definition renamed = detail::ownDefinitionOf(*m_system);
    renamed.name = std::move(name);
    detail::setOwnDefinition(*m_system, std::move(renamed));
    detail::applyChanges(*m_system);
}

ParticleSystem& ParticleSystem::addChild(ParticleSystem&& child) {
    System& added = *child.m_system;
    const System& root = m_system->root();
    requireMovable(&added);
    if (&added == &root) {
        m_system->fail("cannot take " + quote(added.name()) + " as a child: that would make a cycle");
    }
    requireUnusedName(*m_system, added.name());
    detail::withPathOf(
        *m_system, [&] { detail::checkTreeSize(sizeOf(root) + sizeOf(added), depthOf(*m_system) + heightOf(added)); });

    if (added.source) {
        added.instance.settings.inherit = added.instance.settings.inherit.value_or(false);
        if (!detail::mayReload(*added.source) || added.definition->base) {
            added.source.reset();
        }
    }
    added.failure = nullptr;
    added.isEdited = true;
    ParticleSystem& face = *m_system->children.emplace_back(std::make_unique<ParticleSystem>(std::move(child)));
    detail::linkChildren(*m_system);
    detail::refreshWorld(added.instance);
    detail::applyChanges(added);
    return face;
}

ParticleSystem ParticleSystem::removeChild(std::string_view path) {
    System& system = *child(path).m_system;
    if (&system == m_system.get()) {
        system.fail("cannot remove itself");
    }
    System& parent = *system.parent;
    const auto place = detail::findChild(parent, system.name());
    std::unique_ptr<System> removed = std::move((*place)->m_system);
    parent.children.erase(place);
    detail::linkChildren(parent);
    detach(system, parent);
    detail::applyChanges(parent);
    return ParticleSystem{std::move(removed)};
}

ParticleSystem* ParticleSystem::findChild(std::string_view path) noexcept {
    return path.empty() ? this : findDescendant(*m_system, path);
}

const ParticleSystem* ParticleSystem::findChild(std::string_view path) const noexcept {
    return path.empty() ? this : findDescendant(*m_system, path);
}

ParticleSystem& ParticleSystem::child(std::string_view path) {
    return path.empty() ? *this : requireDescendant(*m_system, path);
}

const ParticleSystem& ParticleSystem::child(std::string_view path) const {
    return path.empty() ? *this : requireDescendant(*m_system, path);
}

std::size_t ParticleSystem::childCount() const noexcept {
    return m_system->children.size();
}

ParticleSystem& ParticleSystem::childAt(std::size_t index) {
    return requireChildAt(*m_system, index);
}

const ParticleSystem& ParticleSystem::childAt(std::size_t index) const {
    return requireChildAt(*m_system, index);
}

} // namespace mote
