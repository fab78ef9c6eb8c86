#include "support.hpp"

#include "allocations.hpp"
#include "mote/checkpoint.hpp"
#include "mote/default_library.hpp"
#include "mote/manager.hpp"
#include "mote/signals.hpp"
#include "mote/vertex_batch.hpp"
#include "scenes.hpp"

namespace mote::test {
namespace {

/// Runs frames until all buffers have grown, and then returns how often more frames allocate.
std::size_t allocationsOnceWarm(int frames, FunctionRef<void()> frame) {
    const auto runFrames = [&] {
        for (int count = 0; count < frames; ++count) {
            frame();
        }
    };
    runFrames();
    return allocationsIn(runFrames);
}

TEST(Allocation, TheCounterCounts) {
    EXPECT_GT(allocationsIn([] { fountain(10).update(0.1); }), 0);
}

TEST(Allocation, AnOverrideOfAParameterThatTheEffectDoesNotSetAllocatesNothingOnceWarm) {
    auto blip = make({Burst{3}});
    blip.set(param::lifetime, 0.1f);
    const Effect effect{blip};
    Manager manager;
    Handle last;
    EXPECT_EQ(allocationsOnceWarm(60,
                                  [&] {
                                      manager.play(effect);
                                      last = manager.play(effect, {}, {{param::size, 40}});
                                      manager.update(1.0 / 60);
                                  }),
              0);
    EXPECT_EQ(first(*manager.find(last)).get(param::size), 40);
}

TEST(Allocation, AWarmUpdateAndVertexBuildAllocateNothing) {
    auto system = fountain(5000);
    std::size_t deaths = 0;
    system.on(event::died).connect([&](auto events) { deaths += events.size(); });
    system.set(param::mass, 1);
    VertexBatch batch;
    float x = 0;
    EXPECT_EQ(allocationsOnceWarm(180,
                                  [&] {
                                      system.moveTo({.position = {++x, 0}, .rotation = x});
                                      system.set(param::mass, 1 + x / 100);
                                      system.update(1.0 / 60);
                                      system.emit(1);
                                      batch.build(system);
                                  }),
              0);
    EXPECT_GT(deaths, 10'000);
    EXPECT_EQ(batch.vertices().size(), 6 * living(system));
}

TEST(Allocation, TwoHundredPlaysASecondAllocateNothingAndTakeOneDrawCall) {
    auto sparks =
        make({Burst{12}, StartValue{param::lifetime, Range{0.3f, 0.5f}}, StartVelocity{}, Motion{}, Fade{.out = 1}},
             {.capacity = 12});
    sparks.addUniform(Param<float>{"A name too long for a small string"});
    sparks.set(param::size, 4);
    const Effect effect{sparks};
    Manager manager;
    VertexBatch batch;

    int frame = 0;
    const auto playAndDraw = [&] {
        for (int play = 0; play < (++frame % 3 == 0 ? 4 : 3); ++play) {
            manager.play(effect, {.position = {static_cast<float>(frame), 0}, .rotation = 5, .layer = play},
                         {{param::size, 6}});
        }
        manager.update(1.0 / 60);
        batch.build(manager);
    };
    static_cast<void>(allocationsOnceWarm(120, playAndDraw));
    EXPECT_EQ(allocationsOnceWarm(120, playAndDraw), 0);
    EXPECT_GT(manager.playing().size(), 80);
    EXPECT_EQ(batch.runs().size(), 1);
}

TEST(Allocation, RollbackAndSamplingAllocateNothing) {
    Manager manager;
    const Effect brief = preset("explosion");
    manager.play(preset("campfire"));
    manager.play(Effect{fountain(500)}, {.age = 9, .sampled = true});
    const Handle ended = manager.play(brief);
    run(manager, 0.2);
    Checkpoint checkpoint;
    VertexBatch batch;
    EXPECT_EQ(allocationsOnceWarm(3,
                                  [&] {
                                      checkpoint.save(manager);
                                      manager.kill(ended);
                                      manager.play(brief);
                                      manager.update(0.1);
                                      batch.build(manager);
                                      checkpoint.restore(manager);
                                  }),
              0);
    EXPECT_GT(batch.vertices().size(), 6 * manager.counts().living);
}

TEST(Allocation, NoPresetAllocatesOnceWarm) {
    for (const auto& [name, entry] : library().presets()) {
        ParticleSystem system{preset(name)};
        VertexBatch batch;
        const auto play = [&] {
            system.reset();
            for (int frame = 0; frame < 90; ++frame) {
                system.update(1.0 / 30);
                batch.build(system);
            }
        };
        EXPECT_EQ(allocationsOnceWarm(1, play), 0) << name;
    }
}

} // namespace
} // namespace mote::test
