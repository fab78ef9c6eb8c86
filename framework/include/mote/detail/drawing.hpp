#pragma once

#include "mote/manager.hpp"

#include <span>

/// What building geometry needs of the framework, beside its public headers.
namespace mote::detail {

/// A slice as the pool stores it, for reading uniforms and ages. It lacks the results of cosmetic effectors, such as
/// the sizes and colours of curves, which `Particles::visitSlice` works out.
[[nodiscard]] Slice storedSlice(const Particles& particles, std::size_t index) noexcept;

/// Asks for the memory of the next few plays, while the first of `coming` is drawn.
void prefetchDrawing(std::span<const Manager::Entry> coming) noexcept;

} // namespace mote::detail
