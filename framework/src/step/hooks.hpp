#pragma once

#include "step/step_context.hpp"

/// Calls the hooks that effectors get a `Step` in.
namespace mote::detail {

void runResetHooks(StepContext& context);
/// The emitters leave the births that they ask for in the workspace.
void runBeginStepHooks(StepContext& context);
void runEndStepHooks(StepContext& context);

} // namespace mote::detail
