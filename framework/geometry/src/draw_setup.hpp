#pragma once

#include "mote/draw_list.hpp"
#include "mote/particles.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace mote::detail {

inline constexpr std::size_t verticesPerQuad = 6;

/// The parameter that picks a particle's frame. The first two go from 0 to 1 over the discs, or the rings.
enum class FramesBy : std::uint8_t { softness, thickness, frame };

/// All that is the same for every particle of one system as they become vertices.
struct DrawSetup {
    Appearance appearance{};        ///< In 3D, its transform leads on into the camera's coordinates.
    const Camera* camera = nullptr; ///< Null in 2D.
    Style style = Style::sprite;
    FramesBy framesBy = FramesBy::softness;
    const Band* band = nullptr;
    bool keepAspect = false;
    bool premultiplyColor = true;
    bool mixesAdditive = true; ///< Whether `param::additive` applies.
    float leastAdditive = 0;   ///< A floor for `param::additive`: 1 where an additive blend is drawn as a normal one.
    std::span<const Region> frames{}; ///< The parts of the texture that particles can show. Never empty.
    std::size_t firstFrame = 0;       ///< The index of `frames[0]` among all the frames of the draw list.
    Vec2 trim{};                      ///< Texels that each of `frames` is narrower and lower than in the sheet.
    float tolerance = 0;              ///< `DrawList::Options::tolerance`.
    float cornerTolerance = 0.5f; ///< The same, but never 0: keeping every segment does not change a band's corners.

    /// A frame's height over its width, before it was trimmed.
    [[nodiscard]] float aspectOf(const Region& frame) const {
        return (frame.size.y + trim.y) / (frame.size.x + trim.x);
    }

    /// The same with colours left as they are, for a material's shader to premultiply.
    [[nodiscard]] DrawSetup withStraightColors() const {
        DrawSetup straight = *this;
        straight.premultiplyColor = straight.mixesAdditive = false;
        straight.leastAdditive = 0;
        return straight;
    }

    /// Whether the frames are discs or rings, whose diameter a band shows all along.
    [[nodiscard]] bool isRound() const { return framesBy != FramesBy::frame; }
    [[nodiscard]] Param<float> frameParameter() const {
        return framesBy == FramesBy::softness ? param::softness : (isRound() ? param::thickness : param::frame);
    }
    /// Where among `frames` a value of that parameter is. Its whole part is what `frameIndices` gives.
    [[nodiscard]] float framePlace(float value) const {
        const auto count = static_cast<float>(frames.size());
        const float place = isRound() ? std::floor(value * (count - 1) + 0.5f) : value;
        return place >= count ? count - 1 : std::max(0.f, place);
    }
    [[nodiscard]] bool isBand() const { return mote::isBand(style); }
    /// Whether positions differ from places on screen.
    [[nodiscard]] bool isTransformed() const { return camera != nullptr || appearance.transform != Transform{}; }
};

/// Sets how the setup packs colours for this blend, and returns the mode to draw them with.
BlendMode applyBlend(Blend blend, bool textureIsPremultiplied, DrawSetup& setup);

} // namespace mote::detail
