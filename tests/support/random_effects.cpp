#include "random_effects.hpp"

#include "support.hpp"

namespace mote::test {
namespace {

Vec3 randomPoint(Dice& dice, float reach) {
    return {dice.between(-reach, reach), dice.between(-reach, reach)};
}

void addSome(ParticleSystem& system, Dice& dice, std::initializer_list<Effector> effectors) {
    for (const Effector& effector : effectors) {
        if (dice.oneIn(3)) {
            system.add(effector);
        }
    }
}

} // namespace

ParticleSystem randomEffect(Dice& dice) {
    ParticleSystem system{"random", Settings{.capacity = 200, .space = dice.oneIn(4) ? Space::local : Space::world}};
    if (dice.oneIn(3)) {
        system.configure({.capacity = 200, .duration = 0.4f, .loop = true});
    }
    system.set(param::style, dice.pick(std::array{Style::sprite, Style::facingVelocity, Style::ribbon}));
    system.set(param::streak, 0.05f);
    system.set(param::acceleration, randomPoint(dice, 50));
    system.add(Burst{dice.between(1, 8)});
    addSome(system, dice, {StreamEmitter{dice.between(5, 30)}, DistanceEmitter{dice.between(11, 40)}});
    system.add(StartValue{param::lifetime, Range{0.3f, dice.between(0.5f, 2)}});
    system.add(StartPosition{dice.pick(std::array<Shape, 3>{Disc{}, Line{}, Box{}}), randomPoint(dice, 20)});
    system.add(StartVelocity{{40, dice.between(50, 200)}});
    addSome(system, dice,
            {Gravity{randomPoint(dice, 300)}, Drag{dice.between(0, 2)},
             Wind{.velocity = randomPoint(dice, 100), .gusts = dice.between(0, 1)},
             Attractor{dice.between(-300, 300), Vec3{500, dice.between(-99, 99)}, dice.between(200, 900)},
             Vortex{dice.between(-300, 300), Vec3{dice.between(-99, 99), -500}},
             Turbulence{dice.between(20, 200), dice.between(60, 200)},
             Animate{Param<float>{"Acceleration.x"}, {0, dice.between(-200, 200)}, Combine::add},
             Animate{param::speedScale, {1, 0.3f}}});
    system.add(Motion{});
    addSome(system, dice,
            {SpeedLimit{dice.between(60, 150)}, Collide{.colliders = {.planes = {{{0, 90}, {0.2f, -1}}}}},
             Orbit{dice.between(5, 30)}, Spin{{-90, 90}}, Fade{0.1f, 0.3f},
             Animate{param::size, {{0, 1}, {200, 2}}, Combine::multiply, param::speed}});
    if (dice.oneIn(2)) {
        system.addChild(make({SubEmitter{event::died, 2, 0.5f}, StartVelocity{30}, Gravity{}, Motion{}},
                             {.capacity = 300}, "child"));
    }
    return system;
}

} // namespace mote::test
