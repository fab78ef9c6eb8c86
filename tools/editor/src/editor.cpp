#include "mote/editor.hpp"

#include "mote/detail/display.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "ui/browser.hpp"
#include "ui/canvas.hpp"
#include "ui/commands.hpp"
#include "ui/dialogs.hpp"
#include "ui/gui.hpp"
#include "ui/inspector.hpp"
#include "ui/messages.hpp"
#include "ui/timeline.hpp"
#include "ui/tree_panel.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace editor {
namespace {

struct Layout {
    Area browser;
    Area tree;
    Area options;
    Area canvas;
    Area uncovered; ///< Of the canvas, by the messages, which come and go without moving the picture.
    Area messages;
    Area timeline;
    Area inspector;

    Layout(ImVec2 window, float messagesHeight) {
        const float left = std::min(270.f, std::floor(0.22f * window.x));
        const float right = std::min(420.f, std::floor(0.33f * window.x));
        constexpr float least = 64;
        const float top = ImGui::GetFrameHeight();
        const float height = std::max(window.y - top, 4 * least);
        const float middle = std::max(window.x - left - right, least);
        browser = {{0, top}, {left, std::floor(height * 0.3f)}};
        tree = {{0, top + browser.size.y}, {left, height - browser.size.y}};
        inspector = {{left + middle, top}, {right, height}};
        options = {{left, top}, {middle, 37}};
        timeline = {{left, top + height - 62}, {middle, 62}};
        const float listed = std::min(messagesHeight, std::floor(height / 3));
        messages = {{left, timeline.position.y - listed}, {middle, listed}};
        canvas = {{left, top + options.size.y}, {middle, timeline.position.y - top - options.size.y}};
        uncovered = {canvas.position, {middle, canvas.size.y - listed}};
    }
};

sf::Vector2u firstSize() {
    constexpr unsigned bars = 80; // The window's title, and the desktop's own.
    const sf::Vector2u desktop = desktopSize();
    return {std::min(1280U, desktop.x), std::clamp(desktop.y, 2 * bars, 800 + bars) - bars};
}

/// The window, and one frame after another.
class Editor {
public:
    Editor(const Library& library, FileActions& files)
        : m_library(library), m_files(files), m_window(detail::videoMode(firstSize()), "Mote"), m_gui(m_window),
          m_browser(files), m_canvas(library) {
        m_window.setFramerateLimit(60);
    }

    void run() {
        for (sf::Clock clock; !m_files.hasQuit();) {
            const float seconds = clock.restart().asSeconds();
            runWidgets(seconds);
            // Input is worked off without drawing, so that a heavy effect cannot make it pile up.
            while (m_gui.isBehind() && !m_files.hasQuit() && clock.getElapsedTime() < sf::milliseconds(200)) {
                Gui::dropFrame();
                runWidgets(0);
            }
            followFiles();
            play(seconds);
            m_canvas.draw(m_window, document(), m_preview);
            m_gui.draw();
            m_window.display();
            showTitle();
        }
    }

private:
    [[nodiscard]] Document& document() { return m_files.document(); }

    void runWidgets(float seconds) {
        m_gui.beginFrame(seconds);
        if (m_gui.wasAskedToClose()) {
            m_files.quit();
        }
        const bool isAsking = m_files.question() || m_files.wantsFile();
        showMenuBar(commands(), isAsking ? std::nullopt : m_gui.keyPress());
        showPanels();
        m_dialogs.show(m_files, isAsking ? m_gui.keyPress() : std::nullopt);
        if (!ImGui::IsAnyItemActive()) {
            document().commit();
        }
    }

    [[nodiscard]] std::vector<Command> commands() {
        using Key = sf::Keyboard::Key;
        const bool hasPart = !document().selection().isRoot();
        return {
            {"File", "New", {"Ctrl+N", Key::N, true}, [this] { m_files.open({}); }},
            {"File", "Open", {"Ctrl+O", Key::O, true}, [this] { m_browser.turnToFiles(); }},
            {"File", "Save", {"Ctrl+S", Key::S, true}, [this] { m_files.save(); }, true, true},
            {"File", "Save as...", {"Ctrl+Shift+S", Key::S, true, true}, [this] { m_files.saveAs(); }, true, true},
            {"File", "Quit", {"Ctrl+Q", Key::Q, true}, [this] { m_files.quit(); }, true, true},
            {"Edit", "Undo", {"Ctrl+Z", Key::Z, true}, [this] { document().undo(); }, document().canUndo()},
            {"Edit", "Redo", {"Ctrl+Shift+Z", Key::Z, true, true}, [this] { document().redo(); }, document().canRedo()},
            {"Edit", nullptr, {"Ctrl+Y", Key::Y, true}, [this] { document().redo(); }},
            {"Edit", "Duplicate", {"Ctrl+D", Key::D, true}, [this] { duplicateSelection(document()); }, hasPart},
            {"Edit", "Remove", {"Delete", Key::Delete}, [this] { removeSelection(document()); }, hasPart},
            {"Play", "Play or pause", {"Space", Key::Space}, [this] { togglePlaying(m_preview); }},
            {"Play", "One frame back", {"Left", Key::Left}, [this] { m_preview.step(-1); }},
            {"Play", "One frame on", {"Right", Key::Right}, [this] { m_preview.step(1); }},
            {"Play", "To the start", {"Home", Key::Home}, [this] { m_preview.rewind(); }},
            {"Play", "Fit the view", {"F", Key::F}, [this] { m_canvas.fit(); }},
        };
    }

    void showPanels() {
        constexpr ImGuiWindowFlags still = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
        const Layout layout{ImGui::GetIO().DisplaySize, m_messages.height()};
        panel("browser", layout.browser, [&] { m_browser.show(m_files, m_library); });
        const bool isEditable = document().effect().has_value();
        panel("tree", layout.tree, [&] { isEditable ? showTree(document(), m_library) : void(); });
        panel("inspector", layout.inspector, [&] { isEditable ? m_inspector.show(m_files, m_library) : void(); });
        followOpening();
        panel("options", layout.options, [&] { m_canvas.showOptions(); }, still);
        panel("timeline", layout.timeline, [&] { showTimeline(m_preview); }, still);
        panel(
            "canvas", layout.uncovered, [&] { m_canvas.show(layout.canvas, document(), m_preview); },
            still | ImGuiWindowFlags_NoBackground);

        Diagnostics others = m_preview.diagnostics();
        others.insert(others.end(), m_canvas.warnings().begin(), m_canvas.warnings().end());
        m_messages.show(layout.messages, document(), others);
    }

    void followFiles() {
        if (m_sinceLook.getElapsedTime() > sf::milliseconds(80)) {
            m_sinceLook.restart();
            document().followFiles();
            m_canvas.followTextures(document().draft());
        }
    }

    void followOpening() {
        if (std::exchange(m_opening, m_files.openings()) != m_files.openings()) {
            m_preview.forget();
            m_canvas.fit();
        }
    }

    void play(float seconds) {
        followOpening();
        if (const std::optional<Effect>& effect = document().effect(); effect && effect != m_preview.effect()) {
            m_preview.show(*effect);
        }
        const sf::Clock clock;
        m_preview.advance(seconds);
        m_canvas.recordUpdate(clock.getElapsedTime().asSeconds());
    }

    void showTitle() {
        const std::string title = document().title() + (document().isModified() ? "*" : "") + " - Mote";
        if (std::exchange(m_title, title) != title) {
            m_window.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
        }
    }

    const Library& m_library;
    FileActions& m_files;
    Preview m_preview;
    std::size_t m_opening = 0;
    sf::Clock m_sinceLook;

    sf::RenderWindow m_window;
    std::string m_title;
    Gui m_gui;
    Browser m_browser;
    Inspector m_inspector;
    Canvas m_canvas;
    Messages m_messages;
    Dialogs m_dialogs;
};

} // namespace
} // namespace editor

void runEditor(const Library& library, const std::string& effect, const ImportOptions& options) {
    editor::FileActions files{library, effect, options};
    tool::requireDisplay();
    editor::Editor{library, files}.run();
}

} // namespace mote
