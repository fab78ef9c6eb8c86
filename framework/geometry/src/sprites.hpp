#pragma once

#include "draw_columns.hpp"
#include "sprite_output.hpp"

namespace mote::detail {

/// The kernels work on so many at a time, which stay in the first-level cache.
inline constexpr std::size_t spritesPerBlock = 256;

/// Writes a sprite for each living particle, and returns how many.
std::size_t writeSprites(const DrawSetup& setup, const DrawColumns& columns, const SpriteOutput& output);

/// Writes a quad for each of at most `spritesPerBlock` sprites.
void writePlacedSprites(const DrawSetup& setup, std::span<const PlacedSprite> sprites, const SpriteOutput& output);

/// False only if no sprite reaches into the view.
[[nodiscard]] bool maySeeSprites(const DrawSetup& setup, const DrawColumns& columns, const Bounds& view);

[[nodiscard]] std::size_t countLiving(const Slice& slice);

} // namespace mote::detail
