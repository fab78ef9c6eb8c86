// A ship whose exhaust follows it and answers to a throttle, and sparks that are fired and forgotten.

#include "stage.hpp"

#include <mote/effectors.hpp>
#include <mote/math.hpp>
#include <mote/sfml.hpp>

using namespace mote;

namespace {

constexpr Param<float> throttle{"Throttle"};

Effect exhaust() {
    ParticleSystem system{"exhaust", 400};
    system.addUniform(throttle, 0);
    system.set(param::blend, Blend::additive);
    system.set(param::softness, 1);
    system.add(Animate{param::emissionRate, {80, 500}, Combine::set, throttle});
    system.add(StreamEmitter{.rate = param::emissionRate, .inheritVelocity = 0.3f});
    system.add(StartValue{param::lifetime, Range{0.3f, 0.7f}});
    system.add(StartPosition{.offset = {-14, 0}});
    system.add(StartVelocity{.speed = {120, 200}, .direction = 180, .spread = 14});
    system.add(Motion{});
    system.add(Animate{param::size, {2, 3.5f}, Combine::multiply, throttle});
    system.add(
        Animate{param::color, {Color{0.5f, 0.8f, 1, 0.6f}, Color{0.2f, 0.2f, 1, 0.3f}, Color{0.5f, 0, 0.5f, 0}}});
    return Effect{system};
}

Pose poseAt(float seconds) {
    const float turn = 70 * seconds;
    return {{400 + 220 * math::cosDegrees(turn), 300 + 220 * math::sinDegrees(turn)}, turn + 90};
}

} // namespace

int main(int argc, char** argv) {
    Stage stage{"Ship", argc, argv};
    SfmlManager effects;
    // Stops the exhaust when it goes out of scope, as it would with the ship that owns it.
    const ScopedEffect engine{effects, effects.play(exhaust(), {.position = poseAt(0).position, .rotation = 90})};

    sf::CircleShape hull{18, 3};
    hull.setOrigin({18, 18});
    for (int frame = 1; stage.nextFrame(); ++frame) {
        const Pose pose = poseAt(stage.seconds);
        engine.get()->moveTo(pose);
        engine.get()->set(throttle, 0.5f + 0.5f * math::sinDegrees(120 * stage.seconds));
        if (frame % 50 == 0) {
            effects.play(preset("sparks"), {.position = pose.position, .scale = 0.7f, .layer = 1});
        }
        effects.update(Stage::dt);

        const Transform place = Transform::from({pose.position, pose.rotation + 90});
        stage.window.draw(effects.layer(0));
        stage.window.draw(
            hull, sf::Transform{place.x.x, place.y.x, place.origin.x, place.x.y, place.y.y, place.origin.y, 0, 0, 1});
        stage.window.draw(effects.layer(1));
    }
}
