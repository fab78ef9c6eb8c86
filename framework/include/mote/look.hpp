#pragma once

#include "mote/texture.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

/// The types of the parameters that say how a system is drawn.
namespace mote {

/// result = particle * source + picture * destination
struct Blend {
    enum class Factor : std::uint8_t {
        zero,
        one,
        srcColor,
        oneMinusSrcColor,
        dstColor,
        oneMinusDstColor,
        srcAlpha,
        oneMinusSrcAlpha,
        dstAlpha,
        oneMinusDstAlpha,
    };

    Factor source = Factor::one;
    Factor destination = Factor::oneMinusSrcAlpha;
    bool premultiplyColor = true; ///< Whether a particle's colour is multiplied by its alpha first.

    static const Blend normal;
    static const Blend additive; ///< Shares draw calls with `normal`.
    static const Blend multiply;
    static const Blend screen;

    void describe(Fields& f);
    friend constexpr bool operator==(Blend, Blend) = default;
};

inline constexpr Blend Blend::normal{};
inline constexpr Blend Blend::additive{Factor::one, Factor::one};
inline constexpr Blend Blend::multiply{Factor::dstColor, Factor::oneMinusSrcAlpha};
inline constexpr Blend Blend::screen{Factor::one, Factor::oneMinusSrcColor};

/// Which particles are drawn first, and so lie underneath.
enum class Sort : std::uint8_t {
    oldestFirst,
    newestFirst,
    topFirst,      ///< Least y on screen.
    farthestFirst, ///< From the camera.
};

enum class Style : std::uint8_t {
    sprite,         ///< A quad for each particle.
    facingVelocity, ///< A quad with its x axis along the velocity; the angle adds to that.
    ribbon,         ///< A band through the particles in birth order; in a sub-emitter, one for each parent particle.
    trail,          ///< A band behind each particle, along the path that a `Trail` effector records.
    oriented,       ///< A quad in space, by `param::axis` and `param::normal`: grass, or marks on the ground.
    beam,           ///< A band from each particle to `param::target`: a laser, or with `Band::jitter` lightning.
};

constexpr bool isBand(Style style) {
    return style == Style::ribbon || style == Style::trail || style == Style::beam;
}

/// Where a particle has been: its position at every multiple of `interval` of its age.
struct History {
    static constexpr std::size_t segments = 16;

    std::array<Vec3, segments + 2> points{}; ///< Sample k is at k modulo the size.
    float interval = 0;                      ///< Seconds.
    float newest = -1;                       ///< The number k of the last sample.

    /// How many of `points`, from the first, hold samples.
    [[nodiscard]] std::size_t recordedCount() const noexcept {
        const float last = newest < segments + 1 ? newest : segments + 1;
        return last >= 0 ? static_cast<std::size_t>(last) + 1 : 0;
    }
};

/// An enum is a field of an effector once it has such a function: its names in files, in the order of its values.
constexpr auto enumNames(Blend::Factor /*tag*/) {
    return std::to_array<std::string_view>({"zero", "one", "srcColor", "oneMinusSrcColor", "dstColor",
                                            "oneMinusDstColor", "srcAlpha", "oneMinusSrcAlpha", "dstAlpha",
                                            "oneMinusDstAlpha"});
}
constexpr auto enumNames(Sort /*tag*/) {
    return std::to_array<std::string_view>({"oldestFirst", "newestFirst", "topFirst", "farthestFirst"});
}
constexpr auto enumNames(Style /*tag*/) {
    return std::to_array<std::string_view>({"sprite", "facingVelocity", "ribbon", "trail", "oriented", "beam"});
}

} // namespace mote
