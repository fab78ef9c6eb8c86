#pragma once

#include "band_output.hpp"
#include "draw_columns.hpp"

namespace mote::detail {

/// The tail, the samples of the history, and the particle.
inline constexpr std::size_t mostTrailJoints = History::segments + 2;

/// Adds a band for each living particle that has a history, from its tail to the particle.
void writeTrails(const DrawSetup& setup, const DrawColumns& columns, BandOutput& output);

} // namespace mote::detail
