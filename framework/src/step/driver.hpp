#pragma once

#include "instance/instance.hpp"
#include "step/step_request.hpp"

/// Takes whole trees through time: cuts an update, a seek or a prewarm into steps. The tree has started.
namespace mote::detail {

/// Ends the start of a tree: from now on a change no longer runs time 0 again.
void markRunning(Instance& root);

/// An update, with the emitters' pending moves. If an effector throws, the half-stepped particles are cleared.
void advance(Instance& root, Time dt, Executor* executor);
/// An update with no events, even if the root is paused.
void advanceSilently(Instance& root, Time dt, Executor* executor);
/// One step of an exact tree along a path, however long, and whatever its fixed step.
void leap(Instance& root, Time dt, std::span<const Waypoint> path);
/// A subtree's prewarm, with no events.
void warmUp(Instance& instance, Time dt);

void clearTree(Instance& instance);

/// Runs something that calls effectors. If one throws, the tree's particles are cleared.
template <class Action>
void clearOnFailure(Instance& root, const Action& action) {
    try {
        action();
    } catch (...) {
        clearTree(root);
        throw;
    }
}

} // namespace mote::detail
