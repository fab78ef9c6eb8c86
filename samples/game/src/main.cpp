// A whole game for SFML 3: a campfire burns, and each click sets off an explosion.

#include <SFML/Graphics.hpp>
#include <mote/mote.hpp>

int main() {
    sf::RenderWindow window{sf::VideoMode{{800, 600}}, "Click to explode"};
    window.setFramerateLimit(60);

    mote::Manager effects;
    mote::SfmlRenderer renderer;
    const mote::Effect explosion = mote::preset("explosion");
    effects.play(mote::preset("campfire"), {.position = {400, 500}});

    sf::Clock clock;
    while (window.isOpen()) {
        while (const std::optional event = window.pollEvent()) {
            if (event->is<sf::Event::Closed>()) {
                window.close();
            } else if (const auto* click = event->getIf<sf::Event::MouseButtonPressed>()) {
                const sf::Vector2f place = window.mapPixelToCoords(click->position);
                effects.play(explosion, {.position = {place.x, place.y}});
            }
        }
        effects.update(clock.restart().asSeconds());

        window.clear({12, 14, 22});
        renderer.draw(window, effects);
        window.display();
    }
}
