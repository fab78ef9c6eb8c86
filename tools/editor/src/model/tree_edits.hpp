#pragma once

#include "model/place.hpp"

/// Changes to the shape of a draft. Each returns the place to select afterwards.
namespace mote::editor {

/// A few particles that fly apart, as a start.
[[nodiscard]] Definition newSystem(std::string name);
/// The same, all at once.
[[nodiscard]] Definition newBurst(std::string name);
/// One large particle that stays where it is, for a flash or a ring.
[[nodiscard]] Definition newSprite(std::string name);
/// A child that bursts at each of its parent's events of that name.
[[nodiscard]] Definition newFollower(std::string name, const std::string& event);

/// Puts it in the system at `place`, where one of its role belongs.
Place addEffector(Definition& root, const Place& place, Effector effector);
/// Numbers the name if a sibling has it.
Place addChild(Definition& root, const Place& place, Definition child);

/// A valid name like the wanted one, which none of the children has.
[[nodiscard]] std::string unusedName(const Definition& parent, std::string_view wanted);
/// How many are in the list that the place is in. The root is in none.
[[nodiscard]] std::size_t siblingCount(const Definition& root, const Place& place);

// These leave the root as it is.
Place duplicate(Definition& root, const Place& place);
Place remove(Definition& root, const Place& place);
/// Among its siblings. An index past the last does nothing.
Place reorder(Definition& root, const Place& place, std::size_t index);

/// The draft without what would hide the work of one system or effector: that system's children, and for an effector,
/// the other forces and looks, and the other emitters if it is one. The rest of the tree runs, since it may feed them.
[[nodiscard]] Definition soloOf(Definition root, const Place& place);

} // namespace mote::editor
