#pragma once

#include <mote/detail/sfml_versions.hpp>

#include <cstdlib>

/// The window that the samples share: 800 by 600 pixels at 60 frames a second.
/// With a number as its argument, a sample ends after that many frames; a file name after it gets the last one.
class Stage {
public:
    static constexpr double dt = 1.0 / 60;

    Stage(const char* title, int argc, char** argv)
        : window(mote::detail::videoMode({800, 600}), title),
          m_framesLeft(argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1), m_picture(argc > 2 ? argv[2] : nullptr) {
        window.setFramerateLimit(argc > 1 ? 0 : 60);
    }

    /// Shows the last frame, and returns whether to draw another.
    bool nextFrame() {
        if (m_framesLeft == 0 && m_picture != nullptr) {
            savePicture();
        }
        window.display();
        window.clear({12, 14, 22});
        seconds += static_cast<float>(dt);
        return !mote::detail::wasAskedToClose(window) && m_framesLeft-- != 0;
    }

    sf::RenderWindow window;
    float seconds = 0;

private:
    void savePicture() const {
        sf::Texture copy;
        if (mote::detail::create(copy, window.getSize())) {
            copy.update(window);
            static_cast<void>(copy.copyToImage().saveToFile(m_picture)); // SFML reports a failure itself.
        }
    }

    long m_framesLeft;
    const char* m_picture;
};
