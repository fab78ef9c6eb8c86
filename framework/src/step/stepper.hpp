#pragma once

#include "instance/instance.hpp"
#include "step/spawner.hpp"
#include "step/step_request.hpp"

namespace mote::detail {

/// Takes a system through one step, and then its descendants. With `byHand`, those births stand for its emitters'.
/// What an effector throws becomes an `Error` that names its system.
void stepTree(Instance& instance, const StepRequest& request, HandEmission* byHand = nullptr);

/// Takes up to `mostTogether` trees through a step each, with the results of `stepTree`. Neighbours with the same
/// programs share the work.
void stepTogether(std::span<const Participant> roots);

} // namespace mote::detail
