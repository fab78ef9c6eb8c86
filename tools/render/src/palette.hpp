#pragma once

#include "mote/images.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace mote::tool {

struct IndexedImage {
    std::vector<std::array<std::uint8_t, 3>> palette; ///< At most 256 colours, of which the first is black.
    std::vector<std::uint8_t> indices;
};

/// Picks the colours that suit the picture, and mixes the others from them in a fixed pattern, which unlike diffused
/// error does not crawl from frame to frame. Black stays black, and a picture of few colours keeps them all.
[[nodiscard]] IndexedImage reduceColors(const Image& opaque);

} // namespace mote::tool
