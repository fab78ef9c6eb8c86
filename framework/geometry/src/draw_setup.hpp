#pragma once

#include "mote/draw_list.hpp"
#include "mote/particles.hpp"

#include <algorithm>
#include <span>

namespace mote::detail {

inline constexpr std::size_t verticesPerQuad = 6;

/// All that is the same for every particle of one system as they become vertices.
struct DrawSetup {
    Appearance appearance;          ///< In 3D, its transform leads on into the camera's coordinates.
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

    /// A frame's height over its width, before it was trimmed.
    [[nodiscard]] float aspectOf(const Region& frame) const {
        return (frame.size.y + trim.y) / (frame.size.x + trim.x);
    }

    /// A particle's frame is `values * factor + offset`, rounded down.
    struct FramePick {
        RawColumn values;
        float factor;
        float offset;
    };
    [[nodiscard]] FramePick framePick(const Slice& slice) const {
        return isDisc ? FramePick{slice.read(param::softness), static_cast<float>(frames.size() - 1), 0.5f}
                      : FramePick{slice.read(param::frame), 1, 0};
    }
    [[nodiscard]] std::size_t frameIndex(const FramePick& pick, std::size_t index) const {
        const float frame =
            std::min(pick.values[index] * pick.factor + pick.offset, static_cast<float>(frames.size() - 1));
        return frame > 0 ? static_cast<std::size_t>(frame) : 0;
    }
    [[nodiscard]] Region frameAt(const FramePick& pick, std::size_t index) const {
        return frames[frameIndex(pick, index)];
    }
};

/// Sets how the setup packs colours for this blend, and returns the mode to draw them with.
BlendMode applyBlend(Blend blend, bool textureIsPremultiplied, DrawSetup& setup);

} // namespace mote::detail
