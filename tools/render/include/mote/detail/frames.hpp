#pragma once

#include "mote/detail/picture.hpp"
#include "mote/detail/player.hpp"

namespace mote::tool {

/// Seconds. An effect that outlasts this counts as endless.
inline constexpr double longestFiniteEffect = 30;

/// What a render shows: pictures at even steps of time. A still is one of them.
struct Frames {
    Picture::Size size{};
    double start = 0;    ///< Seconds.
    double duration = 0; ///< Seconds. The last frame is one step before their end, so that a loop repeats none.
    unsigned count = 1;
    unsigned columns = 1; ///< Of a sheet.

    [[nodiscard]] unsigned rows() const { return (count + columns - 1) / columns; }
    [[nodiscard]] double timeOf(unsigned index) const { return start + duration * index / count; }
    /// How long a frame is shown, in whole ticks. They are rounded so that the error does not add up.
    [[nodiscard]] int delay(unsigned index, int ticksPerSecond) const;
};

/// Fills in what the options leave open, by playing a copy of the effect. Throws `Error` past a limit.
[[nodiscard]] Frames planFrames(const Player& player, const Picture& picture, Progress& progress);

} // namespace mote::tool
