#pragma once

#include "band_output.hpp"
#include "draw_columns.hpp"

namespace mote::detail {

/// The tail, the samples of the history, and the particle.
inline constexpr std::size_t mostTrailJoints = History::segments + 2;

/// Adds a band for each living particle that has a history, from its tail to the particle. The particles are
/// numbered from `first`, for `Strip::particle`. Returns the number of the next.
[[nodiscard]] std::uint32_t writeTrails(const DrawSetup& setup, const DrawColumns& columns, std::uint32_t first,
                                        BandOutput& output);

} // namespace mote::detail
