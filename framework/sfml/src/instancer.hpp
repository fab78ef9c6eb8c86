#pragma once

#include "mote/draw_list.hpp"
#include "opengl.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Window/GlResource.hpp>

#include <vector>

namespace mote::detail {

/// Draws instances in any of SFML's contexts, and leaves their state as SFML has it. It needs OpenGL 3.3, or 2.1 with
/// the extensions for instancing and for float textures.
class Instancer : sf::GlResource {
public:
    Instancer();
    Instancer(const Instancer&) = delete;
    Instancer& operator=(const Instancer&) = delete;
    ~Instancer();

    /// False where the driver is too old.
    [[nodiscard]] bool isAvailable() const noexcept { return m_program != 0; }
    /// Whether the driver runs its shaders on the CPU.
    [[nodiscard]] bool isEmulated() const noexcept { return m_isEmulated; }
    /// Whether the target can be drawn to, and has no shader of the game's bound, which `draw` would set aside.
    [[nodiscard]] bool canDrawTo(sf::RenderTarget& target) const;

    /// The states have a texture and no shader.
    void draw(sf::RenderTarget& target, std::span<const SpriteInstance> instances, std::span<const Region> frames,
              const sf::RenderStates& states);

private:
    [[nodiscard]] unsigned link() const;
    void uploadFrames(std::span<const Region> frames);
    void drawQuads(std::span<const SpriteInstance> instances) const;

    std::optional<gl::Functions> m_gl;
    bool m_isEmulated = false;
    unsigned m_program = 0;
    int m_matrix = 0;       ///< The location of a uniform.
    int m_frames = 0;       ///< The location of a uniform.
    int m_frameSpacing = 0; ///< The location of a uniform.
    unsigned m_buffer = 0;
    unsigned m_frameTexture = 0;
    std::vector<Region> m_frameTable; ///< What the texture holds: whole rows.
    std::uint64_t m_frameContext = 0; ///< The context that filled it. Another need not see that yet.
};

} // namespace mote::detail
