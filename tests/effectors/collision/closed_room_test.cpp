#include "support.hpp"

#include "dice.hpp"

#include <cmath>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::FloatNear;
using testing::Le;

enum class Wall : std::uint8_t { plane, segment, box, tiles };

/// Adds one side of a room of 200 by 200 about `center`. `inward` is along an axis.
void addWall(Colliders& room, Wall wall, Vec3 center, Vec3 inward) {
    const Vec3 middle = center - inward * 100;
    const Vec3 along = Vec3{std::abs(inward.y), std::abs(inward.x)} * 100;
    if (wall == Wall::plane) {
        room.planes.push_back({middle, inward});
    } else if (wall == Wall::segment) {
        room.segments.push_back({(middle - along).xy(), (middle + along).xy()});
    } else if (wall == Wall::box) {
        room.boxes.push_back({middle - along, middle + along});
    } else {
        // A grid of 6 by 6, of which the room is the inner 4 by 4.
        room.tiles = {(center - Vec3{150, 150}).xy(), {50, 50}, 6, room.tiles.solid};
        room.tiles.solid.resize(36);
        for (std::size_t k = 0; k < 6; ++k) {
            const std::size_t line = inward.x + inward.y > 0 ? 0 : 5;
            room.tiles.solid[inward.x != 0 ? 6 * k + line : 6 * line + k] = 1;
        }
    }
}

constexpr std::array<Vec3, 4> inwards{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

Colliders roomOf(Wall wall, Vec3 center = {}) {
    Colliders room;
    for (const Vec3 inward : inwards) {
        addWall(room, wall, center, inward);
    }
    return room;
}

/// `slack` is for the rounding of the test's own arithmetic.
std::ptrdiff_t countOutside(const ParticleSystem& system, const Transform& room, float slack) {
    const Transform inverse = Transform{room.x, room.y, room.z}.inverse();
    return std::ranges::count_if(all(system, param::position), [&](Vec3 position) {
        const Vec3 inRoom = inverse.vector(position - room.origin);
        return !(std::max(std::abs(inRoom.x), std::abs(inRoom.y)) <= 100 + slack);
    });
}

TEST(ClosedRoom, NoneLeavesOneOfSegmentsOrTilesNearTheOriginOrFarFromIt) {
    for (const Wall wall : {Wall::segment, Wall::tiles}) {
        for (const auto& [place, rate] : {std::pair{500.f, 30}, {500.f, 144}, {100'000.f, 60}}) {
            const Vec3 center{place, place};
            auto system = make({Burst{1000}, StartVelocity{{50, 800}}, Gravity{{0, 600}}, Motion{},
                                Collide{.colliders = roomOf(wall)}},
                               {.pose = {center}});
            run(system, 2, rate);
            EXPECT_EQ(countOutside(system, {.origin = center}, 0), 0) << place << " px out, at " << rate << " Hz";
        }
    }
}

Collide randomResponse(Dice& dice) {
    return {.restitution = dice.between(0, 1), .friction = dice.oneIn(2) ? 0 : dice.between(0, 1)};
}

ParticleSystem randomGas(Dice& dice, const Pose& pose) {
    return make({Burst{100}, StartPosition{Disc{20}}, StartVelocity{{0, dice.between(100, 5000)}},
                 Gravity{Vec3{dice.between(-900, 900), dice.between(-900, 900)}}, Motion{}},
                {.pose = pose});
}

Vec3 randomPlace(Dice& dice) {
    return Vec3{dice.between(-1, 1), dice.between(-1, 1)} * dice.pick(std::array{10.f, 3000.f, 100'000.f});
}

constexpr std::array anyWall{Wall::plane, Wall::segment, Wall::box, Wall::tiles};

TEST(ClosedRoom, NoneLeavesAnyMixOfCollidersHoweverItIsPlacedTurnedOrScaled) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Dice dice{seed};
        const Pose pose{randomPlace(dice),
                        dice.between(-180, 180),
                        {dice.between(0.5f, 4), dice.between(0.5f, 4) * (dice.oneIn(3) ? -1.f : 1.f)}};
        ParticleSystem system = randomGas(dice, pose);
        std::array collides{randomResponse(dice), randomResponse(dice), randomResponse(dice)};
        for (const Vec3 inward : inwards) {
            addWall(dice.pick(collides).colliders, dice.pick(anyWall), {}, inward);
        }
        dice.pick(collides).colliders.circles.push_back({{dice.between(70, 100), dice.between(-100, 100)}, 40});
        for (const Collide& collide : collides) {
            system.add(collide);
        }
        run(system, 1.5, dice.pick(std::array{30, 60, 144, 0}));
        EXPECT_EQ(countOutside(system, Transform::from(pose), 0.05f), 0) << "seed " << seed;
    }
}

TEST(ClosedRoom, NoneLeavesALevelThatTheGameMoves) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Dice dice{seed};
        Vec3 center = randomPlace(dice);
        ParticleSystem system = randomGas(dice, {center});
        Collide collide = randomResponse(dice);
        collide.level = "room";
        system.add(collide);
        const auto level = std::make_shared<Colliders>();
        system.provide("room", level);

        const std::array walls{dice.pick(anyWall), dice.pick(anyWall), dice.pick(anyWall), dice.pick(anyWall)};
        const Vec3 stride{dice.between(-9, 9), dice.between(-9, 9)};
        for (const Time dt : steps(1, dice.pick(std::array{30, 60, 144, 0}))) {
            *level = {};
            for (std::size_t side = 0; side < 4; ++side) {
                addWall(*level, walls[side], center, inwards[side]);
            }
            system.update(dt);
            ASSERT_EQ(countOutside(system, {.origin = center}, 0.02f), 0) << "seed " << seed;
            center = center + stride;
        }
    }
}

TEST(ClosedRoom, NoneLeavesALevelThatTheGameTurns) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Dice dice{seed};
        Pose pose{randomPlace(dice)};
        ParticleSystem system = randomGas(dice, pose);
        system.add(Collide{.level = "drum"});
        const auto level = std::make_shared<Colliders>();
        system.provide("drum", level);

        const Wall wall = dice.oneIn(2) ? Wall::plane : Wall::segment;
        const float turn = dice.between(-3, 3);
        for (const Time dt : steps(1, dice.pick(std::array{30, 60, 144}))) {
            const Transform place = Transform::from(pose);
            *level = roomOf(wall);
            for (auto& [point, normal, surface, layers] : level->planes) {
                point = place.point(point);
                normal = place.vector(normal);
            }
            for (auto& [from, to, surface, layers, oneWay] : level->segments) {
                from = place.point({from.x, from.y}).xy();
                to = place.point({to.x, to.y}).xy();
            }
            system.update(dt);
            ASSERT_EQ(countOutside(system, place, 0.05f), 0) << "seed " << seed;
            pose.rotation += turn;
        }
    }
}

TEST_P(AtAnyFrameRate, TheCollidersOfTwoCollidesAreSweptTogether) {
    auto system = make({Burst{300}, StartVelocity{{200, 600}, 45, 40}, Gravity{{200, 400}}, Motion{},
                        Collide{.colliders = {.segments = {{{-5000, 100}, {100, 100}}}}, .restitution = 0.3f},
                        Collide{.colliders = {.segments = {{{100, -5000}, {100, 100}}}}, .restitution = 0.8f}});
    run(system, 1.5);
    EXPECT_THAT(all(system, positionX), Each(Le(100)));
    EXPECT_THAT(all(system, positionY), Each(Le(100)));
}

TEST_P(AtAnyFrameRate, AParticleThatIsBornOnASurfaceRestsOnIt) {
    for (const Colliders& floor :
         {Colliders{.planes = {{}}}, Colliders{.boxes = {{{-16, 0}, {16, 32}}}}, Colliders{.circles = {{{0, 50}, 50}}},
          Colliders{.tiles = {{-16, 0}, {32, 32}, 1, {1}}}, Colliders{.segments = {{{-16, 0}, {16, 0}}}},
          Colliders{.segments = {{{16, 0}, {-16, 0}}}}}) {
        auto system = make({Burst{1}, Gravity{{0, 900}}, Motion{}, Collide{.colliders = floor}});
        run(system, 1);
        EXPECT_TRUE(isNear(first(system).get(param::position), {}));
    }
}

TEST_P(AtAnyFrameRate, ParticlesThatAreBornAlongASlopeStayOnIt) {
    const Pose pose{{333.3f, 777.7f}, 10};
    for (const Colliders& floor :
         {Colliders{.planes = {{}}}, Colliders{.boxes = {{{-99, 0}, {99, 32}}}},
          Colliders{.tiles = {{-99, 0}, {198, 32}, 1, {1}}}, Colliders{.segments = {{{-99, 0}, {99, 0}}}}}) {
        auto system = make({Burst{50}, StreamEmitter{100}, StartPosition{Line{{-50, 0}, {50, 0}}}, Gravity{{0, 600}},
                            Motion{}, Collide{.colliders = floor, .friction = 5}},
                           {.pose = pose});
        run(system, 0.5);
        for (const Vec3 position : all(system, param::position)) {
            ASSERT_NEAR(Transform::from(pose).inverse().point(position).y, 0, 0.02);
        }
    }
}

/// A particle at rest at the origin, on the first segment of a level.
ParticleSystem riderOf(const std::shared_ptr<Colliders>& level) {
    level->segments = {{{-50, 0}, {50, 0}}, {{20, -50}, {20, 50}}, {{-50, -20}, {50, -20}}};
    auto system = make({Burst{1}, Gravity{{0, 900}}, Motion{}, Collide{.level = "level"}});
    system.provide("level", level);
    run(system, 0.1);
    return system;
}

TEST(MovingLevel, CollidersThatComeAndGoMoveNothingAndALiftStillCarries) {
    const auto level = std::make_shared<Colliders>();
    ParticleSystem system = riderOf(level);
    std::vector<Colliders::Segment>& segments = level->segments;
    const auto liftAndStep = [&](std::size_t lift, float expected) {
        segments[lift].from.y = segments[lift].to.y = expected;
        system.update(1.0 / 60);
        EXPECT_TRUE(isNear(first(system).get(param::position), {0, expected}));
    };
    segments.push_back({{-20, -50}, {-20, 50}});
    liftAndStep(0, -1);
    segments.insert(segments.begin(), Colliders::Segment{{900, 0}, {990, 0}});
    liftAndStep(1, -2);
    segments.erase(segments.begin());
    segments.push_back({{-900, 0}, {-990, 0}});
    liftAndStep(0, -3);
}

TEST(MovingLevel, ShiftingTheOriginWithTheLevelPushesNothing) {
    const auto level = std::make_shared<Colliders>();
    ParticleSystem system = riderOf(level);
    system.shiftOrigin({1000, -1000});
    for (auto& [from, to, surface, layers, oneWay] : level->segments) {
        from = {from.x + 1000, from.y - 1000};
        to = {to.x + 1000, to.y - 1000};
    }
    run(system, 0.1);
    EXPECT_TRUE(isNear(first(system).get(param::position), {1000, -1000}));
}

TEST_P(AtAnyFrameRate, ParticlesRideAPlatformThatTheGameRaises) {
    const auto platformsAt = [](float y) {
        return std::array{Colliders{.planes = {{{0, y}}}}, Colliders{.segments = {{{-500, y}, {500, y}}}},
                          Colliders{.boxes = {{{-500, y}, {500, y + 0.1f}}}},
                          Colliders{.circles = {{{0, y + 900}, 900}}}};
    };
    for (std::size_t kind = 0; kind < 4; ++kind) {
        // Some rest on it from the start, and the others are still falling.
        auto system = make({Burst{50}, StartPosition{Line{{0, -0.5f}, {0, -300}}}, Gravity{{0, 900}}, Motion{},
                            Collide{.level = "lift", .restitution = 0}});
        const auto level = std::make_shared<Colliders>();
        system.provide("lift", level);
        float y = 0;
        for (const Time dt : steps(1, GetParam())) {
            y -= 30 * static_cast<float>(toSeconds(dt));
            *level = platformsAt(y)[kind];
            system.update(dt);
        }
        EXPECT_THAT(all(system, positionY), Each(AllOf(Le(y), FloatNear(-30, 0.05f)))) << "kind " << kind;
    }
}

} // namespace
} // namespace mote::test
