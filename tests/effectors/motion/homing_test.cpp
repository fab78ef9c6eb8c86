#include "support.hpp"

#include "mote/signals.hpp"

namespace mote::test {
namespace {

class HomingAtAnyRate : public AtAnyFrameRate {};
INSTANTIATE_TEST_SUITE_P(, HomingAtAnyRate, testing::Values(30, 144, 0));

TEST_P(HomingAtAnyRate, FollowsTheCurveOfLeastAcceleration) {
    auto system = make({Burst{1}, StartValue{param::velocity, Vec2{0, -100}}, Gravity{{0, 80}}, Motion{},
                        Homing{.time = 2.5f, .delay = 0.5f, .target = {400, 0}}});
    run(system, 1.5);
    // After the delay it is at (0, -40) with (0, -60). Coasting for 2 s it would miss by (400, 160), and halfway it has
    // made up 3/2 * (1/2)^2 - 1/2 * (1/2)^3 = 5/16 of that.
    EXPECT_TRUE(isNear(first(system).get(param::position), {125, -50}, 0.05f));
}

TEST_P(HomingAtAnyRate, EachArrivesOnceAndOnTimeAtATargetThatMoves) {
    for (const Space space : {Space::world, Space::local}) {
        auto system = make({Burst{20}, StartVelocity{300}, Motion{}, Homing{.time = 0.75f, .delay = {0, 0.3f}}},
                           {.space = space, .pose = {.position = {50, 60}, .rotation = 30}});
        Vec3 counter{500, 0};
        std::size_t arrivals = 0;
        system.on("arrived").connect([&](std::span<const Event> events) {
            for (const Event& event : events) {
                EXPECT_NEAR(toSeconds(event.time), 0.75, 1e-4);
                EXPECT_TRUE(isNear(event.position, counter));
                ++arrivals;
            }
        });
        for (const Time dt : steps(1, GetParam())) {
            counter.y += 200 * static_cast<float>(toSeconds(dt));
            system.aimAt(counter);
            system.update(dt);
        }
        EXPECT_EQ(arrivals, 20U);
        EXPECT_TRUE(system.isFinished());
    }
}

TEST(Homing, AFlightThatIsShorterThanAStepArrivesToo) {
    auto system = make({StreamEmitter{.rate = 10, .limit = 3}, Homing{.time = 0.001f, .target = {9, 9}}});
    system.addChild(make({SubEmitter{"arrived"}}, {}, "glints"));
    run(system, 0.5);
    EXPECT_THAT(all(system.child("glints"), positionX), testing::ElementsAre(9, 9, 9));
}

TEST(Homing, ItsTimeGivesTheCapacityAndMustOutlastItsDelay) {
    const ParticleSystem system{Definition{.effectors = {StreamEmitter{10}, Homing{.time = {1, 3}}}}};
    EXPECT_EQ(system.capacity(), 31U);
    EXPECT_THAT(problemsOf({Homing{.time = 1, .delay = 1}}), testing::HasSubstr("delay must be less than time"));
}

TEST(Homing, CollidesOnlyUntilItSetsOff) {
    const Colliders walls{.segments = {{{-20, -500}, {-20, 500}}, {{100, -500}, {100, 500}}}};
    auto system =
        make({Burst{1}, StartValue{param::velocity, Vec2{-100, 0}}, Motion{}, Collide{.colliders = walls, .radius = 8},
              Homing{.time = 1, .delay = 0.3f, .target = {200, 0}}});
    system.addChild(make({SubEmitter{event::hit}, SubEmitter{"arrived"}}, {}, "marks"));
    run(system, 1.05);
    EXPECT_TRUE(areNear(all(system.child("marks"), positionX), {-20, 200}));
}

} // namespace
} // namespace mote::test
