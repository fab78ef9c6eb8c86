#pragma once

#include "step/step_context.hpp"

namespace mote::detail {

/// Births that the game asks for with `ParticleSystem::emit`.
struct HandEmission {
    std::size_t count = 0;
    const FunctionRef<void(const Newborn&)>* fill = nullptr;
    std::size_t taken = 0; ///< Out: how many the pool took.
};

/// Turns the births that wait in the workspace into particles, a batch at a time. They are initialised and updated in
/// scratch memory, and those that outlive the step join the rings. The systems may share batches.
void spawn(Group group, HandEmission* byHand);

} // namespace mote::detail
