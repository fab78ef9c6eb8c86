// Stands in for a later release, to show that today's files and snapshots leave it room to grow.

#include "mote/batch.hpp"
#include "mote/default_library.hpp"
#include "mote/step.hpp"
#include "named_records.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

/// `Drag`, with a new member of each kind that a file or a snapshot holds.
struct LaterDrag : Drag {
    float gain = 1.5f;
    Input<float> grain{2, 3};
    Reads<Vec3> origin = param::origin;
    Writes<float> spin = param::spin;
    Writes<History> history = param::history;
    Modifies<float> size = param::size;
    ParticleState<float> visits{};
    State<std::int64_t> steps{40};

    void describe(Fields& f) {
        Drag::describe(f);
        f("gain", gain);
        f("grain", grain);
        f.internal("origin", origin);
        f.internal("spin", spin);
        f.internal("history", history);
        f.internal("size", size);
        f.internal("visits", visits);
        f.internal("steps", steps);
    }
    void endStep(Step& step) const { step.set(steps, step.get(steps) + 1); }
    void update(Batch& batch) const {
        Drag::update(batch.raw());
        batch[size] *= gain * batch[grain];
    }
};

Library laterLibrary() {
    Library later;
    later.addReader(".mote", readEffectFile);
    later.add<StreamEmitter>();
    later.add<StartVelocity>();
    later.add<LaterDrag>();
    later.add<Motion>();
    return later;
}

TEST(ALaterRelease, MayAddFieldsToAnEffector) {
    const Library later = laterLibrary();
    const char* file = MOTE_RELEASES "/0.1/plain.mote";
    ParticleSystem today{loadEffect(file)};
    today.teleportTo({.position = {30, 0}});
    run(today, 0.5);
    ParticleSystem opened;
    EXPECT_TRUE(loadSnapshot(opened, saveSnapshot(today), later).empty());
    ParticleSystem replayed{later.load(file)};
    replayed.teleportTo({.position = {30, 0}});
    run(replayed, 0.5);

    for (int round = 0; round < 2; ++round) {
        ASSERT_EQ(ids(opened), ids(today));
        EXPECT_EQ(all(opened, param::position), all(today, param::position));
        // 8 pixels, times the gain, times the grain that each particle would have drawn at its birth.
        EXPECT_THAT(all(opened, param::size), testing::Each(testing::AllOf(testing::Ge(24), testing::Le(36))));
        EXPECT_EQ(all(opened, param::size), all(replayed, param::size));
        EXPECT_THAT(all(opened, param::origin), testing::Each(Vec3{30, 0}));
        EXPECT_THAT(all(opened, param::spin), testing::Each(0));
        EXPECT_EQ(first(opened).get(param::history).newest, History{}.newest);
        for (ParticleSystem* system : {&today, &opened, &replayed}) {
            run(*system, 0.3);
        }
    }
    EXPECT_EQ(recordsIn(saveSnapshot(opened, later)).at("0 state #2/steps")[0], 40 + 2 * 18);
}

/// Opens the system's state from records that lack those with any of the endings.
ParticleSystem openedWithout(const ParticleSystem& system, std::initializer_list<std::string_view> endings) {
    const std::string lacking = withRecords(saveSnapshot(system), [&](NamedRecords& records) {
        for (const std::string_view ending : endings) {
            EXPECT_GT(std::erase_if(records, [&](const auto& record) { return record.first.ends_with(ending); }), 0);
        }
    });
    ParticleSystem opened;
    loadSnapshot(opened, lacking);
    return opened;
}

TEST(ALaterRelease, MayStoreWhatItCanDerive) {
    auto system = make({StreamEmitter{20}, StartVelocity{}, Motion{}, Orbit{}, Animate{param::size, {1, 3}}},
                       {.fixedStep = 0.05f});
    system.set(param::lifetime, 1);
    run(system, 0.5);

    EXPECT_EQ(openedWithout(system, {" rebuilt", "#3/angle.0"}).checksum(), system.checksum());

    // With nothing to interpolate from, particles show where they are until the next step.
    ParticleSystem opened = openedWithout(system, {" previous", " shown"});
    EXPECT_TRUE(allFinite(opened));
    run(system, 0.05);
    run(opened, 0.05);
    EXPECT_EQ(opened.checksum(), system.checksum());
}

TEST(ALaterRelease, StillNeedsWhatNothingElseCanTell) {
    auto system = make({Burst{3}});
    for (const char* record : {"column id low", "column birth high", "progress", "placing"}) {
        EXPECT_THAT(errorOf([&] { openedWithout(system, {record}); }), testing::HasSubstr(record));
    }
}

} // namespace
} // namespace mote::test
