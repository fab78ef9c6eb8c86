#pragma once

#include "mote/particles.hpp"
#include "mote/vertex_batch.hpp"

#include <algorithm>
#include <span>

namespace mote::detail {

/// How one system's particles become vertices.
struct Material {
    Appearance appearance;          ///< In 3D, its transform leads on into the camera's coordinates.
    const Camera* camera = nullptr; ///< Null in 2D.
    Style style = Style::sprite;
    bool isDisc = true;
    bool keepAspect = false;
    bool premultiplyColor = true;
    bool mixesAdditive = true;
    float additive = 0;               ///< The least share; 1 where the blend is additive and drawn as normal.
    std::span<const Region> frames{}; ///< Never empty.
    std::size_t firstFrame = 0;       ///< Where those are among the batch's.
    Vec2 trim{};                      ///< Texels that each of `frames` is narrower and lower than in the sheet.

    /// Height over width, as in the sheet.
    [[nodiscard]] float aspectOf(const Region& frame) const {
        return (frame.size.y + trim.y) / (frame.size.x + trim.x);
    }

    /// The column that picks a frame, and what it is multiplied by, and then raised by, before rounding down.
    struct FramePick {
        RawColumn values;
        float factor;
        float offset;
    };
    [[nodiscard]] FramePick framePick(const Slice& slice) const {
        return isDisc ? FramePick{slice.read(param::softness), static_cast<float>(frames.size() - 1), 0.5f}
                      : FramePick{slice.read(param::frame), 1, 0};
    }
    [[nodiscard]] std::size_t frameIndex(const FramePick& pick, std::size_t slot) const {
        const float frame =
            std::min(pick.values[slot] * pick.factor + pick.offset, static_cast<float>(frames.size() - 1));
        return frame > 0 ? static_cast<std::size_t>(frame) : 0;
    }
    [[nodiscard]] Region frameAt(const FramePick& pick, std::size_t slot) const {
        return frames[frameIndex(pick, slot)];
    }
};

/// Fills in the material's members about blending, and returns the mode to draw with.
sf::BlendMode applyBlend(Blend blend, bool textureIsPremultiplied, Material& material);

} // namespace mote::detail
