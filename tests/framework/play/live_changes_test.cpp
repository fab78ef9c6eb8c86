#include "support.hpp"

#include "mote/manager.hpp"
#include "mote/signals.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(LiveChanges, ACapacityThatWasWorkedOutNeverShrinksUnderTheLiving) {
    ParticleSystem system;
    system.set(param::lifetime, 5);
    system.add(StreamEmitter{100});
    run(system, 4);
    system.edit<StreamEmitter>([](StreamEmitter& emitter) { emitter.rate = 0; });
    run(system, 0.1);
    system.remove(0);
    EXPECT_EQ(living(system), 400);
}

TEST(LiveChanges, ItGrowsForWhatTheGameFiresOrEmits) {
    ParticleSystem system;
    system.add(Burst{10});
    for (int shot = 0; shot < 3; ++shot) {
        system.start();
        run(system, 0.1);
    }
    EXPECT_EQ(system.emit(500), 500);
    EXPECT_EQ(living(system), 530);
    EXPECT_EQ(bits(system.clone()), bits(system));
}

TEST(LiveChanges, AStreamBanksNothingWhileDisabledLimitedOrEnded) {
    const auto birthsAfter = [](ParticleSystem system, const auto& resume) {
        run(system, 10);
        const std::size_t before = living(system);
        resume(system);
        run(system, 0.105);
        return living(system) - before;
    };
    auto disabled = make({StreamEmitter{100}});
    run(disabled, 0.5);
    disabled.setEffectorEnabled(0, false);
    EXPECT_EQ(birthsAfter(std::move(disabled), [](ParticleSystem& s) { s.setEffectorEnabled(0, true); }), 10);
    EXPECT_LE(birthsAfter(make({StreamEmitter{100, 5}}), [](ParticleSystem& s) { s.replace(0, StreamEmitter{100}); }),
              11);
    EXPECT_EQ(birthsAfter(make({StreamEmitter{100}}, {.duration = 1}),
                          [](ParticleSystem& s) { s.configure({.capacity = 4000}); }),
              10);
}

TEST(LiveChanges, WhatTheGameEmitsAfterAMoveIsAtItsEnd) {
    auto system = make({Burst{1}}, {.pose = {.scale = 3}});
    system.update(0.1);
    system.clear();
    system.setPosition({500, 300});
    system.emit(1);
    system.start();
    EXPECT_THAT(all(system, param::position), ElementsAre(Vec3{500, 300}, Vec3{500, 300}));
    EXPECT_EQ(first(system).sprite().size.x, 24);
}

TEST(LiveChanges, EffectorsThatAreAddedLateTakeTheLivingAsTheyAre) {
    auto system = make({Burst{1}}, {.pose = {{500, 300}, 90}});
    run(system, 1.01);
    for (const Effector& effector :
         std::initializer_list<Effector>{Attractor{}, Motion{}, Spin{0}, Pulse{.rate = 10}}) {
        system.add(effector);
    }
    std::size_t beats = 0;
    system.on("pulse").connect([&](auto events) { beats += events.size(); });
    run(system, 0.1);
    EXPECT_EQ(first(system).sprite().position, (Vec3{500, 300}));
    EXPECT_EQ(first(system).sprite().angle, 90);
    EXPECT_EQ(beats, 1);
}

TEST(LiveChanges, ARemovedChildGoesOnAsItWas) {
    constexpr Param<float> rate{"Rate"};
    auto root = make({}, {.duration = 1, .pose = {{500, 300}, 90}});
    root.addUniform(rate, 10);
    root.addChild(make({StreamEmitter{rate}}, {.space = Space::local, .pose = {.position = {10, 0}}}, "child"));
    run(root, 0.5);
    auto child = root.removeChild("child");
    run(child, 2);
    EXPECT_EQ(living(child), 10);
    EXPECT_EQ(first(child).sprite().position, (Vec3{500, 310}));
}

TEST(LiveChanges, AnEffectThatIsDisabledOrWaitsIsNotFinished) {
    Manager manager;
    const Handle disabled = manager.play(Effect{make({StreamEmitter{}})});
    manager.find(disabled)->setEnabled(false);
    auto group = make({});
    group.addChild(make({Burst{}}, {.emitting = false}));
    manager.play(Effect{group});
    run(manager, 0.1);
    EXPECT_EQ(manager.playing().size(), 2);
    static_cast<void>(ScopedEffect{manager, disabled});
    EXPECT_FALSE(manager.alive(disabled));
}

TEST(LiveChanges, FinishedIsToldForEachStartAndNeverOfWhatASlotRevived) {
    auto chain = make({Burst{1}, StartValue{param::lifetime, 0.01f}});
    auto revived = chain.clone();
    int finishes = 0;
    chain.onFinished().connect([&] {
        ++finishes;
        chain.start();
    });
    revived.on(event::died).connect([&](auto) { revived.emit(1); });
    revived.onFinished().connect([&] { finishes += 1000; });
    run(chain, 0.5);
    run(revived, 0.5);
    EXPECT_EQ(finishes, 30);
}

TEST(LiveChanges, AnOverrideThatWouldDoNothingOrCannotBindIsRefused) {
    ParticleSystem system;
    system.add(StreamEmitter{});
    system.add(StartValue{param::size, Range{}});
    Manager manager;
    EXPECT_THAT(errorOf([&] { manager.play(Effect{system}, {}, {{param::size, 40}}); }),
                HasSubstr("overriding it would do nothing"));
    EXPECT_THAT(errorOf([&] { manager.play(Effect{system}, {}, {{param::lifetime, immortal}}); }),
                HasSubstr("give the system a capacity"));
    EXPECT_EQ(manager.counts().living, 0);
}

TEST(Inheritance, AParentsCurveReachesItsChildrenAndItsForcesDoNot) {
    auto parent = make({Animate{param::alpha, {1, 0}, Combine::multiply, param::time}, Gravity{{0, 1000}}, Motion{}});
    parent.set(param::acceleration, {0, 8});
    const ParticleSystem& child = parent.addChild(make({Burst{1}, Motion{}}, {}, "child"));
    run(parent, 0.5);
    EXPECT_EQ(first(child).get(param::alpha), 0.5f);
    EXPECT_NEAR(first(child).get(positionY), 1, 1e-4);
}

TEST(Binding, WhatWouldFailOrDoNothingLaterIsAnErrorNow) {
    EXPECT_THAT(problemsOf({Animate{param::emissionRate}, StreamEmitter{param::emissionRate}}),
                HasSubstr("\"EmissionRate\" differs between particles"));
    EXPECT_THAT(problemsOf({Animate{.parameter = param::size, .by = param::progress}}),
                HasSubstr("\"Progress\" needs a duration"));
    EXPECT_THAT(problemsOf({StartVelocity{.alongShape = true}, StartPosition{Disc{}}}),
                HasSubstr("put this after StartPosition"));
    EXPECT_THAT(problemsOf({Animate{param::pixelSnap}}), HasSubstr("\"PixelSnap\" cannot differ"));
    EXPECT_THAT(problemsOf({StartValue{param::pixelSnap, Range{}}}), HasSubstr("\"PixelSnap\" cannot differ"));
}

TEST(Binding, ASubEmittersCapacityAllowsForParentsThatAreKilledEarly) {
    ParticleSystem parent;
    parent.set(param::lifetime, 5);
    parent.add(StreamEmitter{100});
    parent.add(Trigger{.value = param::time, .threshold = 4.005f, .kills = true});
    ParticleSystem& child = parent.addChild(ParticleSystem{"child"});
    child.set(param::lifetime, 0.2f);
    child.add(SubEmitter{});
    run(parent, 4.1);
    EXPECT_EQ(living(child), 400);
}

TEST(Time, TheBoundOnBirthsHoldsOverAllTheSubStepsOfAnUpdate) {
    const auto system = make({StreamEmitter{1e9f}, Motion{}, SpeedLimit{}},
                             {.capacity = 2048, .overflow = Overflow::replaceOldest, .prewarm = 100, .maxStep = 1});
    EXPECT_LE(system.counts().born, 2 * limits::birthsPerUpdate);
    EXPECT_EQ(living(system), 2048);
}

} // namespace
} // namespace mote::test
