#pragma once

#include "kernels/vector_math.hpp"
#include "mote/effectors/colliders.hpp"

#include <algorithm>
#include <array>

/// Tests of one straight path against one collider. Each lowers the sweep's fraction, and sets its normal and surface,
/// if it hits sooner. Which side a point is on depends on that point alone, so a chain of paths that share their ends
/// has no gap.
namespace mote {

struct LevelChanges;

/// These take the particle as a point, whatever its radius.
void sweepPoint(const Colliders::Plane& plane, Sweep& sweep);
void sweepPoint(const Colliders::Segment& segment, Sweep& sweep);
void sweepPoint(const Colliders::Box& box, Sweep& sweep);
void sweepPoint(const Colliders::Circle& circle, Sweep& sweep);
/// Throws `Error` for tiles with no columns or no size.
void sweepPoint(const Colliders::Tiles& tiles, Sweep& sweep);

/// Tests the sweeps against every collider but those that have moved, without asking the game's `query`. The
/// colliders' index has followed them.
void sweepAgainstShapes(const Colliders& colliders, std::span<Sweep> sweeps, const LevelChanges* moved = nullptr);

/// Keeps a hit on a collider, or on a kind of tile, if it is the earliest and their layers meet. A path that ends
/// exactly on a surface has hit it, so the fraction stays below 1.
template <class Collider>
void noteHit(Sweep& sweep, double fraction, Vec3 normal, const Collider& collider) {
    const float early = std::min(static_cast<float>(fraction), 0x1.fffffep-1f);
    if (fraction >= 0 && fraction <= 1 && early < sweep.fraction && (collider.layers & sweep.layers) != 0) {
        sweep.fraction = early;
        sweep.normal = normal;
        sweep.surface = collider.surface;
    }
}

/// Of length 1: towards the side that counts as above, or to the left of an upright segment.
[[nodiscard]] Vec3 upOf(const Colliders::Segment& segment);

/// A grid's tiles by their column and row, any of which may be outside it.
class TileMap {
public:
    /// Throws `Error` for tiles with no columns or no size.
    explicit TileMap(const Colliders::Tiles& tiles);

    /// Null for a tile that is open to those layers.
    [[nodiscard]] const Colliders::Tiles::Kind* kindAt(std::int64_t column, std::int64_t row, Layers layers) const;
    /// A place as a column and a row, with their fractions.
    [[nodiscard]] std::array<double, 2> inTiles(Vec3 place) const;

    std::int64_t columns;
    std::int64_t rows;

private:
    const Colliders::Tiles& m_tiles;
};

/// Twice the signed area of the triangle. In doubles, so that segments that share an end leave no gap.
[[nodiscard]] double side(Vec2 a, Vec2 b, Vec2 point);

inline constexpr float thinnestSkin = 4e-3f; ///< Pixels.
inline constexpr float skinPerPixel = 2e-6f; ///< Of distance from the origin.

/// How far a particle is kept from a surface, in pixels: several times what rounding can move it.
[[nodiscard]] inline float skinAt(Vec3 point) {
    return std::max(thinnestSkin, skinPerPixel * length(point));
}

} // namespace mote
