#pragma once

#include "mote/detail/sfml_versions.hpp"
#include "mote/effectors/disintegrate.hpp"
#include "mote/manager.hpp"

#include <cmath>

/// Turns an `sf::Sprite` into particles:
///
///     const mote::Effect death = mote::disintegration(crumble, enemy);   // Once for each look.
///     effects.play(death, mote::placementOf(enemy));
namespace mote {

/// Gives each `Disintegrate` of an effect the sprite's texture, rectangle and origin. It reads the texture back from
/// the GPU, which is slow.
[[nodiscard]] inline Effect disintegration(const Effect& effect, const sf::Sprite& sprite) {
    const sf::Texture* texture = detail::textureOf(sprite);
    if (texture == nullptr || texture->getSize().x == 0) {
        throw Error{"the sprite has no texture to disintegrate"};
    }
    const sf::Image copy = texture->copyToImage();
    const auto [width, height] = copy.getSize();
    const Region region{detail::positionOf(sprite.getTextureRect()), detail::sizeOf(sprite.getTextureRect())};
    return disintegration(
        effect, Image{width, height, {copy.getPixelsPtr(), copy.getPixelsPtr() + std::size_t{4} * width * height}},
        region, {sprite.getOrigin().x / std::abs(region.size.x), sprite.getOrigin().y / std::abs(region.size.y)});
}

/// Plays an effect where a sprite is, turned, scaled and tinted as that is.
[[nodiscard]] inline PlayOptions placementOf(const sf::Sprite& sprite) {
    return {.position = sprite.getPosition(),
            .rotation = detail::degreesOf(sprite.getRotation()),
            .scale = {sprite.getScale().x, sprite.getScale().y},
            .tint = sprite.getColor()};
}

} // namespace mote
