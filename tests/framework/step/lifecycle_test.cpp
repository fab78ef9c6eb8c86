#include "support.hpp"

#include "mote/signals.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ParticleSystem shortLived(std::initializer_list<Effector> effectors, const Settings& settings = {}) {
    auto system = make(effectors, settings);
    system.set(param::lifetime, 1);
    return system;
}

TEST_P(AtAnyFrameRate, StartingAnEndedBurstFiresItAgainAndKeepsTheLiving) {
    auto system = shortLived({Burst{10}, StartVelocity{}, Motion{}});
    for (const double wait : {0.1, 0.1, 0.05}) {
        system.start();
        run(system, wait);
    }
    EXPECT_EQ(living(system), 30);
    EXPECT_NE(all(system, param::velocity)[0], all(system, param::velocity)[10]);
    run(system, 0.8);
    EXPECT_EQ(living(system), 20);
    run(system, 0.2);
    EXPECT_EQ(living(system), 0);
}

class Finishing : public AtAnyFrameRate {
public:
    /// Stops the system at 1.05 s, and checks that it finishes once, within 0.01 s of `when`.
    static void expectFinishedOnceAt(ParticleSystem& system, double when) {
        int finishes = 0;
        system.onFinished().connect([&] { ++finishes; });
        run(system, 1.05);
        system.stop();
        run(system, when - 1.06);
        EXPECT_EQ(finishes, 0);
        run(system, 0.02);
        EXPECT_EQ(finishes, 1);
        run(system, 1);
        EXPECT_EQ(finishes, 1);
    }
};

TEST_P(AtAnyFrameRate, AStoppedSystemFinishesOnceWithItsLastParticle) {
    auto system = shortLived({StreamEmitter{10}});
    Finishing::expectFinishedOnceAt(system, 2);
}

TEST_P(AtAnyFrameRate, FinishingWaitsForTheSubEmitters) {
    auto system = shortLived({StreamEmitter{10}});
    system.addChild(make({SubEmitter{}}, {}, "child")).set(param::lifetime, 0.5f);
    Finishing::expectFinishedOnceAt(system, 2.5);
}

TEST_P(AtAnyFrameRate, ALoopWithADelayNeverFinishes) {
    auto system = shortLived({Burst{1}}, {.delay = 1, .duration = 2, .loop = true});
    int finishes = 0;
    system.onFinished().connect([&] { ++finishes; });
    run(system, 6.5);
    EXPECT_EQ(finishes, 0);
    EXPECT_EQ(system.counts().born, 3);
}

TEST_P(AtAnyFrameRate, StopHaltsTheTimelineAndStartResumesIt) {
    auto system = make({StreamEmitter{10}, Burst{100, 0.8f}}, {.duration = 1});
    run(system, 0.55);
    system.stop();
    run(system, 5);
    EXPECT_EQ(living(system), 5);
    EXPECT_FALSE(system.isEmitting());
    system.start();
    run(system, 0.06);
    EXPECT_EQ(living(system), 6);
    run(system, 5);
    EXPECT_EQ(living(system), 110);
}

TEST(Lifecycle, AnEffectMayBeginWithEmissionOff) {
    auto system = shortLived({Burst{3}}, {.emitting = false});
    system.addChild(make({Burst{4}}, {}, "child"));
    run(system, 5);
    EXPECT_EQ(system.counts().born, 0);
    EXPECT_FALSE(system.isFinished());
    EXPECT_EQ(system.emit(1), 1);
    system.start();
    EXPECT_EQ(system.counts().living, 8);
    system.reset();
    EXPECT_EQ(system.counts().living, 0);
    system.restart();
    EXPECT_EQ(system.counts().living, 7);
}

TEST(Lifecycle, ClearRemovesTheLivingQuietlyAndLeavesTheTimeline) {
    auto system = shortLived({StreamEmitter{10}});
    std::size_t deaths = 0;
    system.on(event::died).connect([&](auto events) { deaths += events.size(); });
    run(system, 0.55);
    system.clear();
    run(system, 0.1);
    EXPECT_EQ(living(system), 1);
    EXPECT_EQ(deaths, 0);
}

TEST(Lifecycle, ABurstAtTimeZeroIsAtThePoseGivenBeforeTheFirstUpdate) {
    auto system = make({Burst{2}});
    std::size_t births = 0;
    EXPECT_EQ(living(system), 2);
    system.on(event::born).connect([&](auto events) { births += events.size(); });
    EXPECT_EQ(living(system), 2);
    system.teleportTo({.position = {70, 0}});
    system.update(0.1);
    EXPECT_THAT(all(system, positionX), ElementsAre(70, 70));
    EXPECT_EQ(births, 2);
}

TEST_P(AtAnyFrameRate, EventsTellWhenAndWhereEvenForLivesShorterThanAStep) {
    auto system = make({StreamEmitter{100}, StartVelocity{1000, 0, 0}, Motion{}},
                       {.space = Space::local, .pose = {.position = {0, 50}}});
    system.set(param::lifetime, 0.004f);
    std::vector<Event> births;
    std::vector<Event> deaths;
    system.on(event::born).connect([&](auto events) { births.insert(births.end(), events.begin(), events.end()); });
    system.on(event::died).connect([&](auto events) { deaths.insert(deaths.end(), events.begin(), events.end()); });
    run(system, 0.505);

    ASSERT_EQ(births.size(), 50);
    ASSERT_EQ(deaths.size(), 50);
    for (std::size_t k = 0; k < 50; ++k) {
        EXPECT_EQ(births[k].time, std::chrono::milliseconds{10 * (k + 1)});
        EXPECT_EQ(births[k].position, (Vec3{0, 50}));
        EXPECT_EQ(deaths[k].particle, births[k].particle);
        EXPECT_EQ(deaths[k].time - births[k].time, std::chrono::milliseconds{4});
        EXPECT_TRUE(isNear(deaths[k].position, {4, 50}));
    }
}

TEST(Lifecycle, ListeningChangesNoParticle) {
    auto quiet = make({StreamEmitter{500}, StartValue{param::lifetime, Range{0.01f, 1}}, StartVelocity{}, Turbulence{},
                       Motion{}, Fade{0.5f}});
    auto heard = quiet.clone();
    std::size_t births = 0;
    std::size_t deaths = 0;
    heard.on(event::born).connect([&](auto events) { births += events.size(); });
    heard.on(event::died).connect([&](auto events) { deaths += events.size(); });
    run(quiet, 2);
    run(heard, 2);
    EXPECT_EQ(bits(heard), bits(quiet));
    EXPECT_EQ(births, 1000);
    EXPECT_EQ(births - deaths, living(heard));
}

TEST(Lifecycle, ASlotMayDestroyItsSystem) {
    auto system = std::make_unique<ParticleSystem>(shortLived({Burst{3}}));
    std::size_t deaths = 0;
    system->on(event::born).connect([&](auto) { system.reset(); });
    system->on(event::died).connect([&](auto events) { deaths += events.size(); });
    system->update(2.0);
    EXPECT_EQ(system, nullptr);
    EXPECT_EQ(deaths, 3);
}

TEST(Lifecycle, AnUnknownEventIsAnError) {
    EXPECT_THAT(errorOf([] { static_cast<void>(make({}).on("dead")); }),
                HasSubstr(R"(no event "dead"; did you mean "died"?)"));
}

} // namespace
} // namespace mote::test
