#pragma once

#include <cstdint>

namespace mote::detail {

/// Where each standard parameter is: the first channel of a numeric one, or the index of any other among the objects.
namespace standard {
enum : std::uint8_t {
    normalizedAge,
    age,
    speed,
    time,
    progress,
    lifetime,
    headStart,
    position,
    velocity = position + 3,
    acceleration = velocity + 3,
    damping = acceleration + 3,
    speedScale,
    spinScale,
    mass,
    angle,
    spin,
    size,
    scale,
    color = scale + 2,
    additive = color + 4,
    softness,
    thickness,
    erosion,
    rampScale,
    glow,
    distortion,
    scroll,
    maskScroll = scroll + 2,
    shaderValues = maskScroll + 2,
    frame = shaderValues + 3,
    streak,
    tiling,
    pixelSnap,
    threshold,
    axis,
    normal = axis + 3,
    emissionRate = normal + 3,
    target,
    heading = target + 3,
    birthIndex = heading + 3,
    handedness,
    origin,
    axisX = origin + 3,
    axisY = axisX + 3,
    numberCount = axisY + 3,

    texture = 0,
    sheet,
    blend,
    sort,
    style,
    material,
    band,
    history,
    objectCount,

    none = 255,
};
} // namespace standard

/// Spares a standard parameter the search by name.
struct StandardIndex {
    std::uint8_t index = standard::none;

    constexpr StandardIndex() = default;
    constexpr StandardIndex(decltype(standard::none) first, int component = 0)
        : index(static_cast<std::uint8_t>(first + component)) {}
};

} // namespace mote::detail
