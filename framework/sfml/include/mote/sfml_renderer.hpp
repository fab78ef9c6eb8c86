#pragma once

#include "mote/camera.hpp"
#include "mote/texture.hpp"
#include "mote/time.hpp"

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/System/Time.hpp>

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>

namespace sf {
class RenderTarget;
}

namespace mote {

class Executor;
class Library;
class Manager;
class ParticleSystem;
class SampledEffect;

/// Converts a span of time from SFML, to the nearest tick.
[[nodiscard]] inline Time toTime(sf::Time time) {
    return std::chrono::round<Time>(std::chrono::microseconds{time.asMicroseconds()});
}

/// Converts a span of time, such as `ParticleSystem::age`, to SFML, to the nearest microsecond.
[[nodiscard]] inline sf::Time toSfml(Time time) {
    // Whole seconds go apart, because the common unit of ticks and microseconds would overflow after 83 years.
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
    return sf::microseconds((seconds + std::chrono::round<std::chrono::microseconds>(time - seconds)).count());
}

/// What a resolver makes of a `Texture`: an image, or a texture of the game's, or neither if it has none.
struct ResolvedTexture {
    std::shared_ptr<const Image> image{}; ///< The renderer premultiplies, smooths and keeps it.
    const sf::Texture* texture = nullptr; ///< Outlives the renderer, or the next `forgetTextures`.
    bool premultiplied = false;           ///< Of `texture`. If not, `param::additive` has no effect.
};

/// Draws particles with one draw call for each run of systems that share a texture, a blend mode and a material,
/// and the passes that materials need.
///
/// Of the caller's states, the transform, the shader and any stencil mode apply; effects bring their own texture and
/// blend mode. With a shader of the caller's, materials are drawn plain. What is drawn has premultiplied alpha. Systems
/// out of the target's view are left out. Drawing changes no particle.
class SfmlRenderer {
    struct Implementation;

public:
    /// Draws particles by their y, so that they sort with the game's own sprites:
    ///
    ///     auto slices = effects.slices(window);
    ///     for (const sf::Sprite& sprite : sortedByY) {
    ///         slices.drawUpTo(sprite.getPosition().y);
    ///         window.draw(sprite);
    ///     }
    ///     slices.drawRest();
    ///
    /// It lasts until the manager or the target's view changes, or the renderer makes another. All glow is added at
    /// once, by the slice in which the view ends.
    class Slices {
    public:
        /// Those whose middle is from `top` up to, but not including, `bottom`, in the effects' coordinates.
        void drawBetween(float top, float bottom);
        /// From where the last slice ended.
        void drawUpTo(float y) { drawBetween(m_reached, y); }
        void drawRest() { drawUpTo(std::numeric_limits<float>::infinity()); }

    private:
        friend class SfmlRenderer;

        explicit Slices(Implementation& renderer) noexcept : m_renderer(&renderer) {}

        Implementation* m_renderer;
        float m_reached = -std::numeric_limits<float>::infinity();
    };

    /// Since the last `resetStatistics`.
    struct Statistics {
        std::size_t drawCalls = 0;
        std::size_t vertices = 0;
        std::size_t instances = 0;
    };

    SfmlRenderer();
    /// Reads textures and shaders through the library, which outlives it: for packed assets.
    explicit SfmlRenderer(const Library& library);
    SfmlRenderer(SfmlRenderer&&) noexcept;
    SfmlRenderer& operator=(SfmlRenderer&&) noexcept;
    ~SfmlRenderer();

    /// Draw it again under another transform to show one system in several places.
    void draw(sf::RenderTarget& target, const ParticleSystem& system,
              const sf::RenderStates& states = sf::RenderStates::Default);
    void draw(sf::RenderTarget& target, const SampledEffect& effect,
              const sf::RenderStates& states = sf::RenderStates::Default);
    void draw(sf::RenderTarget& target, const Manager& manager,
              const sf::RenderStates& states = sf::RenderStates::Default);
    void drawLayer(sf::RenderTarget& target, const Manager& manager, int layer,
                   const sf::RenderStates& states = sf::RenderStates::Default);

    /// Gets a manager's particles, or those of one layer, ready to be drawn in slices.
    [[nodiscard]] Slices slices(sf::RenderTarget& target, const Manager& manager,
                                const sf::RenderStates& states = sf::RenderStates::Default,
                                std::optional<int> layer = {});

    /// Throws `Error` if the camera has no direction.
    void setCamera(const Camera& camera);
    /// Instances are small records that the GPU expands into the same picture. Until this is called, the renderer uses
    /// them where they are faster. Oriented sprites, a shader of the game's and an old driver always get triangles.
    void setInstanced(bool instanced) noexcept;
    /// Builds vertices in parallel. Without one, a manager's own executor serves. It outlives the renderer.
    void setExecutor(Executor* executor) noexcept;

    /// Asked once for each texture, and revision of it, that is only a name. By default it reads
    /// `Texture::path()` from disk. Where it gives nothing or throws `Error`, the renderer warns and draws discs.
    void setResolver(std::function<ResolvedTexture(const Texture&)> resolver);
    /// By default, warnings go to `sf::err()`.
    void setWarningHandler(std::function<void(const std::string&)> handler);
    /// Has textures, masks and shaders read again.
    void forgetTextures();

    [[nodiscard]] Statistics statistics() const noexcept;
    void resetStatistics() noexcept;

private:
    std::unique_ptr<Implementation> m_implementation;
};

} // namespace mote
