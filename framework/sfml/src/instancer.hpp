#pragma once

#include "mote/draw_list.hpp"
#include "opengl.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Window/GlResource.hpp>

namespace mote::detail {

/// Draws instances with OpenGL 3.3, in any of SFML's contexts, and leaves their state as SFML has it.
class Instancer : sf::GlResource {
public:
    Instancer();
    Instancer(const Instancer&) = delete;
    Instancer& operator=(const Instancer&) = delete;
    ~Instancer();

    /// False where the driver is too old.
    [[nodiscard]] bool isAvailable() const noexcept { return m_program != 0; }

    /// The states have a texture and no shader.
    void draw(sf::RenderTarget& target, std::span<const SpriteInstance> instances, std::span<const Region> frames,
              const sf::RenderStates& states);

private:
    [[nodiscard]] unsigned link() const;
    void bindFrames(std::span<const Region> frames) const;
    void bindInstances(std::span<const SpriteInstance> instances) const;

    std::optional<gl::Functions> m_gl;
    unsigned m_program = 0;
    int m_matrix = 0; ///< The location of a uniform.
    int m_frames = 0; ///< The location of a uniform.
    unsigned m_instanceBuffer = 0;
    unsigned m_frameBuffer = 0;
    unsigned m_frameTexture = 0;
};

} // namespace mote::detail
