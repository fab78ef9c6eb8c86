#pragma once

#include "canvas/viewpoint.hpp"
#include "model/draw_budget.hpp"
#include "mote/detail/file_monitor.hpp"
#include "mote/sfml_renderer.hpp"

#include <SFML/Graphics/RenderTexture.hpp>

#include <span>

namespace mote::editor {

/// Draws the background and the particles, beneath the widgets.
class Scene {
public:
    struct Look {
        Color background;
        const sf::Texture* backdrop; ///< Or null. Its middle is at the origin.
        bool showsPixels;            ///< Draws at the game's size, and magnifies that.
        bool isInstanced;
        bool drawsAll; ///< However long that takes.
    };

    explicit Scene(const Library& library);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene() = default;

    void draw(sf::RenderTarget& window, const Viewpoint& viewpoint, const Look& look,
              std::span<const ParticleSystem* const> systems);
    /// The real time from that call until the frame was on the screen.
    void recordFrame(double seconds) { m_budget.record(m_load, seconds); }

    /// Reads the draft's textures again if their files have changed.
    void followTextures(const Definition& draft);
    [[nodiscard]] const Diagnostics& warnings() const noexcept { return m_warnings; }
    [[nodiscard]] std::size_t drawCalls() const noexcept { return m_renderer.statistics().drawCalls; }
    /// Of the particles; less than 1 where all would have stalled the window.
    [[nodiscard]] double shareDrawn() const noexcept { return m_share; }

private:
    void drawWorld(sf::RenderTarget& target, float zoom, const Look& look,
                   std::span<const ParticleSystem* const> systems);

    SfmlRenderer m_renderer;
    sf::RenderTexture m_pixels;
    DrawBudget m_budget;
    double m_load = 0;
    double m_share = 1;

    Diagnostics m_warnings;
    detail::FileMonitor m_files;
    detail::FileWatch m_textureWatch;
    detail::FileWatch::Fingerprints m_textures;
};

} // namespace mote::editor
