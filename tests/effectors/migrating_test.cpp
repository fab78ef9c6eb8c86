// What docs/migrating.md builds out of several parts, against the rules of the system that it stands in for.

#include "support.hpp"

#include "mote/effectors/lambda.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;

TEST(FromAllOut, ARectangleAndARadiusAddUp) {
    const auto system = make({Burst{2000}, StartPosition{Disc{10}},
                              StartValue{param::position, Range{Vec2{-50, -20}, Vec2{50, 20}}, Combine::add}});
    float farthest = 0;
    for (const Vec3 at : all(system, param::position)) {
        const float outside = std::hypot(std::max(std::abs(at.x) - 50, 0.f), std::max(std::abs(at.y) - 20, 0.f));
        farthest = std::max(farthest, outside);
    }
    EXPECT_THAT(farthest, AllOf(Ge(7), Le(10)));
}

TEST(FromAllOut, AScaleMakesTheSizeAHeight) {
    auto system = make({Burst{1}});
    system.set(param::size, 10);
    system.set(param::scale, {48.f / 16, 1});
    EXPECT_EQ(first(system).sprite().size, (Vec2{30, 10}));
}

TEST(FromCarver, ShortCyclesGiveARateThatWavers) {
    auto system = make({CycleEmitter{.rate = Choice{{40, 120}}, .duration = 0.1f}});
    run(system, 3);
    std::array<int, 30> births{};
    for (const Particle particle : system.particles()) {
        // A birth at a spell's last instant belongs to that spell.
        ++births.at(static_cast<std::size_t>((particle.age() + 1e-3f) * 10));
    }
    EXPECT_EQ((std::set<int>{births.begin(), births.end()}), (std::set{4, 12}));
}

TEST(FromDigitalRune, AUniformRisesAndFallsWithTime) {
    constexpr Param<float> windStrength{"WindStrength"};
    auto system = make({Burst{1}, Animate{windStrength, {{0, 0}, {1, 2}, {2, 0}}, Combine::set, param::time},
                        Wind{{100, 0}, windStrength}, Motion{}});
    system.addUniform(windStrength);
    run(system, 3, 1000);
    // The area under the curve is 2.
    EXPECT_NEAR(first(system).get(param::velocity).x, 100 * (1 - std::exp(-2.0)), 0.05);
    EXPECT_EQ(system.get(windStrength), 0);
}

TEST(FromDigitalRune, ALambdaWritesToOneLivingParticle) {
    auto system = make({Burst{3}});
    const std::uint64_t chosen = ids(system).at(1);
    const auto grow = [chosen](Batch& batch, auto size) {
        for (Eigen::Index slot = 0; slot < batch.size(); ++slot) {
            size[slot] = batch.raw().id(static_cast<std::size_t>(slot)) == chosen ? 20 : size[slot];
        }
    };
    system.add(Lambda{grow, Writes<float>{param::size}});
    run(system, 0.1);
    EXPECT_THAT(all(system, param::size), ElementsAre(8, 20, 8));
}

TEST(FromProcessing, NumbersForEachFrameConvertToSeconds) {
    // The sketch's own loop. It moves after it slows, so it covers a little less than the exact solution.
    double speed = 5;
    double way = 0;
    for (int frame = 0; frame < 60; ++frame) {
        speed = (speed + 0.12) * 0.96;
        way += speed;
    }
    auto system = make(
        {Burst{1}, StartVelocity{5 * 60, 90, 0}, Gravity{{0, 0.12f * 3600}}, Drag{-60 * std::log(0.96f)}, Motion{}});
    run(system, 1);
    EXPECT_NEAR(first(system).get(positionY), way, 0.03 * way);
    EXPECT_NEAR(first(system).get(param::velocity).y, speed * 60, 0.03 * speed * 60);
}

TEST(FromProcessing, StrongGustsBlowBothWays) {
    auto system = make({Burst{1}, Wind{.velocity = {1, 0}, .drag = 2, .gusts = 70, .gustPeriod = 0.5f}, Motion{}});
    std::vector<float> speeds;
    for (const Time dt : steps(9, 30)) {
        system.update(dt);
        speeds.push_back(first(system).get(param::velocity).x);
    }
    EXPECT_THAT(std::ranges::min(speeds), AllOf(Ge(1 - 70), Le(-5)));
    EXPECT_THAT(std::ranges::max(speeds), AllOf(Ge(5), Le(1 + 70)));
}

TEST_P(AtAnyFrameRate, ACurveByAgeGrowsTheScaleAtASteadyRate) {
    auto system = make({Burst{1}, Animate{param::scale, {{0, Vec2{}}, {10, Vec2{20, 5}}}, Combine::add, param::age}});
    run(system, 2);
    const Vec2 scale = first(system).get(param::scale);
    EXPECT_TRUE(areNear({scale.x, scale.y}, {1 + 2 * 2, 1 + 0.5f * 2}));
}

TEST(FromThor, ACurveByFrameGivesEachRegionItsOwnSize) {
    const auto system = make({Burst{100}, StartValue{param::frame, Choice{{0, 1}}},
                              StartCurve{param::size, {{0, 16}, {1, 40}}, Combine::set, param::frame}});
    std::set<std::pair<float, float>> seen;
    for (const Particle particle : system.particles()) {
        seen.emplace(particle.get(param::frame), particle.get(param::size));
    }
    EXPECT_THAT(seen, ElementsAre(std::pair{0.f, 16.f}, std::pair{1.f, 40.f}));
}

TEST(FromThor, StepKeysGiveFramesOfUnequalLength) {
    auto system =
        make({Burst{1}, Animate{param::frame, {{0, 0, Ease::step}, {0.7f, 1, Ease::step}, {0.9f, 2}}, Combine::set}});
    system.set(param::lifetime, 1);
    std::vector<float> frames;
    for (const double seconds : {0.65, 0.1, 0.1, 0.1}) {
        system.update(seconds);
        frames.push_back(first(system).get(param::frame));
    }
    EXPECT_THAT(frames, ElementsAre(0, 1, 1, 2));
}

TEST(FromThor, AStepOverTimeEndsAForce) {
    constexpr Param<Vec3> push{"Push"};
    auto system = make({Burst{2}, Animate{push, {{0, 1, Ease::step}, {0.5f, 0}}, Combine::multiply, param::time},
                        Gravity{push}, Motion{}});
    system.addUniform(push, {0, 100});
    run(system, 2, 1000);
    EXPECT_THAT(all(system, Param<float>{"Velocity.y"}), Each(testing::FloatNear(50, 0.11f)));
}

} // namespace
} // namespace mote::test
