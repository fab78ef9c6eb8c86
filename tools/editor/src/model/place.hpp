#pragma once

#include "mote/definition.hpp"

#include <optional>
#include <string>
#include <vector>

namespace mote::editor {

/// A system of a definition, or one of that system's effectors.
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

[[nodiscard]] bool exists(const Definition& root, const Place& place);
/// The system or the effector that a diagnostic's pointer leads into.
[[nodiscard]] Place placeOf(const Definition& root, const std::string& pointer);
/// Whether `pointer` leads to `outer`, or into it.
[[nodiscard]] bool leadsInto(std::string_view pointer, std::string_view outer);

template <class DefinitionOrConst>
[[nodiscard]] DefinitionOrConst& systemAt(DefinitionOrConst& root, const Place& place) {
    DefinitionOrConst* system = &root;
    for (const std::size_t index : place.system) {
        system = &system->children.at(index);
    }
    return *system;
}

} // namespace mote::editor
