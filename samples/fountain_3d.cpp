// A fountain in 3D. The effectors are those of 2D; a camera that circles it turns the particles into billboards.

#include "stage.hpp"

#include <mote/effectors.hpp>
#include <mote/math.hpp>
#include <mote/particle_system.hpp>
#include <mote/sfml_renderer.hpp>

using namespace mote;

int main(int argc, char** argv) {
    ParticleSystem fountain{"fountain", Settings{.is3d = true}};
    fountain.set(param::sort, Sort::farthestFirst);
    fountain.set(param::lifetime, 4);
    fountain.set(param::softness, 0.3f);
    fountain.add(StreamEmitter{900});
    fountain.add(StartPosition{Cone{.axis = {0, -1, 0}, .spread = 30}});
    fountain.add(StartVelocity{.speed = {400, 460}, .alongShape = true});
    fountain.add(StartValue{param::color, Between{Color{0.1f, 0.35f, 0.9f}, Color{0.8f, 0.95f, 1}}});
    fountain.add(Gravity{{0, 400, 0}});
    fountain.add(Motion{});
    fountain.add(
        Collide{.colliders = {.planes = {{.point = {0, 1, 0}}}}, .restitution = {0.2f, 0.4f}, .friction = 0.05f});
    fountain.add(Fade{.out = 0.2f});

    Stage stage{"3D fountain", argc, argv};
    SfmlRenderer renderer;
    while (stage.nextFrame()) {
        const float turn = 15 * stage.seconds;
        renderer.setCamera({.position = {750 * math::sinDegrees(turn), -380, -750 * math::cosDegrees(turn)},
                            .target = {0, -60, 0},
                            .center = {400, 300}});
        fountain.update(Stage::dt);
        renderer.draw(stage.window, fountain);
    }
}
