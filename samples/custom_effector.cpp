// A game's own effectors, shape and distribution. Each is a subclass that overrides the hooks it needs. Once they are
// in the library, they save and load like the built-in ones.

#include "stage.hpp"

#include <mote/mote.hpp>

#include <iostream>

using namespace mote;

namespace {

struct Swirl : EffectorBase {
    static constexpr auto name = "Swirl";
    static constexpr auto help = "Pushes particles around the origin.";

    Input<float> strength = 4; // A constant, a range, or a parameter such as Param<float>{"Gust"}.
    Reads<Vec2> position = param::position;
    Modifies<Vec2> force = param::acceleration;

    void describe(Fields& f) override {
        f("strength", strength, {.unit = "1/s^2", .help = "Acceleration for each pixel from the centre."});
        f.internal("position", position);
        f.internal("force", force);
    }

    void update(Batch& b) const override { // Each column is an Eigen array.
        b[force].x -= b[strength] * b[position].y;
        b[force].y += b[strength] * b[position].x;
    }
};

struct Whirlpool : Swirl {
    static constexpr auto name = "Whirlpool";
    static constexpr auto help = "Pushes particles around the origin, and pulls them in.";

    float pull = 0.5f;

    void describe(Fields& f) override {
        Swirl::describe(f);
        f("pull", pull, {.min = 0, .unit = "1/s^2", .help = "Inward acceleration for each pixel from the centre."});
    }

    void update(Batch& b) const override {
        Swirl::update(b);
        b[force].x -= pull * b[position].x;
        b[force].y -= pull * b[position].y;
    }
};

struct Cross : ShapeBase {
    static constexpr auto name = "Cross";

    float arm = 150;

    void describe(Fields& f) override { f("arm", arm, {.min = 0, .unit = "px", .help = "The length of each arm."}); }

    void place(Batch& b, const Placement& out) const override {
        const Column along = b.random(0);
        const Column coin = b.random(1);
        b[out.position[0]] = (coin < 0.5f).select((2 * along - 1) * arm, 0);
        b[out.position[1]] = (coin < 0.5f).select(0, (2 * along - 1) * arm);
    }
};

struct MostlySmall : DistributionBase {
    static constexpr auto name = "MostlySmall";

    float largest = 16;

    void describe(Fields& f) override { f("largest", largest, {.min = 0, .help = "The greatest value."}); }

    void sample(Batch& b, const Samples& out) const override { b[out[0]] = b.random(0).square() * largest; }
    [[nodiscard]] Extent extent() const override { return {0, largest}; }
};

} // namespace

int main(int argc, char** argv) {
    library().add<Swirl>();
    library().add<Whirlpool>();
    library().add<Cross>();
    library().add<MostlySmall>();

    ParticleSystem galaxy{"galaxy", Settings{.space = Space::local, .pose = {.position = {400, 300}}}};
    galaxy.set(param::blend, Blend::additive);
    galaxy.set(param::lifetime, 1.5f);
    galaxy.add(StreamEmitter{2000});
    galaxy.add(StartPosition{Cross{}});
    galaxy.add(StartValue{param::size, MostlySmall{}});

    Whirlpool whirlpool;
    whirlpool.strength = {1, 1.5f};
    galaxy.add(whirlpool);
    galaxy.add(Motion{});
    galaxy.add(Animate{param::color, {Color{0.3f, 0.6f, 1}, Color{1, 0.2f, 0.6f, 0}}});

    const auto file = std::filesystem::current_path() / "galaxy.mote";
    saveEffect(galaxy.clone(), file);
    ParticleSystem loaded{loadEffect(file)};
    std::cout << "Saved and loaded " << file << ":\n" << effectFileText(loaded, library());

    Stage stage{"Custom effector", argc, argv};
    SfmlRenderer renderer;
    while (stage.nextFrame()) {
        loaded.update(Stage::dt);
        renderer.draw(stage.window, loaded);
    }
}
