#pragma once

#include "window/fonts.hpp"
#include "window/geometry.hpp"

namespace mote::editor {

/// A control by name, and where it is. Tests find what to click by these.
struct Landmark {
    std::string name; ///< "inspector/rate", or "popup/Rename".
    Area area;
    Area clip; ///< What its window shows.
};

/// What the widgets share, beside ImGui's own context.
struct GuiState {
    Fonts fonts;
    std::vector<Landmark> landmarks; ///< Of this frame.
    float pointerRest = 0;           ///< Seconds since the pointer moved.
    ImGuiID typedInto = 0;           ///< The name box that holds `typed`.
    std::string typed;
};

/// Of the `Gui` whose context is current.
[[nodiscard]] inline GuiState& guiState() {
    return *static_cast<GuiState*>(ImGui::GetIO().UserData);
}

} // namespace mote::editor
