#pragma once

#include "mote/vector.hpp"

#include <cmath>

// Private, because a game's flags could fuse these products, and the results reach the simulation.
namespace mote {

inline float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float length(Vec3 v) {
    return std::sqrt(dot(v, v));
}

/// 0 stays 0.
inline Vec3 normalized(Vec3 v) {
    const float size = length(v);
    return size > 0 ? Vec3{v.x / size, v.y / size, v.z / size} : Vec3{};
}

} // namespace mote
