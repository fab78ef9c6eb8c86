#include "support.hpp"

#include "mote/manager.hpp"

namespace mote::test {
namespace {

ParticleSystem atQuality(float quality, Definition definition) {
    ParticleSystem system{std::move(definition)};
    system.setQuality(quality);
    return system;
}

class Quality : public AtAnyFrameRate {};
INSTANTIATE_TEST_SUITE_P(, Quality, testing::Values(1, 60, 0));

TEST_P(Quality, KeepsEveryFourthBirthAsItWouldHaveBeen) {
    const Definition stream{.effectors = {StreamEmitter{100}, StartVelocity{{10, 90}}, Motion{}}};
    ParticleSystem whole = atQuality(1, stream);
    ParticleSystem thinned = atQuality(0.25f, stream);
    run(whole, 0.805);
    run(thinned, 0.805);

    std::vector<float> expected;
    for (std::size_t index = 0; index < 80; index += 4) {
        expected.push_back(all(whole, positionX)[index]);
    }
    EXPECT_EQ(all(thinned, positionX), expected);
    EXPECT_EQ(thinned.counts().born, 20U);
    EXPECT_EQ(thinned.counts().dropped, 0U);
}

TEST(Thinning, GivesABurstItsShare) {
    for (const auto& [quality, kept] : {std::pair{0.f, 0U}, {0.001f, 1U}, {0.1f, 10U}, {0.3f, 30U}, {0.99f, 99U}}) {
        EXPECT_EQ(living(atQuality(quality, {.effectors = {Burst{100}}})), kept) << quality;
    }
    EXPECT_THAT(errorOf([] { static_cast<void>(atQuality(1.5f, {})); }),
                testing::HasSubstr("the quality must be at most 1"));
}

TEST(Thinning, SparesLoneParticlesRibbonsAndThoseThatSaySo) {
    Definition ribbon{.effectors = {Burst{50}}};
    ribbon.set(param::style, Style::ribbon);
    EXPECT_EQ(living(atQuality(0, ribbon)), 50U);
    EXPECT_EQ(living(atQuality(0, {.effectors = {Burst{4}}})), 4U);
    EXPECT_EQ(living(atQuality(0.5f, {.settings = {.thins = true}, .effectors = {Burst{4}}})), 2U);
    const Definition vital{.settings = {.thins = false}, .children = {{.name = "coins", .effectors = {Burst{50}}}}};
    EXPECT_EQ(living(atQuality(0, vital).child("coins")), 50U);
    EXPECT_EQ(atQuality(0, {.settings = {.capacity = 50}}).emit(50), 50U);
}

TEST(Thinning, TakesItsShareOfAChainOfSubEmittersOnce) {
    const Definition glitter{.name = "glitter", .effectors = {SubEmitter{event::born, 3}}};
    const Definition stars{.name = "stars", .effectors = {SubEmitter{event::died, 100}}, .children = {glitter}};
    const Definition flash{.name = "flash", .effectors = {SubEmitter{event::died}}};
    ParticleSystem rocket = atQuality(0.1f, {.effectors = {Burst{1}}, .children = {stars, flash}});
    run(rocket, 1.1);

    EXPECT_EQ(living(rocket.child("flash")), 1U);
    EXPECT_EQ(living(rocket.child("stars")), 10U);
    EXPECT_EQ(living(rocket.child("stars/glitter")), 30U);
}

TEST(Thinning, ReachesAManagersPlaysPresentSampledAndToCome) {
    const Effect burst{Definition{.effectors = {Burst{.count = 100, .time = 0.1f}}}};
    Manager effects;
    effects.play(burst);
    const Handle sampled = effects.play(burst, {.sampled = true});
    effects.setQuality(0.2f);
    effects.play(burst);
    run(effects, 0.2);

    EXPECT_EQ(effects.counts().living, 40U);
    EXPECT_EQ(living(Sampler{}.sample(*effects.findSampled(sampled))), 20U);
}

TEST(Budget, ThinsEveryPartEvenlyBeforeAnyVanishes) {
    const Effect blast{
        Definition{.effectors = {Burst{1}},
                   .children = {{.name = "fire", .effectors = {Burst{101}, StartValue{param::size, param::birthIndex}}},
                                {.name = "smoke", .effectors = {Burst{21}}}}}};
    Manager effects;
    const std::array plays{effects.play(blast), effects.play(blast)};
    effects.setBudget(66);
    effects.update(0.01);

    // Each system keeps one, and a quarter of the rest.
    for (const Handle play : plays) {
        const ParticleSystem& system = *effects.find(play);
        EXPECT_EQ(living(system), 1U);
        EXPECT_EQ(living(system.child("fire")), 26U);
        EXPECT_EQ(living(system.child("smoke")), 6U);
        EXPECT_NEAR(mean(all(system.child("fire"), param::size)), 50, 2.5);
    }
}

TEST(Light, IsTheMiddleTheColourAndTheSpreadOfWhatGlows) {
    Definition lamps{.effectors = {Burst{2}, StartValue{param::position, Expression{"[60 * BirthIndex, 0]"}},
                                   StartValue{param::color, Expression{"BirthIndex == 0 ? #ff0000 : #0000ff"}}}};
    lamps.set(param::size, 10);
    Manager effects;
    effects.play(Effect{lamps});
    EXPECT_TRUE(effects.lights().empty());

    lamps.settings.light = 1;
    const Handle told = effects.play(Effect{lamps}, {.position = {100, 200}, .tag = 7});
    lamps.settings.light.reset();
    lamps.set(param::blend, Blend::additive);
    effects.play(Effect{lamps}, {.position = {100, 200}, .sampled = true});

    ASSERT_EQ(effects.lights().size(), 2U);
    EXPECT_EQ(effects.lights()[0].play, told);
    EXPECT_EQ(effects.lights()[0].tag, 7U);
    for (const Light& light : effects.lights()) {
        // Each is 30 from the middle, so their space is sqrt(8 * 30^2 + 10^2) wide.
        EXPECT_TRUE(isNear(light.position, {130, 200}));
        EXPECT_TRUE(areNear({light.color.r, light.color.g, light.color.b, light.color.a}, {0.5f, 0, 0.5f, 200.f / 7300},
                            1e-4f));
        EXPECT_NEAR(light.reach, 170.88, 0.01);
    }
}

TEST(Light, OfALargeSystemIsNearThatOfAllItsParticles) {
    auto system = make({Burst{5000}, StartPosition{Disc{200}}}, {.capacity = 5000, .light = 1});
    system.set(param::size, 2);
    const std::optional<Light> light = system.light();
    ASSERT_TRUE(light);
    EXPECT_TRUE(isNear(light->position, {}, 25));
    EXPECT_NEAR(light->reach, 800, 50);
    EXPECT_NEAR(light->color.a, 5000.0 * 4 / (400 * 400), 0.02);
}

} // namespace
} // namespace mote::test
