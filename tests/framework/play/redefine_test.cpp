#include "support.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ParticleSystem jetOf(float speed, const Settings& settings = {}, std::string name = "jet") {
    return make({StreamEmitter{10}, StartVelocity{speed, 0, 0}, Motion{}}, settings, std::move(name));
}

TEST(Redefine, KeepsTheParticlesAndTheStreamsPlace) {
    ParticleSystem system{Effect{jetOf(100)}};
    run(system, 0.25);
    auto changed = jetOf(200);
    changed.insert(0, Gravity{{0, 0}});
    system.redefine(Effect{changed});
    run(system, 0.1);
    EXPECT_TRUE(areNear(all(system, positionX), {25, 15, 10}));
}

TEST(Redefine, KeepsWhatTheGameHasChanged) {
    auto before = jetOf(100, {.pose = {.position = {1, 0}}, .tint = {1, 1, 1, 0.5f}});
    before.set(param::size, 3);
    before.set(param::softness, 0);
    for (const char* name : {"kept", "dropped", "removed"}) {
        before.addChild(jetOf(1, {}, name));
    }
    ParticleSystem system{Effect{before}};
    system.teleportTo({.position = {101, 50}, .rotation = 30});
    system.setTint({1, 0, 0, 0.25f});
    system.set(param::size, 3); // The same as the effect's, and still the game's.
    system.child("kept").setEnabled(false);
    system.addChild(jetOf(1, {}, "mine"));
    static_cast<void>(system.removeChild("removed"));
    run(system, 0.25);

    auto after = jetOf(100, {.timeScale = 2, .pose = {.position = {5, 0}}});
    after.set(param::size, 9);
    for (const char* name : {"new", "kept", "removed"}) {
        after.addChild(jetOf(1, {}, name));
    }
    system.redefine(Effect{after});
    EXPECT_EQ(system.settings().pose, (Pose{.position = {105, 50}, .rotation = 30}));
    EXPECT_EQ(system.settings().tint, (Color{1, 0, 0, 0.5f}));
    EXPECT_EQ(system.settings().timeScale, 2);
    EXPECT_EQ(system.get(param::size), 3);
    EXPECT_EQ(system.get(param::softness), 0.5f);
    ASSERT_EQ(system.childCount(), 3);
    EXPECT_THAT((std::array{system.childAt(0).name(), system.childAt(1).name(), system.childAt(2).name()}),
                ElementsAre("new", "kept", "mine"));
    EXPECT_FALSE(system.child("kept").settings().enabled);
    EXPECT_EQ(living(system.child("mine")), 2);
}

TEST(Redefine, ChangesNothingIfTheResultDoesNotBind) {
    auto windy = jetOf(100);
    windy.addUniform(Param<float>{"Gust"});
    ParticleSystem system{Effect{windy}};
    system.addChild(make({Burst{1}, Drag{Param<float>{"Gust"}}, Motion{}}, {}, "mine"));
    run(system, 0.25);
    const std::uint64_t before = system.checksum();
    EXPECT_THAT(errorOf([&] { system.redefine(Effect{jetOf(200)}); }), HasSubstr("no parameter \"Gust\""));
    EXPECT_EQ(system.checksum(), before);
}

TEST(Redefine, ASystemBuiltByHandKeepsOnlyItsPlace) {
    auto system = jetOf(100, {.pose = {.position = {7, 0}}});
    system.set(param::size, 3);
    system.addChild(jetOf(1, {}, "old"));
    system.redefine(Effect{jetOf(200)});
    EXPECT_EQ(system.settings().pose.position.x, 7);
    EXPECT_EQ(system.get(param::size), 8);
    EXPECT_EQ(system.childCount(), 0);
}

} // namespace
} // namespace mote::test
