#pragma once

#include "step/step_context.hpp"

/// Keeps a system's uniforms up to date: for the end of a step, or for an instant within it.
namespace mote::detail {

/// Brings in what the ancestors and the clock have changed, and rebuilds the uniforms if anything has.
void refreshUniforms(Instance& instance);
/// The same for systems that may share batches.
void refreshUniforms(Group group);

/// Remembers what the uniforms that `Step::setDuring` has named are at the end of the step, for `showUniformsAt`.
void noteEndsOfRamps(const StepContext& context);
/// Gives the uniforms the values that they had at an instant of this step; with no instant, those of its end again.
void showUniformsAt(const StepContext& context, std::optional<Time> instant);

/// Corrects the uniforms that this step's events carry for sub-emitters, to their values at each event.
void inheritUniformsAtEvents(const StepContext& context);

} // namespace mote::detail
