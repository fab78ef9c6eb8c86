#pragma once

#include "mote/effect.hpp"

#include <optional>
#include <string>
#include <vector>

namespace mote::editor {

/// A system's definition as plain values. Unlike a `ParticleSystem`, it may hold what is not valid.
struct Draft {
    struct Entry {
        Effector effector;
        bool enabled = true;
    };

    std::string name = "effect";
    Settings settings{};
    std::vector<Parameter> parameters{};
    std::vector<Entry> effectors{};
    std::vector<Draft> children{};
    std::optional<Effect> base{}; ///< Of a file that it uses. It is then saved as that file and its changes.
};

/// A system of a draft, or one of that system's effectors.
struct Place {
    std::vector<std::size_t> system{}; ///< The index of each child, from the root down.
    std::optional<std::size_t> effector{};

    [[nodiscard]] Place child(std::size_t index) const;
    /// The system of an effector, or the parent of a child.
    [[nodiscard]] Place owner() const;
    [[nodiscard]] bool isRoot() const { return system.empty() && !effector; }
    /// Among its siblings. The root has none.
    [[nodiscard]] std::size_t index() const { return effector ? *effector : system.back(); }
    /// As in `Diagnostic::pointer`.
    [[nodiscard]] std::string pointer() const;

    friend bool operator==(const Place&, const Place&) = default;
};

[[nodiscard]] Draft draftOf(const Effect& effect);
/// Throws `Error`, with a pointer to each problem.
[[nodiscard]] Effect build(const Draft& draft);

[[nodiscard]] bool exists(const Draft& root, const Place& place);
/// The system or the effector that a diagnostic's pointer leads into.
[[nodiscard]] Place placeOf(const Draft& root, const std::string& pointer);
/// Whether `pointer` leads to `outer`, or into it.
[[nodiscard]] bool leadsInto(std::string_view pointer, std::string_view outer);
/// Of a parameter, from its system's.
[[nodiscard]] std::string pointerOf(const Parameter& parameter);

template <class DraftOrConst>
[[nodiscard]] DraftOrConst& systemAt(DraftOrConst& root, const Place& place) {
    DraftOrConst* system = &root;
    for (const std::size_t index : place.system) {
        system = &system->children.at(index);
    }
    return *system;
}

template <class DraftOrConst, class Visit>
void forEachSystem(DraftOrConst& root, const Visit& visit) {
    visit(root);
    for (DraftOrConst& child : root.children) {
        forEachSystem(child, visit);
    }
}

} // namespace mote::editor
