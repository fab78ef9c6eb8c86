#pragma once

#include "step/batch_runner.hpp"

/// Carries a running system over to another program, or to a larger pool.
namespace mote::detail {

/// What a system ran with before `replaceProgram`.
struct FormerState {
    std::shared_ptr<const Program> program;
    Ring ring{}; ///< Empty if the columns are the same, and so stay where they are.
};

/// Gives an instance a new program, and carries its uniforms and its effectors' state over. It runs no effector, so a
/// whole tree can be switched before anything may throw.
[[nodiscard]] FormerState replaceProgram(Instance& instance, std::shared_ptr<const Program> program);
/// Completes that, after the parent: carries the particles over, and rebuilds what is drawn of them.
void migrateParticles(Instance& instance, FormerState& former);

/// Grows a pool whose capacity was worked out from the emitters, and so has no room for what the game asks.
void makeRoom(Instance& instance, std::size_t births);

/// Fills the columns of particles that were born without them: from the defaults, and from the pose as it is now.
/// The ids are in place.
void guessStartValues(const Instance& instance, BatchRunner& batch);

} // namespace mote::detail
