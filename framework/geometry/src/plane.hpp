#pragma once

#include "mote/vector.hpp"

#include <cmath>

/// Vectors on screen.
namespace mote::detail::plane {

/// A stretch of path that is shorter than this has no direction, so the band keeps the side that it had.
inline constexpr float shortestTangent = 1e-6f;

inline float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

inline float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline float length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

inline Vec2 turnedClockwise(Vec2 v) {
    return {-v.y, v.x};
}

inline Vec2 directionOr(Vec2 v, Vec2 otherwise) {
    const float size = length(v);
    return size > shortestTangent ? v * (1 / size) : otherwise;
}

} // namespace mote::detail::plane
