#pragma once

#include "compile/compilation.hpp"

/// Bounds on how long a system's particles live, how many it has, and how many events they raise.
namespace mote::detail {

void boundLifetimes(const Compilation& compilation);
/// After `boundLifetimes`. Returns whether the pool has room for all that the emitters can ask for.
bool deriveCapacity(const Compilation& compilation);
/// Fills in `Program::eventFacts`, once the births are bounded and it is known whether the system is exact.
void boundEvents(const Compilation& compilation);

/// The most that a bound allows in any span of `seconds`.
[[nodiscard]] double mostWithin(const Plan::BirthBound& bound, double seconds);

} // namespace mote::detail
