// The members of Canvas that choose how it shows the effect.

#include "canvas/canvas.hpp"
#include "mote/detail/files.hpp"
#include "widgets/folder_list.hpp"
#include "widgets/numbers.hpp"
#include "widgets/widgets.hpp"

namespace mote::editor {

void Canvas::showBackgroundMenu() {
    Preferences& preferences = m_bench.files.preferences();
    for (const auto& [name, color] : {std::pair{"Night", Color::bytes(12, 14, 22)},
                                      {"Grey", Color::bytes(96, 96, 96)},
                                      {"Sky", Color::bytes(110, 165, 225)},
                                      {"White", Color{}}}) {
        if (menuItem(name, nullptr, preferences.background == color)) {
            preferences.background = color;
        }
    }
    ImGui::SetNextItemWidth(scaled(150));
    if (Numbers color = preferences.background; editColor(color, false)) {
        preferences.background = color.as<Color>();
    }
    landmark("color");
    ImGui::Separator();
    if (menuItem("A screenshot of your game...")) {
        m_bench.files.askForFile({"Backdrop", isImageFile, [&preferences](const std::filesystem::path& file) {
                                      preferences.backdrop = detail::toUtf8(file);
                                  }});
    }
    if (menuItem("No screenshot", nullptr, false, !preferences.backdrop.empty())) {
        preferences.backdrop.clear();
    }
}

void Canvas::showToolbar() {
    if (button("Fit", "Show the whole effect (F)")) {
        fit();
    }
    ImGui::SameLine();
    const std::string percent = brief(std::round(m_viewpoint.zoom * 100)) + '%';
    const bool opensZoom = button(percent, "The zoom. The wheel changes it too.", false, scaled(52));
    landmark("zoom");
    popup("zoom", opensZoom, [this] {
        for (const float zoom : {0.5f, 1.f, 2.f, 4.f, 8.f, 16.f}) {
            if (menuItem(brief(100 * zoom) + '%', nullptr, zoom == m_viewpoint.zoom)) {
                setZoom(zoom);
            }
        }
    });
    ImGui::SameLine();
    if (button("Pixels", "Draw at the game's size and magnify that, so that each of its pixels shows", m_showsPixels)) {
        m_showsPixels = !m_showsPixels;
        setZoom(m_viewpoint.zoom);
    }
    besideIfRoom(buttonWidth("Show"));
    popup("show", button("Show"), [this] {
        checkbox("Grips", m_showsGrips, "For dragging the selection's shapes, velocities, forces and colliders");
        checkbox("Shapes", m_showsShapes, "The selected system's start shapes and colliders, dashed if one-way");
        checkbox("Bounds", m_showsBounds);
        checkbox("Light", m_showsLight, "What the effect gives to a game's own lighting");
        checkbox("Instanced", m_isInstanced, "Draw with instances instead of triangles");
    });
    besideIfRoom(buttonWidth("Backdrop"));
    popup("backdrop", button("Backdrop"), [this] { showBackgroundMenu(); });
}

} // namespace mote::editor
