#pragma once

#include "play/system.hpp"
#include "state/reading.hpp"

/// The running state of one play.
namespace mote::detail {

/// For a checksum, the size of the pool is left out, and so are varyings whose type has no records, which a snapshot
/// refuses.
void writeState(Records& records, PlayNames& names, const System& root, bool forSnapshot);
void writeState(Records& records, const PlayNames& names, const SampledEffect& sampled);

/// Brings an unstarted play of the effect, after `readDifferences`, to the recorded state, and then to its file's
/// present version.
void readState(System& root, SavedEffect& effect, Reading& reading);
[[nodiscard]] SampledEffect readSampled(const SavedEffect& effect, Reading& reading);

} // namespace mote::detail
