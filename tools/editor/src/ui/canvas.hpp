#pragma once

#include "model/document.hpp"
#include "model/preview.hpp"
#include "mote/sfml_renderer.hpp"
#include "ui/overlay.hpp"

#include <SFML/Graphics/RenderWindow.hpp>

namespace mote::editor {

/// Shows the preview, and lets the user move the view and the emitters.
class Canvas {
public:
    explicit Canvas(const Library& library);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() = default;

    void showOptions();
    /// The overlays and the pointer's work, in the current window.
    void show(const Area& area, Document& document, Preview& preview);
    /// The background and the particles, which go beneath the widgets.
    void draw(sf::RenderWindow& window, const Document& document, const Preview& preview);

    /// In the next frame.
    void fit() noexcept { m_wantsFit = true; }
    void recordUpdate(float seconds);
    /// Reads the draft's textures again if their files have changed.
    void followTextures(const Definition& draft);
    [[nodiscard]] const Diagnostics& warnings() const noexcept { return m_warnings; }

private:
    enum class Grip : std::uint8_t { view, root, child };

    void followPointer(Document& document, Preview& preview, Grip hovered);
    void showFigures(const Preview& preview) const;
    void showOutline(const Document& document, const ParticleSystem& system);

    SfmlRenderer m_renderer;
    Diagnostics m_warnings;
    detail::FileMonitor m_files;
    detail::FileWatch m_textureWatch;
    detail::FileWatch::Fingerprints m_textures;

    Viewpoint m_viewpoint;
    bool m_wantsFit = true;
    Grip m_grip = Grip::view;

    Numbers m_background = Color::bytes(12, 14, 22);
    bool m_showsShapes = true;
    bool m_showsBounds = false;
    bool m_showsLight = false;
    bool m_isInstanced = false;

    Outline m_outline;
    std::optional<std::pair<Effect, Place>> m_outlined;

    SfmlRenderer::Statistics m_statistics;
    float m_updateSeconds = 0; ///< Smoothed, as is the next.
    float m_drawSeconds = 0;
};

} // namespace mote::editor
