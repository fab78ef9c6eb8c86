#pragma once

#include "node.hpp"
#include "way.hpp"

namespace mote {
class Executor;
}

/// Takes whole trees through time: cuts an update into steps.
namespace mote::detail {

void advance(Node& root, Time dt, Executor* executor);
/// With no events. Starts over if the time has passed.
void seekTree(Node& root, Time time, Executor* executor);
/// One step of an exact tree, along a way, whatever its fixed step.
void leap(Node& root, Time dt, std::span<const Waypoint> way);
/// A subtree's prewarm, with no events.
void warmUp(Node& node, Time dt);

} // namespace mote::detail
