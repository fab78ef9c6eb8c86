#include "importing.hpp"
#include "pixi_text.hpp"

#include <cmath>
#include <numbers>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class PixiPath : public Importing {
protected:
    PixiPath() : Importing("e.json") {}

    /// By default at 4 px/s, to the right.
    static std::string following(const std::string& path,
                                 const std::string& speed = R"("list": [{"time": 0, "value": 4}])",
                                 const std::string& more = "") {
        return pixiText({{"movePath", R"({"path": ")" + path + R"(", "speed": {)" + speed + "}}"}}, more);
    }
    Vec3 placeAt(double seconds, const std::string& text, const ImportOptions& options = {}) {
        return first(at(seconds, text, options)).sprite().position;
    }
};

TEST_F(PixiPath, AnExpressionMeansWhatItDoesInJavaScript) {
    using namespace std::numbers;
    constexpr double x = 2;
    const std::vector<std::pair<std::string, double>> cases{
        {"sin(x/10)*20", std::sin(x / 10) * 20},
        {"cos(x + 1) - tan(x) / 2", std::cos(x + 1) - std::tan(x) / 2},
        {"asin(x/4) + 2*acos(x/4) + 4*atan(x) + 8*atan2(x, -1)",
         std::asin(0.5) + 2 * std::acos(0.5) + 4 * std::atan(x) + 8 * std::atan2(x, -1)},
        {"pow(-x, 3) + x ** 3 ** 2 / 100 + 2 ** -x", -8 + 5.12 + 0.25},
        {"1 / log10(x) + 1 / log2(8) + log(x) + exp(x)", 1 / std::log10(x) + 1.0 / 3 + ln2 + std::exp(x)},
        {"cbrt(-4*x) + hypot(1, x, 2) + sqrt(8*x) * sign(-x)", -2 + 3 - 4},
        {"max(1, x, 3, -4) + min(x, .5) + max(x)", 3 + 0.5 + 2},
        {"floor(x + .7) + ceil(x + .2) + round(x + .6) + abs(- -x) + fround(x - 1) * 2", 2 + 3 + 3 + 2 + 2},
        {"PI + E + LN2 + LN10 + LOG2E + LOG10E + SQRT2 * SQRT1_2", pi + e + ln2 + ln10 + log2e + log10e + 1},
        {"", x},
    };
    for (const auto& [path, y] : cases) {
        EXPECT_TRUE(isNear(placeAt(0.5, following(path)), {2, static_cast<float>(y)}, 1e-3f)) << path;
    }
}

TEST_F(PixiPath, ItStartsAtTheBirthplaceAndTurnsWithTheHeadingAndTheEmitter) {
    // From 5, 0 upwards at 100 px/s, so that the path's y points right.
    const std::string text = replaced(fixture("legacy.json"), R"("pos")", R"("extraData": {"path": "x / 5"}, "pos")");
    EXPECT_TRUE(isNear(placeAt(0.5, text), {15, -50}));
    EXPECT_TRUE(isNear(placeAt(0.5, text, {.yAxis = YAxis::up}), {15, 50}));

    ParticleSystem turned = at(0, text);
    turned.teleportTo({.rotation = 90});
    turned.reset();
    turned.update(0.5);
    EXPECT_TRUE(isNear(first(turned).sprite().position, {50, 15}));
    EXPECT_TRUE(turned.isExact());
}

TEST_F(PixiPath, ItsXIsTheDistanceThatTheSpeedsCover) {
    const std::string ramp = R"("list": [{"time": 0, "value": 0}, {"time": 1, "value": 120}])";
    // Of a life of 2 s: the integrals of 60 t, and of 30 t^2.
    EXPECT_TRUE(isNear(placeAt(1, following("-x", ramp)), {30, -30}));
    EXPECT_TRUE(isNear(placeAt(1, following("-x", ramp, R"("ease": [{"s": 0, "cp": 0, "e": 1}],)")), {10, -10}, 0.02f));
    const std::string back = R"("isStepped": true, "list": [{"time": 0, "value": 40}, {"time": 0.25, "value": -10}])";
    EXPECT_TRUE(isNear(placeAt(1.5, following("0", back)), {20 - 10, 0}));
}

TEST_F(PixiPath, RandomIsDrawnInEachFrame) {
    ParticleSystem system = at(0.005, following("random()"));
    std::vector<float> ys;
    for (int frame = 0; frame < 100; ++frame) {
        system.update(1 / 60.0);
        ys.push_back(first(system).get(positionY));
    }
    EXPECT_NEAR(mean(ys), 0.5, 0.1);
    EXPECT_NEAR(std::ranges::min(ys), 0.05, 0.05);
    EXPECT_NEAR(std::ranges::max(ys), 0.95, 0.05);
}

TEST_F(PixiPath, WhatPixiDoesNotKnowIsDroppedWithAWarning) {
    EXPECT_TRUE(isNear(placeAt(0.5, following("y=sinh(x)*log10(100);")), {2, 2 * std::sin(2.f)}));
    EXPECT_THAT(warnings(), HasSubstr(R"*(runs as "sin(x)*log10(100)", as in PixiJS)*"));
}

TEST_F(PixiPath, WhatPixiCannotFollowGoesStraightWithAWarningOfTheCause) {
    for (const auto& [path, cause] : {std::pair{"x^2", "at character 2, PixiJS has no ^"},
                                      {"5x + 3", "at character 2, expected one of + - * /"},
                                      {"Math.sin(x)", R"(without "Math.")"},
                                      {"round(sin(x) * 2", R"*(at its end, expected ")")*"},
                                      {"log3(x)", R"(PixiJS has no "log3"; did you mean)"},
                                      {"pow(x)", "pow lacks a value"},
                                      {"1.2.3", "expected a number"}}) {
        EXPECT_TRUE(isNear(placeAt(0.5, following(path)), {2, 0})) << path;
        EXPECT_THAT(warnings(), AllOf(HasSubstr("particles move straight"), HasSubstr(cause)));
    }
}

TEST_F(PixiPath, OnePastALimitIsRefused) {
    const auto nested = [](const std::string& function, std::size_t depth) {
        std::string path;
        for (std::size_t level = 0; level < depth; ++level) {
            path += function + '(';
        }
        return following(path + 'x' + std::string(depth, ')'));
    };
    EXPECT_EQ(problems(nested("sin", 12)), "no error");
    EXPECT_THAT(problems(nested("sin", 13)), HasSubstr("path is nested more than 12 deep"));
    EXPECT_THAT(problems(nested("cbrt", 12)), HasSubstr("path is too long"));
    EXPECT_THAT(problems(following('x' + std::string(1024, ' '))), HasSubstr("may have 1024 bytes"));
}

} // namespace
} // namespace mote::test
