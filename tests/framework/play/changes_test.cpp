#include "support.hpp"

#include "mote/batch.hpp"
#include "mote/checkpoint.hpp"
#include "mote/draw_order.hpp"
#include "mote/effectors/lambda.hpp"
#include "mote/signals.hpp"
#include "mote/step.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Counts the calls of its hooks.
struct Witness {
    static constexpr auto name = "Witness";
    std::shared_ptr<int> calls = std::make_shared<int>();
    std::shared_ptr<int> compilations = std::make_shared<int>();

    void describe(Fields& /*f*/) const { ++*calls; }
    void plan(Plan& plan) const {
        ++*compilations;
        plan.births = Plan::BirthBound{};
    }
    void reset(Step& /*step*/) const { ++*calls; }
    void beginStep(Step& /*step*/) const { ++*calls; }
    void update(Batch& /*batch*/) const { ++*calls; }
};

/// Adds 1 to a uniform in each step.
struct StepCounter {
    static constexpr auto name = "StepCounter";
    Writes<float> steps = Param<float>{"Steps"};

    void describe(Fields& f) { f.internal("steps", steps); }
    void beginStep(Step& step) const { step.set(steps, step.get(steps) + 1); }
};

/// Gives all particles the size that the game provides.
struct ProvidedSize {
    static constexpr auto name = "ProvidedSize";
    static constexpr Stepping stepping = Stepping::pointwise;
    Modifies<float> size = param::size;

    void describe(Fields& f) { f.internal("size", size); }
    void update(Batch& batch) const { batch[size] = batch.raw().provided<float>("Size"); }
};

void readAllOf(const ParticleSystem& system) {
    static_cast<void>(std::tuple{system.counts(), system.bounds(), system.checksum(), system.isFinished(),
                                 system.capacity(), system.get(param::size), system.clock(), system.isExact()});
    forEachDrawn(system, [](const ParticleSystem& each) { static_cast<void>(first(each).sprite()); });
}

TEST(Changes, ReadingRunsNoEffector) {
    const Witness witness;
    auto system = make({Burst{5}, witness}, {.capacity = 10, .prewarm = 0.1f});
    const std::array<std::function<void()>, 5> changes{[] {}, [&] { system.setPosition({5, 5}); },
                                                       [&] { system.update(0.1); }, [&] { system.add(Fade{0.5f}); },
                                                       [&] { system.reset(); }};
    for (const auto& change : changes) {
        change();
        const int calls = *witness.calls;
        readAllOf(system);
        EXPECT_EQ(*witness.calls, calls);
        EXPECT_EQ(living(system), 5);
    }
}

TEST(Changes, EachEditTakesEffectAtOnce) {
    auto system = make({Burst{10}}, {.capacity = 10});
    system.update(0.1);
    system.setCapacity(4);
    system.setCapacity(10);
    EXPECT_EQ(living(system), 4);
}

TEST(Changes, AnInvalidEditIsShownAsBeforeUntilItIsMended) {
    auto system = make({Burst{3}});
    system.update(0.1);
    system.add(Gravity{{0, 100}});
    EXPECT_EQ(living(system), 3);
    EXPECT_THAT(errorOf([&] { system.update(1.0); }), HasSubstr("add Motion"));
    system.add(Motion{});
    system.update(1.0);
    EXPECT_NEAR(first(system).get(param::position).y, 50, 1e-3);
}

TEST(Changes, TimeZeroLeavesNoTraceOfItsEarlierRuns) {
    const Param<float> steps{"Steps"};
    ParticleSystem system{"counter", 1};
    system.addUniform(steps, 10);
    system.add(StepCounter{});
    system.setPosition({1, 2});
    system.set(param::size, 3);
    EXPECT_EQ(system.get(steps), 11);
    system.update(0.01);
    system.reset();
    EXPECT_EQ(system.get(steps), 11);
}

TEST(Changes, AUniformThatTheGameSetsOutlastsLaterEdits) {
    const Param<float> gust{"Gust"};
    ParticleSystem system{"wind", 1};
    system.addUniform(gust);
    system.add(StartValue{gust, 7});
    system.set(gust, 2);
    system.add(Burst{1});
    EXPECT_EQ(system.get(gust), 2);
    system.reset();
    EXPECT_EQ(system.get(gust), 7);
}

TEST(Changes, WhatAnEffectorNeedsMayBeProvidedAfterItIsAdded) {
    for (const double age : {0.0, 0.1}) {
        auto system = make({Burst{3}});
        system.seek(age);
        system.add(ProvidedSize{});
        system.provide("Size", std::make_shared<float>(20.f));
        system.update(0.1);
        EXPECT_THAT(all(system, param::size), ElementsAre(20, 20, 20));
    }
}

TEST(Changes, AManagerMayProvideAfterThePlay) {
    Definition definition{.effectors = {Burst{3}, Motion{}, Collide{.level = "Level"}}};
    definition.settings.prewarm = 0.2f;
    Manager manager;
    const Handle handle = manager.play(Effect{definition});
    manager.provide("Level", std::make_shared<Colliders>());
    EXPECT_EQ(living(*manager.find(handle)), 3);
}

TEST(Changes, ARunningChildGetsNoPrewarmFromItsNewParent) {
    auto child = make({Burst{1}}, {}, "child");
    child.update(0.25);
    ParticleSystem parent{"parent", Settings{.prewarm = 1}};
    parent.addChild(std::move(child));
    parent.setPosition({1, 0});
    EXPECT_EQ(parent.child("child").clock(), fromSeconds(0.25));
}

TEST(Changes, ARollbackToTheStartRaisesItsEventsAgain) {
    auto system = make({Burst{4}});
    std::size_t births = 0;
    system.on(event::born).connect([&](std::span<const Event> events) { births += events.size(); });
    Checkpoint checkpoint;
    checkpoint.save(system);
    system.update(0.1);
    checkpoint.restore(system);
    system.update(0.1);
    EXPECT_EQ(births, 8);
}

TEST(Changes, AChildIsCompiledWithItsParentsPresentValues) {
    ParticleSystem parent{"parent"};
    parent.set(param::lifetime, 1);
    parent.set(param::lifetime, 3);
    EXPECT_EQ(parent.addChild(ParticleSystem{Definition{.effectors = {StreamEmitter{100}}}}).capacity() / 100, 3);
}

TEST(Changes, WhatAGameChangesOnAPlayCompilesNothing) {
    const Witness witness;
    Definition definition{.settings = {.capacity = 1}, .effectors = {witness}};
    definition.children = {{.name = "plain", .effectors = {Burst{1}}}, {.name = "own", .effectors = {Burst{1}}}};
    definition.children[1].set(param::size, 5);
    const Effect effect{definition};
    const int compilations = *witness.compilations;

    Manager manager;
    ParticleSystem& play =
        *manager.find(manager.play(effect, {.position = {1, 2}, .tint = {1, 0, 0}}, {{param::size, 20}}));
    manager.update(0.1);
    play.set(param::softness, 1);
    play.setTimeScale(2);
    play.teleportTo({{3, 4}});
    EXPECT_EQ(*witness.compilations, compilations);
    EXPECT_EQ(first(play.child("plain")).get(param::size), 20);
    EXPECT_EQ(first(play.child("own")).get(param::size), 5);
    EXPECT_EQ(first(play.child("own")).get(param::softness), 1);

    // A child that is compiled later, alone or with its parent, sees the same values.
    play.child("plain").add(Fade{0.5f});
    play.set(param::size, 30);
    EXPECT_EQ(first(play.child("plain")).get(param::size), 30);
    const std::uint64_t before = play.checksum();
    play.configure(play.settings());
    EXPECT_EQ(play.checksum(), before);
    EXPECT_EQ(first(play.child("own")).get(param::softness), 1);
}

TEST(Changes, InheritedValuesAreThoseOfTheDefinitionAfterAnyEdits) {
    for (std::uint32_t seed = 1; seed <= 60; ++seed) {
        std::minstd_rand random{seed};
        const auto chain = [](std::vector<Definition> children) {
            return Definition{.name = "a", .effectors = {Burst{1}}, .children = std::move(children)};
        };
        ParticleSystem root{Effect{chain({chain({chain({chain({})})})})}};
        const std::array paths{"", "a", "a/a", "a/a/a"};
        for (int edit = 1; edit <= 8; ++edit) {
            ParticleSystem& system = root.child(paths[random() % paths.size()]);
            if (const auto act = random() % 6; act == 0) {
                system.addVarying(param::size, static_cast<float>(edit));
            } else if (act <= 2) {
                system.configure(system.settings());
            } else {
                system.set(param::size, static_cast<float>(edit));
            }
            const ParticleSystem fresh{root.definition()};
            for (const char* path : paths) {
                ASSERT_EQ(root.child(path).get(param::size), fresh.child(path).get(param::size)) << seed << ' ' << path;
            }
        }
    }
}

TEST(Changes, AFailureAtTimeZeroIsNotReportedOnceItsCauseIsGone) {
    bool isReady = false;
    const auto needsGame = [&](Batch& /*batch*/) {
        if (!isReady) {
            throw Error{"not ready"};
        }
    };
    auto system = make({Burst{2}, Lambda{needsGame}});
    EXPECT_THAT(errorOf([&] { system.update(0.1); }), HasSubstr("not ready"));
    isReady = true;
    system.update(0.1);
    EXPECT_EQ(living(system), 2);
}

TEST(Changes, APausedManagerDeliversTimeZeroOnce) {
    Manager manager;
    manager.setPaused(true);
    ParticleSystem& play = *manager.find(manager.play(Effect{make({Burst{5}})}));
    std::size_t births = 0;
    play.on(event::born).connect([&](std::span<const Event> events) { births += events.size(); });
    for (int frame = 0; frame < 4; ++frame) {
        play.setPosition({static_cast<float>(frame), 0});
        manager.update(0.1);
    }
    EXPECT_EQ(births, 5);
}

TEST(Changes, APassingEditLeavesNoLargePoolBehind) {
    ParticleSystem system{Definition{.effectors = {StreamEmitter{1000}}}};
    system.update(0.0105);
    system.set(param::lifetime, 100);
    system.edit<StreamEmitter>([](StreamEmitter& stream) { stream.rate = 1; });
    EXPECT_EQ(living(system), 10);
    EXPECT_LE(system.capacity(), 10 + 101);
}

TEST(Changes, TheDrawOrderIsRightAfterEveryCall) {
    const Effect effect{make({Burst{1}})};
    Manager manager;
    std::minstd_rand random{7};
    std::vector<std::tuple<int, float, std::size_t, std::uint32_t, std::uint32_t>> model;
    for (std::size_t serial = 0; serial < 400; ++serial) {
        const auto layer = static_cast<int>(random() % 3);
        const auto z = static_cast<float>(random() % 4);
        if (const auto act = random() % 4; act < 2 || model.empty()) {
            const Handle handle = manager.play(effect, {.layer = layer, .z = z});
            model.emplace_back(layer, z, serial, handle.index, handle.generation);
        } else {
            const auto chosen = model.begin() + static_cast<std::ptrdiff_t>(random() % model.size());
            const Handle handle{std::get<3>(*chosen), std::get<4>(*chosen)};
            std::tie(std::get<0>(*chosen), std::get<1>(*chosen)) = std::tie(layer, z);
            manager.setOrder(handle, layer, z);
            if (act == 3) {
                manager.kill(handle);
                model.erase(chosen);
            }
        }
        std::ranges::sort(model);
        ASSERT_TRUE(std::ranges::equal(manager.playing(), model, [](const Manager::Entry& entry, const auto& expected) {
            return std::tie(entry.layer, entry.z, entry.handle.index) ==
                   std::tie(std::get<0>(expected), std::get<1>(expected), std::get<3>(expected));
        })) << serial;
    }
}

} // namespace
} // namespace mote::test
