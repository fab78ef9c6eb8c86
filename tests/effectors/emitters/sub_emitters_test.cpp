#include "support.hpp"

#include "mote/signals.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::FloatNear;
using testing::HasSubstr;

TEST_P(AtAnyFrameRate, ChildrenStartWhereAndWhenTheParentDies) {
    constexpr Color teal{0, 0.5f, 0.5f, 1};
    auto parent = make({Burst{1}, StartValue{param::color, teal}, StartVelocity{100, 0, 0}, Motion{}});
    parent.set(param::lifetime, 10);
    const ParticleSystem& heirs = parent.addChild(make({SubEmitter{{event::died, {"Color"}}, 5}}, {}, "heirs"));
    const ParticleSystem& others =
        parent.addChild(make({SubEmitter{.count = 1, .inheritVelocity = 0.5f}, Motion{}}, {}, "others"));
    run(parent, 10.25);

    const float tolerance = 0.01f + 3.1e-5f * static_cast<float>(steps(10, GetParam()).size());
    EXPECT_THAT(all(heirs, positionX), AllOf(testing::SizeIs(5), Each(FloatNear(1000, tolerance))));
    EXPECT_THAT(all(heirs, param::age), Each(0.25f));
    EXPECT_THAT(all(heirs, param::color), Each(teal));
    EXPECT_NEAR(first(others).get(positionX), 1012.5, tolerance);
    EXPECT_EQ(first(others).get(param::color), Color{});
}

TEST_P(AtAnyFrameRate, AChainOfSubEmittersIsTheSameInOneLongStep) {
    auto stepped = make({StreamEmitter{7}, StartValue{param::lifetime, Range{0.2f, 0.6f}}, StartVelocity{}, Motion{},
                         Fade{.out = 0.8f}});
    ParticleSystem& child =
        stepped.addChild(make({SubEmitter{{event::born, {"Color.a"}}, {1, 3}},
                               StartValue{param::lifetime, Range{0.1f, 0.5f}}, StartVelocity{}, Motion{}},
                              {}, "a"));
    child.addChild(
        make({SubEmitter{{event::died, {"Color.a"}}, 2}, StartValue{param::lifetime, 0.7f}}, {.timeScale = 2}, "b"));
    auto leapt = stepped.clone();
    run(stepped, 10);
    leapt.update(10.0);

    EXPECT_GT(living(leapt.child("a/b")), 4);
    EXPECT_EQ(ids(leapt.child("a/b")), ids(stepped.child("a/b")));
    EXPECT_TRUE(areNear(all(leapt.child("a/b"), positionX), all(stepped.child("a/b"), positionX)));
    EXPECT_THAT(all(leapt.child("a/b"), param::alpha), Each(1));
    EXPECT_LT(leapt.counts().born, stepped.counts().born / 4);
}

TEST_P(AtAnyFrameRate, ARocketBurstsAtItsApex) {
    auto rocket = make({Burst{1}, StartValue{param::velocity, Vec2{30, -210}}, Gravity{{0, 200}}, Motion{},
                        Trigger{.event = {"apex"}, .kills = true}});
    const ParticleSystem& stars = rocket.addChild(make({SubEmitter{{"apex"}, 3}}, {}, "stars"));
    std::vector<Event> deaths;
    rocket.on(event::died).connect([&](auto events) { deaths.insert(deaths.end(), events.begin(), events.end()); });
    run(rocket, 2);

    EXPECT_EQ(living(rocket), 0);
    ASSERT_EQ(living(stars), 3);
    EXPECT_TRUE(isNear(first(stars).get(param::position), {31.5f, -110.25f}));
    EXPECT_NEAR(first(stars).age(), 0.95, 1e-4);
    ASSERT_EQ(deaths.size(), 1);
    EXPECT_NEAR(toSeconds(deaths[0].time), 1.05, 1e-4);
}

TEST_P(AtAnyFrameRate, ATriggerFiresOnEachPassInItsDirection) {
    auto system = make({Burst{1}, Orbit{10, 360, 90}, Trigger{.value = positionX, .threshold = 0.1f, .falling = true}});
    std::vector<float> times;
    system.on("triggered").connect([&](auto events) {
        times.push_back(static_cast<float>(toSeconds(events[0].time)));
    });
    run(system, 3.2);
    EXPECT_TRUE(areNear(times, {0.9984f, 1.9984f, 2.9984f}, 1e-3f));
}

TEST_P(AtAnyFrameRate, APulseLeavesChildrenAlongThePath) {
    auto parent = make({Burst{1}, StartVelocity{100, 0, 0}, Gravity{{0, 200}}, Motion{}, Pulse{.rate = 50}});
    parent.set(param::lifetime, 0.51f);
    const ParticleSystem& sparks = parent.addChild(make({SubEmitter{{"pulse"}}}, {}, "sparks"));
    run(parent, 1);

    ASSERT_EQ(living(sparks), 25);
    float t = 0;
    for (const Particle spark : sparks.particles()) {
        t += 0.02f;
        EXPECT_TRUE(isNear(spark.get(param::position), {100 * t, 100 * t * t}));
        EXPECT_NEAR(spark.age(), 1 - t, 1e-5);
    }
}

TEST(SubEmitters, EventsCrossBetweenLocalAndWorldSpace) {
    auto parent = make({Burst{1}, StartValue{param::position, Vec2{10, 0}}},
                       {.space = Space::local, .pose = {.position = {100, 0}, .rotation = 90}});
    const ParticleSystem& world = parent.addChild(make({SubEmitter{{event::born}}}, {}, "world"));
    const ParticleSystem& local = parent.addChild(make({SubEmitter{{event::born}}}, {.space = Space::local}, "local"));
    EXPECT_TRUE(isNear(first(world).sprite().position, {100, 10}));
    EXPECT_TRUE(isNear(first(local).sprite().position, {100, 10}));
    parent.emit(2);
    EXPECT_EQ(living(world), 3);
}

TEST(SubEmitters, ACustomParameterIsInherited) {
    constexpr Param<float> heat{"Heat"};
    auto parent = make({Burst{5}, StartValue{heat, Range{1, 9}}});
    parent.addVarying(heat);
    ParticleSystem& child =
        parent.addChild(make({SubEmitter{{event::born, {"Heat"}}}, StartValue{param::size, heat}}, {}, "child"));
    child.addVarying(heat);
    EXPECT_EQ(all(child, param::size), all(parent, heat));
}

TEST(SubEmitters, WhatTheyNameMustBeThere) {
    EXPECT_THAT(problemsOf({SubEmitter{}}), HasSubstr("the system has no parent"));
    const auto problems = [](const SubEmitter& emitter) {
        auto parent = make({Motion{}, Trigger{.event = {"apex"}}});
        parent.addChild(make({emitter}, {}, "child"));
        return std::string{Error{parent.validate()}.what()};
    };
    EXPECT_EQ(problems({{"apx"}}), R"(test/child: SubEmitter: the parent has no event "apx"; did you mean "apex"?)");
    EXPECT_THAT(problems({{"apex", {"Colour"}}}), HasSubstr(R"(did you mean "Color"?)"));
    EXPECT_THAT(problems({{"apex", {"Velocity"}}}), HasSubstr("the velocity is by inheritVelocity"));
}

} // namespace
} // namespace mote::test
