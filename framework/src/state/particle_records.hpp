#pragma once

#include "instance/instance.hpp"
#include "mote/detail/state_records.hpp"

/// A system's living particles as records, one for each column. `prefix` starts the names of that system's records.
namespace mote::detail {

/// An effector's id does not last through a file, so records name it by its place in the list.
[[nodiscard]] std::string portableKey(const Program& program, const std::string& key);

void writeParticles(Records& records, const std::string& prefix, const Instance& instance, bool forSnapshot);

/// The rest of the instance is restored by now. Only ages, birth times and ids must have records: an earlier release
/// may not have stored another column, which is then filled as if an edit had just added it.
void readParticles(const Records& records, const std::string& prefix, Instance& instance);

} // namespace mote::detail
