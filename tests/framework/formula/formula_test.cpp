#include "dice.hpp"
#include "support.hpp"

#include "mote/sampled_effect.hpp"

#include <cmath>

namespace mote::test {
namespace {

using testing::HasSubstr;

constexpr Param<float> result{"Result"};

/// The formula may use `Two`, which is uniform, and `Three` and `Place`, which are columns.
ParticleSystem working(const std::string& formula) {
    Definition system{.effectors = {Burst{3}, StartValue{result, Expression{formula}}}};
    system.addUniform(Param<float>{"Two"}, 2);
    system.addUniform(Param<float>{"Wind speed"}, 7);
    system.addVarying(Param<float>{"Three"}, 3);
    system.addVarying(Param<Vec3>{"Place"}, {3, 4, 12});
    system.addVarying(result);
    return ParticleSystem{std::move(system)};
}

std::string problemOf(const std::string& formula) {
    return errorOf([&] { working(formula).update(0.0); });
}

TEST(Formulas, GiveWhatArithmeticDoes) {
    for (const auto& [formula, expected] :
         std::initializer_list<std::pair<const char*, float>>{{"1 + Two * Three", 7},
                                                              {"(1 + Two) * Three", 9},
                                                              {"10 - Three - Two", 5},
                                                              {"12 / Three / Two", 2},
                                                              {"-Three ^ 2", -9},
                                                              {"Two ^ Three ^ Two", 512},
                                                              {"(-Three) ^ 3", -27},
                                                              {"Two ^ -2", 0.25f},
                                                              {"-7 % Three", 2},
                                                              {"1.5e2 + .5", 150.5f},
                                                              {"'Wind speed' * 2", 14},
                                                              {"pi", 3.14159f},
                                                              {"Two < Three", 1},
                                                              {"Two >= Three", 0},
                                                              {"Three <= 3", 1},
                                                              {"Three != 3", 0},
                                                              {"Two == 2 && Three > 5", 0},
                                                              {"Two == 2 || Three > 5", 1},
                                                              {"!Three", 0},
                                                              {"Three > 5 ? 1 : Two > 1 ? 20 : 30", 20},
                                                              {"sin(10 * Three)", 0.5f},
                                                              {"cos(20 * Three)", 0.5f},
                                                              {"tan(45)", 1},
                                                              {"asin(1 / Two)", 30},
                                                              {"acos(0.5)", 60},
                                                              {"atan(1)", 45},
                                                              {"atan2(Three, -Three)", 135},
                                                              {"sqrt(Three * 12)", 6},
                                                              {"log(exp(Three))", 3},
                                                              {"pow(9, 0.5)", 3},
                                                              {"abs(-Three)", 3},
                                                              {"sign(-Three)", -1},
                                                              {"floor(-2.5)", -3},
                                                              {"ceil(2.1)", 3},
                                                              {"round(2.5)", 3},
                                                              {"fract(-0.25)", 0.75f},
                                                              {"min(Two, Three)", 2},
                                                              {"max(Two, Three)", 3},
                                                              {"clamp(9, Two, Three)", 3},
                                                              {"mix(10, 20, 0.25)", 12.5f},
                                                              {"step(Two, Three)", 1},
                                                              {"smoothstep(0, 12, Three)", 0.15625f},
                                                              {"length(Place)", 13},
                                                              {"length(Place.xy)", 5},
                                                              {"Place.z", 12},
                                                              {"(Place * 2 + 1).y", 9},
                                                              {"Place.zx.y", 3},
                                                              {"dot(Place, [1, 1])", 7},
                                                              {"distance(Place, [0, 0, 12])", 5},
                                                              {"normalize(Place.xy).x", 0.6f},
                                                              {"cross([1, 0], Place).z", 4},
                                                              {"angle([0, Three])", 90},
                                                              {"direction(180).x", -1},
                                                              {"rotate(Place, 90).x", -4},
                                                              {"[Place.xy, 7].z", 7},
                                                              {"#ff000080.a", 0.502f},
                                                              {"mix(#000, #fff, 0.5).g", 0.5f},
                                                              {"Color.a + Position.z", 1}}) {
        EXPECT_NEAR(first(working(formula)).get(result), expected, 2e-3) << formula;
    }
}

TEST(Formulas, SayWhereTheyAreWrongAndWhatWasMeant) {
    for (const auto& [formula, expected] : std::initializer_list<std::pair<std::string, const char*>>{
             {"2 * Agee + 1", R"(value is wrong at character 5, "Agee + 1": no parameter "Agee"; did you mean "Age"?)"},
             {"1 + sine(Age)", R"x(character 5, "sine(Age)": no function "sine"; did you mean "sin"?)x"},
             {"(1 + 2", R"x(at its end: expected ")")x"},
             {"1 +* 2", "character 4"},
             {"2 Age", "expected an operator"},
             {"Age = 1", "write == to compare"},
             {"min(1)", "min takes 2 values, not 1"},
             {"Place.w", R"("Place.w")"},
             {"Place + Color", "does not go with"},
             {"Texture", "not a number"},
             {"1e10", "at most"},
             {"#12", "expected a colour"},
             {"Place", "is a Vec3, but"},
             {" ", "expected a number"},
             {std::string(33, '(') + '1' + std::string(33, ')'), "nested more than 32 deep"},
             {std::string(1025, '1'), "longer than 1024 bytes"}}) {
        EXPECT_THAT(problemOf(formula), HasSubstr(expected)) << formula;
    }
    EXPECT_EQ(problemOf(std::string(32, '(') + '1' + std::string(32, ')')), "no error");
    EXPECT_THAT(problemsOf({Gravity{Expression{"Age"}}, Motion{}}),
                HasSubstr("must be a Vec3, but its formula gives a number"));
    EXPECT_THAT(problemsOf({StreamEmitter{Expression{"Age"}}}), HasSubstr("differs between particles"));
    EXPECT_THAT(problemsOf({Formula{param::velocity, "1", Combine::add}}), HasSubstr("drive Acceleration"));
}

std::string randomFormula(Dice& dice, int depth) { // NOLINT(misc-no-recursion)
    if (depth == 0) {
        return dice.pick(
            std::array{"0", "1e9", "-1e9", "1e-30", "-1", "0.5", "Age", "Position.x", "Speed", "Lifetime", "random()"});
    }
    const std::string a = randomFormula(dice, depth - 1);
    if (dice.oneIn(2)) {
        return dice.pick(std::array{"exp(", "log(", "sqrt(", "tan(", "asin(", "floor(", "fract(", "noise(",
                                    "normalize(", "-("}) +
               a + ')';
    }
    return '(' + a + dice.pick(std::array{"*", "/", "-", "^", "%"}) + randomFormula(dice, depth - 1) + ')';
}

TEST(Formulas, NeverPutNanOrInfinityIntoAParticle) {
    Dice dice{5};
    for (int round = 0; round < 150; ++round) {
        const std::string formula = randomFormula(dice, 4);
        const Param<float> written{
            dice.pick(std::array{"Size", "Position.x", "Acceleration.y", "Velocity.x", "Angle", "Mass", "Damping"})};
        const Combine mode = written.name == "Velocity.x" || dice.oneIn(2) ? Combine::set : Combine::multiply;
        auto system =
            make({Burst{4}, StartVelocity{Expression{randomFormula(dice, 2)}}, Drag{Expression{formula}}, Motion{}});
        system.insert(written.name == "Position.x" ? 4 : 2, Formula{written, formula, mode});
        system.set(param::lifetime, immortal);
        run(system, 0.1);
        ASSERT_TRUE(allFinite(system)) << written.name << " = " << formula;
    }
}

TEST(Formulas, RestateABuiltInForce) {
    auto builtIn = make({Burst{20}, StartPosition{Disc{80}}, Attractor{300, {5, 5}}, Motion{}});
    auto written = make({Burst{20}, StartPosition{Disc{80}},
                         Formula{param::acceleration, "300 * normalize([5, 5] - Position)", Combine::add}, Motion{}});
    run(builtIn, 0.2);
    run(written, 0.2);
    EXPECT_TRUE(areNear(all(written, positionX), all(builtIn, positionX)));
}

TEST(Formulas, AreExactAndCosmeticWhereWhatTheyReadAllows) {
    const Definition plain{.effectors = {Burst{1}, Travel{10}}};
    Definition system = plain;
    system.effectors.emplace_back(Formula{param::size, "8 + 4 * cos(180 * Age)"});
    EXPECT_EQ(ParticleSystem{system}.bytesPerParticle(), ParticleSystem{plain}.bytesPerParticle());

    system.effectors.emplace_back(Formula{positionY, "20 * sin(360 * Age)"});
    SampledEffect sampled{Effect{system}};
    sampled.seek(0.25);
    Sampler sampler;
    EXPECT_TRUE(isNear(first(sampler.sample(sampled)).get(param::position), {2.5f, 20}));
    EXPECT_NEAR(first(sampler.sample(sampled)).get(param::size), 8 + 2 * std::sqrt(2), 1e-3);

    EXPECT_TRUE(make({Gravity{Expression{"[0, 2 * Mass]"}}, Motion{}}).isExact());
    EXPECT_FALSE(make({Gravity{Expression{"[0, Age]"}}, Motion{}}).isExact());
    EXPECT_FALSE(make({Formula{param::velocity, "[Age, 0]"}, Motion{}}).isExact());
    EXPECT_FALSE(make({Travel{.speed = Expression{"Age"}, .endSpeedScale = 2}}).isExact());
}

TEST(Formulas, WriteTheVelocityForGood) {
    auto system = make({Burst{1}, Formula{param::velocity, "Age < 0.5 ? [100, 0] : Velocity"}, Motion{}});
    run(system, 0.9);
    EXPECT_NEAR(first(system).get(positionX), 90, 0.01);
}

TEST(Formulas, DriveEmittersByUniformsAndBoundThePoolWhereTheyCan) {
    Definition definition{.effectors = {StreamEmitter{Expression{"clamp(100 * Throttle ^ 2, 0, 100)"}},
                                        StartValue{param::lifetime, Expression{"random(2, 3)"}}}};
    definition.addUniform(Param<float>{"Throttle"}, 0.5f);
    ParticleSystem system{definition};
    EXPECT_EQ(system.capacity(), 301U);
    run(system, 1.01);
    EXPECT_EQ(living(system), 25U);
}

TEST(Formulas, RandomNumbersAreEvenIndependentAndLastALife) {
    auto system = make({Burst{1000}, Formula{param::scale, "[random(), random(10, 20)]"}});
    const std::vector<Vec2> atBirth = all(system, param::scale);
    run(system, 0.1);
    EXPECT_EQ(all(system, param::scale), atBirth);
    EXPECT_NEAR(mean(all(system, Param<float>{"Scale.y"})), 15, 0.3);
    EXPECT_NEAR(static_cast<double>(std::ranges::count_if(atBirth, [](Vec2 v) { return v.x < 0.5f && v.y < 15; })), 250,
                45);
}

TEST(Formulas, NoiseIsSmoothAndFillsMostOfItsRange) {
    const std::vector<float> values =
        all(make({Burst{1000}, StartValue{param::angle, Expression{"noise(BirthIndex / 20)"}}}), param::angle);
    const auto [least, greatest] = std::ranges::minmax(values);
    EXPECT_THAT(least, testing::AllOf(testing::Ge(-1), testing::Lt(-0.5)));
    EXPECT_THAT(greatest, testing::AllOf(testing::Le(1), testing::Gt(0.5)));
    EXPECT_EQ(std::ranges::adjacent_find(values, [](float a, float b) { return std::abs(a - b) > 0.25f; }),
              values.end());
}

} // namespace
} // namespace mote::test
