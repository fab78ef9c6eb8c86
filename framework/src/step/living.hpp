#pragma once

#include "step/step_context.hpp"

namespace mote::detail {

/// Takes the particles that lived as the step began through it, a batch at a time, and removes those that die. The
/// systems may share batches.
void updateLiving(Group group);
/// Sorts the living into the workspace's `Neighbors`, and gives those to the step.
void findNeighbors(StepContext& context);

} // namespace mote::detail
