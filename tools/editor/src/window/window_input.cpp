#include "window/window_input.hpp"

#include <SFML/Window/Event.hpp>

#include <optional>

namespace mote::editor {
namespace {

using InputKind = WindowInput::Kind;

template <class KeyEvent>
WindowInput keyInput(const KeyEvent& event, bool isDown) {
    // On X11, the event of a modifier has the state from before it.
    const auto isHeld = [&](bool reported, sf::Keyboard::Key left, sf::Keyboard::Key right) {
        return event.code == left || event.code == right ? isDown : reported;
    };
    using Key = sf::Keyboard::Key;
    return {.kind = InputKind::key,
            .isDown = isDown,
            .key = event.code,
            .control =
                isHeld(event.control, Key::LControl, Key::RControl) || isHeld(event.system, Key::LSystem, Key::RSystem),
            .shift = isHeld(event.shift, Key::LShift, Key::RShift),
            .alt = isHeld(event.alt, Key::LAlt, Key::RAlt)};
}

WindowInput buttonInput(sf::Mouse::Button button, bool isDown) {
    return {.kind = InputKind::button, .isDown = isDown, .button = static_cast<int>(button)};
}

#if SFML_VERSION_MAJOR >= 3

std::optional<WindowInput> translate(const sf::Event& event) {
    if (const auto* moved = event.getIf<sf::Event::MouseMoved>()) {
        return WindowInput{.kind = InputKind::pointer, .pointer = moved->position};
    }
    if (const auto* pressed = event.getIf<sf::Event::MouseButtonPressed>()) {
        return buttonInput(pressed->button, true);
    }
    if (const auto* released = event.getIf<sf::Event::MouseButtonReleased>()) {
        return buttonInput(released->button, false);
    }
    if (const auto* scrolled = event.getIf<sf::Event::MouseWheelScrolled>();
        scrolled != nullptr && scrolled->wheel == sf::Mouse::Wheel::Vertical) {
        return WindowInput{.kind = InputKind::wheel, .wheel = scrolled->delta};
    }
    if (const auto* pressed = event.getIf<sf::Event::KeyPressed>()) {
        return keyInput(*pressed, true);
    }
    if (const auto* released = event.getIf<sf::Event::KeyReleased>()) {
        return keyInput(*released, false);
    }
    if (const auto* entered = event.getIf<sf::Event::TextEntered>()) {
        return WindowInput{.kind = InputKind::text, .character = entered->unicode};
    }
    if (event.is<sf::Event::FocusLost>()) {
        return WindowInput{InputKind::blur};
    }
    return event.is<sf::Event::Closed>() ? std::optional{WindowInput{InputKind::close}} : std::nullopt;
}

std::optional<sf::Event> nextEvent(sf::Window& window) {
    return window.pollEvent();
}

sf::Vector2u sizeOf(const sf::VideoMode& mode) {
    return mode.size;
}

#else

std::optional<WindowInput> translate(const sf::Event& event) {
    switch (event.type) {
    case sf::Event::MouseMoved:
        return WindowInput{.kind = InputKind::pointer, .pointer = {event.mouseMove.x, event.mouseMove.y}};
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
        return buttonInput(event.mouseButton.button, event.type == sf::Event::MouseButtonPressed);
    case sf::Event::MouseWheelScrolled: {
        const bool isVertical = event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel;
        return WindowInput{.kind = InputKind::wheel, .wheel = isVertical ? event.mouseWheelScroll.delta : 0};
    }
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
        return keyInput(event.key, event.type == sf::Event::KeyPressed);
    case sf::Event::TextEntered:
        return WindowInput{.kind = InputKind::text, .character = event.text.unicode};
    case sf::Event::LostFocus:
        return WindowInput{InputKind::blur};
    case sf::Event::Closed:
        return WindowInput{InputKind::close};
    default:
        return std::nullopt;
    }
}

std::optional<sf::Event> nextEvent(sf::Window& window) {
    sf::Event event{};
    return window.pollEvent(event) ? std::optional{event} : std::nullopt;
}

sf::Vector2u sizeOf(const sf::VideoMode& mode) {
    return {mode.width, mode.height};
}

#endif

} // namespace

sf::Vector2u desktopSize() {
    return sizeOf(sf::VideoMode::getDesktopMode());
}

std::unique_ptr<sf::Cursor> systemCursor(sf::Cursor::Type type) {
#if SFML_VERSION_MAJOR >= 3
    std::optional<sf::Cursor> cursor = sf::Cursor::createFromSystem(type);
    return cursor ? std::make_unique<sf::Cursor>(std::move(*cursor)) : nullptr;
#else
    auto cursor = std::make_unique<sf::Cursor>();
    return cursor->loadFromSystem(type) ? std::move(cursor) : nullptr;
#endif
}

void pollInput(sf::Window& window, std::deque<WindowInput>& queue) {
    while (const std::optional event = nextEvent(window)) {
        if (const std::optional input = translate(*event)) {
            queue.push_back(*input);
        }
    }
}

} // namespace mote::editor
