#pragma once

#include "canvas/overlay.hpp"
#include "canvas/scene.hpp"
#include "model/export_settings.hpp"
#include "model/grips.hpp"
#include "model/preview.hpp"
#include "widgets/workbench.hpp"

namespace mote::editor {

/// Shows the preview, and lets the user move the view, the emitters and the grips.
class Canvas {
public:
    Canvas(Workbench& bench, Preview& preview) : m_bench(bench), m_preview(preview), m_scene(bench.library) {}

    void showToolbar();
    /// The overlays and the pointer's work, in the current window. With `crop`, its guide takes the grips' place.
    void show(const Area& area, ExportSettings* crop);
    /// Call it after `show`, and before the widgets are drawn.
    void draw(sf::RenderTarget& window, const ExportSettings* crop);

    /// In the next frame.
    void fit() noexcept { m_wantsFit = true; }
    void drawAll() noexcept { m_drawsAll = true; }
    /// For another document.
    void reset();
    [[nodiscard]] Scene& scene() noexcept { return m_scene; }

private:
    /// What the pointer is over, or has hold of.
    struct Hold {
        enum class Kind : std::uint8_t { view, root, child, grip };

        Kind kind = Kind::view;
        std::size_t grip = 0;
        Vec2 offset{}; ///< From the pointer to it, on the screen.
    };

    void showBackgroundMenu();
    void fitNow();
    void setZoom(float zoom);
    void showGuides(const ParticleSystem& root, const ParticleSystem* selected);
    [[nodiscard]] Hold showHolds(const std::vector<Grip>& grips, const ParticleSystem* selected, bool hasRings) const;
    void followWheel();
    void followDrag(const std::vector<Grip>& grips, const ParticleSystem* selected, bool isCropping);
    void showFigures() const;

    Workbench& m_bench;
    Preview& m_preview;
    Scene m_scene;

    Viewpoint m_viewpoint;
    bool m_wantsFit = true;
    Hold m_hold;
    bool m_hasDragged = false;
    bool m_wasCropping = false;

    bool m_showsGrips = true;
    bool m_showsShapes = true;
    bool m_showsBounds = false;
    bool m_showsLight = false;
    bool m_showsPixels = false;
    bool m_isInstanced = false;
    bool m_drawsAll = false;

    Outline m_outline;
    std::optional<std::pair<Effect, Place>> m_outlined;
};

} // namespace mote::editor
