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
