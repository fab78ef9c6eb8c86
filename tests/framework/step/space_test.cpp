#include "support.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_P(AtAnyFrameRate, WorldParticlesStayWhileTheEmitterMovesAndTurns) {
    auto system = make({StartVelocity{50, 0, 0}, Motion{}}, {.pose = {.position = {100, 0}}});
    system.emit(1, [](const Newborn& newborn) { newborn.set(param::velocity, {}); });
    system.moveTo({.position = {300, 40}, .rotation = 90});
    run(system, 0.5);
    system.emit(1);
    EXPECT_THAT(all(system, param::position), ElementsAre(Vec3{100, 0}, Vec3{300, 40}));
    EXPECT_EQ(all(system, param::velocity)[1], (Vec3{0, 50}));
}

TEST(Space, LocalParticlesFollowThePose) {
    auto system = make({Burst{1}, StartValue{param::position, Vec2{10, 0}}}, {.space = Space::local});
    system.moveTo({.position = {100, 0}, .rotation = 90, .scale = 2});
    system.update(0.1);
    const Sprite sprite = first(system).sprite();
    EXPECT_EQ(sprite.position, (Vec3{100, 20}));
    EXPECT_EQ(sprite.size, (Vec2{16, 16}));
    EXPECT_EQ(sprite.angle, 90);
}

TEST_P(AtAnyFrameRate, MirroringReversesVelocityAndSpinButNotGravity) {
    auto system = make({Burst{1}, StartValue{param::velocity, Vec2{50, -20}}, Gravity{{30, 0}}, Motion{}, Spin{90, 20}},
                       {.pose = {.scale = {-1, 1}}});
    EXPECT_EQ(first(system).get(param::velocity), (Vec3{-50, -20}));
    run(system, 1);
    EXPECT_TRUE(isNear(first(system).get(param::velocity), {-20, -20}));
    EXPECT_NEAR(first(system).sprite().angle, -100, 0.01);
}

TEST(Space, ATurningEmitterSweepsItsBirthsTheShortWayRound) {
    auto system = make({StreamEmitter{4}, StartValue{param::angle, 0}});
    system.teleportTo({.rotation = 340});
    system.moveTo({.rotation = 20});
    system.update(1.0);
    EXPECT_TRUE(areNear(all(system, param::angle), {-10, 0, 10, 20}));
}

TEST(Space, PosesComposeDownTheTree) {
    auto root = make({});
    root.teleportTo({.position = {100, 0}, .rotation = 90});
    ParticleSystem& arm = root.addChild(make({}, {.pose = {.position = {10, 0}, .scale = 2}}, "arm"));
    const ParticleSystem& tip = arm.addChild(make({StreamEmitter{2}}, {.pose = {.position = {0, 5}}}, "tip"));
    root.moveTo({.position = {200, 0}, .rotation = 90});
    root.update(1.0);
    EXPECT_THAT(all(tip, param::position), ElementsAre(Vec3{140, 10}, Vec3{190, 10}));
}

TEST(Space, TiltTurnsA3dSystemOutOfThePlane) {
    const auto system =
        make({Burst{1}, StartValue{param::position, Vec3{1, 2, 3}}}, {.is3d = true, .pose = {.tilt = {90, 0}}});
    EXPECT_TRUE(isNear(first(system).get(param::position), {1, -3, 2}));
}

TEST(Space, ATransformsInverseUndoesIt) {
    const Transform transform = Transform::from({{5, -7, 2}, 33, {2, -3, 0.5f}, {20, 70}});
    EXPECT_TRUE(isNear(transform.inverse().point(transform.point({1, 2, 3})), {1, 2, 3}, 1e-4f));
    EXPECT_TRUE(transform.mirrors());
}

TEST_P(AtAnyFrameRate, ShiftingTheOriginMovesEverythingAndDisturbsNothing) {
    auto system =
        make({StreamEmitter{10}, DistanceEmitter{}, StartVelocity{}, Attractor{20}, Motion{}, Orbit{}, Trail{}},
             {.pose = {.position = {1000, 0}}});
    run(system, 0.5);
    auto unshifted = system.clone();
    system.shiftOrigin({-1000, 0});
    EXPECT_NEAR(first(system).get(param::history).points[0].x, first(unshifted).get(param::history).points[0].x - 1000,
                0.01);
    run(system, 0.5);
    run(unshifted, 0.5);
    auto expected = all(unshifted, positionX);
    std::ranges::for_each(expected, [](float& across) { across -= 1000; });
    EXPECT_TRUE(areNear(all(system, positionX), expected, 0.05f));
}

TEST(Space, BoundsCoverTheTurnedQuads) {
    auto system = make({Burst{1}, StartValue{param::position, Vec2{-1195, 0}}}, {.pose = {.position = {2000, 0}}});
    system.set(param::size, 20);
    EXPECT_EQ(system.bounds(), (Bounds{{795, -10}, {815, 10}}));
    system.set(param::angle, 45);
    EXPECT_NEAR(system.bounds().value_or(Bounds{}).min.x, 790.86, 0.01);
    system.clear();
    EXPECT_EQ(system.bounds(), std::nullopt);
    EXPECT_EQ(make({}, {.pose = {.position = {5, 5}}, .bounds = Bounds{{-1, -2}, {1, 2}}}).bounds(),
              (Bounds{{4, 3}, {6, 7}}));
}

TEST(Space, APoseThatIsNotFiniteIsRefused) {
    auto system = make({});
    EXPECT_THAT(errorOf([&] { system.moveTo({.position = {notANumber, 0}}); }), HasSubstr("position must be a number"));
    EXPECT_THAT(errorOf([&] { system.teleportTo({.rotation = immortal}); }), HasSubstr("rotation must be at most"));
    EXPECT_EQ(system.settings().pose, Pose{});
}

TEST_P(AtAnyFrameRate, AnEmitterThatMovesStraightLeavesEachBirthWhereItWas) {
    auto system = make({StreamEmitter{500}, Attractor{0}, Motion{}});
    system.teleportTo({.rotation = 90});
    double seconds = 0;
    for (const Time dt : steps(0.2, GetParam())) {
        seconds += toSeconds(dt);
        system.setPosition({static_cast<float>(1000 * seconds), 5});
        system.update(dt);
    }
    std::vector<float> expected(100);
    std::ranges::generate(expected, [place = 0.f]() mutable { return place += 2; });
    EXPECT_TRUE(areNear(all(system, positionX), expected));
    EXPECT_TRUE(areNear(all(system, Param<float>{"Origin.x"}), expected));
}

} // namespace
} // namespace mote::test
