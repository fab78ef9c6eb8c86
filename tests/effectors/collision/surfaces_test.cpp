#include "dice.hpp"
#include "support.hpp"

#include "mote/manager.hpp"
#include "mote/signals.hpp"

#include <cmath>

namespace mote::test {
namespace {

ParticleSystem thrown(Vec3 from, Vec3 velocity, const Collide& collide, Vec3 gravity = {}) {
    auto system = make({Burst{1}, StartPosition{.offset = from}, StartValue{param::velocity, velocity},
                        Gravity{gravity}, Motion{}, collide});
    system.set(param::lifetime, 100);
    return system;
}

std::vector<Event> hitsOf(ParticleSystem& system, double seconds) {
    std::vector<Event> hits;
    const auto connection = system.on(event::hit).connect([&](std::span<const Event> events) {
        hits.insert(hits.end(), events.begin(), events.end());
    });
    run(system, seconds);
    connection.disconnect();
    return hits;
}

/// Each has its top at y = 100, around x = 0.
std::vector<Colliders> floorsOf(SurfaceTag surface, Layers layers, bool oneWay) {
    std::vector<Colliders> floors{
        {.segments = {{{-50, 100}, {50, 100}, surface, layers, oneWay}}},
        {.segments = {{{50, 100}, {-50, 100}, surface, layers, oneWay}}},
        {.boxes = {{{-50, 100}, {50, 120}, surface, layers, oneWay}}},
        {.tiles = {{-50, 100}, {20, 20}, 5, {2, 2, 2, 2, 2}, {{}, {surface, layers, oneWay}}}}};
    if (!oneWay) {
        floors.push_back({.planes = {{{0, 100}, {0, -1}, surface, layers}}});
        floors.push_back({.circles = {{{0, 130}, 30, surface, layers}}});
    }
    return floors;
}

TEST(Surfaces, AHitCarriesTheTagOfItsCollider) {
    for (const Colliders& floor : floorsOf("metal", 1, false)) {
        for (const Response response : {Response::bounce, Response::stick, Response::die}) {
            auto system = thrown({}, {0, 200}, {.colliders = floor, .response = response});
            const std::vector<Event> hits = hitsOf(system, 1);
            ASSERT_EQ(hits.size(), 1U);
            EXPECT_EQ(hits[0].surface.name(), "metal");
        }
    }
}

TEST(Surfaces, AParticleHitsOnlyWhatSharesALayerWithIt) {
    for (const Colliders& floor : floorsOf({}, 0b0110, false)) {
        for (const Response response : {Response::bounce, Response::die}) {
            auto meets = thrown({}, {0, 200}, {.colliders = floor, .response = response, .layers = 0b0011});
            auto misses = thrown({}, {0, 200}, {.colliders = floor, .response = response, .layers = 0b1001});
            EXPECT_EQ(hitsOf(meets, 1).size(), 1U);
            EXPECT_EQ(hitsOf(misses, 1).size(), 0U);
        }
    }
}

class SurfacesAtAnyRate : public AtAnyFrameRate {};
INSTANTIATE_TEST_SUITE_P(, SurfacesAtAnyRate, testing::Values(30, 144, 0));

TEST_P(SurfacesAtAnyRate, AParticleJumpsUpThroughAOneWayColliderAndLandsOnIt) {
    for (const Colliders& platform : floorsOf({}, 1, true)) {
        for (const float radius : {0.f, 8.f}) {
            // It would rise to y = 200 - 400^2 / (2 * 500) = 40.
            auto system =
                thrown({0, 200}, {0, -400}, {.colliders = platform, .restitution = 0, .radius = radius}, {0, 500});
            run(system, 0.8);
            EXPECT_NEAR(first(system).get(positionY), 40, 0.01);
            run(system, 2);
            EXPECT_NEAR(first(system).get(positionY), 100 - radius, 0.01);
        }
    }
}

TEST_P(SurfacesAtAnyRate, ABallBouncesWhereItsRimTouches) {
    for (const Colliders& floor : floorsOf({}, 1, false)) {
        auto system = thrown({}, {0, 100}, {.colliders = floor, .restitution = 1, .radius = 20});
        run(system, 1);
        EXPECT_TRUE(isNear(first(system).get(param::position), {0, 60}, 0.02f));
    }
}

TEST(Surfaces, ABallGlancesOffACornerAlongTheLineOfCentres) {
    // It touches the corner (50, 100) with its centre at (56, 92), which is 6, 8 and 10 away.
    const std::vector<Colliders> floors = floorsOf({}, 1, false);
    for (const Colliders& floor : std::span{floors}.first(4)) {
        auto system = thrown({56, 0}, {0, 100}, {.colliders = floor, .restitution = 1, .radius = 10});
        const std::vector<Event> hits = hitsOf(system, 1);
        ASSERT_EQ(hits.size(), 1U);
        EXPECT_TRUE(isNear(hits[0].normal, {0.6f, -0.8f}));
        EXPECT_TRUE(isNear(hits[0].position, {50, 100}, 0.02f));
        EXPECT_NEAR(toSeconds(hits[0].time), 0.92, 1e-3);
        EXPECT_TRUE(isNear(first(system).get(param::velocity), {96, -28}, 0.1f));
    }
}

TEST(Surfaces, ABallRollsOverTheSeamsOfTilesAndStaysOnTopAsItGrows) {
    const Colliders floor{.tiles = {{-10, 100}, {10, 10}, 40, std::vector<std::uint8_t>(40, 1)}};
    auto system = thrown({0, 98}, {100, 0}, {.colliders = floor, .radius = Expression{"4 + 2 * Age"}}, {0, 500});
    run(system, 3);
    EXPECT_TRUE(isNear(first(system).get(param::position), {300, 90}, 0.05f));
}

TEST(Surfaces, ARisingPlatformCarriesABallOnItsRim) {
    for (const bool oneWay : {false, true}) {
        const auto level =
            std::make_shared<Colliders>(Colliders{.boxes = {{.min = {-50, 100}, .max = {50, 120}, .oneWay = oneWay}}});
        auto system = thrown({0, 80}, {}, {.level = "Level", .restitution = 0, .radius = 10}, {0, 500});
        system.provide("Level", level);
        run(system, 1);
        for (int frame = 0; frame < 50; ++frame) {
            level->boxes[0].min.y -= 3;
            level->boxes[0].max.y -= 3;
            system.update(1.0 / 60);
        }
        EXPECT_NEAR(first(system).get(positionY), -60, 0.05) << oneWay;
    }
}

TEST(Surfaces, NoBallLeavesAClosedRoomOrSinksIntoItsWalls) {
    const Colliders room{.segments = {{{-100, -100}, {100, -100}},
                                      {{100, -100}, {100, 100}},
                                      {{100, 100}, {-100, 100}},
                                      {{-100, 100}, {-100, -100}}}};
    auto system = make({Burst{200}, StartVelocity{{0, 5000}}, Gravity{{0, 900}}, Motion{},
                        Collide{.colliders = room, .friction = 0.2f, .radius = 12}});
    system.set(param::lifetime, 100);
    for (int frame = 0; frame < 120; ++frame) {
        system.update(1.0 / 60);
        for (const Vec3 place : all(system, param::position)) {
            ASSERT_LE(std::max(std::abs(place.x), std::abs(place.y)), 88.01f);
        }
    }
}

TEST(Surfaces, AChildPicksItsSurfaceAndSpraysAlongTheNormal) {
    const Colliders walls{.segments = {{{100, -50}, {100, 50}, "metal"}, {{-100, -50}, {-100, 50}, "wood"}}};
    auto system = make({Burst{2}, StartVelocity{.speed = 200, .fan = 2}, Motion{},
                        Collide{.colliders = walls, .response = Response::die}});
    const StartVelocity upwards{.speed = 50, .direction = -90, .spread = 0};
    system.addChild(make(
        {SubEmitter{.on = event::hit, .surfaces = {"metal"}, .turnsToNormal = true}, upwards, Motion{}}, {}, "sparks"));
    system.addChild(
        make({SubEmitter{.on = event::hit, .exceptSurfaces = {"metal"}, .turnsToNormal = true}, upwards, Motion{}}, {},
             "dust"));
    run(system, 0.7);

    for (const auto& [name, side] : {std::pair{"sparks", 1.f}, {"dust", -1.f}}) {
        const ParticleSystem& child = system.child(name);
        ASSERT_EQ(living(child), 1U);
        EXPECT_TRUE(isNear(first(child).get(param::position), {90 * side, 0}, 0.05f));
        EXPECT_NEAR(std::remainder(first(child).sprite().angle + 90 * side, 360.f), 0, 0.01);
    }
}

TEST(Surfaces, ATagThatIsTooLongIsRefused) {
    EXPECT_EQ(SurfaceTag{std::string(23, 'a')}.name().size(), 23U);
    EXPECT_THAT(errorOf([] { static_cast<void>(SurfaceTag{std::string(24, 'a')}); }),
                testing::HasSubstr("over 23 bytes"));
}

TEST(LargeLevels, GiveWhatTryingEachColliderAloneGives) {
    Dice dice{7};
    const auto anywhere = [&] { return Vec2{dice.between(-500, 500), dice.between(-500, 500)}; };
    const auto near = [&](Vec2 point) { return point + anywhere() * (dice.oneIn(20) ? 2 : 0.04f) + Vec2{0.5f, 0.5f}; };
    Colliders level;
    for (int index = 0; index < 100; ++index) {
        const Vec2 corner = anywhere();
        level.segments.push_back({corner, near(corner), std::to_string(index)});
        level.boxes.push_back({corner * -1, corner * -1 + Vec2{dice.between(1, 30), 9}, "box"});
        level.circles.push_back({anywhere(), dice.between(1, 15), "circle"});
    }
    std::size_t hits = 0;
    for (int round = 0; round < 12; ++round) {
        Colliders::Segment& moved = dice.pick(level.segments);
        moved.to = near(moved.from = anywhere());
        dice.pick(level.circles).center = anywhere();
        if (round == 6) {
            level.boxes.erase(level.boxes.begin());
        }
        std::vector<Sweep> actual(60);
        for (Sweep& sweep : actual) {
            sweep = {.from = dice.oneIn(9) ? moved.from : anywhere(),
                     .radius = dice.oneIn(2) ? dice.between(0, 20) : 0};
            sweep.to = near(sweep.from.xy());
        }
        std::vector<Sweep> expected = actual;
        level.sweep(actual);
        std::ranges::for_each(level.segments, [&](const auto& one) { Colliders{.segments = {one}}.sweep(expected); });
        std::ranges::for_each(level.boxes, [&](const auto& one) { Colliders{.boxes = {one}}.sweep(expected); });
        std::ranges::for_each(level.circles, [&](const auto& one) { Colliders{.circles = {one}}.sweep(expected); });
        for (std::size_t index = 0; index < actual.size(); ++index) {
            ASSERT_EQ(actual[index].fraction, expected[index].fraction);
            ASSERT_EQ(actual[index].surface, expected[index].surface);
            hits += actual[index].fraction < 1 ? 1U : 0U;
        }
    }
    EXPECT_GT(hits, 50U);
}

TEST(LargeLevels, PushTheParticlesOfEveryPlayWhenOneColliderMoves) {
    const auto level = std::make_shared<Colliders>();
    for (int index = 0; index < 200; ++index) {
        level->segments.push_back(
            {{10.f * static_cast<float>(index), 100}, {10.f * static_cast<float>(index + 1), 100}});
    }
    const Effect pebble{thrown({}, {}, {.level = "Level", .restitution = 0}, {0, 900})};
    Manager effects;
    effects.provide("Level", level);
    const std::array plays{effects.play(pebble, {.position = {55, 0}}), effects.play(pebble, {.position = {56, 0}}),
                           effects.play(pebble, {.position = {75, 0}})};
    run(effects, 1);
    effects.find(plays[1])->setPaused(true); // It misses the moves, and catches up with them all at once.
    for (int frame = 0; frame < 20; ++frame) {
        level->segments[5].from.y = level->segments[5].to.y -= 2;
        effects.update(1.0 / 60);
    }
    effects.find(plays[1])->setPaused(false);
    run(effects, 0.1);

    std::vector<float> heights;
    std::ranges::transform(plays, std::back_inserter(heights),
                           [&](Handle play) { return first(*effects.find(play)).get(positionY); });
    EXPECT_TRUE(areNear(heights, {60, 60, 100}));
}

TEST(Surfaces, ABallThatIsBornOrGrowsIntoAOneWayColliderFromAboveStaysOnIt) {
    for (const Colliders& platform : floorsOf({}, 1, true)) {
        for (const float upwards : {0.f, 3.f, 40.f}) {
            auto system = thrown({0, 99.99f}, {0, -upwards},
                                 {.colliders = platform, .radius = Expression{"4 + 2 * Age"}}, {0, 900});
            run(system, 3);
            EXPECT_NEAR(first(system).get(positionY), 90, 0.05) << upwards;
        }
    }
}

TEST(Surfaces, ABallRidesOneWayTilesUpwards) {
    const auto level = std::make_shared<Colliders>(floorsOf({}, 1, true).back());
    auto system = thrown({0, 80}, {}, {.level = "Level", .restitution = 0, .radius = 5}, {0, 900});
    system.provide("Level", level);
    run(system, 1);
    for (int frame = 0; frame < 20; ++frame) {
        level->tiles.origin.y -= frame < 10 ? 1.f : 7.f;
        system.update(1.0 / 60);
    }
    EXPECT_NEAR(first(system).get(positionY), 15, 0.05);
}

TEST(Surfaces, ABallsHitIsOnTheSurfaceUnderAnUnevenScale) {
    auto system = thrown({}, {0, 200}, {.colliders = floorsOf({}, 1, false).front(), .radius = 5});
    system.teleportTo({.scale = {1, 3}});
    EXPECT_TRUE(isNear(hitsOf(system, 1).at(0).position, {0, 300}, 0.02f));
}

} // namespace
} // namespace mote::test
