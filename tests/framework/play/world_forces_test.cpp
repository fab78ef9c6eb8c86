#include "support.hpp"

#include "mote/checkpoint.hpp"

#include <cmath>

namespace mote::test {
namespace {

Effect speck(std::initializer_list<Effector> movers = {Motion{}}, const Settings& settings = {}) {
    auto system = make({Burst{1}, StartPosition{}}, settings);
    std::ranges::for_each(movers, [&](const Effector& mover) { system.add(mover); });
    system.set(param::lifetime, 100);
    return Effect{system};
}

Vec3 placeOf(const Manager& effects, Handle play) {
    return first(*effects.find(play)).sprite().position;
}

Vec3 velocityOf(const Manager& effects, Handle play) {
    return first(*effects.find(play)).get(param::velocity);
}

class WorldForces : public AtAnyFrameRate {};
INSTANTIATE_TEST_SUITE_P(, WorldForces, testing::Values(5, 60, 144, 0));

TEST_P(WorldForces, ABlastGivesItsSpeedByDistanceAndMassAndThenEnds) {
    Manager effects;
    const Handle halfway = effects.play(speck(), {.position = {0, 5000}});
    const Handle heavy = effects.play(speck(), {.position = {-5000, 0}}, {{param::mass, 2}});
    const Handle outside = effects.play(speck(), {.position = {10001, 0}});
    const Handle stepped = effects.play(speck({Motion{}}, {.fixedStep = 0.03f}), {.position = {5000, 0}});
    effects.addForce(Blast{.radius = 10000, .speed = 100});
    run(effects, 1);

    EXPECT_TRUE(isNear(velocityOf(effects, halfway), {0, 50}, 0.05f));
    EXPECT_TRUE(isNear(velocityOf(effects, heavy), {-25, 0}, 0.05f));
    EXPECT_TRUE(isNear(velocityOf(effects, stepped), {50, 0}, 0.05f));
    EXPECT_EQ(velocityOf(effects, outside), Vec3{});
}

TEST_P(WorldForces, AWindZoneDragsAlongItselfOnlyAndOnlyInside) {
    Manager effects;
    const Effect falling = speck({StartValue{param::velocity, Vec2{0, 30}}, Motion{}});
    const Handle inside = effects.play(falling);
    const Handle outside = effects.play(falling, {.position = {0, 600}});
    effects.addForce(WindZone{.area = {{-500, -500}, {500, 500}}, .velocity = {100, 0}, .drag = 2});
    run(effects, 1);

    EXPECT_TRUE(isNear(velocityOf(effects, inside), {100 * (1 - std::exp(-2.f)), 30}));
    EXPECT_TRUE(isNear(velocityOf(effects, outside), {0, 30}));
}

TEST(WorldForce, AWhirlTurnsClockwiseAndPulls) {
    Manager effects;
    const Handle play = effects.play(speck(), {.position = {150, 100}});
    effects.addForce(Whirl{.center = {100, 100}, .radius = 200, .strength = 800, .pull = 400});
    effects.update(0.001);
    EXPECT_TRUE(isNear(velocityOf(effects, play) * 1000, {-300, 600}, 0.1f));
}

TEST(WorldForce, ActsInTheWorldOnALocalEffectAndOnOneWithNoVelocity) {
    Manager effects;
    const PlayOptions turned{.position = {40, 0}, .rotation = 70, .scale = 3};
    const Handle inWorld = effects.play(speck(), turned);
    const Handle local = effects.play(speck({Motion{}}, {.space = Space::local}), turned);
    const Handle travelling = effects.play(speck({Travel{0}}), turned);
    const Handle still = effects.play(speck({}), turned);
    effects.addForce(Blast{});
    run(effects, 0.5);

    EXPECT_GT(placeOf(effects, inWorld).x, 200);
    EXPECT_TRUE(isNear(placeOf(effects, local), placeOf(effects, inWorld), 0.05f));
    EXPECT_GT(placeOf(effects, still).x, 100);
    EXPECT_TRUE(isNear(placeOf(effects, travelling), placeOf(effects, still)));
}

TEST(WorldForce, PassesOverWhatHasOptedOutAndOverFixtures) {
    auto parent = make({}, {.worldForceScale = 0});
    parent.addChild(ParticleSystem{speck()});
    Manager effects;
    const Handle child = effects.play(Effect{parent});
    const Handle fixture = effects.play(speck({}), {}, {{param::lifetime, immortal}});
    effects.addForce(WindZone{});
    run(effects, 0.5);

    EXPECT_EQ(first(effects.find(child)->childAt(0)).get(param::position), Vec3{});
    EXPECT_EQ(placeOf(effects, fixture), Vec3{});
}

TEST(WorldForce, PushesNoParticleThroughAWall) {
    const Collide wall{.colliders = {.segments = {{{20, -900}, {20, 900}}}}};
    Manager effects;
    const Handle flying = effects.play(speck({Motion{}, wall}));
    const Handle carried = effects.play(speck({Travel{0}, wall}));
    effects.addForce(WindZone{.velocity = {5000, 0}, .drag = 20});
    run(effects, 1);
    EXPECT_NEAR(placeOf(effects, flying).x, 15, 5);
    EXPECT_NEAR(placeOf(effects, carried).x, 15, 5);
}

TEST(WorldForce, ActsOnEachOfManyPlaysAsOnOneAlone) {
    const Effect stream{Definition{.effectors = {StreamEmitter{70}, StartVelocity{50}, Motion{}}}};
    const auto lastOf = [&](int plays) {
        Manager effects;
        Handle last;
        for (int index = plays; index > 0; --index) {
            last = effects.play(stream, {.position = {static_cast<float>(index), 0}, .seed = index},
                                {{param::mass, static_cast<float>(index)}});
        }
        effects.addForce(Whirl{});
        run(effects, 0.5);
        return bits(*effects.find(last));
    };
    EXPECT_EQ(lastOf(9), lastOf(1));
}

TEST(WorldForce, IsMovedRemovedShiftedAndRolledBack) {
    Manager effects;
    const Handle play = effects.play(speck(), {.position = {50, 0}});
    const ForceHandle whirl = effects.addForce(Whirl{{9000, 0}});
    effects.setForce(whirl, Whirl{});
    effects.shiftOrigin({-700, 0});
    Checkpoint checkpoint;
    checkpoint.save(effects);

    effects.removeForce(whirl);
    effects.update(0.01);
    EXPECT_EQ(velocityOf(effects, play), Vec3{});
    checkpoint.restore(effects);
    effects.update(0.01);
    EXPECT_TRUE(isNear(velocityOf(effects, play), {0, 6}));
}

TEST(WorldForce, IsRefusedWithAWrongFieldOrPastTheLimit) {
    Manager effects;
    EXPECT_THAT(errorOf([&] { effects.addForce(Blast{.radius = 0}); }), testing::HasSubstr("the blast's radius"));
    EXPECT_THAT(errorOf([&] { effects.addForce(Whirl{.center = {notANumber, 0}}); }), testing::HasSubstr("NaN"));
    for (std::size_t count = 0; count < limits::worldForces; ++count) {
        effects.addForce(Blast{});
    }
    EXPECT_THAT(errorOf([&] { effects.addForce(Blast{}); }), testing::HasSubstr("256 forces"));
    effects.update(0.11);
    EXPECT_EQ(errorOf([&] { effects.addForce(Blast{}); }), "no error");
}

TEST(WorldForce, ABlastGivesItsSpeedAtAnyTimeScaleOrFixedStep) {
    for (const Settings& settings :
         {Settings{.timeScale = 0.1f}, Settings{.timeScale = 4}, Settings{.fixedStep = 0.5f}}) {
        Manager effects;
        const Handle play = effects.play(speck({Motion{}}, settings), {.position = {1, 0}});
        effects.addForce(Blast{.radius = 1e6f, .speed = 100});
        run(effects, 1.1);
        EXPECT_TRUE(isNear(velocityOf(effects, play), {100, 0}, 0.05f));
    }
}

TEST(WorldForce, StillAirBrakesInEveryDirection) {
    Manager effects;
    const Handle play = effects.play(speck({StartValue{param::velocity, Vec2{30, 40}}, Motion{}}));
    effects.addForce(WindZone{.velocity = {}, .drag = 1});
    run(effects, 1);
    EXPECT_TRUE(isNear(velocityOf(effects, play), Vec3{30, 40} * std::exp(-1.f)));
}

} // namespace
} // namespace mote::test
