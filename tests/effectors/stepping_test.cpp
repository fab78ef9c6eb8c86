#include "support.hpp"

#include "dice.hpp"
#include "mote/sampled_effect.hpp"

#include <cmath>

namespace mote::test {
namespace {

using testing::Each;

float lengthOf(Vec3 v) {
    return std::hypot(v.x, v.y, v.z);
}

// A circle needs an acceleration of v^2 / r.
TEST_P(AtAnyFrameRate, ACircularOrbitKeepsItsRadius) {
    auto system = make({Burst{1}, StartPosition{Point{}, Vec3{100, 0}}, StartVelocity{400, 90, 0},
                        Attractor{400 * 400 / 100.f}, Motion{}});
    for (const Time dt : steps(10, GetParam())) {
        system.update(dt);
        ASSERT_NEAR(lengthOf(first(system).get(param::position)), 100, 3);
    }
}

// A mirror through the centre folds a circular orbit onto its half.
TEST_P(AtAnyFrameRate, ElasticBouncesGiveAnOrbitNoEnergy) {
    for (const float degrees : {0.f, 30.f}) {
        auto system = make({Burst{1}, StartPosition{Point{}, Vec3{0, -100}}, StartVelocity{400, 0, 0}, Attractor{1600},
                            Motion{}, Collide{.colliders = {.planes = {{}}}, .restitution = 1}},
                           {.pose = {.rotation = degrees}});
        for (const Time dt : steps(GetParam() == 1000 ? 3 : 60, GetParam())) {
            system.update(dt);
            ASSERT_NEAR(lengthOf(first(system).get(param::position)), 100, 6);
        }
    }
}

/// Attractors with a range, and gravity, as a potential.
struct Wells {
    std::vector<Attractor> attractors;
    Vec3 gravity;

    /// For each unit of mass: the integral of strength / (1 + (d / range)^2) is strength * range * atan(d / range).
    [[nodiscard]] double energyOf(const Particle& particle) const {
        const Vec3 position = particle.get(param::position);
        double energy = std::pow(particle.get(param::speed), 2) / 2 - gravity.x * position.x - gravity.y * position.y;
        for (const Attractor& well : attractors) {
            const float distance = lengthOf(position - well.center.constant.as<Vec3>());
            energy += well.strength.constant[0] * *well.range * std::atan(distance / *well.range);
        }
        return energy;
    }
};

TEST(Stepping, EnergyStaysBoundedUnderForcesOfPositionAtAnyFrameRate) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Dice dice{seed};
        Wells wells{.attractors = {}, .gravity = {0, dice.between(0, 30)}};
        auto system = make({Burst{30}, StartPosition{Disc{150}}, StartVelocity{{100, 200}}, Gravity{wells.gravity}});
        for (std::size_t count = 1 + dice.below(3); count > 0; --count) {
            system.add(wells.attractors.emplace_back(Attractor{
                dice.between(200, 500), Vec3{dice.between(-80, 80), dice.between(-80, 80)}, dice.between(400, 900)}));
        }
        system.add(Motion{});
        const auto meanEnergy = [&] {
            double sum = 0;
            for (const Particle particle : system.particles()) {
                sum += wells.energyOf(particle);
            }
            return sum / 30;
        };
        const double before = meanEnergy();
        run(system, 60, dice.pick(std::array{7, 30, 60, 144, 0}));
        EXPECT_NEAR(meanEnergy() / before, 1, 0.03) << "seed " << seed;
    }
}

TEST(Stepping, TimeThatCannotBeSteppedIsLeftOut) {
    const auto swarm = [](float prewarm) {
        auto system =
            make({Burst{20}, StartPosition{Disc{100}}, StartVelocity{100}, Attractor{100}, Drag{0.1f}, Motion{}},
                 {.prewarm = prewarm});
        system.set(param::lifetime, immortal);
        return system;
    };
    std::array systems{swarm(600), swarm(0), swarm(0)};
    systems[1].update(600.0);
    systems[2].seek(600.0);
    for (const ParticleSystem& system : systems) {
        ASSERT_EQ(living(system), 20);
        EXPECT_NEAR(first(system).age(), 600, 1e-3);
        // From 100 px at 100 px/s, an acceleration of 100 stops it within another 50.
        EXPECT_THAT(all(system, param::position), Each(testing::ResultOf(lengthOf, testing::Le(151))));
    }
}

TEST_P(AtAnyFrameRate, ANewbornReadsTheProgressOfItsOwnInstant) {
    auto system = make({StreamEmitter{300}, StartCurve{positionX, {0, 450}}}, {.duration = 0.15f});
    run(system, 0.2);
    std::vector<float> expected;
    for (int birth = 1; birth <= 45; ++birth) {
        expected.push_back(10.f * static_cast<float>(birth));
    }
    EXPECT_TRUE(areNear(all(system, positionX), expected));
}

TEST_P(AtAnyFrameRate, CountsAndInheritedUniformsAreReadAtTheirOwnInstants) {
    auto system = make({Animate{param::size, {0, 1000}, Combine::set, param::time}, Burst{param::size, 0.011f}});
    system.set(param::lifetime, 0.1f);
    const ParticleSystem& child =
        system.addChild(make({SubEmitter{{event::died, {"Size"}}, param::emissionRate}}, {}, "child"));
    system.child("child").insert(0, Animate{param::emissionRate, {0, 1000}, Combine::set, param::time});
    run(system, 0.2);
    EXPECT_EQ(living(child), 11 * 111);
    EXPECT_NEAR(first(child).get(param::size), 111, 0.01);
}

/// Its newborns take their start values from what changes within a step.
ParticleSystem randomNursery(Dice dice) {
    constexpr Param<float> wave{"Wave"};
    constexpr Param<float> through{"Through"};
    const auto anyDriver = [&] { return dice.pick(std::array{param::time, param::progress, wave}); };
    auto root = make({Animate{wave, {{0, 0}, {0.3f, 1}, {0.7f, 0}}, Combine::set, param::time, true}},
                     {.duration = dice.between(0.3f, 0.9f), .loop = true});
    root.addUniform(wave);
    auto child = make({StartCurve{positionX, {0, dice.between(10, 99)}, Combine::set, anyDriver()},
                       StartCurve{param::angle, {0, dice.between(10, 99)}, Combine::set, anyDriver()}},
                      {.timeScale = dice.between(0.5f, 2)}, "child");
    if (dice.oneIn(2)) {
        child.add(StreamEmitter{dice.between(50, 200) + 0.013f});
    } else {
        child.addUniform(through);
        child.add(CycleEmitter{.rate = 97.3f, .duration = {0.1f, 0.3f}, .delay = {0, 0.1f}, .progress = through});
        child.add(StartCurve{positionY, {0, 50}, Combine::set, through});
    }
    child.add(Animate{param::size, {{0, 1}, {1, 3}}, Combine::multiply, wave});
    root.addChild(std::move(child));
    return root;
}

TEST(Stepping, WhatANewbornIsGivenDoesNotDependOnTheFrameRate) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        auto fine = randomNursery(Dice{seed});
        run(fine, 1.01, 1000);
        ASSERT_GT(fine.counts().living, 20);
        for (const int rate : {30, 60, 144, 0}) {
            auto coarse = randomNursery(Dice{seed});
            run(coarse, 1.01, rate);
            ASSERT_TRUE(areNear(visibleNumbers(coarse), visibleNumbers(fine)))
                << "seed " << seed << ", " << rate << " Hz";
        }
    }
}

TEST_P(AtAnyFrameRate, WhatRepeatsHasTheFramesOfTheFirstDayAWeekLater) {
    const auto beacon = [] {
        auto system =
            make({Burst{1}, Orbit{50, 90, 0}, Animate{param::size, {{0, 0}, {2, 100}}, Combine::set, param::time, true},
                  Animate{param::angle, {{0, 0}, {0.5f, 100}}, Combine::set, param::age, true}});
        system.set(param::lifetime, immortal);
        return system;
    };
    auto young = beacon();
    auto old = beacon();
    old.update(7 * 86'400.0);
    for (const Time dt : steps(0.45, GetParam())) {
        young.update(dt);
        old.update(dt);
        const Sprite expected = first(young).sprite();
        const Sprite actual = first(old).sprite();
        ASSERT_NEAR(actual.size.x, expected.size.x, 0.01);
        ASSERT_NEAR(actual.angle, expected.angle, 0.01);
        ASSERT_TRUE(isNear(actual.position, expected.position));
    }
}

TEST_P(AtAnyFrameRate, SamplingFollowsAFixedStep) {
    auto stepped = make({Burst{1}, StartVelocity{100, 0, 0}, Motion{}}, {.fixedStep = 0.1f});
    SampledEffect sampled{Effect{stepped}};
    run(stepped, 0.55);
    run(sampled, 0.55);
    // Halfway between the fourth step and the fifth.
    EXPECT_NEAR(first(stepped).get(positionX), 45, 1e-3);
    EXPECT_NEAR(first(Sampler{}.sample(sampled)).get(positionX), 45, 1e-3);
}

TEST_P(AtAnyFrameRate, AChainOfSubEmittersDoesWorkInProportionToItsPools) {
    auto root = make({StreamEmitter{100}});
    root.set(param::lifetime, 0.01f);
    ParticleSystem* last = &root;
    constexpr std::uint64_t depth = 12; // Each birth asks for ten more.
    for (std::uint64_t level = 0; level < depth; ++level) {
        last = &last->addChild(make({SubEmitter{event::born, 10}}, {.capacity = 100}, "child"));
        last->set(param::lifetime, 0.01f);
    }
    run(root, 0.2);
    EXPECT_EQ(living(*last), 100);
    EXPECT_LE(static_cast<double>(root.counts().born), depth * 100 * 2 * (0.2 * limits::turnover + 200));
}

TEST(Stepping, AsManyConstantForcesAsTheLimitAllowsAddUp) {
    auto system = make({Burst{1}});
    while (system.effectorCount() < limits::effectors - 1) {
        system.add(Gravity{{0, 1}});
    }
    system.add(Motion{});
    run(system, 0.5);
    EXPECT_NEAR(first(system).get(positionY), (limits::effectors - 2) * 0.125, 0.01);
}

} // namespace
} // namespace mote::test
