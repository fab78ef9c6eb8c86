#pragma once

#include "mote/draw_list.hpp"
#include "mote/particles.hpp"

#include <span>

namespace mote::detail {

inline constexpr std::size_t verticesPerQuad = 6;

/// All that is the same for every particle of one system as they become vertices.
struct DrawSetup {
    Appearance appearance{};        ///< In 3D, its transform leads on into the camera's coordinates.
    const Camera* camera = nullptr; ///< Null in 2D.
    Style style = Style::sprite;
    bool isDisc = true; ///< Whether the texture is the disc atlas.
    bool keepAspect = false;
    bool premultiplyColor = true;
    bool mixesAdditive = true; ///< Whether `param::additive` applies.
    float leastAdditive = 0;   ///< A floor for `param::additive`: 1 where an additive blend is drawn as a normal one.
    std::span<const Region> frames{}; ///< The parts of the texture that particles can show. Never empty.
    std::size_t firstFrame = 0;       ///< The index of `frames[0]` among all the frames of the draw list.
    Vec2 trim{};                      ///< Texels that each of `frames` is narrower and lower than in the sheet.
    float tolerance = 0;              ///< `DrawList::Options::tolerance`.

    /// A frame's height over its width, before it was trimmed.
    [[nodiscard]] float aspectOf(const Region& frame) const {
        return (frame.size.y + trim.y) / (frame.size.x + trim.x);
    }

    /// The parameter that picks a particle's frame.
    [[nodiscard]] Param<float> frameParameter() const { return isDisc ? param::softness : param::frame; }
    [[nodiscard]] bool isBand() const { return style == Style::ribbon || style == Style::trail; }
    /// Whether positions differ from places on screen.
    [[nodiscard]] bool isTransformed() const { return camera != nullptr || appearance.transform != Transform{}; }
};

/// Sets how the setup packs colours for this blend, and returns the mode to draw them with.
BlendMode applyBlend(Blend blend, bool textureIsPremultiplied, DrawSetup& setup);

} // namespace mote::detail
