#pragma once

#include "opengl.hpp"

#include <SFML/Window/GlResource.hpp>

#include <optional>

namespace sf {
class RenderTarget;
}

namespace mote::detail {

/// What the graphics driver can do, in any of SFML's contexts. Making one opens a display.
class Device : public sf::GlResource {
public:
    /// While one lives, some context is active.
    using Lock = TransientContextLock;

    Device();

    /// OpenGL 2.1, and so GLSL 1.20.
    [[nodiscard]] bool hasShaders() const noexcept { return m_gl.has_value(); }
    /// OpenGL 3.3, or 2.1 with the extensions for instancing and for float textures.
    [[nodiscard]] bool hasInstancing() const noexcept { return m_hasInstancing; }
    [[nodiscard]] bool hasFloatTextures() const noexcept { return m_hasFloatTextures; }
    /// Whether the driver runs its shaders on the CPU.
    [[nodiscard]] bool isEmulated() const noexcept { return m_isEmulated; }
    /// Whether the target can be drawn to with Mote's shaders: they would set aside one that the game has bound.
    [[nodiscard]] bool canShade(sf::RenderTarget& target) const;

    /// Only if it has shaders.
    [[nodiscard]] const gl::Functions& gl() const noexcept { return *m_gl; }

private:
    std::optional<gl::Functions> m_gl;
    bool m_hasInstancing = false;
    bool m_hasFloatTextures = false;
    bool m_isEmulated = false;
};

} // namespace mote::detail
