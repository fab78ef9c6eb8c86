#pragma once

#include "mote/limits.hpp"
#include "mote/time.hpp"

#include <algorithm>
#include <cmath>

/// What the emitters share.
namespace mote {

inline constexpr double ticksPerSecond = Time::period::den;

/// Clamps a rate, count or length to the range that a constant is checked for, since a parameter may hold any value.
inline double inRange(float value) {
    return value > 0 ? std::min(value, limits::magnitude) : 0;
}

inline std::uint64_t wholeCount(float count) {
    return static_cast<std::uint64_t>(std::llround(inRange(count)));
}

} // namespace mote
