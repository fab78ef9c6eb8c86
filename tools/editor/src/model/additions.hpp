#pragma once

#include "model/place.hpp"

/// Additions to a draft that work at once, with nothing left for the author to find out.
namespace mote::editor {

/// Adds the effector, with whatever else it needs to show: a style for a `Trail`, a `Motion` for a force, a floor to
/// hit. Returns its place.
Place addWorkingEffector(Definition& root, const Place& place, Effector effector);
/// Adds a new system, as sprites even where its parent is a band.
Place addWorkingChild(Definition& root, const Place& place, Definition child);
/// Gives a system whose style has been changed what that needs: a `Trail`, or a beam's target.
void completeStyle(Definition& root, const Place& place);

} // namespace mote::editor
