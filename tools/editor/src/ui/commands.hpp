#pragma once

#include "ui/window_input.hpp"

#include <functional>
#include <optional>
#include <span>

namespace mote::editor {

/// An item of the menu bar, with its key.
struct Command {
    struct Shortcut {
        const char* text;
        sf::Keyboard::Key key;
        bool control = false;
        bool shift = false;
    };

    const char* menu;
    const char* label; ///< Null for a second key, which the menu does not show.
    Shortcut shortcut;
    std::function<void()> run;
    bool isEnabled = true;
    bool worksWhileTyping = false;
};

/// Commands of one menu are next to each other. Runs at most one, after the menus have been drawn.
void showMenuBar(std::span<const Command> commands, const std::optional<WindowInput>& keyPress);

} // namespace mote::editor
