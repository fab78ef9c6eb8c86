#pragma once

#include "mote/vector.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace mote::tool {

/// What is unset is chosen to suit the effect and the kind of file.
struct Picture {
    enum class Kind : std::uint8_t { still, gif, webp, sheet };
    struct Size {
        unsigned width = 0;
        unsigned height = 0;
    };

    static constexpr unsigned mostFrames = 10'000;
    static constexpr float longestDuration = 600; ///< Seconds.

    std::string path{};
    Kind kind = Kind::still;
    std::optional<Size> size{};       ///< Of one frame.
    std::optional<double> start{};    ///< Seconds from the effect's start, of a still or of the first frame.
    std::optional<double> duration{}; ///< Seconds.
    std::optional<double> fps{};
    std::optional<unsigned> frames{};
    std::optional<unsigned> columns{};
    unsigned quality = 85;
    bool isPremultiplied = false;
    std::optional<Color> background{}; ///< By default black, or clear in a sheet.
    std::optional<float> scale{};      ///< The picture's pixels for each of the effect's.
    std::optional<Vec2> center{};      ///< The effect's point that is in the middle. It needs a scale.
    bool isClear = false;              ///< Gives a still or a WebP a clear background too.
    bool loops = false;
};

} // namespace mote::tool
