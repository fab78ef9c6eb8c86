#include "canvas.hpp"

#include "mote/detail/sfml_versions.hpp"
#include "mote/error.hpp"

#include <algorithm>

namespace mote::tool {
namespace {

/// Some blend pairs eat into the background's alpha.
Image madeOpaque(Image image) {
    for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) {
        image.pixels[alpha] = 255;
    }
    return image;
}

/// Gives each clear pixel the colour of its most opaque neighbour, so that filtering makes no dark fringe.
void bleedColors(Image& image) {
    const auto at = [&](std::size_t x, std::size_t y) { return &image.pixels[4 * (y * image.width + x)]; };
    for (unsigned y = 0; y < image.height; ++y) {
        for (unsigned x = 0; x < image.width; ++x) {
            if (at(x, y)[3] != 0) {
                continue;
            }
            const std::uint8_t* source = at(x, y);
            for (unsigned row = std::max(y, 1U) - 1; row < std::min(y + 2, image.height); ++row) {
                for (unsigned column = std::max(x, 1U) - 1; column < std::min(x + 2, image.width); ++column) {
                    source = at(column, row)[3] > source[3] ? at(column, row) : source;
                }
            }
            if (source[3] != 0) {
                std::copy_n(source, 3, at(x, y));
            }
        }
    }
}

} // namespace

Canvas::Canvas(Picture::Size size, const sf::View& view, const Library& library, Executor* executor)
    : m_renderer(library) {
    if (!detail::create(m_texture, {size.width, size.height})) {
        throw Error{"the graphics driver cannot draw " + std::to_string(size.width) + " x " +
                    std::to_string(size.height) + " pixels"};
    }
    m_texture.setView(view);
    m_renderer.setExecutor(executor);
}

Image Canvas::drawOn(sf::Color background, const ParticleSystem& system) {
    m_texture.clear(background);
    m_renderer.draw(m_texture, system);
    m_texture.display();
    return detail::fromSfml(m_texture.getTexture().copyToImage());
}

Image Canvas::drawOpaque(const ParticleSystem& system, sf::Color background) {
    return madeOpaque(drawOn(background, system));
}

Image Canvas::drawPremultiplied(const ParticleSystem& system) {
    return drawOn(sf::Color::Transparent, system);
}

// The alpha that is drawn will not do, since additive particles have none. What a pixel lets through of the background
// is the difference between the pictures on white and on black, and for added light that shrinks as the light grows.
Image Canvas::drawStraight(const ParticleSystem& system) {
    Image image = drawOpaque(system, sf::Color::Black);
    const Image onWhite = drawOn(sf::Color::White, system);
    for (std::size_t pixel = 0; pixel < image.pixels.size(); pixel += 4) {
        int alpha = 0;
        for (std::size_t channel = pixel; channel < pixel + 3; ++channel) {
            alpha = std::max(alpha, 255 - std::max(0, onWhite.pixels[channel] - image.pixels[channel]));
        }
        for (std::size_t channel = pixel; channel < pixel + 3 && alpha > 0; ++channel) {
            image.pixels[channel] = static_cast<std::uint8_t>((255 * image.pixels[channel] + alpha / 2) / alpha);
        }
        image.pixels[pixel + 3] = static_cast<std::uint8_t>(alpha);
    }
    bleedColors(image);
    return image;
}

} // namespace mote::tool
