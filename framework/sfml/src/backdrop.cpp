#include "backdrop.hpp"

#include "mote/detail/sfml_versions.hpp"
#include "mote/error.hpp"
#include "surface.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

/// The whole pixels that hold the box, within the viewport, counted from the bottom.
Bounds pixelsOf(const Destination& destination, const Bounds& box) {
    const sf::RenderTarget& target = destination.target;
    const sf::Transform toClip = target.getView().getTransform() * destination.states.transform;
    const Bounds clip = transformed(toClip, box);
    const sf::IntRect viewport = target.getViewport(target.getView());
    const Vec2 size{sizeOf(viewport)};
    const Vec2 corner{positionOf(viewport)};
    const Vec2 limit{target.getSize()};
    const auto pixel = [&](Vec3 point, float outwards) {
        const auto along = [&](float share, float first, float length, float last) {
            const float place = std::round(first + (share + 1) / 2 * length + outwards);
            return std::clamp(std::clamp(place, first, first + length), 0.f, last);
        };
        return Vec2{along(point.x, corner.x, size.x, limit.x),
                    along(point.y, limit.y - corner.y - size.y, size.y, limit.y)};
    };
    return {pixel(clip.min, -1), pixel(clip.max, 1)};
}

} // namespace

void Backdrop::cover(const Device& device, sf::Vector2u size) {
    const bool isSrgb = device.gl().isEnabled(gl::framebufferSrgb) != 0;
    if (m_texture.getSize() == size && isSrgb == m_isSrgb) {
        return;
    }
    if (!create(m_texture, size)) {
        throw Error{"the graphics driver has no texture of the target's size for a material's distortion"};
    }
    m_texture.setSmooth(true);
    m_isSrgb = isSrgb;
    if (isSrgb) {
        setFormat(device, m_texture, gl::srgb8Alpha8);
    }
}

bool Backdrop::copy(const Device& device, const Destination& destination, const Bounds& box) {
    m_copied = pixelsOf(destination, box);
    const sf::Vector2i first{m_copied.min.xy().to<sf::Vector2f>()};
    const sf::Vector2i size{(m_copied.max - m_copied.min).xy().to<sf::Vector2f>()};
    if (size.x <= 0 || size.y <= 0 || !destination.target.setActive(true)) {
        return false;
    }
    cover(device, destination.target.getSize());

    const gl::Functions& gl = device.gl();
    // A multisampled render texture cannot be read until its samples have been merged into its texture.
    auto* multisampled =
        gl.integer(gl::sampleBuffers) > 0 ? dynamic_cast<sf::RenderTexture*>(&destination.target) : nullptr;
    unsigned reader = 0;
    const unsigned drawn = multisampled != nullptr ? gl.integer(gl::framebufferBinding) : 0;
    if (multisampled != nullptr) {
        multisampled->display();
        gl.genFramebuffers(1, &reader);
        gl.bindFramebuffer(gl::readFramebuffer, reader);
        gl.framebufferTexture2d(gl::readFramebuffer, gl::colorAttachment0, gl::texture2d,
                                multisampled->getTexture().getNativeHandle(), 0);
    }
    const unsigned other = gl.integer(gl::textureBinding2d);
    gl.bindTexture(gl::texture2d, m_texture.getNativeHandle());
    gl.copyTexSubImage2d(gl::texture2d, 0, first.x, first.y, first.x, first.y, size.x, size.y);
    gl.bindTexture(gl::texture2d, other);
    if (multisampled != nullptr) {
        gl.bindFramebuffer(gl::readFramebuffer, drawn);
        gl.deleteFramebuffers(1, &reader);
    }
    return true;
}

void Backdrop::bindTo(ActiveProgram& program, float zoom) const {
    const Vec2 size{m_texture.getSize()};
    program.bind("moteBackdrop", m_texture.getNativeHandle());
    program.set("moteCopied",
                Color{m_copied.min.x + 0.5f, m_copied.min.y + 0.5f, m_copied.max.x - 0.5f, m_copied.max.y - 0.5f});
    program.set("moteScreen", Color{1 / size.x, 1 / size.y, zoom, 0});
}

} // namespace mote::detail
