#pragma once

#include "mote/detail/picture.hpp"
#include "mote/sfml_renderer.hpp"

#include <SFML/Graphics/RenderTexture.hpp>

namespace mote::tool {

/// Draws systems into images. It needs a display.
class Canvas {
public:
    /// Throws `Error` if the driver has no texture of that size.
    Canvas(Picture::Size size, const sf::View& view, const Library& library, Executor* executor);

    [[nodiscard]] Image drawOpaque(const ParticleSystem& system, sf::Color background);
    /// Added light has colour and no alpha. For normal and additive particles, this is exact over any background.
    [[nodiscard]] Image drawPremultiplied(const ParticleSystem& system);
    /// With straight alpha. Over black it is the picture of `drawOpaque`, whatever the blend modes.
    [[nodiscard]] Image drawStraight(const ParticleSystem& system);

private:
    [[nodiscard]] Image drawOn(sf::Color background, const ParticleSystem& system);

    sf::RenderTexture m_texture;
    SfmlRenderer m_renderer;
};

} // namespace mote::tool
