#pragma once

#include "instance/instance.hpp"
#include "step/step_request.hpp"

#include <exception>

/// Takes whole trees through time. They have started.
namespace mote::detail {

/// A root, and where to keep what its effectors throw.
struct Tree {
    Instance* root;
    std::exception_ptr* failure;
};

/// Ends the start of a tree: from now on a change no longer runs time 0 again.
void markRunning(Instance& root);

/// An update, with the emitters' pending moves. If an effector throws, the half-stepped particles are cleared.
void advance(Instance& root, Time dt, Executor* executor);
/// The same update for up to `mostTogether` trees. Neighbours with the same programs share the work.
void advanceTogether(std::span<const Tree> trees, Time dt, Executor* executor, bool hasWorldForces);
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
