// Surfaces, forces, quality, keys, homing, flocks and formulas: in files, in snapshots, and once warm.

#include "allocations.hpp"
#include "support.hpp"

#include "mote/mote.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

Effect effectOf(const std::string& text) {
    return library().loadFromMemory(text, "test.mote");
}

constexpr const char* swarmText = R"x({
  "mote": 2, "worldForceScale": 2, "followsQuality": true, "lightScale": 0.5, "capacity": 200,
  "effectors": [
    {"type": "StreamEmitter", "rate": {"formula": "60 + 20 * sin(90 * Time)"}},
    {"type": "StartVelocity", "speed": 150},
    {"type": "Flock", "speed": 200},
    {"type": "Formula", "parameter": "Acceleration", "mode": "add", "formula": "[50 * noise(Position.xy / 40), 300]"},
    {"type": "Motion"},
    {"type": "Collide", "level": "Level", "radius": {"formula": "Size / 4"}, "layers": 3},
    {"type": "Collide", "colliders": {"segments": [{"from": [-9, -30], "to": [9, -30], "surface": "wood", "oneWay": true}]}},
    {"type": "Homing", "time": 1.5, "delay": 1}
  ],
  "children": [{"name": "sparks", "capacity": 200, "effectors": [
    {"type": "SubEmitter", "on": "hit", "surfaces": ["metal"], "turnsToNormal": true}]}]
})x";

/// A manager with some of everything, on a level of which one segment moves.
struct BusyScene {
    BusyScene() {
        for (int index = -50; index < 50; ++index) {
            level->segments.push_back(
                {{10.f * static_cast<float>(index), 60}, {10.f * static_cast<float>(index + 1), 60}, "metal"});
        }
        effects.provide("Level", level);
        effects.on(event::hit).connect([this](std::span<const PlayEvent> events) {
            heard += events.size() * events[0].tag;
        });
    }

    void start() {
        effects.setQuality(0.7f);
        effects.play(swarm, {.tag = 1, .key = 11});
        effects.play(preset("smoke"), {.sampled = true});
        effects.addForce(WindZone{.velocity = {30, 0}});
        effects.addForce(Whirl{});
    }

    void runFrames(int from, int to) {
        for (int frame = from; frame < to; ++frame) {
            level->segments[50].from.y = level->segments[50].to.y = 60 - static_cast<float>(frame % 20);
            if (frame % 30 == 28) {
                effects.addForce(Blast{.speed = 100});
            }
            effects.update(1.0 / 60);
        }
    }

    Effect swarm = effectOf(swarmText);
    std::shared_ptr<Colliders> level = std::make_shared<Colliders>();
    Manager effects;
    std::uint64_t heard = 0;
};

TEST(Gameplay, GoesOnFromASnapshotOrACheckpointAsItWouldHave) {
    BusyScene original;
    original.start();
    original.runFrames(0, 90);
    const std::string snapshot = saveSnapshot(original.effects);
    Checkpoint checkpoint;
    checkpoint.save(original.effects);
    original.heard = 0;
    original.runFrames(90, 150);
    ASSERT_GT(original.heard, 0U);

    for (const bool isLoaded : {true, false}) {
        BusyScene copy;
        isLoaded ? void(loadSnapshot(copy.effects, snapshot)) : checkpoint.restore(copy.effects);
        copy.effects.play(copy.swarm, {.key = 11});
        copy.runFrames(90, 150);
        EXPECT_EQ(copy.effects.checksum(), original.effects.checksum());
        EXPECT_EQ(copy.heard, original.heard);
        EXPECT_EQ(copy.effects.quality(), 0.7f);
    }
}

TEST(Gameplay, AllocatesNothingOnceWarm) {
    BusyScene scene;
    scene.start();
    Checkpoint checkpoint;
    DrawList list;
    const auto round = [&] {
        checkpoint.save(scene.effects);
        scene.runFrames(0, 60);
        EXPECT_FALSE(scene.effects.lights().empty());
        list.build(scene.effects);
        list.slice(-50, 50);
        checkpoint.restore(scene.effects);
    };
    scene.runFrames(0, 240);
    round();
    round();
    EXPECT_EQ(allocationsIn(round), 0U);
}

TEST(Gameplay, AFileKeepsAllOfIt) {
    const std::string text = effectFileText(effectOf(swarmText).definition(), library());
    for (const char* part :
         {R"("formula": "Size / 4")", R"("surface": "wood")", R"("oneWay": true)", R"("surfaces": ["metal"])",
          R"("worldForceScale": 2)", R"("followsQuality": true)", R"("lightScale": 0.5)", R"("layers": 3)"}) {
        EXPECT_THAT(text, HasSubstr(part));
    }
    EXPECT_EQ(effectFileText(effectOf(text).definition(), library()), text);
}

TEST(Gameplay, AFilesMistakesAreNamedWithTheirLines) {
    const auto problemWith = [](const char* from, const char* to) {
        return errorOf([&] { static_cast<void>(effectOf(replaced(swarmText, from, to))); });
    };
    EXPECT_THAT(problemWith("Size / 4", "Sise / 4"),
                testing::AllOf(HasSubstr("test.mote:9"), HasSubstr(R"(did you mean "Size"?)")));
    EXPECT_THAT(problemWith("noise(", "noize("), testing::AllOf(HasSubstr("test.mote:7"), HasSubstr("character 7")));
    EXPECT_THAT(problemWith("Size / 4", ""), HasSubstr("not empty"));
    EXPECT_THAT(problemWith("wood", "wood that has a very long name"),
                testing::AllOf(HasSubstr("test.mote:10"), HasSubstr("at most 23 bytes")));
}

TEST(Gameplay, ASaveLeavesOutThePlaysThatAreNotForItOrCannotBeSaved) {
    Manager effects;
    const Handle cursor = effects.play(preset("sparks"), {.saved = false});
    const Handle scripted = effects.play(Effect{make({Burst{1}, Lambda{[](Batch&) {}}}, {}, "scripted")});
    const Handle kept = effects.play(preset("sparks"));
    Diagnostics warnings;
    const std::string snapshot = saveSnapshot(effects, library(), &warnings);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(Error{warnings}.what(), testing::AllOf(HasSubstr("scripted"), HasSubstr("left out of the snapshot")));

    loadSnapshot(effects, snapshot);
    effects.play(preset("sparks"));
    effects.play(preset("sparks"));
    EXPECT_TRUE(effects.alive(kept));
    EXPECT_FALSE(effects.alive(cursor) || effects.alive(scripted));
}

} // namespace
} // namespace mote::test
