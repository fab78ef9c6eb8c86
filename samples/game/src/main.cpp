// A whole game for SFML 3: a campfire burns, and each click sets off an explosion.

#include <SFML/Graphics.hpp>
#include <mote/sfml.hpp>

int main() {
    sf::RenderWindow window{sf::VideoMode{{800, 600}}, "Click to explode"};
    window.setFramerateLimit(60);

    mote::SfmlManager effects;
    const mote::Effect explosion = mote::preset("explosion");
    effects.play(mote::preset("campfire"), {.position = {400, 500}});

    sf::Clock clock;
    while (window.isOpen()) {
        while (const std::optional event = window.pollEvent()) {
            if (event->is<sf::Event::Closed>()) {
                window.close();
            } else if (const auto* click = event->getIf<sf::Event::MouseButtonPressed>()) {
                effects.play(explosion, {.position = window.mapPixelToCoords(click->position)});
            }
        }
        effects.update(clock.restart());

        window.clear({12, 14, 22});
        window.draw(effects);
        window.display();
    }
}
