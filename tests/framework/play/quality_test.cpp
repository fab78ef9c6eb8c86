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

TEST_P(Quality, KeepsAnEvenShareOfTheBirthsAsTheyWouldHaveBeen) {
    const Definition stream{.effectors = {StreamEmitter{100}, StartVelocity{{10, 90}}, Motion{}}};
    ParticleSystem whole = atQuality(1, stream);
    ParticleSystem thinned = atQuality(0.25f, stream);
    run(whole, 0.805);
    run(thinned, 0.805);

    const std::vector<float> every = all(whole, positionX);
    auto last = every.begin();
    for (const float kept : all(thinned, positionX)) {
        const auto found = std::find(last, every.end(), kept);
        ASSERT_NE(found, every.end());
        EXPECT_LE(found - std::exchange(last, found), 8);
    }
    EXPECT_NEAR(static_cast<double>(living(thinned)), 20, 1);
    EXPECT_EQ(thinned.counts().born, living(thinned));
    EXPECT_EQ(thinned.counts().dropped, 0U);
}

TEST(Thinning, GivesABurstItsShare) {
    for (const float quality : {0.1f, 0.3f, 0.99f}) {
        EXPECT_NEAR(static_cast<double>(living(atQuality(quality, {.effectors = {Burst{100}}}))), 100 * quality, 1.5);
    }
    EXPECT_EQ(living(atQuality(0.001f, {.effectors = {Burst{100}}})), 1U);
    EXPECT_EQ(living(atQuality(0, {.effectors = {Burst{100}}})), 0U);
    EXPECT_THAT(errorOf([] { static_cast<void>(atQuality(1.5f, {})); }),
                testing::HasSubstr("the quality must be at most 1"));
}

TEST(Thinning, SparesLoneParticlesRibbonsAndThoseThatSaySo) {
    Definition ribbon{.effectors = {Burst{50}}};
    ribbon.set(param::style, Style::ribbon);
    EXPECT_EQ(living(atQuality(0, ribbon)), 50U);
    EXPECT_EQ(living(atQuality(0, {.effectors = {Burst{4}}})), 4U);
    EXPECT_EQ(living(atQuality(0.5f, {.settings = {.followsQuality = true}, .effectors = {Burst{4}}})), 2U);
    const Definition vital{.settings = {.followsQuality = false},
                           .children = {{.name = "coins", .effectors = {Burst{50}}}}};
    EXPECT_EQ(living(atQuality(0, vital).child("coins")), 50U);
    EXPECT_EQ(atQuality(0, {.settings = {.capacity = 50}}).emit(50), 50U);
}

TEST(Thinning, TakesItsShareOfAChainOfSubEmittersOnce) {
    const Definition glitter{
        .name = "glitter", .settings = {.capacity = 1500}, .effectors = {SubEmitter{event::born, 3}}};
    const Definition stars{.name = "stars",
                           .settings = {.capacity = 500},
                           .effectors = {SubEmitter{event::died, 100}},
                           .children = {glitter}};
    const Definition flash{.name = "flash", .effectors = {SubEmitter{event::died}}};
    ParticleSystem rocket = atQuality(0.1f, {.effectors = {Burst{1}}, .children = {stars, flash}});
    run(rocket, 1.1);

    EXPECT_EQ(living(rocket.child("flash")), 1U);
    EXPECT_NEAR(static_cast<double>(living(rocket.child("stars"))), 10, 1);
    EXPECT_EQ(living(rocket.child("stars/glitter")), 3 * living(rocket.child("stars")));

    ParticleSystem byHand = atQuality(0.1f, {.settings = {.capacity = 50}, .children = {stars}});
    byHand.emit(5);
    run(byHand, 1.1);
    EXPECT_EQ(living(byHand.child("stars")), 5 * living(rocket.child("stars")));
}

TEST(Thinning, ReachesAManagersPlaysPresentSampledAndToCome) {
    const Effect burst{Definition{.effectors = {Burst{.count = 100, .time = 0.1f}}}};
    Manager effects;
    effects.play(burst);
    const Handle sampled = effects.play(burst, {.sampled = true});
    effects.setQuality(0.2f);
    effects.play(burst);
    run(effects, 0.2);

    EXPECT_NEAR(static_cast<double>(effects.counts().living), 40, 2);
    EXPECT_EQ(2 * living(Sampler{}.sample(*effects.findSampled(sampled))), effects.counts().living);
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

TEST(Thinning, FallsInStepWithNoPatternOfTheBirthIndex) {
    const auto thinned =
        atQuality(0.5f, {.effectors = {Burst{400}, StartValue{param::size, Expression{"BirthIndex % 4"}}}});
    for (const float kind : {0.f, 1.f, 2.f, 3.f}) {
        EXPECT_NEAR(static_cast<double>(std::ranges::count(all(thinned, param::size), kind)), 50, 4);
    }
}

TEST(Budget, LetsAThinnedStreamGrowOldAndFillUpAgain) {
    Manager effects;
    const Handle play = effects.play(Effect{Definition{.effectors = {StreamEmitter{1000}}}});
    effects.setBudget(250);
    run(effects, 8);
    EXPECT_THAT(effects.counts().living, testing::AllOf(testing::Le(250U), testing::Gt(200U)));
    EXPECT_NEAR(mean(all(*effects.find(play), param::normalizedAge)), 0.5, 0.06);

    effects.setBudget(1000);
    run(effects, 1.1);
    EXPECT_GT(effects.counts().living, 990U);
}

TEST(Budget, DoesNotWearOnePlayDownAsOthersComeAndGo) {
    Definition lasting{.effectors = {Burst{100}}};
    const Effect passing{lasting};
    lasting.set(param::lifetime, immortal);
    Manager effects;
    effects.setBudget(100);
    const Handle play = effects.play(Effect{lasting});
    for (int round = 0; round < 5; ++round) {
        effects.play(passing);
        run(effects, 1.5);
        EXPECT_NEAR(static_cast<double>(living(*effects.find(play))), 50, 1);
    }
}

TEST(Light, IsTheMiddleTheColourAndTheSpreadOfWhatGlows) {
    Definition lamps{.effectors = {Burst{2}, StartValue{param::position, Expression{"[60 * BirthIndex, 0]"}},
                                   StartValue{param::color, Expression{"BirthIndex == 0 ? #ff0000 : #0000ff"}}}};
    lamps.set(param::size, 10);
    Manager effects;
    effects.play(Effect{lamps});
    EXPECT_TRUE(effects.lights().empty());

    lamps.settings.lightScale = 1;
    const Handle told = effects.play(Effect{lamps}, {.position = {100, 200}, .tag = 7});
    lamps.settings.lightScale.reset();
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
    auto system = make({Burst{5000}, StartPosition{Disc{200}}}, {.capacity = 5000, .lightScale = 1});
    system.set(param::size, 2);
    const std::optional<Light> light = system.light();
    ASSERT_TRUE(light);
    EXPECT_TRUE(isNear(light->position, {}, 25));
    EXPECT_NEAR(light->reach, 800, 50);
    EXPECT_NEAR(light->color.a, 5000.0 * 4 / (400 * 400), 0.02);
}

} // namespace
} // namespace mote::test
