#pragma once

#include "play/manager_core.hpp"
#include "state/record_io.hpp"

/// A manager's forces and keys, and qualities. Each has a record only where it differs from its default.
namespace mote::detail {

void writeQuality(Records& records, RecordNames::Id name, float quality);
[[nodiscard]] float readQuality(const RecordIndex& records, RecordNames::Id name);

void writeForces(Records& records, RecordNames& names, const ManagerCore& core);
/// Sets `added` to how many the manager has ever had.
[[nodiscard]] std::vector<Surroundings::Force> readForces(const RecordIndex& records, RecordNames& names,
                                                          std::uint64_t& added);

void writeKeys(Records& records, RecordNames& names, const PlayKeys& keys);
[[nodiscard]] PlayKeys readKeys(const RecordIndex& records, RecordNames& names);

} // namespace mote::detail
