#include "support.hpp"

#include "mote/fields.hpp"
#include "mote/raw_batch.hpp"

#include "mote/effectors/lambda.hpp"
#include "mote/recipe.hpp"

#include <cmath>
#include <numbers>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr Param<float> driver{"Driver"};

/// The curve at each of `places`, through one particle for each.
std::vector<float> evaluate(const Curve& curve, const std::vector<float>& places, bool repeat = false) {
    auto system = make({Animate{param::size, curve, Combine::set, driver, repeat}});
    system.addVarying(driver);
    system.emit(places.size(), [&](const Newborn& newborn) { newborn.set(driver, places[newborn.index()]); });
    return all(system, param::size);
}

TEST_P(AtAnyFrameRate, FadesMultiplyTheStartAlphaAndTheRamp) {
    auto plain = make({Burst{1}, StartValue{param::alpha, 0.8f}, Fade{0.2f, 0.3f}});
    plain.set(param::lifetime, 1);
    auto ramped = plain.clone();
    ramped.insert(2, Animate{param::color, {Color{1, 0, 0, 0.5f}, Color{0, 0, 1, 0.5f}}});
    for (const auto& [wait, alpha] :
         std::vector<std::pair<double, double>>{{0, 0}, {0.1, 0.4}, {0.4, 0.8}, {0.35, 0.4}}) {
        run(plain, wait);
        run(ramped, wait);
        EXPECT_NEAR(first(plain).sprite().color.a, alpha, 1e-6);
        EXPECT_NEAR(first(ramped).sprite().color.a, alpha / 2, 1e-6);
    }
}

TEST(Animate, AFadeInSecondsIgnoresTheLengthOfLife) {
    auto system = make({Fade{0.5f, 2, true}});
    system.addVarying(param::lifetime);
    system.emit(3, [](const Newborn& newborn) {
        newborn.set(param::lifetime, std::array{1.5f, 10.f, immortal}[newborn.index()]);
    });
    run(system, 0.25);
    EXPECT_TRUE(areNear(all(system, param::alpha), {0.5f, 0.5f, 0.5f}, 1e-6f));
    run(system, 0.75);
    EXPECT_TRUE(areNear(all(system, param::alpha), {0.25f, 1, 1}, 1e-6f));
}

TEST(Animate, ACurveIsFlatOutsideItsKeysAndMayStepJumpOrRepeat) {
    const Curve curve{{1, 10}, {2, 20, Ease::step}, {3, 40}, {4, 50}, {4, 0}, {6, 8}};
    EXPECT_TRUE(areNear(evaluate(curve, {-5, 1, 1.5f, 2.9f, 3, 3.5f, 4, 5, 6, 99}),
                        {10, 10, 15, 20, 40, 45, 0, 4, 8, 8}, 1e-5f));
    EXPECT_TRUE(areNear(evaluate(curve, {6.5f, -3.5f, 13.5f}, true), {15, 15, 45}, 1e-4f));
    EXPECT_TRUE(areNear(evaluate({7}, {-1, 0, 1}), {7, 7, 7}));
    EXPECT_TRUE(areNear(evaluate({{2, 10}, {4, 30}}, {0, 3, 9}), {10, 20, 30}));
}

TEST(Animate, ABakedFunctionIsFollowedClosely) {
    const auto wave = [](float t) { return std::sin(6 * t); };
    std::vector<float> places{-1, 2};
    std::vector<float> expected{wave(0), wave(1)};
    for (int k = 0; k <= 100; ++k) {
        expected.push_back(wave(places.emplace_back(static_cast<float>(k) / 100)));
    }
    // A chord of length h is off by at most h^2 f'' / 8.
    EXPECT_TRUE(areNear(evaluate(Curve::bake(wave), places), expected, 36.f / 64 / 64 / 8 + 1e-6f));
}

double easeInByFormula(Ease family, double t) {
    constexpr double pi = std::numbers::pi;
    const auto hop = [&](double middle, double floor) {
        return 1 - (7.5625 * std::pow(1 - t - middle / 2.75, 2) + floor);
    };
    switch (family) {
    case Ease::inSine:
        return 1 - std::cos(t * pi / 2);
    case Ease::inExpo:
        return t == 0 ? 0 : std::exp2(10 * t - 10);
    case Ease::inCirc:
        return 1 - std::sqrt(1 - t * t);
    case Ease::inBack:
        return 2.70158 * t * t * t - 1.70158 * t * t;
    case Ease::inElastic:
        return t == 0 ? 0 : -std::exp2(10 * t - 10) * std::sin((10 * t - 10.75) * 2 * pi / 3);
    case Ease::inBounce:
        return std::min({hop(0, 0), 1.0}) > 0 ? hop(0, 0)
                                              : std::max({hop(1.5, 0.75), hop(2.25, 0.9375), hop(2.625, 0.984375)});
    default:
        return std::pow(t, 1 + static_cast<int>(family) / 3);
    }
}

TEST(Animate, TheEasesMatchTheirFormulas) {
    const std::vector<float> places{0, 0.05f, 0.2f, 0.37f, 0.5f, 0.64f, 0.9f, 1};
    for (int family = static_cast<int>(Ease::inQuad); family <= static_cast<int>(Ease::inBounce); family += 3) {
        const auto in = [&](double t) { return static_cast<float>(easeInByFormula(static_cast<Ease>(family), t)); };
        std::array<std::vector<float>, 3> expected;
        for (const float t : places) {
            expected[0].push_back(in(t));
            expected[1].push_back(1 - in(1 - t));
            expected[2].push_back(t < 0.5f ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2);
        }
        for (std::size_t variant = 0; variant < 3; ++variant) {
            const std::size_t ease = static_cast<std::size_t>(family) + variant;
            EXPECT_TRUE(areNear(evaluate({{0, 0, static_cast<Ease>(ease)}, {1, 1}}, places), expected[variant], 1e-5f))
                << enumNames(Ease{})[ease];
        }
    }
}

TEST(Animate, EveryEaseIsTheSameOverLifeAsOverAnyOtherNumber) {
    for (std::size_t ease = 0; ease < enumNames(Ease{}).size(); ++ease) {
        const Curve curve{{0, 2, static_cast<Ease>(ease)}, {1, 6}};
        auto system = make({Burst{1}, Animate{param::size, curve, Combine::set}}, {.capacity = 1});
        system.set(param::lifetime, 1);
        system.update(0.25);
        EXPECT_EQ(all(system, param::size), evaluate(curve, {0.25f})) << enumNames(Ease{})[ease];
    }
}

/// A curve's definition, for linear keys, steps and the "in" eases.
float valueByDefinition(const std::vector<Key>& keys, float x, std::size_t component) {
    const auto next = std::ranges::upper_bound(keys, x, {}, &Key::at);
    if (next == keys.begin() || next == keys.end()) {
        return (next == keys.begin() ? keys.front() : keys.back()).value[component];
    }
    const Key& key = *std::prev(next);
    const double share = (double{x} - key.at) / (next->at - key.at);
    const double eased = key.ease == Ease::step ? 0 : easeInByFormula(key.ease, share);
    return static_cast<float>(std::lerp(key.value[component], next->value[component], eased));
}

/// Its keys are at quarters, some at the same.
Curve randomRamp(std::size_t count, bool isLinear, std::mt19937& random) {
    constexpr std::array eases{Ease::linear, Ease::linear, Ease::step, Ease::inQuad, Ease::inSine, Ease::inExpo};
    const auto unit = [&] { return static_cast<float>(random() % 101) / 100; };
    Curve curve;
    for (float at = -1; curve.keys.size() < count; at += static_cast<float>(random() % 4) / 4) {
        curve.keys.push_back(
            {at, Color{unit(), unit(), unit(), unit()}, isLinear ? Ease::linear : eases[random() % eases.size()]});
    }
    return curve;
}

TEST(Animate, CurvesOfAnyLengthFollowTheirDefinitionInEachMode) {
    std::mt19937 random{16}; // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed): the test is to repeat.
    for (std::size_t trial = 0; trial < 150; ++trial) {
        const Curve curve = randomRamp(trial < 120 ? 1 + trial / 12 : trial - 85, trial % 4 == 0, random);
        const auto mode = static_cast<Combine>(trial % 3);
        std::vector<float> places{-1.25f};
        while (places.back() < curve.keys.back().at + 0.5f) {
            places.push_back(places.back() + 1.f / 16);
        }
        auto system = make({Animate{param::color, curve, mode, driver}});
        system.set(param::color, Color{0.5f, 0.5f, 0.5f, 0.5f});
        system.addVarying(driver);
        system.emit(places.size(), [&](const Newborn& newborn) { newborn.set(driver, places[newborn.index()]); });

        std::vector<float> actual;
        std::vector<float> expected;
        for (const Particle particle : system.particles()) {
            for (std::size_t c = 0; c < 4; ++c) {
                const float value = valueByDefinition(curve.keys, particle.get(driver), c);
                expected.push_back(std::array{0.5f * value, 0.5f + value, value}[trial % 3]);
                actual.push_back(Numbers{particle.get(param::color)}[c]);
            }
        }
        ASSERT_EQ(actual.size(), 4 * places.size());
        EXPECT_TRUE(areNear(actual, expected, 1e-6f)) << "trial " << trial;
    }
}

TEST(Animate, ABezierPassesThroughItsOwnPoints) {
    const auto cubic = [](float a, float b, float s) {
        return 3 * (1 - s) * (1 - s) * s * a + 3 * (1 - s) * s * s * b + s * s * s;
    };
    std::vector<float> x;
    std::vector<float> y;
    for (const float s : {0.f, 0.2f, 0.5f, 0.9f, 1.f}) {
        x.push_back(cubic(0.7f, 0.2f, s));
        y.push_back(cubic(-0.5f, 1.4f, s));
    }
    EXPECT_TRUE(areNear(evaluate({{0, 0, Ease::bezier, {0.7f, -0.5f}, {0.2f, 1.4f}}, {1, 1}}, x), y, 1e-4f));
}

TEST_P(AtAnyFrameRate, RampsWidthsAndHeightsFollowTheirOwnCurves) {
    auto system = make(
        {Burst{1}, Animate{param::color, {{0, Color{1, 1, 1}}, {0.2f, Color{1, 0, 0}}, {1, Color{0, 0, 0, 0}}}},
         Animate{param::scale, {Vec2{1, 1}, Vec2{6, 0}}}, Animate{param::angle, {0, 10}, Combine::add, param::age}});
    system.set(param::lifetime, 2);
    run(system, 1.2);
    const Sprite sprite = first(system).sprite();
    EXPECT_TRUE(areNear({sprite.color.r, sprite.color.g, sprite.color.a, sprite.size.x, sprite.size.y, sprite.angle},
                        {0.5f, 0, 0.5f, 32, 3.2f, 10}, 1e-5f));
}

TEST(Animate, EachParticleMayBlendBetweenItsOwnTwoValues) {
    auto system =
        make({Burst{50},
              Animate{.parameter = param::size, .mode = Combine::set, .from = Range{10, 20}, .to = Range{100, 200}}});
    system.set(param::lifetime, 1);
    const auto start = all(system, param::size);
    run(system, 0.25);
    const auto quarter = all(system, param::size);
    run(system, 0.5);
    for (std::size_t k = 0; k < 50; ++k) {
        const float rise = 4 * (quarter[k] - start[k]);
        EXPECT_THAT(start[k] + rise, AllOf(testing::Ge(100), testing::Le(200)));
        EXPECT_NEAR(all(system, param::size)[k], start[k] + 0.75f * rise, 1e-3);
    }
}

TEST(Animate, SpeedCanDriveACurve) {
    auto system = make({Burst{1}, StartValue{param::velocity, Vec2{30, 40}}, Motion{},
                        Animate{param::size, {{0, 0}, {100, 4}}, Combine::multiply, param::speed}});
    EXPECT_FLOAT_EQ(first(system).get(param::size), 16);
}

ParticleSystem flipping(int frames, const Flipbook& flipbook) {
    auto system = make({Burst{1}, flipbook}, {.capacity = 1});
    system.set(param::sheet, {.columns = frames});
    return system;
}

TEST(Flipbook, ALoopNeverLeavesItsFrames) {
    auto looping = flipping(2, {12});
    auto once = flipping(2, {.rate = 12, .loop = false});
    std::map<float, int> seen;
    for (int step = 0; step < 100'000; ++step) {
        looping.update(1.0 / 60);
        ++seen[first(looping).get(param::frame)];
    }
    run(once, 10);
    ASSERT_EQ(seen.size(), 2);
    EXPECT_NEAR(seen[0], 50'000, 1000);
    EXPECT_NEAR(seen[1], 50'000, 1000);
    EXPECT_EQ(first(once).get(param::frame), 1);
}

TEST_P(AtAnyFrameRate, AFlipbookWrapsOrHoldsFromItsStartFrame) {
    auto looping = flipping(8, {30, 6});
    auto held = flipping(8, {30, 6, false});
    auto byLife = flipping(8, {.frames = 6});
    byLife.set(param::lifetime, 0.2f);
    for (ParticleSystem* system : {&looping, &held, &byLife}) {
        run(*system, 0.125);
    }
    EXPECT_EQ(first(looping).get(param::frame), 1);
    EXPECT_EQ(first(held).get(param::frame), 7);
    EXPECT_EQ(first(byLife).get(param::frame), 3);
}

TEST(Flipbook, ARandomStartPicksEveryFrameAlike) {
    auto system = make({Burst{4000}, Flipbook{0, {0, 4}}});
    system.set(param::sheet, {.columns = 2, .rows = 2});
    for (const float frame : {0.f, 1.f, 2.f, 3.f}) {
        EXPECT_NEAR(static_cast<double>(std::ranges::count(all(system, param::frame), frame)), 1000, 100);
    }
}

TEST(Animate, MistakesAreReportedByField) {
    EXPECT_EQ(problemsOf({Animate{param::size, {{1, 0}, {0, 1}}}}), "test: Animate: keys must be in order of at");
    EXPECT_THAT(problemsOf({Animate{param::size, {}}}), HasSubstr("keys must be from 1"));
    EXPECT_THAT(problemsOf({Animate{param::size, {Color{}, Color{}}}}),
                HasSubstr(R"(each key is a Color, but "Size" is a number)"));
    EXPECT_THAT(problemsOf({Animate{param::lifetime}}), HasSubstr("cannot be rebuilt"));
    EXPECT_THAT(problemsOf({Fade{2}}), HasSubstr("in must be at most 1, unless inSeconds"));
    EXPECT_THAT(errorOf([] { make({}).set(param::sheet, {.columns = 0}); }),
                HasSubstr("Sheet/columns must be at least 1"));
}

TEST(Lambda, IsHandedTheArraysOfItsPorts) {
    const float push = 10;
    auto system =
        make({StreamEmitter{1},
              Lambda{[push](Batch&, auto force) { force.x += push; }, Modifies<Vec2>{param::acceleration}}, Motion{},
              Lambda{[](Batch& b, const auto& position) { b.kill(position.x > 30); }, Reads<Vec2>{param::position}}});
    run(system, 5);
    EXPECT_TRUE(areNear(all(system, positionX), {20, 5, 0}));
}

TEST_P(AtAnyFrameRate, ARecipeBuildsAnOrdinarySystem) {
    auto system = build({.burst = 200,
                         .lifetime = {2, 3},
                         .speed = 100,
                         .direction = -90,
                         .spread = 0,
                         .gravity = {0, 200},
                         .size = 20,
                         .spin = 45,
                         .color = Color{1, 0.5f, 0},
                         .alphaOverLife = {0.5f},
                         .fadeIn = 2,
                         .blend = Blend::additive});
    EXPECT_EQ(system.capacity(), 200);
    run(system, 1);
    const Sprite sprite = first(system).sprite();
    EXPECT_TRUE(areNear({sprite.position.y, sprite.size.x, sprite.angle, sprite.color.g, sprite.color.a},
                        {0, 20, 45, 0.5f, 0.25f}));
    EXPECT_EQ(system.get(param::blend), Blend::additive);
    run(system, 2);
    EXPECT_TRUE(system.isFinished());
    EXPECT_THAT(errorOf([] { static_cast<void>(build({.rate = 5, .size = {9, 1}})); }),
                HasSubstr("min must not exceed max"));
}

/// Doubles the size, and counts its calls.
struct Doubling {
    static constexpr auto name = "Doubling";
    static constexpr Stepping stepping = Stepping::pointwise;

    std::shared_ptr<int> calls;
    Modifies<float> size = param::size;
    Reads<float> age = param::age;

    void describe(Fields& f) {
        f("size", size);
        f("age", age);
    }
    static void plan(Plan& plan) { plan.isCosmetic = true; }
    void update(RawBatch& batch) const {
        ++*calls;
        std::ranges::for_each(std::span{batch.write(size), batch.size()}, [](float& each) { each *= 2; });
    }
};

TEST(Looks, WaitUntilTheyAreReadAndFollowEachChange) {
    const auto calls = std::make_shared<int>();
    auto system = make({Burst{3}, Animate{param::size, {{0, 0}, {2, 2}}, Combine::add, param::age}, Doubling{calls}});
    system.set(param::size, 10);
    run(system, 0.5);
    EXPECT_EQ(*calls, 0);
    EXPECT_THAT(all(system, param::size), testing::Each(21));
    EXPECT_EQ(*calls, 1);

    system.set(param::size, 20);
    EXPECT_EQ(first(system).get(param::size), 41);
    system.update(0.5);
    system.particles().visitSlice(0, [](const Slice& slice) { EXPECT_EQ(slice.read(param::size)[2], 42); });
    EXPECT_EQ(first(system.clone()).get(param::size), 42);
}

TEST(Looks, RunInEachStepWhereTheSimulationDependsOnThemOrChangesWhatTheyRead) {
    auto falling =
        make({Burst{1}, Animate{param::size, {{0, 0}, {1, 100}}, Combine::set, param::age}, Travel{param::size}});
    run(falling, 1, 1000);
    EXPECT_NEAR(first(falling).get(positionX), 50, 0.1f);

    auto early = make({Burst{1}, StartVelocity{100, 0, 0},
                       Animate{param::size, {{0, 0}, {100, 100}}, Combine::set, positionX}, Motion{}});
    run(early, 0.5, 100);
    EXPECT_NEAR(first(early).get(param::size), 49, 0.01f); // Where it was before the last step's motion.
}

TEST(Looks, FollowAShiftOfTheOrigin) {
    auto system = make({Burst{1}, Animate{param::size, {{0, 10}, {100, 110}}, Combine::set, positionX}});
    system.update(0.1);
    EXPECT_EQ(first(system).get(param::size), 10);
    system.shiftOrigin({50, 0});
    EXPECT_EQ(first(system).get(param::size), 60);
}

} // namespace
} // namespace mote::test
