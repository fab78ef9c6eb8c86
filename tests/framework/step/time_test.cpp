#include "support.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;

TEST(Time, AMovingEmitterLeavesItsBirthsAlongTheWay) {
    auto system = make({StreamEmitter{640}});
    system.teleportTo({});
    system.moveTo({.position = {100, 0}});
    system.update(1.0 / 64);

    EXPECT_TRUE(areNear(all(system, positionX), {10, 20, 30, 40, 50, 60, 70, 80, 90, 100}));
    int k = 0;
    for (const float age : all(system, param::age)) {
        EXPECT_FLOAT_EQ(age, static_cast<float>(10 - ++k) / 640);
    }
}

TEST(Time, ALagSpikeCostsOneLifetimeOfWork) {
    auto system = make({StreamEmitter{50}});
    system.set(param::lifetime, 1);
    system.update(60.01);

    const auto ages = all(system, param::age);
    ASSERT_EQ(ages.size(), 50);
    for (std::size_t k = 0; k < 50; ++k) {
        EXPECT_NEAR(ages[k], 0.99 - 0.02 * static_cast<double>(k), 1e-6);
    }
    EXPECT_EQ(system.counts().born, 50);
    EXPECT_EQ(system.counts().skipped, 2950);
}

TEST(Time, ALagSpikeInAnInexactSystemIsBoundedToo) {
    auto system = make({StreamEmitter{50}, StartVelocity{}, Attractor{}, Motion{}});
    system.set(param::lifetime, 1);
    auto stepped = system.clone();
    system.update(600.01);
    stepped.update(0.01);
    run(stepped, 600, 30);

    EXPECT_EQ(ids(system), ids(stepped));
    EXPECT_TRUE(areNear(all(system, positionX), all(stepped, positionX)));
    EXPECT_LT(system.counts().born, 110);
}

TEST(Time, SubStepsPastTheirBoundAreCounted) {
    auto system = make({Burst{1}, Turbulence{}, Drag{}, Motion{}});
    system.update(1000.0);
    EXPECT_EQ(system.counts().skipped, 30'000 - limits::subSteps);
    EXPECT_TRUE(allFinite(system));
}

TEST(Time, AWholeDelayAndDurationFitInOneStep) {
    auto system = make({Burst{20}}, {.delay = 0.02f, .duration = 0.01f});
    EXPECT_EQ(living(system), 0);
    system.update(0.1);
    EXPECT_THAT(all(system, param::age), AllOf(testing::SizeIs(20), Each(0.08f)));
}

TEST_P(AtAnyFrameRate, TimeScaleStretchesALife) {
    auto system = make({Burst{1}}, {.timeScale = 0.1f});
    system.set(param::lifetime, 1);
    run(system, 9.9);
    EXPECT_EQ(living(system), 1);
    run(system, 0.2);
    EXPECT_EQ(living(system), 0);
}

TEST(Time, AParticleDiesOnTheStepThatEndsItsLife) {
    for (int frames = 1; frames <= 240; ++frames) {
        auto system = make({Burst{1}}, {.capacity = 1});
        system.set(param::lifetime, static_cast<float>(frames / 60.0));
        int step = 0;
        for (; living(system) > 0; ++step) {
            system.update(1.0 / 60);
        }
        EXPECT_EQ(step, frames);
    }
}

TEST(Time, StepsOfZeroChangeNothing) {
    auto system = make({StreamEmitter{100}, StartVelocity{}, Turbulence{}, Motion{}, Trail{}, Fade{0.5f}});
    run(system, 0.5);
    auto untouched = system.clone();
    for (int step = 0; step < 10'000; ++step) {
        system.update(0.0);
    }
    EXPECT_EQ(bits(system), bits(untouched));
    EXPECT_EQ(first(system).get(param::history).points, first(untouched).get(param::history).points);
    run(system, 0.5);
    run(untouched, 0.5);
    EXPECT_EQ(bits(system), bits(untouched));
}

TEST(Time, ABadStepIsRefusedAndChangesNothing) {
    auto system = make({StreamEmitter{100}, StartVelocity{}, Motion{}});
    run(system, 0.5);
    const auto before = bits(system);
    for (const double dt : {-0.1, static_cast<double>(notANumber), static_cast<double>(immortal), 1e9}) {
        EXPECT_THAT(errorOf([&] { system.update(dt); }), HasSubstr("a step must be from 0"));
    }
    EXPECT_THROW(system.update(Time{-1}), Error);
    system.setTimeScale(1000);
    EXPECT_THAT(errorOf([&] { system.update(1e6); }), HasSubstr("with the time scales"));
    EXPECT_EQ(bits(system), before);
    EXPECT_EQ(system.clock(), fromSeconds(0.5));
}

TEST_P(AtAnyFrameRate, AWeekOldClockIsAsExactAsANewOne) {
    auto young = make({StreamEmitter{10}});
    young.set(param::lifetime, 2);
    auto old = young.clone();
    old.update(std::chrono::days{7});
    old.clear();
    run(young, 1.05);
    run(old, 1.05);
    EXPECT_EQ(living(old), 10);
    EXPECT_EQ(all(old, param::age), all(young, param::age));
}

TEST(Time, TheDelayCountsScaledTimeAndHoldsBackTheChildren) {
    auto system = make({StreamEmitter{10}}, {.delay = 1, .timeScale = 2});
    system.addChild(make({Burst{1}}, {}, "child"));
    system.update(0.375);
    EXPECT_EQ(system.counts().living, 0);
    system.update(0.375);
    EXPECT_EQ(living(system), 5);
    EXPECT_EQ(system.get(param::time), 0.5f);
    EXPECT_EQ(first(system.child("child")).age(), 0.5f);
}

TEST_P(AtAnyFrameRate, PrewarmEqualsAPlainRun) {
    const std::initializer_list<Effector> effectors{StreamEmitter{40}, StartVelocity{}, Gravity{}, Drag{}, Motion{}};
    const auto warm = make(effectors, {.prewarm = 1});
    auto plain = make(effectors);
    run(plain, 1);
    EXPECT_EQ(ids(warm), ids(plain));
    EXPECT_EQ(all(warm, param::age), all(plain, param::age));
    EXPECT_TRUE(areNear(all(warm, positionY), all(plain, positionY)));
}

TEST(Time, APrewarmInSubStepsSkipsTheBirthsThatItOutlasts) {
    Definition longer =
        make({StreamEmitter{100}, StartValue{param::lifetime, Range{0.2f, 0.5f}}, Turbulence{}, Motion{}}).definition();
    longer.settings = {.prewarm = 2};
    longer.children.push_back(make({Burst{1}, StartValue{param::lifetime, 5.f}}, {}, "lasting").definition());
    const ParticleSystem warm{Effect{longer}, 1};
    longer.settings.prewarm = 0;
    ParticleSystem plain{Effect{longer}, 1};
    run(plain, 2, 30);
    EXPECT_EQ(ids(warm), ids(plain));
    EXPECT_TRUE(areNear(all(warm, positionY), all(plain, positionY)));
    EXPECT_NEAR(static_cast<double>(warm.counts().skipped), 100 * (2 - 0.5), 1);
    EXPECT_EQ(warm.counts().born + warm.counts().skipped, plain.counts().born);
}

TEST(Time, PrewarmOfAnInexactSystemTakesSubSteps) {
    const std::initializer_list<Effector> effectors{StreamEmitter{40}, StartVelocity{}, Turbulence{}, Motion{}};
    auto plain = make(effectors);
    run(plain, 1, 30);
    EXPECT_EQ(bits(make(effectors, {.prewarm = 1})), bits(plain));
}

TEST(Time, ExactnessFollowsFromTheDataFlow) {
    EXPECT_TRUE(
        make({StreamEmitter{}, Gravity{}, Drag{{1, 2}}, Wind{}, Motion{}, Spin{}, Orbit{}, Fade{0.1f}}).isExact());
    EXPECT_TRUE(make({Motion{}, Animate{param::size, {0, 1}, Combine::set, param::speed}}).isExact());
    EXPECT_FALSE(make({Animate{param::size, {0, 1}, Combine::set, param::speed}, Motion{}}).isExact());
    EXPECT_FALSE(make({Gravity{}, Animate{param::acceleration, {0, 1}}, Motion{}}).isExact());
    EXPECT_FALSE(make({Wind{.gusts = 1}, Motion{}}).isExact());
    EXPECT_FALSE(make({Attractor{}, Motion{}}).isExact());
    EXPECT_FALSE(make({Motion{}, Collide{}}).isExact());
    EXPECT_FALSE(
        make({Animate{param::emissionRate, {0, 1}, Combine::multiply, param::time}, StreamEmitter{param::emissionRate}})
            .isExact());

    constexpr Param<Vec3> pull{"Pull"};
    auto parent = make({});
    parent.addUniform(pull, {0, 10});
    parent.addChild(make({Gravity{pull}, Motion{}}, {}, "child"));
    EXPECT_TRUE(parent.isExact());
    parent.add(Animate{pull, {0, 1}, Combine::multiply, param::time});
    EXPECT_FALSE(parent.isExact());
}

TEST(Time, AuthoredTimesAreTheDecimalsThatWereWritten) {
    EXPECT_EQ(10 * authoredTime(0.1f), std::chrono::seconds{1});
    EXPECT_EQ(authoredTime(123.456f), std::chrono::milliseconds{123'456});
    EXPECT_EQ(fromSeconds(1.0 / 144) * 144, std::chrono::seconds{1});
    EXPECT_THROW(static_cast<void>(fromSeconds(notANumber)), Error);
}

} // namespace
} // namespace mote::test
