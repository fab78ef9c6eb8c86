// The menus and keys of EditorWindow.

#include "editor_window.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {

std::vector<Command> EditorWindow::commands() {
    using Key = sf::Keyboard::Key;
    using enum EditCommand;
    Document& document = m_files.document();
    Preferences& preferences = m_files.preferences();
    const auto send = [this](EditCommand command) { return [this, command] { m_bench.focus.send(command); }; };
    const auto magnify = [&preferences](float step) {
        return [&preferences, step] {
            preferences.scale = std::clamp(std::round((preferences.scale + step) * 10) / 10, Preferences::leastScale,
                                           Preferences::greatestScale);
        };
    };
    const auto resetLayout = [&preferences] {
        preferences = {.windowSize = preferences.windowSize,
                       .background = preferences.background,
                       .backdrop = preferences.backdrop,
                       .recent = preferences.recent};
    };
    const bool hasEffect = document.effect().has_value();
    const bool isPart = !document.selection().isRoot();
    const bool canRemove = m_bench.focus.isOn(Focus::tree) ? isPart : !m_bench.focus.isOn(Focus::nothing);
    const bool isExporting = m_export.settings() != nullptr;
    return {
        {"File",
         "New",
         {"Ctrl+N", Key::N, true},
         [this] { m_files.open({}, m_files.document().source().effect.has_value()); }},
        {"File", "Open...", {"Ctrl+O", Key::O, true}, [this] { m_files.askToOpen(); }},
        {"File", "Save", {"Ctrl+S", Key::S, true}, [this] { m_files.save(); }, true, true},
        {"File", "Save as...", {"Ctrl+Shift+S", Key::S, true, true}, [this] { m_files.saveAs(); }, true, true},
        {"File", "Export...", {"Ctrl+E", Key::E, true}, [this] { m_export.open(); }, hasEffect},
        {"File", nullptr, {"Escape", Key::Escape}, [this] { m_export.close(); }, isExporting},
        {"File", "Close", {"Ctrl+W", Key::W, true}, [this] { m_files.close(m_files.currentTab()); }},
        {"File", "Quit", {"Ctrl+Q", Key::Q, true}, [this] { m_files.quit(); }, true, true},
        {"Edit", "Undo", {"Ctrl+Z", Key::Z, true}, [&document] { document.undo(); }, document.canUndo()},
        {"Edit", "Redo", {"Ctrl+Shift+Z", Key::Z, true, true}, [&document] { document.redo(); }, document.canRedo()},
        {"Edit", nullptr, {"Ctrl+Y", Key::Y, true}, [&document] { document.redo(); }},
        {"Edit", "Cut", {"Ctrl+X", Key::X, true}, send(cut), canRemove},
        {"Edit", "Copy", {"Ctrl+C", Key::C, true}, send(copy), hasEffect},
        {"Edit", "Paste", {"Ctrl+V", Key::V, true}, send(paste), hasEffect},
        {"Edit", "Duplicate", {"Ctrl+D", Key::D, true}, send(duplicate), isPart},
        {"Edit", "Rename", {"F2", Key::F2}, send(rename), hasEffect && !document.selection().effector},
        {"Edit", "Delete", {"Delete", Key::Delete}, send(remove), canRemove},
        {"Edit", nullptr, {"Backspace", Key::Backspace}, send(remove), canRemove}, // A Mac's key of that name.
        {"Edit", "Add an effector", {"E", Key::E}, send(add), hasEffect},
        {"Edit", "Move up", {"Ctrl+Up", Key::Up, true}, send(moveUp), isPart},
        {"Edit", "Move down", {"Ctrl+Down", Key::Down, true}, send(moveDown), isPart},
        {"Edit", nullptr, {"Up", Key::Up}, send(selectAbove)},
        {"Edit", nullptr, {"Down", Key::Down}, send(selectBelow)},
        {"Play", "Play or pause", {"Space", Key::Space}, [this] { m_preview.togglePlaying(); }},
        {"Play", "One frame back", {"Left", Key::Left}, [this] { m_preview.step(-1); }},
        {"Play", "One frame on", {"Right", Key::Right}, [this] { m_preview.step(1); }},
        {"Play", "To the start", {"Home", Key::Home}, [this] { m_preview.rewind(); }},
        {"View", "Fit the effect", {"F", Key::F}, [this] { m_canvas.fit(); }},
        {"View",
         "Next tab",
         {"Ctrl+Tab", Key::Tab, true},
         [this] { m_files.turnTo((m_files.currentTab() + 1) % m_files.tabCount()); }},
        {"View", "Larger text", {"Ctrl+=", Key::Equal, true}, magnify(0.1f)},
        {"View", "Smaller text", {"Ctrl+-", Key::Hyphen, true}, magnify(-0.1f)},
        {"View", "Reset the layout", {}, resetLayout},
    };
}

} // namespace mote::editor
