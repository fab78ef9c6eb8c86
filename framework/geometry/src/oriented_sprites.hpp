#pragma once

#include "draw_columns.hpp"
#include "sprite_output.hpp"

namespace mote::detail {

/// What the vector code has worked out for `count` particles, from the index `first`. Each column starts at
/// the first of those particles.
struct MeasuredSprites {
    std::size_t first;
    std::size_t count;
    const float* halfWidth;
    const float* halfHeight;
    RawColumn frame;     ///< An index into `DrawSetup::frames`.
    const float* colors; ///< Each has the bits of a `VertexColor`.
};

/// Writes a quad in space for each living particle, for `Style::oriented`. Returns how many it wrote.
std::size_t writeOrientedSprites(const DrawSetup& setup, const DrawColumns& columns, const MeasuredSprites& sprites,
                                 const SpriteOutput& output);

} // namespace mote::detail
