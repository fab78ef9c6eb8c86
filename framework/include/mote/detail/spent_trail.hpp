#pragma once

#include "mote/detail/standard_indices.hpp"
#include "mote/look.hpp"
#include "mote/time.hpp"

#include <array>
#include <cstdint>

namespace mote::detail {

/// The trail of a particle that has died, which is drawn until it has drained.
struct SpentTrail {
    /// What drawing a trail reads. Snapshots hold `values` in this order.
    static constexpr auto channels = std::to_array<int>({
        standard::position,
        standard::position + 1,
        standard::position + 2,
        standard::age,
        standard::size,
        standard::scale + 1,
        standard::color,
        standard::color + 1,
        standard::color + 2,
        standard::color + 3,
        standard::additive,
        standard::softness,
        standard::thickness,
        standard::frame,
        standard::tiling,
        standard::axis,
        standard::axis + 1,
        standard::axis + 2,
        standard::erosion,
        standard::rampScale,
        standard::glow,
        standard::distortion,
        standard::scroll,
        standard::scroll + 1,
        standard::maskScroll,
        standard::maskScroll + 1,
        standard::shaderValues,
        standard::shaderValues + 1,
        standard::shaderValues + 2,
    });

    Time death{}; ///< On the system's clock.
    std::uint64_t particle = 0;
    History history{};
    std::array<float, channels.size()> values{}; ///< As it died.

    [[nodiscard]] Vec3 position() const noexcept { return {values[0], values[1], values[2]}; }
    void setPosition(Vec3 position) noexcept {
        values[0] = position.x;
        values[1] = position.y;
        values[2] = position.z;
    }
    [[nodiscard]] float& age() noexcept { return values[3]; }
    /// Pixels, before the pose's scale.
    [[nodiscard]] float width() const noexcept { return values[4] * values[5]; }
};

} // namespace mote::detail
