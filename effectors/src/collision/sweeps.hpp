#pragma once

#include "kernels/vector_math.hpp"
#include "mote/effectors/colliders.hpp"

#include <algorithm>

/// Tests of one straight path against one collider. Each lowers the sweep's fraction, and sets its normal, if it hits
/// sooner. Which side a point is on depends on that point alone, so a chain of paths that share their ends has no gap.
namespace mote {

void sweepAgainst(const Colliders::Plane& plane, Sweep& sweep);
void sweepAgainst(const Colliders::Segment& segment, Sweep& sweep);
void sweepAgainst(const Colliders::Box& box, Sweep& sweep);
void sweepAgainst(const Colliders::Circle& circle, Sweep& sweep);
/// Throws `Error` for tiles with no columns or no size.
void sweepAgainst(const Colliders::Tiles& tiles, Sweep& sweep);

/// Tests the sweeps against every collider, without asking the game's `query`.
void sweepAgainstShapes(const Colliders& colliders, std::span<Sweep> sweeps);

/// Twice the signed area of the triangle. In doubles, so that segments that share an end leave no gap.
[[nodiscard]] double side(Vec2 a, Vec2 b, Vec2 point);

inline constexpr float thinnestSkin = 4e-3f; ///< Pixels.
inline constexpr float skinPerPixel = 2e-6f; ///< Of distance from the origin.

/// How far a particle is kept from a surface, in pixels: several times what rounding can move it.
[[nodiscard]] inline float skinAt(Vec3 point) {
    return std::max(thinnestSkin, skinPerPixel * length(point));
}

} // namespace mote
