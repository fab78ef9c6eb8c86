// The first effect: a recipe says what it looks like, a manager plays it, and the window draws the manager.

#include "stage.hpp"

#include <mote/recipe.hpp>
#include <mote/sfml.hpp>

int main(int argc, char** argv) {
    const mote::Effect explosion{mote::build({
        .burst = 200,
        .lifetime = {0.4f, 1.2f},
        .speed = {50, 250},
        .gravity = {0, 200},
        .size = {12, 24},
        .sizeOverLife = {1, 0},
        .colorOverLife = {mote::Color{1, 1, 0.3f}, mote::Color{1, 0, 0}},
        .blend = mote::Blend::additive,
    })};

    Stage stage{"First effect", argc, argv};
    mote::SfmlManager effects;
    while (stage.nextFrame()) {
        if (effects.playing().empty()) {
            effects.play(explosion, {.position = {400, 250}});
        }
        effects.update(Stage::dt);
        stage.window.draw(effects);
    }
}
