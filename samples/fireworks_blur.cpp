// Fireworks with motion blur: they are drawn into a texture that is dimmed each frame instead of cleared.

#include "stage.hpp"

#include <mote/sfml.hpp>

int main(int argc, char** argv) {
    mote::ParticleSystem fireworks{mote::preset("fireworks")};
    fireworks.child("stars").set(mote::param::style, mote::Style::sprite); // The blur is their trail here.
    fireworks.teleportTo({.position = {400, 620}, .scale = 0.9f});

    Stage stage{"Fireworks with motion blur", argc, argv};
    sf::RenderTexture sky;
    if (!resize(sky, stage.window.getSize())) {
        return 1;
    }
    sky.clear();
    sf::RectangleShape dusk{sf::Vector2f{sky.getSize()}};
    // Subtracting a little too keeps 8-bit colours from sticking just above black.
    dusk.setFillColor({2, 2, 2, 24});
    using Factor = sf::BlendMode::Factor;
    using Equation = sf::BlendMode::Equation;
    const sf::BlendMode dim{
        Factor::One, Factor::OneMinusSrcAlpha, Equation::ReverseSubtract, Factor::Zero, Factor::One, Equation::Add};

    mote::SfmlRenderer renderer;
    while (stage.nextFrame()) {
        fireworks.update(Stage::dt);
        sky.draw(dusk, dim);
        renderer.draw(sky, fireworks);
        sky.display();
        stage.window.draw(sf::Sprite{sky.getTexture()}, sf::BlendNone);
    }
}
