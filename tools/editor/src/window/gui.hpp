#pragma once

#include "window/gui_state.hpp"
#include "window/window_input.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <optional>
#include <vector>

namespace mote::editor {

/// Runs Dear ImGui in an SFML window, in a context of its own. A game's context is current again afterwards.
class Gui {
public:
    explicit Gui(sf::RenderWindow& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Takes at most one change of a key or a button, so that none is lost in a slow frame.
    void beginFrame(float seconds, float scale);
    /// Whether input waits for further frames, or the last of it has yet to show.
    [[nodiscard]] bool isBehind() const noexcept { return !m_waiting.empty() || m_framesToSettle > 0; }
    /// As a click elsewhere does.
    static void endTyping();
    /// Instead of `draw`.
    static void dropFrame();
    /// Over what the window shows.
    void draw();

    /// The key that went down in this frame.
    [[nodiscard]] const std::optional<WindowInput>& keyPress() const noexcept { return m_keyPress; }
    [[nodiscard]] bool wasAskedToClose() const noexcept { return m_wasAskedToClose; }

private:
    /// The first of those that wait. Returns how many frames must show it before the next is taken.
    int take(const WindowInput& input);
    void showCursor(int kind);

    sf::RenderWindow& m_window;
    ImGuiContext* m_formerContext;
    GuiState m_state;
    float m_scale = 0;
    int m_cursorKind = ImGuiMouseCursor_Arrow;
    std::unique_ptr<sf::Cursor> m_cursor; ///< It must last while the window shows it.
    std::vector<sf::Vertex> m_vertices;
    std::deque<WindowInput> m_waiting;
    int m_framesToSettle = 0;
    std::optional<WindowInput> m_keyPress;
    bool m_wasAskedToClose = false;
};

/// Shows `world` in the part of the window at `position`, in pixels, and clips to that.
void setViewport(sf::RenderTarget& window, sf::View world, sf::Vector2f position, sf::Vector2f size);

} // namespace mote::editor
