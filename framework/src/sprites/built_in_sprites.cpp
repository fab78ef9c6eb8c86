#include "mote/built_in_sprites.hpp"

#include "sprites/painters.hpp"

#include <algorithm>
#include <array>

namespace mote {
namespace {

namespace painters = detail::painters;

struct PaintedSprite {
    BuiltInSprite sprite;
    painters::Painter* painter;
};

constexpr auto paintedSprites = [] {
    using enum BuiltInSprite::Kind;
    return std::to_array<PaintedSprite>({
        {{"mote:smoke", picture, painters::smokeFrames}, painters::smoke},
        {{"mote:flame", picture, painters::flameFrames}, painters::flame},
        {{"mote:shard", picture, painters::shardFrames}, painters::shard},
        {{"mote:square", solid, 1}, painters::square},
        {{"mote:star", picture, 1}, painters::star},
        {{"mote:flare", picture, 1}, painters::flare},
        {{"mote:spark", picture, 1}, painters::spark},
        {{"mote:droplet", picture, 1}, painters::droplet},
        {{"mote:leaf", picture, 1}, painters::leaf},
        {{"mote:snowflake", picture, 1}, painters::snowflake},
        {{"mote:cross", picture, 1}, painters::cross},
        {{"mote:coin", picture, 1}, painters::coin},
        {{"mote:paper", picture, 1}, painters::paper},
        {{"mote:ring", ring, painters::ringFrames}, painters::ring},
        {{"mote:halo", ring, painters::ringFrames}, painters::halo},
        {{"mote:noise", tile, 1}, painters::noise},
    });
}();

constexpr auto allSprites = [] {
    std::array<BuiltInSprite, paintedSprites.size()> sprites{};
    std::ranges::transform(paintedSprites, sprites.begin(), &PaintedSprite::sprite);
    return sprites;
}();

std::uint8_t byteOf(float share) {
    return static_cast<std::uint8_t>((static_cast<int>(std::clamp(share, 0.f, 1.f) * 510) + 1) / 2);
}

} // namespace

Image BuiltInSprite::paint(std::size_t frame, unsigned pixels) const {
    const auto* const found = std::to_address(std::ranges::find(allSprites, name, &BuiltInSprite::name));
    const PaintedSprite& painted = paintedSprites.at(static_cast<std::size_t>(found - allSprites.data()));
    const float pixel = 2 / static_cast<float>(pixels);
    const auto place = [&](unsigned index) { return (static_cast<float>(index) + 0.5f) * pixel - 1; };
    Image picture{pixels, pixels, std::vector<std::uint8_t>(std::size_t{4} * pixels * pixels)};
    std::uint8_t* next = picture.pixels.data();
    for (unsigned y = 0; y < pixels; ++y) {
        for (unsigned x = 0; x < pixels; ++x) {
            const auto [alpha, grey] =
                painted.painter({{place(x), place(y)}, 1.5f * pixel, std::min(frame, painted.sprite.frames - 1)});
            next = std::fill_n(next, 3, byteOf(grey));
            *next++ = byteOf(alpha);
        }
    }
    return picture;
}

Image BuiltInSprite::image() const {
    return paint(kind == Kind::ring ? frames / 5 : 0, 256);
}

std::span<const BuiltInSprite> builtInSprites() noexcept {
    return allSprites;
}

const BuiltInSprite* builtInSpriteOf(const Texture& texture) noexcept {
    const auto* const found = std::to_address(std::ranges::find(allSprites, texture.name, &BuiltInSprite::name));
    return found != allSprites.data() + allSprites.size() && !texture.image && !texture.native ? found : nullptr;
}

bool Texture::isBuiltIn() const noexcept {
    return builtInSpriteOf(*this) != nullptr;
}

} // namespace mote
