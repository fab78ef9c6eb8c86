#include "support.hpp"

#include "mote/sampled_effect.hpp"
#include "mote/signals.hpp"

#include <cmath>
#include <memory>

namespace mote::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// Steps a second; at 1, the whole run is one step.
class InOneStepOrMany : public testing::TestWithParam<int> {
protected:
    static void run(ParticleSystem& system, double seconds) {
        ASSERT_TRUE(system.isExact());
        GetParam() == 1 ? system.update(seconds) : test::run(system, seconds, GetParam());
    }
};
INSTANTIATE_TEST_SUITE_P(ClosedForms, InOneStepOrMany, testing::Values(1, 7, 60, 0));

/// One particle, thrown at (100, -300) under a gravity of 400 and a drag of 2.
ParticleSystem thrown(std::initializer_list<Effector> watchers) {
    auto system = make({Burst{1}, StartValue{param::velocity, Vec3{100, -300}}, Gravity{{0, 400}}, Drag{2}, Motion{}});
    system.set(param::lifetime, 5);
    for (const Effector& watcher : watchers) {
        system.add(watcher);
    }
    return system;
}

Vec3 thrownTo(double seconds) {
    const double reach = (1 - std::exp(-2 * seconds)) / 2;
    return {static_cast<float>(100 * reach), static_cast<float>(200 * seconds - 500 * reach)};
}

const double apexTime = std::log(2.5) / 2; // When 200 - 500 e^-2t is 0.

std::shared_ptr<std::vector<Event>> listenTo(ParticleSystem& system, const char* name) {
    auto heard = std::make_shared<std::vector<Event>>();
    system.on(name).connect([heard](auto events) { heard->insert(heard->end(), events.begin(), events.end()); });
    return heard;
}

Collide killingPlane(Vec3 point, Vec3 normal = {0, -1}) {
    return {.colliders = {.planes = {{point, normal}}}, .response = Response::die};
}

Vec3 sampleOf(const History& history, int number) {
    return history.points[static_cast<std::size_t>(number) % history.points.size()];
}

TEST_P(InOneStepOrMany, ATrailFollowsTheDraggedArc) {
    auto system = thrown({Trail{1.6f}});
    run(system, 2.05);
    const History history = first(system).get(param::history);
    ASSERT_EQ(history.newest, 20);
    for (int k = 3; k <= 20; ++k) {
        EXPECT_TRUE(isNear(sampleOf(history, k), thrownTo(k * 0.1))) << k;
    }
}

TEST_P(InOneStepOrMany, ATrailFollowsASpiral) {
    auto system = thrown({Orbit{.radius = 50, .speed = 180, .angle = 0, .endRadius = 0}, Trail{1.6f}});
    run(system, 1.55);
    for (int k = 0; k <= 15; ++k) {
        const double turn = std::acos(-1.0) * k * 0.1;
        const Vec3 outwards{static_cast<float>(std::cos(turn)), static_cast<float>(std::sin(turn))};
        EXPECT_TRUE(isNear(sampleOf(first(system).get(param::history), k),
                           thrownTo(k * 0.1) + outwards * static_cast<float>(50 - k)))
            << k;
    }
}

TEST_P(InOneStepOrMany, TravelSlowsEvenlyAndItsTrailFollows) {
    auto system = make({Burst{1}, Travel{.speed = 100, .drift = {0, 10}, .endSpeedScale = 0.2f}, Trail{1.6f}});
    system.set(param::lifetime, 2);
    run(system, 1.5);
    EXPECT_TRUE(isNear(first(system).get(param::velocity), {40, 10}));
    EXPECT_TRUE(isNear(first(system).get(param::position), {105, 15}));
    EXPECT_TRUE(isNear(sampleOf(first(system).get(param::history), 5), {45, 5}));
}

TEST_P(InOneStepOrMany, TheApexIsWhereDragAndGravityPutIt) {
    auto system = thrown({Trigger{"apex"}});
    const auto apexes = listenTo(system, "apex");
    run(system, 3);
    ASSERT_THAT(*apexes, SizeIs(1));
    EXPECT_NEAR(toSeconds(apexes->front().time), apexTime, 1e-5);
    EXPECT_TRUE(isNear(apexes->front().position, thrownTo(apexTime)));
    EXPECT_TRUE(isNear(apexes->front().velocity, {40, 0}));
}

TEST_P(InOneStepOrMany, DragAloneMakesNoApex) {
    auto system = make({Burst{1}, StartValue{param::velocity, Vec3{0, -300}}, Drag{30}, Motion{}, Trigger{"apex"}});
    const auto apexes = listenTo(system, "apex");
    run(system, 3);
    EXPECT_THAT(*apexes, IsEmpty());
}

TEST_P(InOneStepOrMany, ATriggerOnAgeHasTheVelocityOfItsOrbitThen) {
    auto system = make({Burst{1}, Orbit{.radius = 50, .speed = 90, .angle = 0}, Trigger{"fuse", param::age, 1}});
    const auto fuses = listenTo(system, "fuse");
    run(system, 2.5);
    ASSERT_THAT(*fuses, SizeIs(1));
    EXPECT_NEAR(toSeconds(fuses->front().time), 1, 1e-5);
    EXPECT_TRUE(isNear(fuses->front().position, {0, 50}));
    EXPECT_TRUE(isNear(fuses->front().velocity, {-78.54f, 0}, 0.3f));
}

TEST_P(InOneStepOrMany, PulsesEndAtTheEarliestDeathInAnyOrderOfEffectors) {
    const Effector pulse = Pulse{"pulse", 10};
    const Effector apex = Trigger{.event = "apex", .kills = true};
    const Effector ground = killingPlane({0, 50});
    std::array systems{thrown({pulse, apex, ground}), thrown({ground, apex, pulse})};
    for (ParticleSystem& system : systems) {
        const auto pulses = listenTo(system, "pulse");
        const auto hits = listenTo(system, event::hit);
        const auto deaths = listenTo(system, event::died);
        run(system, 6);
        ASSERT_THAT(*pulses, SizeIs(4));
        for (const Event& each : *pulses) {
            EXPECT_TRUE(isNear(each.position, thrownTo(each.serial * 0.1)));
        }
        EXPECT_THAT(*hits, IsEmpty());
        ASSERT_THAT(*deaths, SizeIs(1));
        EXPECT_NEAR(toSeconds(deaths->front().time), apexTime, 1e-5);
    }
}

TEST_P(InOneStepOrMany, APulseAtTheInstantOfDeathIsRaised) {
    auto system = make({Burst{50}, StartValue{param::lifetime, Range{1.1f, 2}}, Motion{}, Pulse{"beat", 9},
                        Trigger{.event = "end", .value = param::age, .threshold = 1, .kills = true}});
    const auto beats = listenTo(system, "beat");
    run(system, 1.53);
    EXPECT_THAT(*beats, SizeIs(50 * 9));
}

TEST_P(InOneStepOrMany, TheFirstPlaneOnTheArcKills) {
    // A floor after the turn; a ceiling that the arc only just reaches; a floor that it starts beneath.
    for (const auto& [seconds, normal] : {std::pair{2.0, Vec3{0, -1}}, {0.42, Vec3{0, 1}}, {0.7, Vec3{0, -1}}}) {
        auto system = thrown({killingPlane({0, 400}), killingPlane(thrownTo(seconds), normal)});
        const auto hits = listenTo(system, event::hit);
        run(system, 4);
        ASSERT_THAT(*hits, SizeIs(1)) << seconds;
        EXPECT_NEAR(toSeconds(hits->front().time), seconds, 1e-4);
        EXPECT_TRUE(isNear(hits->front().position, thrownTo(seconds)));
        EXPECT_EQ(hits->front().normal, normal);
        EXPECT_EQ(living(system), 0);
    }
}

TEST_P(InOneStepOrMany, AKillingPlaneIsPlacedByThePose) {
    auto system = make({Burst{1}, StartVelocity{50, 90, 0}, Motion{}, killingPlane({0, 100})},
                       {.pose = {{10, 20}, 90, {2, 2, 2}}});
    const auto hits = listenTo(system, event::hit);
    run(system, 3);
    ASSERT_THAT(*hits, SizeIs(1));
    EXPECT_NEAR(toSeconds(hits->front().time), 2, 1e-4);
    EXPECT_TRUE(isNear(hits->front().position, {-190, 20}));
    EXPECT_TRUE(isNear(hits->front().normal, {1, 0}));
}

TEST_P(InOneStepOrMany, ATrailPassesWhereTheWandererWas) {
    auto system = thrown({Wander{30, 3}, Trail{1.6f}});
    auto watched = system.clone();
    run(system, 1.55);
    for (int k = 0; k <= 15; ++k, watched.update(0.1)) {
        EXPECT_TRUE(isNear(sampleOf(first(system).get(param::history), k), first(watched).get(param::position))) << k;
    }
}

double meanSquare(std::vector<float> values) {
    std::ranges::transform(values, values.begin(), [](float value) { return value * value; });
    return mean(values);
}

TEST(Wander, StartsAtRestAndPassesPlacesThatFillItsBoxEvenly) {
    auto system = make({Burst{4000}, Wander{.distance = 30, .frequency = 2, .stretch = {1, 0.5f, 2}}}, {.is3d = true});
    system.update(0.005);
    EXPECT_LT(meanSquare(all(system, positionX)), 1e-3); // From rest, it grows with the square of the age.
    system.update(1.495);
    for (const auto& [axis, reach] : {std::pair{"Position.x", 30.f}, {"Position.y", 15.f}, {"Position.z", 60.f}}) {
        const std::vector<float> places = all(system, Param<float>{axis});
        EXPECT_NEAR(mean(places), 0, reach * 0.04);
        EXPECT_NEAR(meanSquare(places), reach * reach / 3, reach * reach * 0.02);
        EXPECT_NEAR(std::ranges::max(places), reach, reach * 0.01);
    }
}

TEST(Wander, IsSmoothAtAnyAge) {
    for (const double age : {0.0, 1023.5, 2047.5, 40 * 86'400.0}) {
        auto system = make({Burst{1}, Wander{30, 2}});
        system.set(param::lifetime, immortal);
        system.update(age);
        std::vector<float> path;
        for (int frame = 0; frame < 300; ++frame, system.update(0.01)) {
            path.push_back(first(system).get(positionX));
        }
        EXPECT_GT(std::ranges::max(path) - std::ranges::min(path), 5) << age;
        for (std::size_t k = 2; k < path.size(); ++k) {
            // The spline's second derivative is at most 12 distances for each place squared; 0.1 is for rounding.
            ASSERT_NEAR(path[k] - 2 * path[k - 1] + path[k - 2], 0, 12 * 30 * 0.02 * 0.02 + 0.1) << age;
        }
    }
}

TEST(Wander, EqualSeedsWanderAlikeAndThePoseScalesThem) {
    auto plain = make({Burst{2}, Wander{.seed = 4}});
    auto large = make({Burst{2}, Wander{.seed = 4}}, {.pose = {.scale = {3, 3, 3}}});
    plain.update(1.3);
    large.update(1.3);
    const float x = first(plain).get(positionX);
    EXPECT_NE(x, 0);
    EXPECT_TRUE(areNear(all(plain, positionX), {x, x}));
    EXPECT_TRUE(areNear(all(large, positionX), {3 * x, 3 * x}));
}

std::string refusalOf(const ParticleSystem& system) {
    return errorOf([&] { SampledEffect{Effect{system}}; });
}

TEST(ClosedForms, PathsThatCannotBeTracedAreNotExact) {
    EXPECT_FALSE(thrown({Animate{positionX, {0, 9}, Combine::add}, Trail{}}).isExact());
    EXPECT_FALSE(thrown({Orbit{.radius = param::speed}, Trail{}}).isExact());
    EXPECT_FALSE(thrown({Orbit{}, Trail{}, Wander{}}).isExact());
    EXPECT_FALSE(thrown({Trigger{"fast", param::speed, 50}}).isExact());
    EXPECT_FALSE(thrown({Collide{.colliders = {.planes = {{}}}}}).isExact());
    EXPECT_FALSE(thrown({Pulse{"pulse", 1000}}).isExact());
    EXPECT_FALSE(thrown({StartValue{param::headStart, 1}, Pulse{}}).isExact());
    EXPECT_FALSE(make({StreamEmitter{100}, Motion{}, killingPlane({})}, {.capacity = 5}).isExact());
}

TEST(ClosedForms, ASubEmitterIsRefusedWhatOneStepWouldGetWrong) {
    auto fading = thrown({Pulse{}, Animate{param::size, {1, 0}}});
    fading.addChild(make({SubEmitter{{"pulse", {"Size"}}}}));
    EXPECT_THAT(refusalOf(fading), HasSubstr("inherits something that changes"));

    auto crowded = make({Burst{2000}, StartValue{param::lifetime, 1}, Pulse{"pulse", 200}}, {.capacity = 2000});
    crowded.addChild(make({SubEmitter{"pulse"}, StartValue{param::lifetime, 0.01f}}));
    EXPECT_THAT(refusalOf(crowded), HasSubstr("no room for every \"pulse\""));
}

TEST(ClosedForms, APoolThatExactlyFitsIsSampledAndDropsNothing) {
    for (const auto& [count, life] : {std::pair{120, 2.f}, {300, 0.7f}, {500, 0.7237f}, {3, 0.3f}, {77, 1.1f}}) {
        const auto pool = [&](int capacity) {
            return make({StreamEmitter{static_cast<float>(count) / life}, StartValue{param::lifetime, life}},
                        {.capacity = static_cast<std::size_t>(capacity)});
        };
        EXPECT_THAT(refusalOf(pool(count - 1)), HasSubstr("raise its capacity to " + std::to_string(count)));
        auto system = pool(count);
        EXPECT_EQ(refusalOf(system), "no error");
        run(system, 20);
        EXPECT_EQ(system.counts().dropped, 0) << count;
        EXPECT_EQ(living(system), count);
    }
}

TEST(ClosedForms, ASubEmittersCapacityFollowsFromItsParentsEvents) {
    auto system = thrown({Pulse{"pulse", 50}, Trigger{"apex"}});
    for (const char* name : {"pulse", "apex"}) {
        ParticleSystem child{name};
        child.add(SubEmitter{name, 3});
        system.addChild(std::move(child));
    }
    run(system, 1.2);
    EXPECT_EQ(system.counts().dropped, 0);
    EXPECT_EQ(living(system.childAt(0)), 60 * 3);
    EXPECT_EQ(living(system.childAt(1)), 3);
}

} // namespace
} // namespace mote::test
