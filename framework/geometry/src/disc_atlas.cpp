#include "disc_atlas.hpp"

#include "mote/draw_list.hpp"

#include <algorithm>
#include <cmath>

namespace mote {

Image discAtlas() {
    using detail::discPixels;
    constexpr unsigned side = detail::discsAcross * discPixels;
    constexpr float radius = discPixels / 2.f;
    Image atlas{side, side, std::vector<std::uint8_t>(std::size_t{4} * side * side, 255)};
    for (unsigned y = 0; y < side; ++y) {
        for (unsigned x = 0; x < side; ++x) {
            const unsigned disc = y / discPixels * detail::discsAcross + x / discPixels;
            const float softness = static_cast<float>(disc) / (detail::discCount - 1);
            const float right = static_cast<float>(x % discPixels) + 0.5f - radius;
            const float down = static_cast<float>(y % discPixels) + 0.5f - radius;
            // Opaque out to 1 - softness of the radius. The softer the disc, the longer the tail of its edge.
            const float inside = radius - std::sqrt(right * right + down * down);
            const float t = std::clamp(inside / std::max(softness * radius, 1.5f), 0.f, 1.f);
            const float alpha = t * t * std::lerp(3 - 2 * t, 2 * t - t * t, softness * softness);
            atlas.pixels[(std::size_t{y} * side + x) * 4 + 3] = static_cast<std::uint8_t>(std::lround(alpha * 255));
        }
    }
    return atlas;
}

} // namespace mote
