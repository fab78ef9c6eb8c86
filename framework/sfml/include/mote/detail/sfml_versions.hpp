#pragma once

#include "mote/look.hpp"

#include <SFML/Graphics.hpp>

#include <array>
#include <optional>

/// All that differs between SFML 2.5, 2.6 and 3.
namespace mote::detail {

#if SFML_VERSION_MAJOR >= 3

inline sf::Image toSfml(const Image& image) {
    return sf::Image{{image.width, image.height}, image.pixels.data()};
}

template <class TextureOrRenderTexture>
[[nodiscard]] bool create(TextureOrRenderTexture& texture, sf::Vector2u size) {
    return texture.resize(size);
}

inline sf::VideoMode videoMode(sf::Vector2u size) {
    return sf::VideoMode{size};
}

inline sf::Vector2i sizeOf(const sf::IntRect& rectangle) {
    return rectangle.size;
}

inline sf::Vector2i positionOf(const sf::IntRect& rectangle) {
    return rectangle.position;
}

inline void bindInPixels(const sf::Texture* texture) {
    sf::Texture::bind(texture, sf::CoordinateType::Pixels);
}

inline void usePixelCoordinates(sf::RenderStates& states) {
    states.coordinateType = sf::CoordinateType::Pixels;
}

inline const sf::Texture* textureOf(const sf::Sprite& sprite) {
    return &sprite.getTexture();
}

inline float degreesOf(sf::Angle angle) {
    return angle.asDegrees();
}

/// SFML masks the colour for the length of its own draw call only.
inline bool paintsColor(const sf::RenderStates& states) {
    return !states.stencilMode.stencilOnly;
}

/// Takes all waiting events.
inline bool wasAskedToClose(sf::Window& window) {
    bool asked = false;
    while (const std::optional event = window.pollEvent()) {
        asked |= event->is<sf::Event::Closed>();
    }
    return asked;
}

#else

inline sf::Image toSfml(const Image& image) {
    sf::Image converted;
    converted.create(image.width, image.height, image.pixels.data());
    return converted;
}

template <class TextureOrRenderTexture>
[[nodiscard]] bool create(TextureOrRenderTexture& texture, sf::Vector2u size) {
    return texture.create(size.x, size.y);
}

inline sf::VideoMode videoMode(sf::Vector2u size) {
    return {size.x, size.y};
}

inline sf::Vector2i sizeOf(const sf::IntRect& rectangle) {
    return {rectangle.width, rectangle.height};
}

inline sf::Vector2i positionOf(const sf::IntRect& rectangle) {
    return {rectangle.left, rectangle.top};
}

inline void bindInPixels(const sf::Texture* texture) {
    sf::Texture::bind(texture, sf::Texture::Pixels);
}

inline const sf::Texture* textureOf(const sf::Sprite& sprite) {
    return sprite.getTexture();
}

inline float degreesOf(float angle) {
    return angle;
}

inline void usePixelCoordinates(sf::RenderStates& /*states*/) {}

inline bool paintsColor(const sf::RenderStates& /*states*/) {
    return true;
}

/// Takes all waiting events.
inline bool wasAskedToClose(sf::Window& window) {
    bool asked = false;
    for (sf::Event event{}; window.pollEvent(event);) {
        asked |= event.type == sf::Event::Closed;
    }
    return asked;
}

#endif

inline Image fromSfml(const sf::Image& image) {
    const auto [width, height] = image.getSize();
    return {width, height, {image.getPixelsPtr(), image.getPixelsPtr() + std::size_t{4} * width * height}};
}

} // namespace mote::detail
