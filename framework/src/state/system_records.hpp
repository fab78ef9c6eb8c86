#pragma once

#include "mote/detail/state_records.hpp"
#include "play/system.hpp"

namespace mote::detail {

/// For a checksum, the size of the pool is left out, and so are varyings whose type has no records, which a snapshot
/// refuses.
[[nodiscard]] Records recordsOf(const System& root, bool forSnapshot);
[[nodiscard]] Records recordsOf(const SampledEffect& sampled);

/// Brings a fresh, unstarted play of the loaded effect to the recorded state, and then to its file's present version.
void applyRecords(System& root, const LoadedSystem& loaded, Diagnostics& warnings);
[[nodiscard]] SampledEffect sampledFrom(const Effect& effect, const LoadedSystem& loaded, Diagnostics& warnings);

[[nodiscard]] std::uint64_t checksumOf(const Records& records, std::uint64_t seed = 0);

} // namespace mote::detail
