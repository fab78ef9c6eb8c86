#include "support.hpp"

#include <cmath>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;

ParticleSystem launched(Vec3 velocity, std::initializer_list<Effector> effectors, const Settings& settings = {}) {
    auto system = make(effectors, settings);
    system.insert(0, StartValue{param::velocity, velocity});
    system.insert(0, Burst{1});
    return system;
}

/// The acceleration of a particle at rest at `position`, from the first moment of its fall.
Vec3 accelerationAt(Vec3 position, const Effector& force, const Settings& settings = {}) {
    auto system = make({Burst{1}, StartValue{param::position, position}, force, Motion{}}, settings);
    system.update(1e-4);
    return first(system).get(param::velocity) * 1e4f;
}

TEST_P(AtAnyFrameRate, MotionMatchesTheClosedFormsAlongAnyAxis) {
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        Vec3 unit;
        unit.*axis = 1;
        const Settings settings{.is3d = axis == &Vec3::z};
        auto dragged = launched(unit * 100, {Drag{2}, Motion{}}, settings);
        auto falling = launched({}, {Gravity{unit * 1000}, Motion{}}, settings);
        auto barelyDragged = launched(unit * 100, {Gravity{unit * 1000}, Drag{0.001f}, Motion{}}, settings);
        for (ParticleSystem* system : {&dragged, &falling, &barelyDragged}) {
            run(*system, 1);
        }
        const float tolerance = 0.01f + 3.1e-5f * static_cast<float>(steps(1, GetParam()).size());
        EXPECT_NEAR(first(dragged).get(param::speed), 100 * std::exp(-2.0), 0.001);
        EXPECT_TRUE(isNear(first(dragged).get(param::position), unit * 43.2332f));
        EXPECT_TRUE(isNear(first(falling).get(param::position), unit * 500, tolerance));
        EXPECT_TRUE(isNear(first(barelyDragged).get(param::position), unit * 599.783f, tolerance));
    }
}

TEST(Motion, IsExactInOneStepForAnyDrag) {
    for (int power = 0; power < 53; ++power) {
        const double drag = 1e-6 * std::pow(1.7, power);
        auto system =
            launched({100, 0}, {Gravity{{1000, 0}}, Drag{static_cast<float>(drag)}, Motion{}}, {.capacity = 1});
        system.update(1.0);
        const double coasting = -std::expm1(-drag) / drag;
        const double expected = 100 * coasting + 1000 * (1 - coasting) / drag;
        EXPECT_NEAR(first(system).get(positionX), expected, 2e-6 * expected) << drag;
    }
}

TEST_P(AtAnyFrameRate, ForcesCombineAndDoNotCompound) {
    auto system =
        launched({}, {Gravity{{0, 30}}, Gravity{Range{Vec2{0, 70}, Vec2{0, 70}}}, Gravity{{10, 0}}, Motion{}});
    run(system, 2);
    EXPECT_TRUE(isNear(first(system).get(param::position), {20, 200}, 0.02f));
}

TEST(Motion, LongDragEndsAtRestAndNotInDenormals) {
    auto system = launched({100, 0}, {Drag{5}, Motion{}});
    run(system, 30);
    EXPECT_EQ(first(system).get(param::velocity).x, 0);
}

TEST_P(AtAnyFrameRate, WindCarriesHeavyParticlesOffMoreSlowly) {
    auto system = launched({}, {StartValue{param::mass, 4}, Wind{{80, 0}, 2}, Motion{}});
    run(system, 2);
    EXPECT_NEAR(first(system).get(param::velocity).x, 80 * (1 - std::exp(-1.0)), 0.01);
}

TEST(Motion, GustsVaryTheWindWithinTheirShare) {
    auto system = launched({}, {Wind{{100, 0}, 1000, 0.5f, 1}, Motion{}});
    std::vector<float> speeds;
    for (const Time dt : steps(300, 30)) {
        system.update(dt);
        speeds.push_back(first(system).get(param::velocity).x);
    }
    EXPECT_THAT(std::ranges::min(speeds), AllOf(testing::Ge(50), testing::Lt(55)));
    EXPECT_THAT(std::ranges::max(speeds), AllOf(testing::Le(150), testing::Gt(145)));
    EXPECT_NEAR(mean(speeds), 100, 5);
}

TEST(Motion, AnAttractorPullsTowardsItsCentreAndWeakensWithRange) {
    EXPECT_TRUE(isNear(accelerationAt({30, 40}, Attractor{100}), {-60, -80}));
    EXPECT_TRUE(isNear(accelerationAt({30, 40}, Attractor{-100, {}, 25}), {12, 16}));
    EXPECT_TRUE(isNear(accelerationAt({}, Attractor{100, {0, 10}}, {.pose = {.position = {500, 0}}}), {0, 100}));
    EXPECT_TRUE(
        isNear(accelerationAt({}, Attractor{.strength = 100, .relative = false}, {.pose = {.position = {500, 0}}}),
               {-100, 0}));
}

TEST(Motion, AnAttractorsCentreFollowsThePose) {
    EXPECT_TRUE(isNear(accelerationAt({}, Attractor{100, {10, 0}}, {.pose = {.scale = {-1, 1}}}), {-100, 0}));
}

TEST(Motion, AVortexPushesAroundItsAxis) {
    EXPECT_TRUE(isNear(accelerationAt({30, 40}, Vortex{100}), {-80, 60}));
    EXPECT_TRUE(isNear(accelerationAt({30, 40}, Vortex{100}, {.pose = {.scale = {-1, 1}}}), {80, 60}));
    EXPECT_TRUE(
        isNear(accelerationAt({0, 70, 10}, Vortex{.strength = 100, .axis = {0, 5, 0}}, {.is3d = true}), {100, 0, 0}));
}

TEST_P(AtAnyFrameRate, ARepellerAcceleratesSteadilyAlongItsRay) {
    auto system = launched({30, 40}, {StartValue{param::position, Vec2{0.3f, 0.4f}}, Attractor{-100}, Motion{}});
    run(system, 1);
    EXPECT_TRUE(isNear(first(system).get(param::position), {60.3f, 80.4f}));
}

TEST(Motion, TurbulenceHasNoDivergenceAndAboutItsStrength) {
    for (const bool is3d : {false, true}) {
        const auto field = [&](Vec3 p) {
            return accelerationAt(p, Turbulence{100, 50, 0}, {.capacity = 1, .is3d = is3d});
        };
        double squares = 0;
        constexpr int count = 40;
        for (int k = 0; k < count; ++k) {
            const Vec3 p = Vec3{37.3f, -21.9f, is3d ? 13.1f : 0} * static_cast<float>(k - 20);
            constexpr float h = 0.25f;
            const float divergence =
                (field(p + Vec3{h, 0}).x - field(p - Vec3{h, 0}).x + field(p + Vec3{0, h}).y - field(p - Vec3{0, h}).y +
                 (is3d ? field(p + Vec3{0, 0, h}).z - field(p - Vec3{0, 0, h}).z : 0)) /
                (2 * h);
            EXPECT_NEAR(divergence, 0, 0.05); // Each of its terms is about 5.
            const Vec3 a = field(p);
            squares += a.x * a.x + a.y * a.y + a.z * a.z;
        }
        EXPECT_NEAR(std::sqrt(squares / count), 100, 40);
    }
}

TEST_P(AtAnyFrameRate, ASpeedLimitKeepsTheDirection) {
    auto system = launched({}, {Gravity{{300, 400}}, Motion{}, SpeedLimit{50}});
    run(system, 1);
    EXPECT_TRUE(isNear(first(system).get(param::velocity), {30, 40}));
    EXPECT_TRUE(isNear(first(system).get(param::position), {28.5f, 38}, 0.3f)); // 0.1 s to reach the limit.
}

TEST(Motion, SpeedOverLifeScalesTheWay) {
    auto system = launched({100, 0}, {Animate{param::speedScale, {1, 0}}, Motion{}});
    system.set(param::lifetime, 2);
    run(system, 1, 1000);
    EXPECT_NEAR(first(system).get(positionX), 75, 0.05);
}

TEST_P(AtAnyFrameRate, SpinMatchesTheClosedForm) {
    auto steady = make({Burst{1}, StartValue{param::angle, 10}, Spin{90}});
    auto driven = make({Burst{1}, Spin{100, 40, 2}});
    run(steady, 2);
    run(driven, 1);
    EXPECT_NEAR(first(steady).get(param::angle), 190, 0.02);
    EXPECT_NEAR(first(driven).get(param::angle), 20 + 40 * (1 - std::exp(-2.0)), 0.01);
}

TEST(Spin, ACurveOnSpinScaleGivesSpinOverLife) {
    auto steady = make({Burst{1}, Animate{param::spinScale, {1, 0}}, Spin{100}});
    auto driven = make({Burst{1}, Animate{param::spinScale, {1, 0}}, Spin{0, 120}});
    for (ParticleSystem* system : {&steady, &driven}) {
        system->set(param::lifetime, 2);
        run(*system, 1, 1000);
    }
    // The integrals of 100 (1 - t/2) and of 120 t (1 - t/2).
    EXPECT_NEAR(first(steady).get(param::angle), 75, 0.05);
    EXPECT_NEAR(first(driven).get(param::angle), 40, 0.05);
    EXPECT_FALSE(steady.isExact());
    EXPECT_THAT(problemsOf({Burst{1}, Spin{100}, Animate{param::spinScale, {1, 0}}}),
                testing::HasSubstr("add Spin after it"));
}

TEST_P(AtAnyFrameRate, AnOrbitSpiralsAroundTheMovingParticleInTheEmittersFrame) {
    auto system = launched({10, 0}, {Motion{}, Orbit{100, 90, 0, 0}}, {.pose = {.rotation = 90}});
    system.set(param::lifetime, 4);
    run(system, 1);
    EXPECT_TRUE(isNear(first(system).get(param::position), {-75, 10}));
}

TEST_P(AtAnyFrameRate, DegenerateValuesStayFinite) {
    auto lifeless = make({StreamEmitter{100}, StartValue{param::lifetime, 0}, Motion{}, Fade{0.5f, 0.5f}});
    auto still = make({StreamEmitter{100}, StartValue{param::size, 0}, StartVelocity{0}, Attractor{}, Vortex{},
                       Motion{}, SpeedLimit{0}});
    still.set(param::style, Style::facingVelocity);
    run(lifeless, 1);
    run(still, 1);
    EXPECT_EQ(living(lifeless), 0);
    EXPECT_TRUE(allFinite(still));
    EXPECT_THAT(all(still, param::position), Each(Vec3{}));
    EXPECT_EQ(first(still).sprite().angle, 0);
}

TEST_P(AtAnyFrameRate, TravelGoesAsToldInTheEmittersAxes) {
    auto system = make({Burst{1}, Travel{100, 90, {30, 0}}}, {.pose = {.rotation = 90, .scale = {2, 2}}});
    run(system, 1);
    EXPECT_TRUE(isNear(first(system).get(param::position), {-200, 60}));
    EXPECT_TRUE(isNear(first(system).get(param::velocity), {-200, 60}));
    EXPECT_TRUE(system.isExact());
}

} // namespace
} // namespace mote::test
