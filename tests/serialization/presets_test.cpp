#include "crowd.hpp"
#include "mote/batch.hpp"
#include "mote/default_library.hpp"
#include "mote/effect_file.hpp"
#include "mote/sampled_effect.hpp"
#include "support.hpp"

#include <map>

namespace mote::test {
namespace {

/// Each particle's place and the oldest point of its trail, by its id.
std::map<std::uint64_t, std::array<Vec3, 2>> placesIn(const ParticleSystem& system) {
    std::map<std::uint64_t, std::array<Vec3, 2>> places;
    for (const Particle particle : system.particles()) {
        const History past = particle.get(param::history);
        const auto oldest = static_cast<std::size_t>(std::max(past.newest - History::segments + 1, 0.f));
        places[particle.id()] = {particle.get(param::position), past.points[oldest % past.points.size()]};
    }
    return places;
}

void expectSamePlaces(const ParticleSystem& sampled, const ParticleSystem& stepped) {
    SCOPED_TRACE(stepped.name());
    const auto actual = placesIn(sampled);
    ASSERT_EQ(actual.size(), living(stepped));
    for (const auto& [id, places] : placesIn(stepped)) {
        ASSERT_TRUE(actual.contains(id));
        ASSERT_TRUE(isNear(actual.at(id)[0], places[0], 0.05f));
        ASSERT_TRUE(isNear(actual.at(id)[1], places[1], 0.05f));
    }
    for (std::size_t index = 0; index < stepped.childCount(); ++index) {
        expectSamePlaces(sampled.childAt(index), stepped.childAt(index));
    }
}

TEST(Presets, AllButTheFlamesAreSampledAsTheyStep) {
    Sampler sampler;
    for (const auto& [name, unused] : library().presets()) {
        if (name == "fire" || name == "campfire") {
            continue;
        }
        for (const double seconds : {0.0613, 0.5537, 1.7719, 3.0141}) {
            SCOPED_TRACE(name + " at " + std::to_string(seconds));
            ParticleSystem stepped{preset(name), 5};
            run(stepped, seconds);
            SampledEffect sampled{preset(name), 5};
            sampled.seek(seconds);
            expectSamePlaces(sampler.sample(sampled), stepped);
            EXPECT_EQ(stepped.counts().dropped, 0);
        }
    }
}

TEST(Presets, PlayInACrowdAsTheyDoAlone) {
    Dice dice{1};
    for (const auto& [name, unused] : library().presets()) {
        EXPECT_TRUE(playsAsIfAlone(preset(name), dice));
    }
}

struct GamesWander : EffectorBase {
    static constexpr auto name = "Wander";
    float mood = 0;

    void describe(Fields& f) override { f("mood", mood); }
    void update(Batch& /*batch*/) const override {}
};

TEST(Presets, WanderGivesWayToAGamesOwnAndStillServesThem) {
    Library ownLast = standardLibrary();
    ownLast.add<GamesWander>();
    Library ownFirst;
    ownFirst.add<GamesWander>();
    addBuiltInTypes(ownFirst);
    addBuiltInPresets(ownFirst);
    ownFirst.addReader(".mote", readEffectFile);

    for (Library* types : {&ownLast, &ownFirst}) {
        const Effect own = types->loadFromMemory(
            R"({"mote": 2, "effectors": [{"type": "Burst", "count": 1}, {"type": "Wander", "mood": 3}]})", "own.mote");
        EXPECT_NE(own.definition().effectors[1].effector.as<GamesWander>(), nullptr);
        EXPECT_THAT(effectFileText(own.definition(), *types), testing::HasSubstr(R"("Wander")"));
        EXPECT_THROW(types->add<GamesWander>(), Error);

        const std::string text = effectFileText(types->preset("smoke").definition(), *types);
        EXPECT_THAT(text, testing::HasSubstr(R"("mote.Wander")"));
        ParticleSystem saved{types->loadFromMemory(text, "smoke.mote"), 1};
        ParticleSystem usual{preset("smoke"), 1};
        saved.update(2.0);
        usual.update(2.0);
        EXPECT_EQ(bits(saved), bits(usual));
    }
}

} // namespace
} // namespace mote::test
