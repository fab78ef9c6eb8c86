#include "editor_window.hpp"

#include "mote/detail/display.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "panels/layout.hpp"
#include "panels/mender.hpp"
#include "widgets/widgets.hpp"

#include <SFML/System/Sleep.hpp>

#include <algorithm>

namespace mote::editor {
namespace {

sf::Vector2u sizeOnDesktop(Vec2 wanted) {
    constexpr float bars = 80; // The window's title, and the desktop's own.
    const Vec2 desktop = desktopSize();
    return sf::Vector2u{sf::Vector2f{std::min(std::max(wanted.x, 640.f), desktop.x),
                                     std::min(std::max(wanted.y, 480.f), std::max(desktop.y - bars, 600.f))}};
}

} // namespace

/// Keeps the window alive during an export, with a bar and a way out.
class EditorWindow::ExportProgress final : public tool::Progress {
public:
    struct Cancelled {};

    /// What the window is about to show stays behind the bar.
    explicit ExportProgress(EditorWindow& editor) : m_editor(editor) {
        if (detail::create(m_still, editor.m_window.getSize())) {
            m_still.update(editor.m_window);
        }
    }

    std::string warnings;

private:
    void warn(const std::string& message) override { warnings += message + '\n'; }

    void report(std::string_view stage, double done) override {
        constexpr double interval = 0.05;
        if (m_sinceFrame.seconds() < interval) {
            return;
        }
        Gui& gui = m_editor.m_gui;
        bool isCancelled = false;
        for (bool isBehind = true; isBehind;) {
            gui.beginFrame(static_cast<float>(std::exchange(m_sinceFrame, {}).seconds()), m_editor.scale());
            isCancelled |=
                gui.wasAskedToClose() || (gui.keyPress() && gui.keyPress()->key == sf::Keyboard::Key::Escape);
            modal("progress", true, 380, [&] {
                showText("Exporting: " + std::string{stage});
                ImGui::ProgressBar(static_cast<float>(done));
                isCancelled |= button("Cancel");
            });
            isBehind = gui.isBehind();
            isBehind ? Gui::dropFrame() : void();
        }
        sf::RenderWindow& window = m_editor.m_window;
        const sf::Vector2f size{window.getSize()};
        window.clear();
        setViewport(window, {size / 2.f, size}, {}, size);
        window.draw(sf::Sprite{m_still}, sf::BlendNone);
        gui.draw();
        window.display();
        if (isCancelled) {
            throw Cancelled{};
        }
    }

    EditorWindow& m_editor;
    sf::Texture m_still;
    Stopwatch m_sinceFrame;
};

EditorWindow::EditorWindow(const Library& library, FileActions& files)
    : m_files(files), m_window(detail::videoMode(sizeOnDesktop(files.preferences().windowSize)), "Mote"),
      m_displayScale(tool::displayScale()), m_gui(m_window), m_bench(library, files) {
    if (m_displayScale != 1) {
        const sf::Vector2u size = sizeOnDesktop(files.preferences().windowSize * m_displayScale);
        m_window.setSize(size);
        m_window.setPosition((sf::Vector2i{desktopSize()} - sf::Vector2i{size}) / 2);
    }
}

float EditorWindow::scale() const {
    return m_displayScale * m_files.preferences().scale;
}

void EditorWindow::runFrame() {
    constexpr double longestCatchingUp = 0.2;
    const auto seconds = static_cast<float>(std::exchange(m_sinceFrame, {}).seconds());
    runWidgets(seconds);
    // Input is worked off without drawing, so that a heavy effect cannot make it pile up.
    while (m_gui.isBehind() && !m_files.hasQuit() && !m_export.hasJob() && m_sinceFrame.seconds() < longestCatchingUp) {
        Gui::dropFrame();
        runWidgets(0);
    }
    m_files.preferences().windowSize = Vec2{m_window.getSize()} * (1 / m_displayScale);
    followFiles();
    followDocument();
    followEdits();
    m_preview.advance(seconds);
    m_bench.thumbnails.play(seconds);

    const Stopwatch drawing;
    m_canvas.draw(m_window, m_export.settings());
    m_gui.draw();
    if (m_export.hasJob()) {
        exportNow();
        return;
    }
    m_window.display();
    m_canvas.scene().recordFrame(drawing.seconds());

    showTitle();
    if (!m_files.hasQuit()) {
        m_files.keepCopies();
    }
    sf::sleep(sf::seconds(static_cast<float>(Preview::frame - m_sinceFrame.seconds())));
}

void EditorWindow::showTitle() {
    const Document& document = m_files.document();
    const std::string title = document.title() + (document.hasUnsavedWork() ? "*" : "") + " - Mote";
    if (std::exchange(m_title, title) != title) {
        m_window.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
    }
}

void EditorWindow::exportNow() {
    ExportProgress progress{*this};
    try {
        m_export.write(progress);
    } catch (const ExportProgress::Cancelled&) {
        return;
    }
    if (!progress.warnings.empty() && !m_files.question()) {
        m_files.tell(progress.warnings);
    }
}

void EditorWindow::runWidgets(float seconds) {
    m_gui.beginFrame(seconds, scale());
    m_bench.pictures.beginFrame();
    m_bench.focus.send(std::nullopt);
    const bool isAsking = m_files.question() || m_files.fileRequest();
    const std::vector<Command> all = commands();
    const Command* chosen = showMenuBar(m_bench, all, isAsking || m_bench.drag ? std::nullopt : m_gui.keyPress());
    // Saving and quitting end the typing first, and wait until the panels have taken what was typed.
    const bool waits = chosen != nullptr && chosen->worksWhileTyping;
    if (waits || m_gui.wasAskedToClose()) {
        Gui::endTyping();
    } else if (chosen != nullptr) {
        chosen->run();
    }
    followDocument();
    showPanels();
    modal("progress", false, 380, [] {});
    m_dialogs.show(isAsking ? m_gui.keyPress() : std::nullopt);
    followDrag();
    m_bench.runLater();
    if (m_gui.wasAskedToClose()) {
        m_files.quit();
    } else if (waits) {
        chosen->run();
    }
    if (!ImGui::IsAnyItemActive()) {
        m_files.document().commit();
    }
}

void EditorWindow::showPanels() {
    // A click in a panel takes the focus from whatever had it, unless what is clicked claims it.
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
        ImGui::GetMousePos().y > ImGui::GetFrameHeight()) {
        m_bench.focus.give(Focus::nothing);
    }
    const Layout layout{m_files.preferences()};
    const Document& document = m_files.document();
    const bool isEditable = document.effect().has_value();
    panel("browser", layout.browser, [&] { m_browser.show(); }, unscrolled);
    panel("tree", layout.tree, [&] { isEditable ? m_tree.show() : void(); }, unscrolled);
    if (m_export.settings() != nullptr) {
        panel("export", layout.inspector, [&] { m_export.show(); });
    } else if (isEditable) {
        panel("inspector", layout.inspector, [&] { m_inspector.show(); }, unscrolled);
    }
    m_showsText &= document.mending().has_value();
    if (document.mending() && (m_showsText || !isEditable)) {
        const Area whole{layout.middle.position,
                         (isEditable ? layout.timeline : layout.inspector).end() - layout.middle.position};
        const FileActions::Action leave = [this] { m_showsText = false; };
        panel(
            "mender", m_messages.show(whole, {}), [&] { showMender(m_bench, isEditable ? leave : nullptr); },
            unscrolled);
    } else {
        showMiddle(layout.middle, layout.timeline);
    }
    layout.showDividers(m_files.preferences(), isEditable, isEditable && !m_showsText);
}

void EditorWindow::showMiddle(Area middle, const Area& timeline) {
    const auto toolbar = [this] {
        m_canvas.showToolbar();
        besideIfRoom(buttonWidth("Export"));
        const bool isOpen = m_export.settings() != nullptr;
        if (button("Export", "A picture, an animation or a sprite sheet (Ctrl+E)", isOpen)) {
            isOpen ? m_export.close() : m_export.open();
        }
        m_toolbarHeight = ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + ImGui::GetStyle().WindowPadding.y;
    };
    panel("toolbar", middle.cutTop(m_toolbarHeight), toolbar, unscrolled);
    panel("timeline", timeline, [&] { m_timeline.show(); }, unscrolled);
    // Messages come and go over the canvas, without moving the picture.
    const Area uncovered = m_messages.show(middle, [this] { m_showsText = true; });
    panel(
        "canvas", uncovered, [&] { m_canvas.show(middle, m_export.settings()); },
        unscrolled | ImGuiWindowFlags_NoBackground);
}

void EditorWindow::followDrag() {
    if (m_bench.drag) {
        showAtPointer(m_bench.drag->label);
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            m_bench.drag.reset();
        }
    }
}

void EditorWindow::followFiles() {
    constexpr double interval = 0.08;
    // A reload would pull the draft from under what the pointer holds.
    if (m_sinceLook.seconds() > interval && !ImGui::IsMouseDown(ImGuiMouseButton_Left) && !m_bench.drag) {
        m_sinceLook = {};
        m_files.document().followFiles();
        m_canvas.scene().followTextures(m_files.document().draft());
    }
}

void EditorWindow::followDocument() {
    if (std::exchange(m_documentId, m_files.documentId()) != m_files.documentId()) {
        m_preview.forget();
        m_canvas.reset();
        m_export.close();
        m_bench.focus.give(Focus::tree);
        m_showsText = false;
        followEdits();
    }
}

void EditorWindow::followEdits() {
    if (const std::optional<Effect>& effect = m_files.document().effect(); effect && effect != m_preview.effect()) {
        m_preview.show(*effect);
    }
}

} // namespace mote::editor
