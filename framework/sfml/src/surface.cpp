#include "surface.hpp"

#include "mote/detail/sfml_versions.hpp"
#include "mote/error.hpp"

#include <algorithm>

namespace mote::detail {

void setFormat(const Device& device, const sf::Texture& texture, unsigned format) {
    const Device::Lock lock;
    const gl::Functions& gl = device.gl();
    const unsigned other = gl.integer(gl::textureBinding2d);
    gl.bindTexture(gl::texture2d, texture.getNativeHandle());
    gl.texImage2d(gl::texture2d, 0, static_cast<int>(format), static_cast<int>(texture.getSize().x),
                  static_cast<int>(texture.getSize().y), 0, gl::rgba, gl::unsignedByte, nullptr);
    gl.bindTexture(gl::texture2d, other);
}

void Surface::cover(const Device& device, const sf::RenderTarget& target, unsigned halvings) {
    const auto halved = [halvings](int pixels) {
        return ((static_cast<unsigned>(std::max(pixels, 1)) - 1) >> halvings) + 1;
    };
    const sf::Vector2i viewport = sizeOf(target.getViewport(target.getView()));
    const sf::Vector2u size{halved(viewport.x), halved(viewport.y)};
    if (m_texture.getSize() != size) {
        if (!create(m_texture, size)) {
            throw Error{"the graphics driver has no scratch picture of " + std::to_string(size.x) + " x " +
                        std::to_string(size.y) + " pixels for a material"};
        }
        m_texture.setSmooth(true);
        if (device.hasFloatTextures()) {
            setFormat(device, m_texture.getTexture(), gl::rgba16f);
        }
    }
    sf::View view{target.getView().getCenter(), target.getView().getSize()};
    view.setRotation(target.getView().getRotation());
    m_texture.setView(view);
}

unsigned Surface::finish() {
    m_texture.display();
    return m_texture.getTexture().getNativeHandle();
}

} // namespace mote::detail
