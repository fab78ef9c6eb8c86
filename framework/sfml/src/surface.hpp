#pragma once

#include "device.hpp"

#include <SFML/Graphics/RenderTexture.hpp>

namespace mote::detail {

/// Gives a texture other bits for its pixels, which SFML has no call for. What it held is lost.
void setFormat(const Device& device, const sf::Texture& texture, unsigned format);

/// A scratch picture of what a target's view shows, smoothly filtered, and in floats where the driver has them.
class Surface {
public:
    /// Gives it the target's view, and the pixels of its viewport, halved so many times. Throws `Error` if the driver
    /// refuses.
    void cover(const Device& device, const sf::RenderTarget& target, unsigned halvings = 0);

    [[nodiscard]] sf::RenderTarget& target() noexcept { return m_texture; }
    /// OpenGL's name for what has been drawn.
    [[nodiscard]] unsigned finish();

private:
    sf::RenderTexture m_texture;
};

} // namespace mote::detail
