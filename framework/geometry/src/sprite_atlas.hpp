#pragma once

#include "mote/built_in_sprites.hpp"

#include <vector>

namespace mote::detail {

/// The first frames of the atlas. The softness of disc k is k / (discCount - 1).
inline constexpr std::size_t discCount = 64;

/// The discs, and then the frames of each built-in sprite but the tiles.
[[nodiscard]] std::vector<Region> atlasFrames();
/// Where a sprite that is no tile starts among those.
[[nodiscard]] std::size_t firstFrameOf(const BuiltInSprite& sprite) noexcept;

} // namespace mote::detail
