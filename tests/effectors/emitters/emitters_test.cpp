#include "support.hpp"

#include <map>
#include <ranges>

namespace mote::test {
namespace {

using testing::HasSubstr;

TEST_P(AtAnyFrameRate, AStreamEmitsItsRate) {
    auto slow = make({StreamEmitter{0.5f}});
    auto fast = make({StreamEmitter{2500}});
    run(slow, 11);
    run(fast, 1.0002);
    EXPECT_EQ(living(slow), 5);
    EXPECT_EQ(living(fast), 2500);
}

TEST_P(AtAnyFrameRate, AStreamBanksNothingWhileItsRateIsZero) {
    auto system = make({StreamEmitter{param::emissionRate}});
    system.set(param::emissionRate, 0);
    run(system, 10);
    system.set(param::emissionRate, 100);
    run(system, 0.105);
    EXPECT_EQ(living(system), 10);
}

TEST_P(AtAnyFrameRate, SettingTheRateOnEveryFrameLosesNothing) {
    auto byUniform = make({StreamEmitter{param::emissionRate}}, {.capacity = 20});
    auto byEdit = make({StreamEmitter{1}}, {.capacity = 20});
    for (const Time dt : steps(1.05, GetParam())) {
        byUniform.set(param::emissionRate, 10);
        byUniform.update(dt);
        byEdit.edit<StreamEmitter>([](StreamEmitter& emitter) { emitter.rate = 10; });
        byEdit.update(dt);
    }
    EXPECT_EQ(living(byUniform), 10);
    EXPECT_EQ(living(byEdit), 10);
}

TEST_P(AtAnyFrameRate, AChangeOfRateCarriesTheFraction) {
    auto system = make({StreamEmitter{param::emissionRate}});
    system.set(param::emissionRate, 1);
    run(system, 0.5);
    system.set(param::emissionRate, 2);
    run(system, 0.8);
    EXPECT_TRUE(areNear(all(system, param::age), {0.55f, 0.05f}, 1e-6f));
}

TEST(Emitters, AStreamRunsOnThroughLoops) {
    auto system = make({StreamEmitter{10}}, {.duration = 1, .loop = true});
    for (int step = 0; step < 4; ++step) {
        system.update(0.75);
    }
    EXPECT_EQ(living(system), 30);
}

TEST_P(AtAnyFrameRate, ALimitCountsTheDroppedAndEndsTheEffect) {
    auto system = make({StreamEmitter{100, 7}}, {.capacity = 5});
    system.set(param::lifetime, 1);
    run(system, 1.06);
    EXPECT_EQ(system.counts().born, 5);
    EXPECT_EQ(system.counts().dropped, 2);
    EXPECT_TRUE(system.isFinished());
}

TEST(Emitters, EveryCycleOfABurstFitsInOneStep) {
    auto system = make({Burst{4, 0.5f, 3, 0.25f}});
    system.update(1.01);
    EXPECT_TRUE(areNear(all(system, param::age),
                        {0.51f, 0.51f, 0.51f, 0.51f, 0.26f, 0.26f, 0.26f, 0.26f, 0.01f, 0.01f, 0.01f, 0.01f}, 1e-6f));
}

TEST_P(AtAnyFrameRate, BurstsComeInEachLoopAndOnlyWithinIt) {
    auto system = make({Burst{1, 0.2f, 0, 0.4f}}, {.duration = 1, .loop = true});
    run(system, 2.5);
    EXPECT_TRUE(areNear(all(system, param::age), {2.3f, 1.9f, 1.3f, 0.9f, 0.3f}, 1e-6f));
    EXPECT_THAT(problemsOf({Burst{1, 2}}, {.duration = 1}), HasSubstr("would never come"));
}

TEST(Emitters, AWeekOfBurstsCostsOneLifetime) {
    auto system = make({Burst{2, 0, 0, 0.001f}});
    system.set(param::lifetime, 0.1f);
    system.update(std::chrono::days{7});
    EXPECT_EQ(living(system), 200);
    EXPECT_EQ(system.counts().born + system.counts().skipped, 2 * (7 * 86'400'000LL + 1));
    EXPECT_LT(system.counts().born, 210);
}

TEST(Emitters, ACountRangeIsDrawnForEachBurst) {
    auto system = make({Burst{{2, 6}, 0, 500, 1}});
    system.update(500.0);
    std::map<float, int> counts;
    for (const float age : all(system, param::age)) {
        ++counts[age];
    }
    EXPECT_EQ(std::ranges::min(counts | std::views::values), 2);
    EXPECT_EQ(std::ranges::max(counts | std::views::values), 6);
    EXPECT_NEAR(static_cast<double>(living(system)), 2000, 100);
}

void travel(ParticleSystem& system, float from, float to, double seconds, int rate) {
    Time elapsed{};
    for (const Time dt : steps(seconds, rate)) {
        elapsed += dt;
        system.moveTo({.position = {std::lerp(from, to, static_cast<float>(toSeconds(elapsed) / seconds)), 0}});
        system.update(dt);
    }
}

TEST_P(AtAnyFrameRate, DistanceCountsMovesAndNotTeleports) {
    auto system = make({DistanceEmitter{10}}, {.pose = {.position = {5000, 0}}});
    system.teleportTo({.position = {9000, 0}});
    travel(system, 9000, 9105, 0.5, GetParam());
    EXPECT_TRUE(areNear(all(system, positionX), {9010, 9020, 9030, 9040, 9050, 9060, 9070, 9080, 9090, 9100}));
}

TEST_P(AtAnyFrameRate, AFastEmitterSpacesItsParticlesEvenly) {
    auto system = make({DistanceEmitter{8}});
    system.teleportTo({});
    travel(system, 0, 1004, 1, GetParam());
    std::vector<float> expected(125);
    std::ranges::generate(expected, [x = 0.f]() mutable { return x += 8; });
    EXPECT_TRUE(areNear(all(system, positionX), expected));
}

TEST_P(AtAnyFrameRate, NewbornsTakeAShareOfTheEmittersVelocity) {
    auto system = make({StreamEmitter{.rate = 10, .inheritVelocity = 0.25f}, StartVelocity{10, 90, 0}, Motion{}});
    travel(system, 0, 200, 1, GetParam());
    for (const Vec3 velocity : all(system, param::velocity)) {
        EXPECT_TRUE(isNear(velocity, {50, 10}));
    }
}

TEST(Emitters, AThrottleDrivesRateSizeAndColourLive) {
    constexpr Param<float> throttle{"Throttle"};
    auto system = make({Animate{param::emissionRate, {0, 200}, Combine::set, throttle},
                        StreamEmitter{param::emissionRate}, Animate{param::size, {1, 3}, Combine::multiply, throttle},
                        Animate{param::color, {Color{1, 0, 0}, Color{0, 0, 1}}, Combine::set, throttle}});
    system.addUniform(throttle, 0.25f);
    run(system, 1);
    EXPECT_EQ(living(system), 50);
    system.set(throttle, 1);
    run(system, 1);
    EXPECT_EQ(living(system), 250);
    EXPECT_EQ(first(system).sprite().size.x, 24);
    EXPECT_EQ(first(system).sprite().color, (Color{0, 0, 1}));
}

TEST_P(AtAnyFrameRate, AUniformFollowsACurveOverTimeAndItsChildrenSeeThat) {
    constexpr Param<float> glow{"Glow"};
    auto system = make({Animate{glow, {0, 1}, Combine::multiply, param::progress}}, {.duration = 2, .loop = true});
    system.addUniform(glow, 0.8f);
    const ParticleSystem& child =
        system.addChild(make({Burst{1}, Animate{param::alpha, {0, 1}, Combine::multiply, glow}}, {}, "child"));
    run(system, 2.5);
    EXPECT_FLOAT_EQ(system.get(glow), 0.2f);
    EXPECT_FLOAT_EQ(first(child).get(param::alpha), 0.2f);
}

} // namespace
} // namespace mote::test
