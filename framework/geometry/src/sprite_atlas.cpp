#include "sprite_atlas.hpp"

#include "mote/draw_list.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

using Kind = BuiltInSprite::Kind;

constexpr unsigned cellsAcross = 8;
constexpr unsigned cellPixels = 128;
/// The margin keeps its neighbours out of a sprite's mipmaps.
constexpr unsigned spritePixels = 112;
/// A solid sprite is a patch in the middle of its cell. Its frame is so small a part of that, that however small it is
/// drawn, no mipmap mixes the clear texels in.
constexpr unsigned solidPatch = 64;
constexpr unsigned solidFrame = 4;

/// A square in the middle of a cell.
Region middleOf(std::size_t cell, unsigned pixels) {
    const std::size_t row = cell / cellsAcross;
    const unsigned margin = (cellPixels - pixels) / 2;
    return {
        {static_cast<float>(cell % cellsAcross * cellPixels + margin), static_cast<float>(row * cellPixels + margin)},
        {static_cast<float>(pixels), static_cast<float>(pixels)}};
}

std::size_t cellsOf(const BuiltInSprite& sprite) {
    return sprite.kind == Kind::tile ? 0 : sprite.frames;
}

void paste(const Image& picture, std::size_t cell, Image& atlas) {
    const Vec2 corner = middleOf(cell, picture.width).position;
    const std::size_t rowBytes = std::size_t{4} * picture.width;
    for (std::size_t y = 0; y < picture.height; ++y) {
        const std::size_t first =
            (static_cast<std::size_t>(corner.y) + y) * atlas.width + static_cast<std::size_t>(corner.x);
        std::copy_n(&picture.pixels[y * rowBytes], rowBytes, &atlas.pixels[4 * first]);
    }
}

Image paintDisc(float softness) {
    constexpr float radius = cellPixels / 2.f;
    Image disc{cellPixels, cellPixels, std::vector<std::uint8_t>(std::size_t{4} * cellPixels * cellPixels, 255)};
    for (std::size_t y = 0; y < cellPixels / 2; ++y) {
        for (std::size_t x = 0; x < cellPixels / 2; ++x) {
            const float left = radius - 0.5f - static_cast<float>(x);
            const float up = radius - 0.5f - static_cast<float>(y);
            // Opaque out to 1 - softness of the radius. The softer the disc, the longer the tail of its edge.
            const float t =
                std::clamp((radius - std::sqrt(left * left + up * up)) / std::max(softness * radius, 1.5f), 0.f, 1.f);
            const float alpha = t * t * std::lerp(3 - 2 * t, 2 * t - t * t, softness * softness);
            const auto byte = static_cast<std::uint8_t>(std::lround(alpha * 255));
            for (const std::size_t row : {y, cellPixels - 1 - y}) {
                disc.pixels[(row * cellPixels + x) * 4 + 3] = disc.pixels[((row + 1) * cellPixels - x) * 4 - 1] = byte;
            }
        }
    }
    return disc;
}

} // namespace

std::vector<Region> detail::atlasFrames() {
    std::vector<Region> frames;
    while (frames.size() < discCount) {
        frames.push_back(middleOf(frames.size(), cellPixels));
    }
    for (const BuiltInSprite& sprite : builtInSprites()) {
        for (std::size_t frame = 0; frame < cellsOf(sprite); ++frame) {
            frames.push_back(middleOf(frames.size(), sprite.kind == Kind::solid ? solidFrame : spritePixels));
        }
    }
    return frames;
}

std::size_t detail::firstFrameOf(const BuiltInSprite& sprite) noexcept {
    std::size_t first = discCount;
    for (const BuiltInSprite* earlier = builtInSprites().data(); earlier != &sprite; ++earlier) {
        first += cellsOf(*earlier);
    }
    return first;
}

Image discAtlas() {
    const auto rows = static_cast<unsigned>((detail::atlasFrames().size() + cellsAcross - 1) / cellsAcross);
    Image atlas{cellsAcross * cellPixels, rows * cellPixels};
    atlas.pixels.resize(std::size_t{4} * atlas.width * atlas.height);
    std::size_t cell = 0;
    for (; cell < detail::discCount; ++cell) {
        paste(paintDisc(static_cast<float>(cell) / (detail::discCount - 1)), cell, atlas);
    }
    for (const BuiltInSprite& sprite : builtInSprites()) {
        for (std::size_t frame = 0; frame < cellsOf(sprite); ++frame) {
            paste(sprite.paint(frame, sprite.kind == Kind::solid ? solidPatch : spritePixels), cell++, atlas);
        }
    }
    return atlas;
}

} // namespace mote
