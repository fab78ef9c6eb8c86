#include "support.hpp"
#include "thread_executor.hpp"

#include "mote/fields.hpp"
#include "mote/neighbors.hpp"
#include "mote/raw_batch.hpp"

#include <cmath>

namespace mote::test {
namespace {

/// The first particle's acceleration, with another 10 px to its right that moves down at 50 px/s, and a third far off.
Vec3 steeringBy(const Flock& flock, Vec3 ownVelocity = {}) {
    auto system = make({flock, Motion{}});
    system.addVarying(param::velocity);
    system.emit(3, [&](const Newborn& newborn) {
        newborn.set(param::position, std::array<Vec3, 3>{{{}, {10, 0}, {41, 0}}}[newborn.index()]);
        newborn.set(param::velocity, newborn.index() == 0 ? ownVelocity : Vec3{0, 50});
    });
    constexpr float dt = 1e-3f;
    system.update(double{dt});
    return (first(system).get(param::velocity) - ownVelocity) * (1 / dt);
}

TEST(Flock, EachRuleGivesTheAccelerationThatItsFieldSays) {
    EXPECT_TRUE(isNear(steeringBy({.spacing = 40, .separation = 100, .alignment = 0, .cohesion = 0}), {-75, 0}));
    EXPECT_TRUE(isNear(steeringBy({.separation = 0, .alignment = 3, .cohesion = 0}), {0, 150}));
    EXPECT_TRUE(isNear(steeringBy({.separation = 0, .alignment = 0, .cohesion = 2}), {20, 0}));
    EXPECT_TRUE(isNear(steeringBy({.separation = 0, .alignment = 0, .cohesion = 0, .speed = 30}, {10, 0}), {40, 0}));
}

TEST(Flock, ACrowdThatStartsInOnePlaceSpreadsOutAndAgreesOnAWay) {
    auto system = make({Burst{40}, Flock{.radius = 200, .speed = 50}, Motion{}});
    system.set(param::lifetime, 100);
    run(system, 8);

    const std::vector<Vec3> places = all(system, param::position);
    const Vec3 way = first(system).get(param::velocity);
    EXPECT_NEAR(std::hypot(way.x, way.y), 50, 5);
    for (std::size_t index = 1; index < places.size(); ++index) {
        EXPECT_GT(std::hypot(places[index].x - places[0].x, places[index].y - places[0].y), 8);
        EXPECT_TRUE(isNear(all(system, param::velocity)[index], way, 10));
    }
}

/// Counts the particles within 30 px, itself included.
struct Crowding {
    static constexpr auto name = "Crowding";

    Reads<Vec3> position = param::position;
    Writes<float> size = param::size;

    void describe(Fields& f) {
        f.internal("position", position);
        f.internal("size", size);
    }
    static void plan(Plan& plan) { plan.neighborRadius = 30; }
    void update(RawBatch& batch) const {
        for (std::size_t slot = 0; slot < batch.size(); ++slot) {
            const Vec3 place{batch.read(position, 0)[slot], batch.read(position, 1)[slot],
                             batch.read(position, 2)[slot]};
            batch.write(size)[slot] = static_cast<float>(batch.neighbors().around(place, 30).size());
        }
    }
};

TEST(Neighbors, AreExactlyThoseWithinTheRadius) {
    for (const bool is3d : {false, true}) {
        for (const float count : {3.f, 400.f}) {
            auto system =
                make({Burst{count}, StartPosition{Box{{500, 300, is3d ? 150.f : 0}}}, Crowding{}}, {.is3d = is3d});
            system.update(0.01);
            const std::vector<Vec3> places = all(system, param::position);
            std::vector<float> expected;
            expected.reserve(places.size());
            for (const Vec3 place : places) {
                expected.push_back(static_cast<float>(std::ranges::count_if(places, [&](Vec3 other) {
                    return std::hypot(other.x - place.x, other.y - place.y, other.z - place.z) <= 30;
                })));
            }
            EXPECT_EQ(all(system, param::size), expected);
        }
    }
}

TEST(Neighbors, OfADenseCrowdAreASample) {
    auto system = make({Burst{900}, Crowding{}});
    system.update(0.01);
    EXPECT_THAT(first(system).get(param::size), testing::AllOf(testing::Gt(128), testing::Le(256)));
}

TEST(Flock, IsTheSameOnAnyNumberOfThreads) {
    auto alone =
        make({Burst{9000}, StartPosition{Disc{1500}}, StartVelocity{40}, Flock{}, Motion{}}, {.capacity = 9000});
    auto threaded = alone.clone();
    ThreadExecutor executor{3};
    for (int frame = 0; frame < 3; ++frame) {
        alone.update(0.02);
        threaded.update(0.02, &executor);
    }
    EXPECT_EQ(alone.checksum(), threaded.checksum());
}

} // namespace
} // namespace mote::test
