#pragma once

#include "mote/vector.hpp"

#include <cstddef>

/// Each function paints one built-in sprite. Those that have a front point along x, as `Style::facingVelocity` wants.
namespace mote::detail::painters {

inline constexpr std::size_t ringFrames = 32;
inline constexpr std::size_t shardFrames = 4;
inline constexpr std::size_t smokeFrames = 8;
inline constexpr std::size_t flameFrames = 8;

/// A pixel to paint.
struct Spot {
    Vec2 at;    ///< From -1 to 1 across and down.
    float edge; ///< How wide a crisp outline is, in those units.
    std::size_t frame;
};

/// Both are clamped to 0..1 later.
struct Paint {
    float alpha;
    float grey = 1;
};

using Painter = Paint(const Spot&);

Painter square, ring, halo, star, flare, spark, droplet, shard, leaf, snowflake, cross, coin, paper, smoke, flame,
    noise;

} // namespace mote::detail::painters
