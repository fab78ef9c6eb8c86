#pragma once

#include "instance/instance.hpp"
#include "step/spawner.hpp"

/// Starting, stopping, resetting and moving trees.
namespace mote::detail {

/// Forgets all since the start of a subtree but its pauses, and leaves it unstarted.
void resetTree(Instance& instance);
/// Puts an unstarted subtree at the moment before time 0: seeds, timelines, state and the `reset` hooks.
void rewindTree(Instance& instance);
/// Runs time 0 and the prewarm of each system that has not advanced, from scratch. If an effector throws, that subtree
/// is left empty and unstarted.
void runTimeZero(Instance& root);

/// Resumes the timelines of a running subtree, or runs them again if they have ended.
void resumeTree(Instance& instance);
void stopTree(Instance& instance);
void emitByHand(Instance& instance, HandEmission& emission);

/// Works out the transforms of a subtree from its poses, as they are before any pending move.
void refreshWorld(Instance& instance);
/// Adds `offset` to a root's pose and to all that the tree keeps in the world.
void shiftTree(Instance& root, Vec3 offset);
/// Throws `Error` for a point out of range.
void aimTree(Instance& instance, Vec3 point);

/// Forgets the system's own events that have not been delivered.
void discardEvents(Instance& instance);

} // namespace mote::detail
