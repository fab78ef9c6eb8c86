#pragma once

#include "state/record_io.hpp"
#include "state/record_names.hpp"

/// A system's living particles as records, one for each column.
namespace mote::detail {

void writeParticles(Records& records, const SystemNames& names, const Instance& instance, bool forSnapshot);

/// The rest of the instance is restored by now. Only ages, birth times and ids must have records: an earlier release
/// may not have stored another column, which is then filled as if an edit had just added it.
void readParticles(const RecordIndex& records, const SystemNames& names, Instance& instance);

} // namespace mote::detail
