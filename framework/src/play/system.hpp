#pragma once

#include "instance/instance.hpp"
#include "mote/particle_system.hpp"

#include <algorithm>
#include <exception>

namespace mote::detail {

/// What is behind a `ParticleSystem`: what it is made of, and the instance that runs it.
struct System {
    std::exception_ptr failure; ///< In a root: why the last change could not take effect.
    Instance instance;
    std::vector<std::unique_ptr<ParticleSystem>> children;
    System* parent = nullptr;
    bool isEdited = false;  ///< The instance's program is out of date, and so are the descendants'.
    std::uint64_t seat = 0; ///< In a pool's root: sorts by effect, and then as the rings lie in their pages.

    /// Shared with the effect until the game edits the effectors. The game changes settings, parameters and children
    /// without copying it, so `instance.settings`, `parameters` and `children` stand for those members.
    std::shared_ptr<const Definition> definition;
    std::vector<Parameter> parameters;
    std::optional<Effect> source;          ///< The effect that it is a copy of.
    std::shared_ptr<Mailbox> savedMailbox; ///< In a checkpoint: the original's, in case that ends before the rollback.

    [[nodiscard]] System& root() noexcept { return parent != nullptr ? parent->root() : *this; }
    [[nodiscard]] const System& root() const noexcept { return parent != nullptr ? parent->root() : *this; }
    [[nodiscard]] const std::string& name() const noexcept { return definition->name; }
    [[nodiscard]] std::string path() const { return parent != nullptr ? parent->path() + '/' + name() : name(); }
    /// Throws `Error` with the path.
    [[noreturn]] void fail(std::string message) const { throw Error{Diagnostic{std::move(message), path()}}; }
    /// Throws `Error` for a child. `act` starts the message.
    void requireRoot(const char* act) const;
    /// The instance, to be read. Throws the root's `failure` if there is nothing to show.
    [[nodiscard]] const Instance& shown() const;
};

/// The private members of `ParticleSystem`.
struct SystemAccess {
    static System& of(ParticleSystem& face) noexcept { return *face.m_system; }
    static const System& of(const ParticleSystem& face) noexcept { return *face.m_system; }
    /// A system with no definition yet.
    static std::unique_ptr<ParticleSystem> makeBlank() {
        return std::make_unique<ParticleSystem>(ParticleSystem{std::make_unique<System>()});
    }
};

inline System& systemOf(const std::unique_ptr<ParticleSystem>& face) noexcept {
    return SystemAccess::of(*face);
}

/// An iterator into the parent's children.
template <class SystemOrConst>
auto findChild(SystemOrConst& parent, std::string_view name) {
    return std::ranges::find(parent.children, name,
                             [](const auto& child) -> std::string_view { return child->name(); });
}

/// Visits parents before their children.
template <class SystemOrConst, class Visit>
void forEachInTree(SystemOrConst& root, const Visit& visit) {
    visit(root);
    for (const auto& child : root.children) {
        forEachInTree<SystemOrConst>(systemOf(child), visit);
    }
}

/// Whether the system or a descendant has an edit that has not been compiled.
[[nodiscard]] bool hasEdits(const System& system);
/// Call it when the children, or their programs, have changed. It tells the instances of each other.
void linkChildren(System& parent);

/// The system as it is now, with its provenance, and with no children.
[[nodiscard]] Definition ownDefinitionOf(const System& system);
/// The system and its descendants as they are now, with their provenance.
[[nodiscard]] Definition definitionOf(const System& system);
/// Takes all of a definition but its children, as an edit that is still to be compiled.
void setOwnDefinition(System& system, Definition definition);

} // namespace mote::detail
