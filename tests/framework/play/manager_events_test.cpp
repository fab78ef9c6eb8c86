#include "support.hpp"

#include "mote/checkpoint.hpp"
#include "mote/signals.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;

/// Its child's one particle is born at once, and dies after a second.
Effect popper() {
    return Effect{Definition{.name = "popper", .children = {{.name = "pop", .effectors = {Burst{1}}}}}};
}

/// Notes "tag system" for each event of a name.
class Ear {
public:
    Ear(Manager& effects, std::string_view event)
        : m_connection(effects.on(event).connect([this, &effects](std::span<const PlayEvent> events) {
              for (const PlayEvent& each : events) {
                  EXPECT_EQ(effects.tagOf(each.play), each.tag);
                  m_heard.push_back(std::to_string(each.tag) + ' ' + std::string{each.system});
              }
          })) {}

    std::vector<std::string> take() { return std::exchange(m_heard, {}); }

private:
    std::vector<std::string> m_heard;
    boost::signals2::scoped_connection m_connection;
};

TEST(ManagerEvents, OneConnectionHearsEveryPlayOnce) {
    Manager effects;
    effects.play(popper(), {.tag = 1});
    Ear births{effects, event::born};
    Ear deaths{effects, event::died};
    const Handle second = effects.play(popper(), {.tag = 2});
    effects.find(second)->setPosition({5, 5}); // Which runs time 0 again.
    int own = 0;
    effects.find(second)->child("pop").on(event::died).connect([&](auto /*events*/) { ++own; });

    effects.update(0.0);
    effects.update(0.5);
    EXPECT_THAT(births.take(), ElementsAre("1 popper/pop", "2 popper/pop"));
    EXPECT_THAT(deaths.take(), ElementsAre());
    effects.update(30.0);
    EXPECT_THAT(deaths.take(), ElementsAre("1 popper/pop", "2 popper/pop"));
    EXPECT_EQ(own, 1);
}

TEST(ManagerEvents, ALongStepLosesNoneAndASeekRaisesNone) {
    Manager effects;
    Ear deaths{effects, event::died};
    effects.play(Effect{Definition{.effectors = {StreamEmitter{10}}}}, {.age = 5.05});
    effects.update(20.0);
    EXPECT_EQ(deaths.take().size(), 200U);
}

TEST(ManagerEvents, TheConnectionLastsThroughARollback) {
    Manager effects;
    Ear births{effects, event::born};
    Ear deaths{effects, event::died};
    effects.play(popper(), {.tag = 4});
    Checkpoint checkpoint;
    checkpoint.save(effects);
    for (int round = 0; round < 2; ++round) {
        run(effects, 2);
        EXPECT_THAT(births.take(), ElementsAre("4 popper/pop"));
        EXPECT_THAT(deaths.take(), ElementsAre("4 popper/pop"));
        checkpoint.restore(effects);
    }
}

TEST(ManagerEvents, AListenerMayPlayKillAndThrow) {
    Manager effects;
    effects.on(event::died).connect([&](std::span<const PlayEvent> events) {
        effects.killAll();
        effects.trim();
        effects.play(popper(), {.tag = events[0].system.size()});
        static_cast<void>(effects.on("another"));
        throw Error{"from the game"};
    });
    effects.play(popper());
    EXPECT_EQ(errorOf([&] { effects.update(2.0); }), "from the game");
    EXPECT_EQ(effects.tagOf(effects.playing().front().handle), 10U);
}

TEST(PlayKeys, AKeyPlaysOnceUntilItIsForgottenOrCancelled) {
    Manager effects;
    const Effect effect = popper();
    const Handle original = effects.play(effect, {.key = 9});
    EXPECT_EQ(effects.play(effect, {.key = 9}), original);
    EXPECT_NE(effects.play(effect, {.key = 8}), original);
    run(effects, 3);
    EXPECT_FALSE(effects.alive(effects.play(effect, {.key = 9})));

    run(effects, limits::keyMemory);
    const Handle later = effects.play(effect, {.key = 9});
    EXPECT_TRUE(effects.alive(later));
    effects.cancel(9);
    EXPECT_FALSE(effects.alive(later));
    EXPECT_TRUE(effects.alive(effects.play(effect, {.key = 9})));
}

TEST(PlayKeys, ResimulatingCancelsOnlyWhatDidNotHappenAgain) {
    Manager effects;
    const Effect effect = popper();
    const Handle earlier = effects.play(effect, {.key = 1});
    run(effects, 0.1);
    const Handle right = effects.play(effect, {.key = 2});
    const Handle wrong = effects.play(effect, {.key = 3});
    const Handle unkeyed = effects.play(effect);
    run(effects, 0.1);

    effects.beginResimulation(0.1);
    effects.play(effect, {.key = 2});
    const Handle missed = effects.play(effect, {.key = 4});
    effects.endResimulation();

    EXPECT_EQ(effects.playing().size(), 4U);
    EXPECT_TRUE(effects.alive(earlier) && effects.alive(right) && effects.alive(unkeyed) && effects.alive(missed));
    EXPECT_FALSE(effects.alive(wrong));
}

TEST(PlayKeys, AHitThatAResimulationRevealsSurvivesAShorterOne) {
    Manager effects;
    const Effect effect = popper();
    effects.beginResimulation(0.1);
    const Handle aged = effects.play(effect, {.age = 0.08, .key = 1});
    const Handle late = effects.play(effect, {.key = 2});
    effects.endResimulation();
    effects.update(0.05);

    effects.beginResimulation(0.07);
    effects.endResimulation();
    EXPECT_TRUE(effects.alive(aged) && effects.alive(late));
    effects.killAll();
    EXPECT_TRUE(effects.alive(effects.play(effect, {.key = 1})));
}

} // namespace
} // namespace mote::test
