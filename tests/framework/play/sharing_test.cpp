#include "crowd.hpp"
#include "random_effects.hpp"
#include "support.hpp"
#include "thread_executor.hpp"

#include "mote/raw_batch.hpp"
#include "mote/step.hpp"

namespace mote::test {
namespace {

/// The batches that an effector has been given.
struct Calls {
    std::size_t ofNewborns = 0;
    std::size_t ofLiving = 0;
};

struct CountsCalls {
    static constexpr auto name = "CountsCalls";
    static constexpr Stepping stepping = Stepping::pointwise;

    Calls* calls = nullptr;
    Reads<Vec2> position = param::position;

    void describe(Fields& f) { f.internal("position", position); }
    void update(RawBatch& batch) const { ++(batch.areNewborn() ? calls->ofNewborns : calls->ofLiving); }
};

struct CountsSharedCalls : CountsCalls {
    static constexpr auto name = "CountsSharedCalls";
    using SharesBatches = CountsSharedCalls;
};

/// Makes no promise of its own.
struct InheritsSharing : CountsSharedCalls {
    static constexpr auto name = "InheritsSharing";
};

template <class Counter>
Calls callsOfOneUpdate(std::size_t plays) {
    Calls calls;
    Counter counter;
    counter.calls = &calls;
    auto system = make({StreamEmitter{60}, counter}, {.capacity = 15});
    system.set(param::lifetime, 0.2f);
    const Effect effect{system};
    const Effect other{make({StreamEmitter{60}})};
    Manager manager;
    for (std::size_t play = 0; play < plays; ++play) {
        manager.play(effect);
        manager.play(other);
    }
    run(manager, 0.1);
    calls = {};
    manager.update(1.0 / 60);
    return calls;
}

TEST(Sharing, PlaysOfOneEffectTakeOneBatchForTheirBirthsAndOneForEachPage) {
    const Calls calls = callsOfOneUpdate<CountsSharedCalls>(1 + 2 + 4 + 8 + 16);
    EXPECT_EQ(calls.ofNewborns, 1);
    EXPECT_EQ(calls.ofLiving, 5);
}

TEST(Sharing, AnEffectorThatDoesNotPromiseItGetsOnePlayAtATime) {
    for (const Calls calls : {callsOfOneUpdate<CountsCalls>(31), callsOfOneUpdate<InheritsSharing>(31)}) {
        EXPECT_EQ(calls.ofNewborns, 31);
        EXPECT_EQ(calls.ofLiving, 31);
    }
}

TEST(Sharing, APlaysBitsDoNotDependOnWhatElseIsPlaying) {
    ThreadExecutor threads{2};
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Dice dice{seed};
        ParticleSystem system = randomEffect(dice);
        Settings settings = system.settings();
        settings.capacity = dice.pick(std::array{5U, 30U, 60U, 200U});
        settings.overflow = dice.oneIn(3) ? Overflow::replaceOldest : Overflow::dropNewborn;
        settings.fixedStep = dice.oneIn(4) ? std::optional{0.03f} : std::nullopt;
        system.configure(settings);
        system.addChild(randomEffect(dice));
        EXPECT_TRUE(playsAsIfAlone(Effect{system}, dice, seed % 10 == 0 ? &threads : nullptr)) << "seed " << seed;
    }
}

/// Throws for a system whose size is 13.
struct Superstitious {
    static constexpr auto name = "Superstitious";

    Reads<float> size = param::size;

    void describe(Fields& f) { f.internal("size", size); }
    void update(RawBatch& batch) const {
        if (batch.read(size)[0] == 13) {
            throw Error{"unlucky"};
        }
    }
};

TEST(Sharing, APlayThatFailsTakesNoOtherWithIt) {
    auto system = make({StreamEmitter{60}, Superstitious{}});
    system.addChild(make({StreamEmitter{60}}, {}, "child"));
    const Effect effect{system};
    Manager manager;
    const std::array plays{manager.play(effect), manager.play(effect), manager.play(effect)};
    manager.update(0.5);
    manager.find(plays[1])->set(param::size, 13);
    EXPECT_THAT(errorOf([&] { manager.update(0.5); }), testing::HasSubstr("unlucky"));
    EXPECT_FALSE(manager.alive(plays[1]));
    EXPECT_EQ(manager.counts().living, 2 * 2 * 60);
}

TEST(Sharing, APausedPlayStandsStillBetweenNeighboursThatMove) {
    const Effect effect{make({Burst{4}, StartVelocity{100}, Motion{}}, {.capacity = 4})};
    Manager manager;
    std::vector<Handle> plays(15);
    std::ranges::generate(plays, [&] { return manager.play(effect); });
    ParticleSystem& paused = *manager.find(plays[10]);
    paused.setPaused(true);
    run(manager, 1);
    for (const Handle play : plays) {
        const Vec3 position = first(*manager.find(play)).get(param::position);
        EXPECT_NEAR(std::hypot(position.x, position.y), play == plays[10] ? 0 : 100, 0.01);
    }
}

} // namespace
} // namespace mote::test
