#include "support.hpp"

#include "mote/manager.hpp"
#include "mote/raw_batch.hpp"
#include "mote/signals.hpp"

namespace mote::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

Effect burst(float count = 10, float lifetime = 1) {
    auto system =
        make({Burst{count}, StartVelocity{{1, 100}}, Motion{}}, {.capacity = static_cast<std::size_t>(count)});
    system.set(param::lifetime, lifetime);
    return Effect{system};
}

Effect stream() {
    auto system = make({StreamEmitter{10}}, {.capacity = 20});
    system.set(param::lifetime, 1);
    return Effect{system};
}

TEST_P(AtAnyFrameRate, PlaysOverlapAndAreRemovedWhenFinished) {
    Manager manager;
    const Effect effect = burst();
    for (const double wait : {0.1, 0.1, 0.05}) {
        manager.play(effect);
        run(manager, wait);
    }
    EXPECT_EQ(manager.counts().living, 30);
    run(manager, 0.8);
    EXPECT_EQ(manager.counts().living, 20);
    EXPECT_EQ(manager.playing().size(), 2);
    run(manager, 0.2);
    EXPECT_EQ(manager.counts().living, 0);
    EXPECT_EQ(manager.counts().born, 30);
    EXPECT_TRUE(manager.playing().empty());
}

TEST(Manager, APooledInstanceKeepsNothingOfItsLastPlay) {
    Manager manager;
    const Effect effect = burst();
    const Handle old = manager.play(effect, {.position = {5, 6}, .rotation = 30, .scale = 3, .tint = {1, 0, 0, 0.5f}},
                                    {{param::lifetime, 9}});
    const ParticleSystem* instance = manager.find(old);
    const Sprite scaled = first(*instance).sprite();
    EXPECT_FLOAT_EQ(scaled.size.x, 24);
    EXPECT_FLOAT_EQ(scaled.angle, 30);
    EXPECT_EQ(scaled.position, (Vec3{5, 6}));
    EXPECT_EQ(scaled.color, (Color{1, 0, 0, 0.5f}));
    int oldFinishes = 0;
    manager.find(old)->onFinished().connect([&] { ++oldFinishes; });
    manager.find(old)->add(StreamEmitter{1});
    manager.find(old)->addChild(make({Burst{}}, {}, "extra"));
    manager.find(old)->setPaused(true);
    run(manager, 0.5);
    manager.kill(old);

    const Handle fresh = manager.play(effect, {.seed = 1});
    EXPECT_EQ(manager.find(fresh), instance);
    EXPECT_EQ(bits(*instance), bits(ParticleSystem{effect, 1}));
    EXPECT_EQ(first(*instance).sprite().size, (Vec2{8, 8}));
    manager.stop(old);
    manager.kill(old);
    manager.setOrder(old, 5, 5);
    EXPECT_EQ(manager.find(old), nullptr);
    EXPECT_TRUE(manager.alive(fresh));
    run(manager, 1.1);
    EXPECT_FALSE(manager.alive(fresh));
    EXPECT_FALSE(manager.alive(Handle{}));
    EXPECT_FALSE(manager.alive(Handle{99, 1}));
    EXPECT_EQ(oldFinishes, 0);
}

TEST(Manager, PlaysDifferUnlessTheyShareASeed) {
    Manager manager;
    const Effect effect = burst();
    const std::array handles{manager.play(effect, {.seed = 7}), manager.play(effect), manager.play(effect),
                             manager.play(effect, {.seed = 7})};
    run(manager, 0.5);
    EXPECT_NE(bits(*manager.find(handles[1])), bits(*manager.find(handles[2])));
    EXPECT_EQ(bits(*manager.find(handles[0])), bits(*manager.find(handles[3])));
}

TEST(Manager, OverridesReachChildrenAndAWrongOnePlaysNothing) {
    auto system = make({Burst{1}});
    system.addChild(make({Burst{1}}, {}, "smoke"));
    const Effect effect{system};
    Manager manager;
    const Handle handle = manager.play(effect, {}, {{param::size, 12}, {"smoke", param::alpha, 0.5f}});
    const Sprite smoke = first(manager.find(handle)->child("smoke")).sprite();
    EXPECT_EQ(smoke.size.x, 12);
    EXPECT_EQ(smoke.color.a, 0.5f);

    EXPECT_THAT(errorOf([&] { manager.play(effect, {}, {{"smok", param::size, 1}}); }),
                HasSubstr(R"(did you mean "smoke"?)"));
    EXPECT_THROW(manager.play(effect, {.position = {notANumber, 0}}), Error);
    EXPECT_THROW(manager.play(effect, {.z = notANumber}), Error);
    EXPECT_EQ(manager.playing().size(), 1);
}

TEST(Manager, AKeptEffectStaysAndFinishesOnceForEachStart) {
    Manager manager;
    std::vector<Handle> finished;
    manager.onFinished().connect([&](Handle handle) { finished.push_back(handle); });
    const Handle kept = manager.play(burst(), {.keep = true});
    run(manager, 3);
    manager.find(kept)->start();
    run(manager, 3);
    EXPECT_THAT(finished, ElementsAre(kept, kept));
    EXPECT_EQ(manager.counts().born, 20);
}

TEST(Manager, AScopedEffectStopsItsPlayAndMayOutliveTheManager) {
    ScopedEffect survivor;
    {
        Manager manager;
        ScopedEffect scoped{manager, manager.play(stream(), {.keep = true})};
        const Handle handle = scoped.handle();
        run(manager, 1);
        survivor = std::move(scoped);
        EXPECT_TRUE(survivor.get()->isEmitting());
        survivor = ScopedEffect{manager, manager.play(stream())};
        run(manager, 0.5);
        EXPECT_EQ(living(*manager.find(handle)), 5);
        run(manager, 0.5);
        EXPECT_FALSE(manager.alive(handle));
    }
    EXPECT_EQ(survivor.get(), nullptr);
}

TEST(Manager, PauseAndTimeScaleApplyToAll) {
    Manager manager;
    const ParticleSystem& system = *manager.find(manager.play(burst()));
    manager.setTimeScale(0.25f);
    run(manager, 1);
    EXPECT_FALSE(manager.isPaused());
    manager.setPaused(true);
    EXPECT_TRUE(manager.isPaused());
    run(manager, 1);
    EXPECT_EQ(first(system).age(), 0.25f);
    EXPECT_THROW(manager.setTimeScale(-1), Error);
    EXPECT_THROW(manager.update(-1.0), Error);
}

TEST(Manager, DrawOrderIsByLayerThenZThenPlay) {
    Manager manager;
    const Effect effect = burst();
    const Handle a = manager.play(effect, {.layer = 1});
    const Handle b = manager.play(effect, {.z = 2});
    const Handle c = manager.play(effect);
    const Handle d = manager.play(effect);
    const auto order = [&] {
        std::vector<Handle> handles;
        std::ranges::transform(manager.playing(), std::back_inserter(handles), &Manager::Entry::handle);
        return handles;
    };
    EXPECT_THAT(order(), ElementsAre(c, d, b, a));
    manager.setOrder(c, 3, 0);
    manager.kill(b);
    EXPECT_THAT(order(), ElementsAre(d, a, c));
}

TEST(Manager, TheBudgetShedsLowPriorityFirst) {
    Manager manager;
    manager.setBudget(140);
    const Effect effect = burst(100);
    const Handle high = manager.play(effect, {.priority = 2});
    const Handle low = manager.play(effect);
    const Handle middle = manager.play(effect, {.priority = 1});
    manager.update(0.01);
    EXPECT_EQ(living(*manager.find(high)), 100);
    EXPECT_EQ(living(*manager.find(middle)), 39);
    EXPECT_EQ(living(*manager.find(low)), 1);
    EXPECT_EQ(manager.counts().dropped, 160);

    manager.setBudget(2);
    manager.update(0.01);
    EXPECT_TRUE(manager.alive(high) && manager.alive(middle));
    EXPECT_FALSE(manager.alive(low));
}

TEST(Manager, ShiftingTheOriginMovesEveryEffect) {
    Manager manager;
    const Handle handle = manager.play(burst(), {.position = {500, 0}});
    manager.shiftOrigin({-400, 0});
    EXPECT_EQ(first(*manager.find(handle)).sprite().position, (Vec3{100, 0}));
}

TEST(Manager, SlotsMayPlayStopKillAndThrowWithNoEventLostOrDoubled) {
    Manager manager;
    const Effect effect = burst(3);
    const Handle endless = manager.play(stream());
    const std::array handles{manager.play(effect), manager.play(effect), manager.play(effect)};
    std::array<std::size_t, 3> deaths{};
    std::vector<Handle> finished;
    manager.find(handles[0])->on(event::died).connect([&](auto) {
        manager.kill(handles[0]);
        manager.kill(handles[1]);
        manager.stop(endless);
        for (int play = 0; play < 100; ++play) {
            manager.play(effect);
        }
        throw std::runtime_error{"from a slot"};
    });
    for (std::size_t k = 0; k < 3; ++k) {
        manager.find(handles[k])->on(event::died).connect([&, k](auto events) { deaths[k] += events.size(); });
    }
    manager.onFinished().connect([&](Handle handle) {
        finished.push_back(handle);
        EXPECT_TRUE(manager.alive(handle));
        EXPECT_THROW(manager.update(0.1), Error);
    });

    EXPECT_THROW(manager.update(1.5), std::runtime_error);
    EXPECT_THAT(finished, ElementsAre(handles[2]));
    EXPECT_EQ(manager.playing().size(), 101);
    run(manager, 2);
    EXPECT_THAT(deaths, Each(3));
    EXPECT_EQ(finished.size(), 102);
    EXPECT_TRUE(manager.playing().empty());
}

TEST(Manager, AFinishedSlotMayRestartTheEffectOrDestroyTheManager) {
    auto manager = std::make_unique<Manager>();
    const Handle handle = manager->play(burst());
    int finishes = 0;
    manager->onFinished().connect(
        [&](Handle) { ++finishes == 1 ? manager->find(handle)->restart() : manager.reset(); });
    manager->update(2.0);
    EXPECT_EQ(manager->counts().living, 10);
    manager->update(2.0);
    EXPECT_EQ(manager, nullptr);
}

struct Faulty {
    static constexpr auto name = "Faulty";

    static void describe(Fields& /*f*/) {}
    static void update(RawBatch& batch) {
        if (batch.dt()[0] > 0) {
            throw std::logic_error{"broken"};
        }
    }
};

TEST(Manager, AnEffectWhoseEffectorThrowsIsRemovedAndTheRestGoOn) {
    Manager manager;
    auto system = make({}, {}, "bomb");
    system.addChild(make({Burst{}, Faulty{}}, {}, "fuse"));
    const Handle faulty = manager.play(Effect{system});
    const Handle sound = manager.play(burst());
    EXPECT_EQ(errorOf([&] { manager.update(0.25); }), "bomb/fuse: broken");
    EXPECT_FALSE(manager.alive(faulty));
    manager.update(0.25);
    EXPECT_EQ(first(*manager.find(sound)).age(), 0.5f);
}

TEST(Manager, SubEmittersThatMultiplyAreCutOffAndCounted) {
    auto root = make({Burst{10}}, {.capacity = 10});
    ParticleSystem* tip = &root;
    for (int generation = 0; generation < 20; ++generation) {
        tip = &tip->addChild(make({SubEmitter{{event::born}, 1000}}, {.capacity = 500}, "brood"));
    }
    Manager manager;
    manager.play(Effect{root});
    manager.update(0.1);
    EXPECT_EQ(manager.counts().living, 10 + 20 * 500);
    EXPECT_EQ(manager.counts().dropped, 9500 + 19 * 499'500);
}

TEST(Manager, DoesNotHoldOnToEffectsThatTheGameHasDropped) {
    Manager manager;
    auto token = std::make_shared<int>();
    const std::weak_ptr watcher = token;
    {
        auto system = make({});
        system.addUniform(Param<std::shared_ptr<int>>{"Token"}, std::move(token));
        manager.kill(manager.play(Effect{system}));
    }
    EXPECT_FALSE(watcher.expired());
    manager.play(burst());
    EXPECT_TRUE(watcher.expired());
}

} // namespace
} // namespace mote::test
