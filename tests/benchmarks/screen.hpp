#pragma once

#include "contest.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/manager.hpp"
#include "mote/sfml_renderer.hpp"

#include <SFML/OpenGL.hpp>

#include <iostream>

namespace mote::bench {

/// A picture of 1920 x 1080 for whole frames. It needs a display.
class Screen {
public:
    Screen() {
        if (!detail::create(canvas, {1920, 1080}) || !canvas.setActive(true)) {
            throw Error{"the graphics driver cannot draw 1920 x 1080 pixels"};
        }
        std::cout << "Drawn by " << glGetString(GL_RENDERER) << ".\n";
    }

    /// Calls `update`, draws the manager, and waits for the driver.
    [[nodiscard]] Frame frame(const Manager& manager, Frame update, bool instanced) {
        return [this, &manager, update = std::move(update), instanced] {
            const std::size_t living = update();
            canvas.clear();
            m_renderer.setInstanced(instanced);
            m_renderer.draw(canvas, manager);
            canvas.display();
            glFinish();
            return living;
        };
    }

    sf::RenderTexture canvas;

private:
    SfmlRenderer m_renderer;
};

} // namespace mote::bench
