// A game opens the editor with its own library. Its effectors then have rows in the inspector, made from their field
// lists, and its presets are in the browser.

#include <mote/editor.hpp>
#include <mote/mote.hpp>

#include <iostream>

using namespace mote;

namespace {

struct Spring : EffectorBase {
    static constexpr auto name = "Spring";
    static constexpr auto help = "Pulls particles back to the origin, harder the farther they are.";

    Input<float> stiffness = 12;
    Reads<Vec2> position = param::position;
    Modifies<Vec2> force = param::acceleration;

    void describe(Fields& f) override {
        f("stiffness", stiffness, {.min = 0, .unit = "1/s^2", .help = "The pull for each pixel from the origin."});
        f.internal("position", position);
        f.internal("force", force);
    }

    void update(Batch& b) const override {
        b[force].x -= b[stiffness] * b[position].x;
        b[force].y -= b[stiffness] * b[position].y;
    }
};

} // namespace

int main(int argc, char** argv) {
    library().add<Spring>();

    ParticleSystem heartbeat{"heartbeat", Settings{.space = Space::local}};
    heartbeat.set(param::lifetime, 2.f);
    heartbeat.add(Burst{.count = 300, .cycles = 0});
    heartbeat.add(StartVelocity{.speed = {300, 500}});
    heartbeat.add(Spring{});
    heartbeat.add(Motion{});
    library().addPreset("heartbeat", Effect{heartbeat}, "Rings that the game's own Spring pulls back.");

    try {
        runEditor(library(), argc > 1 ? argv[1] : "heartbeat");
    } catch (const Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
