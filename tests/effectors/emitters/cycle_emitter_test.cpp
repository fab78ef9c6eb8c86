#include "support.hpp"

#include <set>

namespace mote::test {
namespace {

TEST_P(AtAnyFrameRate, CyclesWaitAndThenEmit) {
    auto system = make({CycleEmitter{.rate = 10, .duration = 0.25f, .delay = 0.5f, .cycles = 2, .first = 1}});
    run(system, 2);
    // The half of an interval that the first spell leaves counts towards the second.
    EXPECT_TRUE(areNear(all(system, param::age), {1.5f, 1.4f, 1.3f, 0.7f, 0.6f, 0.5f}, 1e-5f));
    EXPECT_FALSE(system.isEmitting());
}

TEST_P(AtAnyFrameRate, CyclesWithAFrameRateLastWholeFrames) {
    constexpr Param<float> through{"Through"};
    auto system = make({CycleEmitter{.rate = 10,
                                     .duration = 0.25f,
                                     .delay = 0.15f,
                                     .cycles = 2,
                                     .first = 1,
                                     .progress = through,
                                     .frameRate = 10},
                        StartValue{param::size, through}});
    system.addUniform(through);
    run(system, 2);
    // Two frames of waiting, and three that take the timer from -0.001 to 0.299. The next cycle opens with the 0.049
    // that is left, waits two frames, and needs three more.
    EXPECT_TRUE(areNear(all(system, param::age), {1.8f, 1.8f, 1.7f, 1.6f, 1.5f, 1.2f, 1.1f, 1}, 1e-5f));
    EXPECT_TRUE(areNear(all(system, param::size), {0, 0.396f, 0.796f, 1, 0.196f, 0.596f, 0.996f, 1}, 1e-4f));
    EXPECT_FALSE(system.isEmitting());
}

TEST(CycleEmitter, ALongStepEndsAPeriodOfFrames) {
    auto system = make({CycleEmitter{.rate = 60, .duration = 1e5f, .cycles = 1, .frameRate = 60}}, {.capacity = 99});
    system.set(param::lifetime, 0.51f);
    system.update(9e4);
    EXPECT_NEAR(static_cast<double>(living(system)), 30, 1);
    system.update(9e4);
    EXPECT_TRUE(system.isFinished());
}

TEST(CycleEmitter, DrawsItsLengthsAndItsUniformsAnewForEachCycle) {
    constexpr Param<float> heat{"Heat"};
    constexpr Param<float> through{"Through"};
    auto system = make({CycleEmitter{.rate = 100,
                                     .duration = {0.2f, 0.6f},
                                     .delay = 0.1f,
                                     .cycles = 200,
                                     .progress = through,
                                     .redraws = {{heat, Range{0, 1}}}},
                        StartValue{param::size, heat}},
                       {.capacity = 20000});
    system.addUniform(heat);
    system.addUniform(through);
    run(system, 130, 30);
    const auto sizes = all(system, param::size);
    EXPECT_NEAR(static_cast<double>(system.counts().born), 200 * 40, 4 * std::sqrt(200 / 12.0) * 40);
    EXPECT_EQ((std::set<float>{sizes.begin(), sizes.end()}.size()), 200);
    EXPECT_EQ(system.get(through), 1);
}

TEST(CycleEmitter, AStepOfManyTinyCyclesEndsQuickly) {
    auto system = make({CycleEmitter{.rate = 100, .duration = 0, .minimum = 5}}, {.capacity = 9});
    system.set(param::lifetime, 0.1f);
    system.update(1e6);
    EXPECT_LE(living(system), 5);
    EXPECT_TRUE(system.isEmitting());
}

TEST_P(AtAnyFrameRate, AnImmediateStreamStartsAtZero) {
    auto system = make({StreamEmitter{.rate = 4, .limit = 3, .immediate = true}});
    EXPECT_EQ(living(system), 1);
    run(system, 1);
    EXPECT_TRUE(areNear(all(system, param::age), {1, 0.75f, 0.5f}, 1e-6f));
}

} // namespace
} // namespace mote::test
