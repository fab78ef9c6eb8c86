#include "support.hpp"

#include "mote/default_library.hpp"
#include "random_effects.hpp"

namespace mote::test {
namespace {

/// Makes one public call, or none if that is refused.
void callSomething(ParticleSystem& root, Dice& dice) {
    ParticleSystem& system = root.childCount() > 0 && dice.oneIn(3) ? root.childAt(0) : root;
    const float amount = dice.between(0.1f, 2);
    const Pose pose{{dice.between(-99, 99), amount}, dice.between(-90, 90), dice.oneIn(2) ? 1 : amount};
    const std::size_t index = dice.below(system.effectorCount() + 1);
    const bool flag = dice.oneIn(3);
    const auto configure = [&](auto Settings::* member, auto value) {
        Settings settings = system.settings();
        settings.*member = value;
        system.configure(settings);
    };
    const std::vector<std::function<void()>> calls{
        [&] { root.update(0.0); },
        [&] { root.seek(amount); },
        [&] { root.shiftOrigin(pose.position); },
        [&] { root.reset(); },
        [&] { system.moveTo(pose); },
        [&] { system.teleportTo(pose); },
        [&] { system.emit(3); },
        [&] { system.start(); },
        [&] { system.stop(); },
        [&] { system.clear(); },
        [&] { system.restart(); },
        [&] { system.setPaused(flag); },
        [&] { system.setEnabled(!flag); },
        [&] { system.setTimeScale(amount); },
        [&] { system.setTint({amount, 1, 1}); },
        [&] { system.setCapacity(5 + index * 9); },
        [&] { system.set(param::size, amount); },
        [&] { system.set(param::lifetime, amount); },
        [&] { system.set(param::style, flag ? Style::ribbon : Style::facingVelocity); },
        [&] { system.insert(0, Gravity{pose.position}); },
        [&] { system.insert(0, StreamEmitter{amount * 20}); },
        [&] { system.add(Fade{.out = 0.5f}); },
        [&] {
            index < system.effectorCount() && system.effector(index).as<Motion>() == nullptr ? system.remove(index)
                                                                                             : void();
        },
        [&] { system.setEffectorEnabled(0, !flag); },
        [&] { configure(&Settings::duration, amount); },
        [&] { configure(&Settings::delay, amount / 9); },
        [&] { configure(&Settings::prewarm, amount); },
        [&] { configure(&Settings::space, flag ? Space::local : Space::world); },
        [&] { configure(&Settings::overflow, Overflow::replaceOldest); },
        [&] { root.addChild(make({StreamEmitter{20}, StartVelocity{}, Motion{}}, {}, "added")); },
        [&] { root.removeChild("child"); },
        [&] { root = root.clone(); },
        [&] { static_cast<void>(system.counts()); }};
    static_cast<void>(errorOf([&] { dice.oneIn(3) ? root.update(amount / 20) : dice.pick(calls)(); }));
}

/// The state after a seeded sequence of calls, with a snapshot saved and loaded before each if `reloads`.
std::pair<std::uint64_t, std::vector<std::uint32_t>> stateAfterCalls(std::uint64_t seed, bool reloads) {
    Dice dice{seed};
    ParticleSystem root = randomEffect(dice);
    Dice pauses{seed};
    for (int call = 0; call < 14; ++call) {
        if (reloads && pauses.oneIn(2)) {
            ParticleSystem loaded;
            loadSnapshot(loaded, saveSnapshot(root));
            root = std::move(loaded);
        }
        callSomething(root, dice);
    }
    root.update(0.1);
    return {root.checksum(), bits(root)};
}

TEST(Snapshot, AnySequenceOfCallsGivesTheSameStateWithSnapshotsBetweenThem) {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        EXPECT_TRUE(stateAfterCalls(seed, true) == stateAfterCalls(seed, false)) << "seed " << seed;
    }
}

TEST(Snapshot, AChildThatWasJustAddedTakesADelayAndAPrewarmAfterOneToo) {
    auto root = make({});
    root.update(0.1);
    root.addChild(make({Burst{3}, StreamEmitter{10}}, {}, "late"));
    loadSnapshot(root, saveSnapshot(root));
    root.child("late").configure({.capacity = 99, .delay = 1});
    EXPECT_EQ(root.counts().living, 0);
    root.child("late").configure({.capacity = 99, .prewarm = 1});
    EXPECT_EQ(root.counts().living, 13);
}

TEST(Snapshot, AnEditBeforeAJumpGivesTheSameWithOneBetweenThem) {
    const auto checksum = [](bool reloads) {
        auto root = make({Burst{3}, StartVelocity{}, Motion{}});
        root.update(0.1);
        root.insert(0, Attractor{});
        if (reloads) {
            loadSnapshot(root, saveSnapshot(root));
        }
        root.teleportTo({{500, 0}});
        root.update(0.1);
        return root.checksum();
    };
    EXPECT_EQ(checksum(true), checksum(false));
}

} // namespace
} // namespace mote::test
