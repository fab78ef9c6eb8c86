#pragma once

#include <SFML/Window/Cursor.hpp>
#include <SFML/Window/Keyboard.hpp>
#include <SFML/Window/Window.hpp>

#include <cstdint>
#include <deque>
#include <memory>

namespace mote::editor {

/// A window's event, in one form for SFML 2 and 3.
struct WindowInput {
    enum class Kind : std::uint8_t { close, blur, pointer, button, wheel, key, text };

    Kind kind;
    bool isDown = false;
    sf::Vector2i pointer{};
    int button = 0; ///< Left, right, middle.
    float wheel = 0;
    sf::Keyboard::Key key = sf::Keyboard::Key::Unknown;
    bool control = false; ///< Or the system key, which is Command on a Mac.
    bool shift = false;
    bool alt = false;
    std::uint32_t character = 0;
};

[[nodiscard]] sf::Vector2u desktopSize();
/// Null if the system has none of that type.
[[nodiscard]] std::unique_ptr<sf::Cursor> systemCursor(sf::Cursor::Type type);

/// Appends all that is waiting.
void pollInput(sf::Window& window, std::deque<WindowInput>& queue);

} // namespace mote::editor
