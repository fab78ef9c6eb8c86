#pragma once

#include "widgets/workbench.hpp"
#include "window/window_input.hpp"

#include <span>

namespace mote::editor {

/// An item of the menu bar, with its key.
struct Command {
    struct Shortcut {
        const char* text = nullptr; ///< Null if it has no key.
        sf::Keyboard::Key key = sf::Keyboard::Key::Unknown;
        bool control = false;
        bool shift = false;
    };

    const char* menu;
    const char* label; ///< Null for a key that the menu does not show.
    Shortcut shortcut;
    std::function<void()> run;
    bool isEnabled = true;
    bool worksWhileTyping = false;
};

/// The menus, the recent files, and a tab for each document. Commands of one menu are next to each other.
/// Returns the one that was chosen, or null.
const Command* showMenuBar(Workbench& bench, std::span<const Command> commands,
                           const std::optional<WindowInput>& keyPress);

} // namespace mote::editor
