#pragma once

#include "mote/detail/drawing.hpp"

/// Many small effects do not fit the caches together, and each is reached through a chain of pointers. So a loop over
/// them calls one of these before each, with the entries from that one on, to ask for the memory of the next few.
namespace mote::detail {

void prefetchStepping(std::span<const Manager::Entry> coming) noexcept;
/// For a system that is stepped after the present one.
void prefetchParticles(const Node& node) noexcept;
/// Between effectors: the processor drops what is asked for all at once.
void continuePrefetching() noexcept;

} // namespace mote::detail
