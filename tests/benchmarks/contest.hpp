#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace mote::bench {

inline constexpr double frameSeconds = 1.0 / 60;

/// Runs one frame, and returns how many particles were in it.
using Frame = std::function<std::size_t()>;

/// Nanoseconds a particle for each contender: the best of several batches of frames. The batches are interleaved, so
/// that the ratios hold while the machine's speed drifts. A batch is long enough to hold the periodic work.
[[nodiscard]] std::vector<double> race(std::span<const Frame> contenders, int rounds = 9);

} // namespace mote::bench
