// An explosion made of children: a flash, smoke from a preset, and debris that leaves sparks along its way.

#include "stage.hpp"

#include <mote/effectors.hpp>
#include <mote/recipe.hpp>
#include <mote/sfml.hpp>

using namespace mote;

namespace {

ParticleSystem debris() {
    ParticleSystem chunks{"debris"};
    chunks.add(Burst{{10, 14}});
    chunks.add(StartValue{param::lifetime, Range{0.7f, 1.3f}});
    chunks.add(StartVelocity{.speed = {200, 420}, .direction = -90, .spread = 160});
    chunks.add(Gravity{{0, 500}});
    chunks.add(Motion{});
    chunks.add(Pulse{.event = "smoulder", .rate = 90});

    ParticleSystem& sparks = chunks.addChild(ParticleSystem{"sparks", 600});
    sparks.set(param::lifetime, 0.4f);
    sparks.add(SubEmitter{.on = "smoulder"});
    sparks.add(Animate{param::size, {1.4f, 0}});
    return chunks;
}

Effect explosion() {
    ParticleSystem root{"explosion"};
    root.set(param::color, {1, 0.55f, 0.2f}); // The children inherit both, unless they set their own.
    root.set(param::additive, 1);
    root.addChild(ParticleSystem{preset("explosion")}.removeChild("smoke")).set(param::additive, 0);
    root.addChild(debris());
    root.addChild(build({.name = "flash", .burst = 3, .lifetime = 0.4f, .size = 320, .fadeOut = 0.4f, .softness = 1}));
    return Effect{root};
}

} // namespace

int main(int argc, char** argv) {
    const Effect boom = explosion();
    Stage stage{"Composed explosion", argc, argv};
    SfmlManager effects;
    while (stage.nextFrame()) {
        if (effects.playing().empty()) {
            effects.play(boom, {.position = {400, 350}});
        }
        effects.update(Stage::dt);
        stage.window.draw(effects);
    }
}
