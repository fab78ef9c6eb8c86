#pragma once

#include "model/place.hpp"
#include "mote/detail/draft_text.hpp"

/// Takes systems, effectors and curves from one place to another, in one draft or between two.
namespace mote::editor {

/// What has been copied, or is being dragged.
struct Cargo {
    detail::DraftText::Piece piece;
    std::vector<Parameter> scope{}; ///< Of effectors: the parameters that they saw where they came from.
};

/// A system comes with the parameters that it inherits, so that it looks the same anywhere.
[[nodiscard]] Cargo cargoAt(const Definition& root, const Place& place);

/// Where cargo goes, as to a place in the tree.
enum class Drop : std::uint8_t { into, before, after };

/// Systems become children and effectors go where their role belongs, unless they are dropped beside one of their kind.
/// A curve replaces that of the effector at `place`. Throws `Error`, and changes nothing, where that cannot be.
Place unload(Definition& root, const Place& place, Drop drop, Cargo cargo, const Library& library);

/// False for the root, and for a system and a place within it.
[[nodiscard]] bool canMove(const Place& from, const Place& to);
Place move(Definition& root, const Place& from, const Place& to, Drop drop, const Library& library);

/// Its first curve, or null.
[[nodiscard]] std::vector<Key>* curveOf(Effector& effector);

} // namespace mote::editor
