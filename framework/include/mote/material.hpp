#pragma once

#include "mote/texture.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote {

/// A grey texture that is laid over each sprite, or along each band. `param::maskScroll` moves it. A texel's value is
/// its green or its alpha, whichever is less, so it may be grey on black or white on clear.
struct Mask {
    Texture texture{"mote:noise"}; ///< Each particle gets another part of the built-in noise.
    Vec2 repeat{1, 1};             ///< How many times it fits across and down.

    void describe(Fields& f);
};

/// Eats a particle away as `param::erosion` goes from 0 to 1: first where the mask is dark or the texture is faint.
struct Erosion {
    Mask mask{};
    float softness = 0.1f; ///< The range of the mask's values over which it fades. 0 cuts hard.
    float edgeWidth = 0;   ///< The range of the mask's values, next to what is gone, that has the edge's colour.
    Color edgeColor{};     ///< The particle's colour does not tint it.

    void describe(Fields& f);
};

/// Shifts what has been drawn behind a particle, by `param::distortion` times its alpha. The particle is not seen.
struct Distortion {
    enum class Direction : std::uint8_t {
        outward,   ///< From the sprite's centre, or from the middle of a band: a shock wave or a lens.
        noise,     ///< By the built-in noise, which `param::maskScroll` moves: hot air or water.
        normalMap, ///< By the texture: red to the right and green upwards, each with a half for none.
    };

    Direction direction = Direction::outward;
    Vec2 repeat{1, 1}; ///< Of the noise.

    void describe(Fields& f);
};

constexpr auto enumNames(Distortion::Direction /*tag*/) {
    return std::to_array<std::string_view>({"outward", "noise", "normalMap"});
}

/// Adds a blurred copy of the particles, `param::glow` times as bright, over all that the same `draw` draws.
struct Glow {
    float radius = 16; ///< Pixels: twice the blur's standard deviation. Each different one costs a pass.

    void describe(Fields& f);
};

/// Merges a system's particles into one body, which is where their alphas together pass `param::threshold`.
struct Threshold {
    float softness = 0;  ///< The range of alpha over which it fades. With 0 the outline is only smoothed.
    float opacity = 1;   ///< Of the body.
    float edgeWidth = 0; ///< The range of alpha, inside the outline, that has the edge's colour.
    Color edgeColor{};
    Vec2 rimOffset{}; ///< Pixels. The side of the body that faces this way has a rim so wide: a shine or a shadow.
    Color rimColor{};

    void describe(Fields& f);
};

/// A game's own function in GLSL 1.20, which has the last word on each pixel; see docs/materials.md.
struct Shader {
    std::string name{};   ///< For warnings. If there is no `source`, it is the file to read.
    std::string source{}; ///< `vec4 shade(Fragment f) { ... }`
    std::string folder{}; ///< UTF-8. What a relative `name` starts from. Set by loading, never saved.
    std::string loaded{}; ///< The file's text, if loading has read it. Never saved.

    [[nodiscard]] bool empty() const noexcept { return name.empty() && source.empty(); }
    /// `name` from `folder`.
    [[nodiscard]] std::string path() const;
    void describe(Fields& f);
};

/// What is done to a system's pixels. It only turns things on; their amounts are parameters, which curves can drive.
/// The default is the plain material, which needs no shader.
///
///     system.set(param::material, {.erosion = Erosion{.edgeWidth = 0.1f}, .glow = Glow{}});
///     system.add(Animate{param::erosion, {0, 1}, Combine::set});
struct Material {
    static constexpr std::size_t mostRampColors = 16;

    bool nearest = false;       ///< Shows each texel as a crisp square.
    bool blendsFrames = false;  ///< Fades from each frame into the next, by the fraction of `param::frame`.
    bool scrolls = false;       ///< `param::scroll` moves the texture, which wraps around within its frame.
    std::optional<Mask> mask{}; ///< Multiplies the texture.
    /// Replaces the texture's grey, times `param::rampScale`, with a colour: the first is for black, the last for
    /// white.
    std::vector<Color> ramp{};
    bool steppedRamp = false; ///< Each colour of the ramp has an equal share of the greys, and they do not mix.
    std::optional<Erosion> erosion{};
    Shader shader{};
    std::optional<Distortion> distortion{}; ///< It cannot go with the three below.
    std::optional<Threshold> threshold{};
    /// If above 0, the system is drawn in squares of this size, and its textures are cut off at half their alpha.
    float pixelSize = 0;
    std::optional<Glow> glow{};

    [[nodiscard]] bool isPlain() const noexcept;
    /// Whether the particles are drawn to a layer of their own, which is then drawn as a whole.
    [[nodiscard]] bool needsLayer() const noexcept { return threshold || pixelSize > 0; }
    void describe(Fields& f);
};

} // namespace mote
