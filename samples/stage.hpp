#pragma once

#include <SFML/Graphics.hpp>

#include <cstdlib>

// The samples build with SFML 2 and 3. A game needs only one of these halves.
#if SFML_VERSION_MAJOR >= 3

inline sf::VideoMode videoMode(sf::Vector2u size) {
    return sf::VideoMode{size};
}

[[nodiscard]] bool resize(auto& texture, sf::Vector2u size) {
    return texture.resize(size);
}

inline bool wasAskedToClose(sf::Window& window) {
    while (const auto event = window.pollEvent()) {
        if (event->is<sf::Event::Closed>()) {
            return true;
        }
    }
    return false;
}

#else

inline sf::VideoMode videoMode(sf::Vector2u size) {
    return {size.x, size.y};
}

[[nodiscard]] bool resize(auto& texture, sf::Vector2u size) {
    return texture.create(size.x, size.y);
}

inline bool wasAskedToClose(sf::Window& window) {
    for (sf::Event event{}; window.pollEvent(event);) {
        if (event.type == sf::Event::Closed) {
            return true;
        }
    }
    return false;
}

#endif

/// The window that the samples share: 800 by 600 pixels at 60 frames a second.
/// With a number as its argument, a sample ends after that many frames; a file name after it gets the last one.
class Stage {
public:
    static constexpr double dt = 1.0 / 60;

    Stage(const char* title, int argc, char** argv)
        : window(videoMode({800, 600}), title), m_framesLeft(argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1),
          m_picture(argc > 2 ? argv[2] : nullptr) {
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
        return !wasAskedToClose(window) && m_framesLeft-- != 0;
    }

    sf::RenderWindow window;
    float seconds = 0;

private:
    void savePicture() const {
        sf::Texture copy;
        if (resize(copy, window.getSize())) {
            copy.update(window);
            static_cast<void>(copy.copyToImage().saveToFile(m_picture)); // SFML reports a failure itself.
        }
    }

    long m_framesLeft;
    const char* m_picture;
};
