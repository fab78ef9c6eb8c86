#include "gdx_sprites.hpp"

#include "mote/effectors.hpp"

namespace mote::detail::gdx {
namespace {

/// Undoes what Mote does to an image before drawing it. Where a colour is brighter than its alpha, the alpha rises to
/// it, so that the light which the pixel adds stays the same.
Image withStraightAlpha(Image image) {
    for (std::size_t first = 0; first < image.pixels.size(); first += 4) {
        const std::span pixel = std::span{image.pixels}.subspan(first, 4);
        const int alpha = pixel[3] = std::ranges::max(pixel);
        for (std::uint8_t& channel : pixel.first(alpha > 0 ? 3 : 0)) {
            channel = static_cast<std::uint8_t>((channel * 255 + alpha / 2) / alpha);
        }
    }
    return image;
}

/// libGDX takes its scale from an animation's first frame, and draws the others to that scale.
void keepRelativeSizes(Definition& system, std::span<const Picture> frames, bool hasOwnHeight) {
    const auto ratio = [](unsigned a, unsigned b) { return static_cast<float>(a) / static_cast<float>(b); };
    const Image& first = *frames[0].image;
    Curve scales;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const float x = ratio(frames[index].image->width, first.width);
        const Numbers scale = Vec2{x, hasOwnHeight ? ratio(frames[index].image->height, first.height) : x};
        if (index == 0 || scale != scales.keys.back().value) {
            scales.keys.push_back({static_cast<float>(index), scale, Ease::step});
        }
    }
    if (scales.keys.size() > 1) {
        system.add(Animate{param::scale, scales, Combine::multiply, param::frame});
    }
}

} // namespace

Picture Sprites::straightened(const Picture& premultiplied) {
    std::shared_ptr<const Image>& straight = m_straightened[premultiplied.image];
    if (!straight) {
        straight = std::make_shared<const Image>(withStraightAlpha(*premultiplied.image));
    }
    return {straight};
}

void Sprites::addTo(Definition& system, const Emitter& emitter) {
    std::span<const std::string> names = emitter.images;
    if (emitter.spriteMode == SpriteMode::single && !names.empty()) {
        names = names.first(1);
    }
    SpriteSet sprites = m_finder.gatherNamed(names, emitter.imagesLine);
    if (emitter.isPremultiplied) {
        std::ranges::for_each(sprites.frames, [&](Picture& frame) { frame = straightened(frame); });
    }
    m_packedPixels +=
        sprites.applyTo(system, emitter.height.isActive ? SpriteSet::Fit::stretch : SpriteSet::Fit::width);
    if (m_packedPixels > limits::imagePixels) {
        throw Error{"the images of its emitters, once packed, pass the limit of " +
                    std::to_string(limits::imagePixels) + " pixels"};
    }
    if (sprites.frames.size() <= 1) {
        return;
    }
    if (emitter.spriteMode == SpriteMode::random) {
        system.add(StartValue{param::frame, Range{0, static_cast<float>(sprites.frames.size())}});
    } else {
        system.add(Flipbook{.loop = false});
        keepRelativeSizes(system, sprites.frames, emitter.height.isActive);
    }
}

} // namespace mote::detail::gdx
