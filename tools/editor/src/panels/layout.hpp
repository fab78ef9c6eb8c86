#pragma once

#include "model/preferences.hpp"
#include "window/geometry.hpp"

namespace mote::editor {

/// Where the panels are. They have the sizes that the user has chosen, as far as the window has room.
struct Layout {
    Area tree;
    Area browser;
    Area inspector;
    Area middle; ///< The canvas, with its toolbar.
    Area timeline;

    explicit Layout(const Preferences& preferences);

    /// The gaps between the panels, which can be dragged.
    void showDividers(Preferences& preferences, bool hasInspector, bool hasTimeline) const;
};

} // namespace mote::editor
