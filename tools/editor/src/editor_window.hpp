#pragma once

#include "inspector/inspector.hpp"
#include "panels/browser.hpp"
#include "panels/dialogs.hpp"
#include "panels/export_panel.hpp"
#include "panels/menu_bar.hpp"
#include "panels/messages.hpp"
#include "panels/timeline.hpp"
#include "panels/tree_panel.hpp"
#include "window/gui.hpp"

namespace mote::editor {

/// The window with all its panels, one frame after another. It needs a display.
class EditorWindow {
public:
    EditorWindow(const Library& library, FileActions& files);

    /// Takes input, plays and draws, and waits for the rest of a sixtieth of a second.
    void runFrame();

    /// Whether all input has been shown, and so has its effect on the particles.
    [[nodiscard]] bool isSettled() const { return !m_gui.isBehind() && !m_preview.replayTime(); }

private:
    class ExportProgress;

    // editor_commands.cpp
    [[nodiscard]] std::vector<Command> commands();

    // editor_window.cpp
    [[nodiscard]] float scale() const;
    void runWidgets(float seconds);
    void showPanels();
    void showMiddle(Area middle, const Area& timeline);
    void followDrag();
    void followDocument();
    void followEdits();
    void followFiles();
    void showTitle();
    void exportNow();

    FileActions& m_files;
    sf::RenderWindow m_window;
    float m_displayScale;
    Gui m_gui;
    Workbench m_bench;
    Preview m_preview;

    Canvas m_canvas{m_bench, m_preview};
    TreePanel m_tree{m_bench, m_preview};
    Browser m_browser{m_bench};
    Inspector m_inspector{m_bench};
    Timeline m_timeline{m_bench, m_preview};
    ExportPanel m_export{m_bench, m_preview};
    Messages m_messages{m_bench, m_preview, m_canvas};
    Dialogs m_dialogs{m_bench};

    std::size_t m_documentId = 0;
    bool m_showsText = false; ///< Of a file that no longer loads, though its effect plays on.
    float m_toolbarHeight = 1;
    std::string m_title;
    Stopwatch m_sinceFrame;
    Stopwatch m_sinceLook;
};

} // namespace mote::editor
