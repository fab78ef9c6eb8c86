#pragma once

#include "window/geometry.hpp"

#include <cstdint>

namespace mote::editor {

enum class Icon : std::uint8_t {
    play,
    pause,
    toStart,
    stepBack,
    stepOn,
    loop,
    plus,
    cross,
    more,
    wave,
    eye,
    shutEye,
    solo,
    up,
    folded,
    unfolded,
    folder,
    grip,
};

/// Icons are lines and not glyphs, so they need no font and fit any scale.
void drawIcon(Icon icon, Vec2 center, ImU32 color);

} // namespace mote::editor
