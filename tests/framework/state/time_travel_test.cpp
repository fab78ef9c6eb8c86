#include "support.hpp"

#include "mote/checkpoint.hpp"
#include "mote/signals.hpp"

#include <set>

namespace mote::test {
namespace {

using testing::HasSubstr;

ParticleSystem swirling(const Settings& settings = {}) {
    auto system = make({StreamEmitter{20}, StartValue{param::lifetime, Range{0.2f, 0.6f}}, StartVelocity{}, Vortex{},
                        Motion{}, Trail{}},
                       settings);
    system.setCapacity(16);
    system.addChild(make({SubEmitter{}, StartValue{param::lifetime, 0.1f}}, {.capacity = 16}, "puffs"));
    return system;
}

TEST(Seek, GoesBothWaysQuietlyAndEqualsAPlainRun) {
    auto sought = swirling();
    auto plain = sought.clone();
    int events = 0;
    sought.on(event::died).connect([&](auto) { ++events; });
    sought.seek(5.0);
    sought.seek(2.0);
    sought.update(0.0);
    run(plain, 2, 30);
    EXPECT_EQ(bits(sought), bits(plain));
    EXPECT_EQ(sought.age(), std::chrono::seconds{2});
    EXPECT_EQ(events, 0);
    EXPECT_THROW(sought.seek(-1.0), Error);
}

TEST(Seek, AnExactSystemGetsAnywhereForALifetimeOfWork) {
    auto system = make({StreamEmitter{10}, StartValue{param::lifetime, 1}});
    system.seek(std::chrono::days{100} + std::chrono::milliseconds{50});
    EXPECT_EQ(system.counts().born, 10);
    EXPECT_EQ(first(system).age(), 0.95f);
}

TEST_P(AtAnyFrameRate, FixedStepsMakeAnInexactSystemTheSameBits) {
    auto system = swirling({.fixedStep = 1.f / 50});
    auto reference = system.clone();
    run(system, 2.013);
    reference.update(2.013);
    EXPECT_GT(living(system), 3);
    EXPECT_EQ(system.checksum(), reference.checksum());
}

TEST_P(AtAnyFrameRate, FixedStepsAreShownInterpolatedOneStepBehind) {
    auto system = make({Burst{1}, StartVelocity{100, 0, 0}, Motion{}, Spin{50},
                        Animate{param::size, {0, 10}, Combine::add, param::age}},
                       {.fixedStep = 0.1f});
    run(system, 0.34);
    system.shiftOrigin({1000, 0});
    run(system, 0.03);
    const Sprite sprite = first(system).sprite();
    EXPECT_TRUE(areNear({sprite.position.x, sprite.angle, sprite.size.x}, {1027, 13.5f, 10.7f}, 1e-3f));
    EXPECT_EQ(system.clock(), authoredTime(0.3f));
}

TEST(Checksum, TellsStatesApartAndNothingElse) {
    auto system = swirling();
    run(system, 1);
    auto roomy = system.clone();
    roomy.setCapacity(999);
    EXPECT_EQ(roomy.checksum(), system.checksum());
    roomy.child("puffs").emit(1);
    EXPECT_NE(roomy.checksum(), system.checksum());
}

TEST(Checksum, ChangesWithTheSignOfAnyOneValueOrOfAnyTwo) {
    constexpr std::size_t count = 21; // Two whole rounds of the hash, two pairs and a single word.
    std::set<std::uint64_t> sums;
    for (std::size_t one = 0; one < count; ++one) {
        for (std::size_t other = one; other < count; ++other) {
            auto system = make({StartVelocity{}, Motion{}});
            std::size_t index = 0;
            system.emit(count, [&](const Newborn& newborn) {
                newborn.set(param::position, {index == one || index == other ? -1.f : 1.f, 0});
                ++index;
            });
            sums.insert(system.checksum());
        }
    }
    EXPECT_EQ(sums.size(), count * (count + 1) / 2);
}

TEST(Checkpoint, RollingBackEightStepsOnEveryFrameChangesNothing) {
    auto straight = make({StreamEmitter{20}, StartValue{param::lifetime, Range{0.2f, 0.6f}}, StartVelocity{}, Motion{}},
                         {.capacity = 14});
    auto rolled = straight.clone();
    std::array<Checkpoint, 8> past;
    for (std::size_t frame = 0; frame < 10'000; ++frame) {
        straight.update(1.0 / 60);
        past[frame % 8].save(rolled);
        rolled.update(1.0 / 60);
        if (frame >= 7) {
            past[(frame + 1) % 8].restore(rolled);
            run(rolled, 8.0 / 60);
        }
    }
    EXPECT_EQ(rolled.checksum(), straight.checksum());
}

TEST(Checkpoint, UndoesEditsAndKeepsSignals) {
    auto system = swirling();
    std::size_t deaths = 0;
    system.child("puffs").on(event::died).connect([&](auto events) { deaths += events.size(); });
    run(system, 1);
    Checkpoint checkpoint;
    EXPECT_THAT(errorOf([&] { checkpoint.restore(system); }), HasSubstr("does not hold a system"));
    checkpoint.save(system);
    deaths = 0;
    run(system, 1);
    const auto expected = std::pair{system.checksum(), std::exchange(deaths, 0)};

    system.remove(3);
    system.setCapacity(3);
    system.addChild(make({Burst{}}, {}, "extra"));
    system.emit(1);
    checkpoint.restore(system);
    run(system, 1);
    EXPECT_EQ(std::pair(system.checksum(), deaths), expected);
    EXPECT_GT(deaths, 0);
}

TEST(Checkpoint, AManagerReplaysWithTheSameHandlesAndSeeds) {
    const Effect brief{swirling({.duration = 0.3f})};
    const Effect exact{make({Burst{}}, {.capacity = 10})};
    Manager manager;
    const Handle early = manager.play(brief);
    const auto future = [&] {
        std::vector<Handle> handles;
        for (int play = 0; play < 12; ++play) {
            handles.push_back(
                manager.play(play % 4 == 0 ? exact : brief, {.layer = play % 2, .sampled = play % 4 == 0}));
            run(manager, 0.15);
        }
        return std::pair{handles, manager.checksum()};
    };
    run(manager, 0.2);
    Checkpoint checkpoint;
    checkpoint.save(manager);
    const auto expected = future();
    EXPECT_FALSE(manager.alive(early));

    checkpoint.restore(manager);
    EXPECT_EQ(living(*manager.find(early)), 4);
    EXPECT_FALSE(manager.alive(expected.first.back()));
    EXPECT_EQ(future(), expected);
}

} // namespace
} // namespace mote::test
