// Plays a preset in a window, and fails unless it shows.

#include <SFML/Graphics.hpp>
#include <mote/mote.hpp>

#include <iostream>

namespace {

std::ptrdiff_t countLitPixels(const sf::Window& window) {
#if SFML_VERSION_MAJOR >= 3
    sf::Texture screen{window.getSize()};
#else
    sf::Texture screen;
    screen.create(window.getSize().x, window.getSize().y);
#endif
    screen.update(window);
    const sf::Image image = screen.copyToImage();
    std::ptrdiff_t lit = 0;
    for (std::size_t pixel = 0; pixel < std::size_t{image.getSize().x} * image.getSize().y; ++pixel) {
        lit += image.getPixelsPtr()[4 * pixel] > 0 ? 1 : 0;
    }
    return lit;
}

} // namespace

int main() {
    sf::RenderWindow window{sf::VideoMode::getDesktopMode(), "Game"};
    mote::TbbExecutor threads;
    mote::Manager effects{1, &threads};
    mote::SfmlRenderer renderer;

    effects.play(mote::preset("explosion"), {.position = {200, 200}});
    effects.update(0.2);
    window.clear();
    renderer.draw(window, effects);

    const std::ptrdiff_t lit = countLitPixels(window);
    std::cout << "The game's explosion lit " << lit << " pixels.\n";
    return lit > 0 ? 0 : 1;
}
