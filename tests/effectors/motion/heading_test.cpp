#include "support.hpp"

namespace mote::test {
namespace {

ParticleSystem arrows(std::initializer_list<Effector> effectors) {
    auto system = make(effectors);
    system.set(param::style, Style::facingVelocity);
    return system;
}

std::vector<float> anglesOf(const ParticleSystem& system) {
    std::vector<float> angles;
    for (const Particle particle : system.particles()) {
        angles.push_back(particle.sprite().angle);
    }
    return angles;
}

TEST_P(AtAnyFrameRate, ASpriteAtRestKeepsItsLastHeading) {
    const StartVelocity fan{.speed = 300, .direction = 90, .spread = 80, .fan = 5};
    const Collide target{.colliders = {.planes = {{{0, 100}}}}, .response = Response::stick};
    std::array systems{arrows({Burst{5}, fan, Motion{}, target}), arrows({Burst{5}, fan, Drag{200}, Motion{}})};
    for (ParticleSystem& system : systems) {
        run(system, 1.5);
        EXPECT_LT(first(system).get(param::speed), 1e-6f);
        EXPECT_TRUE(areNear(anglesOf(system), {50, 70, 90, 110, 130}));
    }

    auto dropped = arrows({Burst{1}, Gravity{{0, 900}}, Motion{}, Collide{.colliders = target.colliders}});
    run(dropped, 3);
    EXPECT_NEAR(first(dropped).get(positionY), 100, 0.01);
    EXPECT_NEAR(std::abs(first(dropped).sprite().angle), 90, 0.01);
}

// At 90 degrees a second on a radius of 100, the speed is 157.08, at a right angle to the radius.
TEST_P(AtAnyFrameRate, FacingStreaksAndChildrenFollowAnOrbit) {
    auto system = arrows({Burst{1}, Motion{}, Orbit{100, 90, 0}});
    system.set(param::lifetime, 1);
    system.set(param::streak, 0.2f);
    const ParticleSystem& child = system.addChild(make({SubEmitter{event::died, 1, 1}, Motion{}}, {}, "child"));
    run(system, 0.8);
    EXPECT_NEAR(first(system).sprite().angle, 72 + 90, 0.3);
    EXPECT_NEAR(first(system).sprite().size.x, 8 + 0.2 * 157.08, 0.05);
    run(system, 0.3);
    EXPECT_TRUE(isNear(first(child).get(param::velocity), {-157.08f, 0}, 0.6f));
}

TEST_P(AtAnyFrameRate, StreaksAndChildrenFollowTheSpeedScale) {
    auto system = arrows({Burst{1}, StartVelocity{100, 0, 0}, Motion{}});
    system.set(param::lifetime, 0.5f);
    system.set(param::streak, 1);
    system.set(param::speedScale, -0.25f);
    const ParticleSystem& child = system.addChild(make({SubEmitter{event::died, 1, 1}, Motion{}}, {}, "child"));
    run(system, 0.4);
    EXPECT_NEAR(std::abs(first(system).sprite().angle), 180, 0.01);
    EXPECT_NEAR(first(system).sprite().size.x, 8 + 25, 0.01);
    run(system, 0.2);
    EXPECT_TRUE(isNear(first(child).get(param::velocity), {-25, 0}));
}

} // namespace
} // namespace mote::test
