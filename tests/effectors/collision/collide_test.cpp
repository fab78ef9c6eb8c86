#include "support.hpp"

#include "mote/manager.hpp"
#include "mote/signals.hpp"

#include <cmath>

namespace mote::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

ParticleSystem thrown(Vec3 velocity, const Collide& collide, Vec3 gravity = {}, const Settings& settings = {}) {
    return make({Burst{1}, StartValue{param::velocity, velocity}, Gravity{gravity}, Motion{}, collide}, settings);
}

std::shared_ptr<std::vector<Event>> hitsOf(ParticleSystem& system) {
    auto hits = std::make_shared<std::vector<Event>>();
    system.on(event::hit).connect([hits](auto events) { hits->insert(hits->end(), events.begin(), events.end()); });
    return hits;
}

/// Each kind of collider as a floor at y = 510.
std::vector<Colliders> floors() {
    return {{.planes = {{{0, 510}}}},
            {.segments = {{{-500, 510}, {500, 510}}}},
            {.boxes = {{{-500, 510}, {500, 510}}}},
            {.tiles = {{-500, 509}, {100, 1}, 10, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}}}};
}

TEST_P(AtAnyFrameRate, FastDropsDoNotTunnelThroughAFloorOfNoThickness) {
    for (const Colliders& floor : floors()) {
        auto rain = make({Burst{100}, StartPosition{Line{{-400, 0}, {400, 0}}}, StartVelocity{3000, 90, 0}, Motion{},
                          Collide{.colliders = floor, .response = Response::die}});
        const ParticleSystem& splash = rain.addChild(make({SubEmitter{{event::hit}, 3}}, {}, "splash"));
        const auto hits = hitsOf(rain);
        run(rain, 0.5);

        ASSERT_EQ(hits->size(), 100);
        for (const Event& hit : *hits) {
            EXPECT_NEAR(hit.position.y, 510, 0.01);
            EXPECT_NEAR(toSeconds(hit.time), 0.17, 1e-5);
            EXPECT_EQ(hit.normal, (Vec3{0, -1}));
        }
        EXPECT_EQ(living(rain), 0);
        EXPECT_EQ(living(splash), 300);
        EXPECT_NEAR(first(splash).age(), 0.33, 1e-5);
    }
}

TEST_P(AtAnyFrameRate, ADroppedParticleBouncesAndComesToRest) {
    for (const Colliders& floor : floors()) {
        auto ball = thrown({}, {.colliders = floor}, {0, 1000});
        ball.add(StartValue{param::position, Vec2{7, 10}});
        const auto hits = hitsOf(ball);
        run(ball, 1.5);
        ASSERT_EQ(hits->size(), 1);
        EXPECT_NEAR(toSeconds(hits->front().time), 1, 1e-4);
        EXPECT_NEAR(first(ball).get(positionY), 510 - 125, 0.1);

        run(ball, 1.6);
        const std::size_t bounces = hits->size();
        for (const Time dt : steps(1, GetParam())) {
            ball.update(dt);
            ASSERT_TRUE(isNear(first(ball).get(param::position), {7, 510}));
            ASSERT_LT(first(ball).get(param::speed), 2.1); // From a fall through its skin of 0.002 px.
        }
        EXPECT_EQ(hits->size(), bounces);
    }
}

TEST_P(AtAnyFrameRate, FrictionTakesItsShareOfTheImpulseAndStopsASlide) {
    auto glancing = thrown({100, 100}, {.colliders = {.planes = {{{0, 50}}}}, .restitution = 0.5f, .friction = 0.2f});
    run(glancing, 1);
    EXPECT_TRUE(isNear(first(glancing).get(param::velocity), {70, -50}));
    EXPECT_TRUE(isNear(first(glancing).get(param::position), {85, 25}));

    auto sliding = thrown({200, 0}, {.colliders = {.planes = {{{0, 0.001f}}}}, .friction = 0.4f}, {0, 1000});
    run(sliding, 1);
    EXPECT_NEAR(first(sliding).get(positionX), 200 * 200 / (2 * 0.4 * 1000), 1);
}

TEST_P(AtAnyFrameRate, AParticleSlidesDownASlope) {
    auto system = thrown({}, {.colliders = {.segments = {{{-400, -299.99f}, {400, 300.01f}}}}}, {0, 1000});
    run(system, 1);
    EXPECT_TRUE(isNear(first(system).get(param::position), {240, 180}, 1));
}

TEST_P(AtAnyFrameRate, ACircleReflectsAboutItsNormal) {
    auto flat = thrown({100, 0}, {.colliders = {.circles = {{{80, 30}, 50}}}, .restitution = 1});
    auto deep =
        thrown({0, 0, 100}, {.colliders = {.circles = {{{0, 30, 80}, 50}}}, .restitution = 1}, {}, {.is3d = true});
    run(flat, 1);
    run(deep, 1);
    EXPECT_TRUE(isNear(first(flat).get(param::velocity), {-28, -96}));
    EXPECT_TRUE(isNear(first(deep).get(param::velocity), {0, -96, -28}));
}

TEST_P(AtAnyFrameRate, AStuckParticleStays) {
    auto system = thrown({100, 0}, {.colliders = {.boxes = {{{50, -500}, {60, 500}}}}, .response = Response::stick},
                         {0, 200}, {.pose = {.position = {1000, 0}}});
    const auto hits = hitsOf(system);
    run(system, 3);
    EXPECT_TRUE(isNear(first(system).get(param::position), {1050, 25}, 0.1f));
    EXPECT_EQ(hits->size(), 1);
}

TEST_P(AtAnyFrameRate, NothingEscapesAClosedRoom) {
    const Colliders wedge{.segments = {{{-200, -50}, {200, -50}}, {{200, -50}, {3, 400}}, {{3, 400}, {-200, -50}}}};
    const Colliders cell{.tiles = {{-150, -150}, {100, 100}, 3, {0, 1, 0, 1, 0, 1, 0, 1, 0}}};
    for (const Colliders& room : {wedge, cell}) {
        auto system = make({Burst{200}, StartVelocity{{0, 20'000}}, Gravity{{0, 3000}}, Motion{},
                            Collide{.colliders = room, .restitution = {0, 1}}});
        run(system, 3);
        for (const Vec3 p : all(system, param::position)) {
            const bool inWedge =
                p.y >= -50 && (p.x - 3) * 450 <= 197 * (400 - p.y) && (3 - p.x) * 450 <= 203 * (400 - p.y);
            ASSERT_TRUE(room.segments.empty() ? std::abs(p.x) <= 50 && std::abs(p.y) <= 50 : inWedge) << p;
        }
    }
}

TEST(Collide, ALevelIsSharedBetweenEffectsAndChangesLive) {
    const Effect effect{thrown({0, 100}, {.level = "Level", .response = Response::stick})};
    auto level = std::make_shared<Colliders>(Colliders{.planes = {{{0, 500}}}});
    Manager manager;
    manager.provide("Level", level);
    const std::array handles{manager.play(effect), manager.play(effect, {.position = {50, 20}})};
    run(manager, 1);
    level->planes[0].point.y = 150;
    run(manager, 9);
    for (const Handle handle : handles) {
        EXPECT_NEAR(first(*manager.find(handle)).get(positionY), 150, 0.01);
    }
    EXPECT_THAT(errorOf([&] { ParticleSystem{effect}.update(0.1); }), HasSubstr("the game has not provided \"Level\""));
}

TEST(Collide, TheGamesPhysicsIsAskedAboutTheLivingInBatches) {
    auto system = make({Burst{600}, StartValue{param::lifetime, Choice{{0.1f, 9}}}, StartVelocity{100, 0, 0}, Motion{},
                        Collide{.level = "World", .restitution = 1}});
    std::vector<std::size_t> calls;
    auto world = std::make_shared<Colliders>();
    world->query = [&](std::span<Sweep> sweeps) {
        calls.push_back(sweeps.size());
        for (Sweep& sweep : sweeps) {
            if (sweep.to.x >= 30) {
                sweep.fraction = (30 - sweep.from.x) / (sweep.to.x - sweep.from.x);
                sweep.normal = {-1, 0};
            }
        }
    };
    system.provide("World", world);
    run(system, 0.99, 45);
    calls.clear();
    system.update(0.01);
    EXPECT_THAT(calls, ElementsAre(128, 128, living(system) - 256));
    EXPECT_THAT(all(system, positionX), Each(FloatNear(-40, 0.01f)));
}

TEST(Collide, MistakesAreReportedByField) {
    EXPECT_THAT(problemsOf({Motion{}, Collide{.colliders = {.planes = {{{}, {}}}}}}),
                HasSubstr("colliders/planes/0/normal must not be zero"));
    EXPECT_THAT(problemsOf({Motion{}, Collide{.colliders = {.boxes = {{{9, 9}, {1, 1}}}}}}),
                HasSubstr("colliders/boxes/0/min must not exceed max"));
    EXPECT_THAT(problemsOf({Motion{}, Collide{.level = "Level"}}, {.space = Space::local}),
                HasSubstr("must be in world space"));
    EXPECT_THAT(problemsOf({Motion{}, Collide{.colliders = {.tiles = {.solid = {0, 0}}}, .level = "Level"}}),
                HasSubstr("level must not be given along with colliders"));
}

} // namespace
} // namespace mote::test
