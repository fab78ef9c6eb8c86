#pragma once

#include "sprite_output.hpp"

namespace mote::detail {

/// Writes a sprite for each of the slice's living particles, and returns how many.
std::size_t writeSprites(const DrawSetup& setup, const Slice& slice, const SpriteOutput& output);

/// False only if no sprite reaches into the view.
[[nodiscard]] bool maySeeSprites(const DrawSetup& setup, const Slice& slice, const Bounds& view);

[[nodiscard]] std::size_t countLiving(const Slice& slice);

} // namespace mote::detail
