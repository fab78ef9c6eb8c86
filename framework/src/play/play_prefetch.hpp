#pragma once

#include "mote/manager.hpp"

#include <span>

namespace mote::detail {

/// Asks for the memory of the next few plays, while the first of `coming` is stepped.
void prefetchStepping(std::span<const Manager::Entry> coming) noexcept;

} // namespace mote::detail
