#include "support.hpp"

#include "mote/manager.hpp"
#include "mote/signals.hpp"
#include "mote/tbb_executor.hpp"
#include "mote/vertex_batch.hpp"
#include "scenes.hpp"
#include "thread_executor.hpp"

#include <cstring>
#include <thread>

namespace mote::test {
namespace {

using testing::Each;
using testing::HasSubstr;

struct Outcome {
    std::vector<std::vector<std::uint32_t>> particles;
    std::vector<std::uint64_t> deaths;
    std::string vertices;

    bool operator==(const Outcome&) const = default;
};

Outcome playScene(Executor* executor) {
    auto large = fountain(20'000);
    large.insert(3, Turbulence{});
    large.add(Collide{.colliders = {.planes = {{{0, 20}}}}, .response = Response::die});
    auto small = fountain(60);
    small.addChild(make({SubEmitter{.count = 2}, StartVelocity{}, Motion{}}, {.capacity = 200}, "sparks"));
    const Effect smallEffect{small};

    Outcome outcome;
    Manager manager{1, executor};
    manager.play(Effect{large});
    for (int play = 0; play < 80; ++play) {
        const Handle handle = manager.play(smallEffect, {.position = {static_cast<float>(play), 0}});
        manager.find(handle)->on(event::died).connect([&, caller = std::this_thread::get_id()](auto events) {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            std::ranges::transform(events, std::back_inserter(outcome.deaths), &Event::particle);
        });
    }
    run(manager, 1.6, 30);

    for (const Manager::Entry& entry : manager.playing()) {

        outcome.particles.push_back(bits(*entry.system));
    }
    VertexBatch batch;
    batch.build(manager);
    outcome.vertices.resize(batch.vertices().size_bytes());
    std::memcpy(outcome.vertices.data(), batch.vertices().data(), outcome.vertices.size());
    return outcome;
}

TEST(Threads, AnyNumberGivesTheSameBits) {
    const Outcome alone = playScene(nullptr);
    EXPECT_GT(alone.deaths.size(), 100);
    for (const unsigned threads : {1U, 2U, 5U}) {
        ThreadExecutor executor{threads};
        EXPECT_TRUE(playScene(&executor) == alone) << threads;
        EXPECT_GT(executor.runs, 48 + 1); // More than the manager's and the vertices', so the large system's too.
    }
#ifdef MOTE_WITH_TBB
    TbbExecutor tbb;
    EXPECT_TRUE(playScene(&tbb) == alone);
#endif
}

TEST(Threads, AnExceptionOnAnotherThreadReachesTheCaller) {
    auto system = fountain(30'000);
    system.update(1.0);
    system.add(Collide{.level = "Missing"});
    ThreadExecutor executor{3};
    EXPECT_THAT(errorOf([&] { system.update(0.01, &executor); }), HasSubstr("fountain: the game has not provided"));
    EXPECT_EQ(living(system), 0);
}

TEST(Threads, ManyThreadsMayUseOneEffect) {
    const Effect effect{fountain(100)};
    std::array<std::vector<std::uint32_t>, 4> results;
    ThreadExecutor{4}.run(results.size(), [&](std::size_t index) {
        ParticleSystem system{effect};
        system.add(Fade{0.5f});
        run(system, 0.5);
        results[index] = bits(system);
    });
    EXPECT_THAT(results, Each(results[0]));
}

TEST(Threads, ManyMayReadAndDrawOneSystemAtOnceAfterAnyChange) {
    auto system = make({Burst{5000}, Animate{param::size, {{0, 0}, {1, 10}}, Combine::set, param::age}},
                       {.capacity = 5000, .prewarm = 0.5f});
    const std::array<std::function<void()>, 4> changes{[] {}, [&] { system.update(0.0); },
                                                       [&] { system.setCapacity(6000); }, [&] { system.reset(); }};
    for (const auto& change : changes) {
        change();
        std::array<std::uint64_t, 8> checksums{};
        ThreadExecutor{4}.run(checksums.size(), [&](std::size_t index) {
            EXPECT_EQ(mean(all(system, param::size)), 5);
            VertexBatch batch;
            batch.build(system);
            EXPECT_EQ(batch.vertices().size(), 6 * 5000);
            checksums[index] = system.checksum();
        });
        EXPECT_THAT(checksums, Each(checksums[0]));
    }
}

TEST(Threads, ManyMayReadAndDrawOneManagerAtOnce) {
    const Effect effect{make({Burst{10}})};
    Manager manager;
    for (int play = 0; play < 50; ++play) {
        manager.play(effect, {.layer = -play});
    }
    manager.kill(manager.playing().front().handle);
    ThreadExecutor{4}.run(8, [&](std::size_t) {
        EXPECT_EQ(manager.counts().living, 490);
        VertexBatch batch;
        batch.build(manager);
        EXPECT_EQ(batch.vertices().size(), 6 * 490);
    });
}

} // namespace
} // namespace mote::test
