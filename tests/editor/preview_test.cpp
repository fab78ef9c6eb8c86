#include "model/cost_meter.hpp"
#include "model/curves.hpp"
#include "model/draw_budget.hpp"
#include "model/preview.hpp"
#include "model/probes.hpp"
#include "mote/default_library.hpp"
#include "support.hpp"

#include <cmath>

namespace mote::test {
namespace {

using editor::Preview;

/// One particle at `speed` pixels a second along x.
Effect dart(Input<float> speed = 100, float life = 2) {
    return Effect{make({Burst{1}, StartValue{param::lifetime, life},
                        StartVelocity{.speed = std::move(speed), .spread = 0}, Motion{}})};
}

Vec3 dartAt(const Preview& preview) {
    return first(*preview.system()).get(param::position);
}

/// A slow machine spreads a replay over frames.
void finishReplay(Preview& preview) {
    const bool wasPlaying = std::exchange(preview.isPlaying, false);
    while (preview.replayTime()) {
        preview.advance(1);
    }
    preview.isPlaying = wasPlaying;
}

void playFor(Preview& preview, double seconds) {
    for (long frame = 0; frame < std::lround(seconds * 20); ++frame) {
        preview.advance(0.05);
        finishReplay(preview);
    }
}

TEST(Preview, ScrubsAndStepsBothWays) {
    Preview preview;
    preview.show(dart());
    for (const double time : {1.5, 0.25, 1.0, 0.0, 0.5}) {
        preview.seek(time);
        EXPECT_TRUE(isNear(dartAt(preview), {static_cast<float>(100 * time), 0}));
    }
    preview.step(-6);
    playFor(preview, 1);
    EXPECT_TRUE(isNear(dartAt(preview), {40, 0}));
    preview.step(3);
    EXPECT_TRUE(isNear(dartAt(preview), {45, 0}));
}

TEST(Preview, PlaysInSlowMotion) {
    Preview preview;
    preview.show(dart());
    preview.speed = 0.25f;
    playFor(preview, 2);
    EXPECT_TRUE(isNear(dartAt(preview), {50, 0}));
}

TEST(Preview, AnEditShowsInThePausedPicture) {
    Preview preview;
    preview.show(dart());
    preview.step(30);
    preview.show(dart(300));
    finishReplay(preview);
    EXPECT_TRUE(isNear(dartAt(preview), {150, 0}));
}

TEST(Preview, LoopsWithALockedOrANewSeed) {
    Preview preview;
    preview.show(dart({0, 1000}, 0.99f));
    const auto nextPassSpeed = [&] {
        playFor(preview, 1);
        EXPECT_EQ(preview.time(), 0);
        return first(*preview.system()).get(param::velocity).x;
    };
    const float speed = first(*preview.system()).get(param::velocity).x;
    EXPECT_EQ(nextPassSpeed(), speed);
    EXPECT_NEAR(preview.length(), 1, 1e-9);
    preview.keepsSeed = false;
    EXPECT_NE(nextPassSpeed(), speed);

    preview.loops = false;
    playFor(preview, 2);
    EXPECT_FALSE(preview.isPlaying);
}

TEST(Preview, TheTimelineFollowsAnEditWhilePaused) {
    Preview preview;
    preview.show(dart(100, 0.99f));
    playFor(preview, 1.5);
    preview.step(0);
    preview.show(dart(100, 5));
    preview.advance(1);
    preview.advance(1);
    preview.seek(4);
    EXPECT_TRUE(isNear(dartAt(preview), {400, 0}));
}

TEST(Preview, AnEndlessEffectPlaysOn) {
    Preview preview;
    preview.show(dart(1, immortal));
    playFor(preview, 25);
    EXPECT_TRUE(isNear(dartAt(preview), {25, 0}));
    EXPECT_EQ(preview.length(), 30);
}

TEST(Preview, TheEmitterStaysWhereItWasDragged) {
    Preview preview;
    preview.show(dart());
    preview.moveEmitter({10, 20});
    preview.moveEmitter({30, 40});
    playFor(preview, 1);
    preview.seek(0.5);
    EXPECT_TRUE(isNear(dartAt(preview), {80, 40}));
}

TEST(Preview, ShotsOfAnEndlessEffectEnd) {
    Preview preview;
    preview.show(Effect{make({StreamEmitter{10}, StartValue{param::lifetime, 1}})});
    preview.moveEmitter({5, 5});
    preview.fire({70, 80});
    playFor(preview, 0.5);
    ASSERT_EQ(preview.shots().size(), 1U);
    EXPECT_TRUE(isNear(first(*preview.shots().front()).get(param::position), {70, 80}));
    playFor(preview, 2);
    EXPECT_TRUE(preview.shots().empty());
}

TEST(Preview, TriesTheEffectInABlastAWindAndALowerQuality) {
    Preview preview;
    preview.show(dart(0));
    playFor(preview, 0.1);
    preview.blast({0, 50});
    playFor(preview, 0.5);
    EXPECT_LT(dartAt(preview).y, -100);
    EXPECT_EQ(dartAt(preview).x, 0);

    preview.setWind(300);
    playFor(preview, 0.5);
    EXPECT_GT(dartAt(preview).x, 10);

    preview.show(Effect{make({Burst{100}, StartValue{param::lifetime, 5}})});
    preview.setQuality(0.25f);
    playFor(preview, 0.1);
    EXPECT_NEAR(static_cast<double>(preview.counts().living), 25, 2);
}

TEST(Preview, AReplayOverManyFramesEndsWhereOneRunWould) {
    const auto swarm = [](float pull) {
        return Effect{make({Burst{2000}, StartValue{param::lifetime, 20}, StartVelocity{}, Attractor{pull}, Motion{}})};
    };
    Preview preview;
    preview.show(swarm(10));
    preview.isPlaying = false;
    preview.seek(9);
    preview.show(swarm(50));
    preview.seek(8);
    finishReplay(preview);
    ParticleSystem expected{swarm(50)};
    run(expected, 8, 16);
    EXPECT_EQ(bits(*preview.system()), bits(expected));
}

TEST(Preview, LoopsBackFromWhereItIsTold) {
    Preview preview;
    preview.show(dart(100, immortal));
    preview.loopEnd = 0.49;
    playFor(preview, 1.2);
    EXPECT_TRUE(isNear(dartAt(preview), {20, 0}));
}

TEST(Preview, AMistypedRateGetsALimitedPoolAndSparesTheOtherSystems) {
    const Definition root{.effectors = {Burst{30}}, .children = {{.name = "slip", .effectors = {StreamEmitter{2e7f}}}}};
    Preview preview;
    preview.show(Effect{root});
    playFor(preview, 0.1);
    EXPECT_TRUE(preview.isLimited());
    EXPECT_EQ(preview.system()->particles().size(), 30U);
    EXPECT_LE(preview.counts().living, editor::mostPreviewedParticles);
    EXPECT_GT(preview.counts().living, 1000U);
}

TEST(DrawBudget, ThinsWhatWouldStallAndLearnsHowFastTheMachineIs) {
    ParticleSystem crowd = make({Burst{10'000}, StartValue{param::size, 100}}, {.capacity = 10'000});
    const double load = editor::drawLoadOf(crowd, 2, 1e6);
    EXPECT_NEAR(load, 10'000 * 200.0 * 200, 0.01 * load);

    editor::DrawBudget budget;
    EXPECT_NEAR(static_cast<double>(living(editor::thinnedCopyOf(crowd, budget.shareOf(load)))),
                10'000 * budget.shareOf(load), 1);
    const auto settle = [&](double pixelsPerSecond) {
        for (int frame = 0; frame < 10; ++frame) {
            const double drawn = load * budget.shareOf(load);
            budget.record(drawn, drawn / pixelsPerSecond);
        }
        return budget.shareOf(load);
    };
    EXPECT_EQ(settle(1e11), 1);
    EXPECT_NEAR(load * settle(1e9) / 1e9, 0.04, 0.001);
}

TEST(CostMeter, RunsSubEmittersTooAndChangesNothing) {
    ParticleSystem fireworks{preset("fireworks")};
    run(fireworks, 3);
    const std::uint64_t before = fireworks.checksum();
    for (std::size_t index = 0; index < fireworks.childCount(); ++index) {
        EXPECT_GE(editor::CostMeter{}.measure(fireworks, {{index}}), 0) << fireworks.childAt(index).name();
    }
    EXPECT_EQ(fireworks.checksum(), before);
}

struct Faulty {
    static constexpr auto name = "Faulty";
    static void describe(Fields& /*f*/) {}
    static void update(RawBatch& /*batch*/) { throw std::runtime_error{"out of luck"}; }
};

TEST(Preview, AnEffectorThatThrowsIsAMessage) {
    Preview preview;
    preview.show(Effect{make({Burst{1}, Faulty{}})});
    playFor(preview, 1);
    ASSERT_FALSE(preview.diagnostics().empty());
    EXPECT_THAT(preview.diagnostics()[0].message, testing::HasSubstr("out of luck"));
    preview.show(dart());
    EXPECT_TRUE(preview.diagnostics().empty());
    EXPECT_EQ(preview.counts().living, 1U);
}

TEST(Probes, ACurveIsPlottedWithItsEasing) {
    std::vector<float> plotted;
    for (const Numbers& value : editor::curveValues({{2, 0, Ease::inQuad}, {4, 8}}, 1, 5, 9)) {
        plotted.push_back(value[0]);
    }
    EXPECT_TRUE(areNear(plotted, {0, 0, 0, 0.5f, 2, 4.5f, 8, 8, 8}));
    EXPECT_TRUE(editor::curveValues({{1, 0}, {0, 1}}, 0, 1, 9).empty());
}

TEST(Curves, AMirroredOneHasTheSameValuesBackwards) {
    const std::vector<Key> keys{{0, 0, Ease::outCubic},
                                {0.25f, 2, Ease::bezier, {0.1f, 0.9f}, {0.5f, 1.2f}},
                                {0.5f, 1, Ease::inBack},
                                {0.75f, 3, Ease::inOutSine},
                                {1, 0}};
    std::vector<float> backwards;
    std::vector<float> mirrored;
    for (const Numbers& value : editor::curveValues(keys, 0, 1, 41)) {
        backwards.insert(backwards.begin(), value[0]);
    }
    for (const Numbers& value : editor::curveValues(editor::mirrored(keys), 0, 1, 41)) {
        mirrored.push_back(value[0]);
    }
    EXPECT_EQ(mirrored.size(), 41U);
    EXPECT_TRUE(areNear(mirrored, backwards, 0.01f));
}

TEST(Probes, AShapeIsOutlinedWithTheParametersThatItInherits) {
    Definition root{.parameters = {{"Reach", Value{30}}}};
    root.children.push_back({.effectors = {{StartPosition{Disc{Param<float>{"Reach"}}, {100, 0}}}}});
    const editor::Outline outline = editor::outlineOf(root, {{0}});
    ASSERT_FALSE(outline.headings.empty());
    for (const Vec3 point : outline.edge) {
        EXPECT_NEAR(std::hypot(point.x - 100, point.y), 30, 0.01);
    }
    for (const auto& [point, heading] : outline.headings) {
        EXPECT_TRUE(isNear(point - heading * 30, {100, 0}));
    }
}

} // namespace
} // namespace mote::test
