#pragma once

#include "step/batch_runner.hpp"

/// Gives one system's newborns in a batch what they have from where and when they were born.
namespace mote::detail {

/// On the clock, which is now at `now`.
[[nodiscard]] Time birthOf(const BatchRunner& batch, std::size_t slot, Time now);

/// Adds births to `Workspace::birthGroups`, with the emitter as it was at each. They will be from `firstSlot` on.
void addBirthGroups(const StepContext& context, const BirthQueue::Piece& piece, std::size_t firstSlot);
/// Fills the columns that every particle has.
void stampBirths(const Workspace::Newborns& newborns, BatchRunner& batch);
/// For a ribbon: says which strand each belongs to, and where in it.
void markStrands(const Workspace::Newborns& newborns, BatchRunner& batch, bool isByHand);
/// Fills the parameters that describe the emitter, such as `param::origin`.
void fillBirthFrames(const Workspace::Newborns& newborns, BatchRunner& batch);
/// For a sub-emitter: fills what the newborns take from their parent particles.
void inheritColumns(const Workspace::Newborns& newborns, BatchRunner& batch);
/// Takes the newborns from the emitter's coordinates to the system's.
void place(const Workspace::Newborns& newborns, BatchRunner& batch);

} // namespace mote::detail
