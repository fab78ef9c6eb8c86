#include "support.hpp"

#include "mote/math.hpp"

#include <cmath>
#include <numbers>

namespace mote::test {
namespace {

constexpr double radians = std::numbers::pi / 180;

std::vector<float> evenly(float from, float to, std::size_t count = 4001) {
    std::vector<float> values(count);
    for (std::size_t k = 0; k < count; ++k) {
        values[k] = std::lerp(from, to, static_cast<float>(k) / static_cast<float>(count - 1));
    }
    return values;
}

TEST(Math, AgreesWithTheStandardLibraryInDoubles) {
    for (const float degrees : evenly(-7777, 7777)) {
        ASSERT_NEAR(math::sinDegrees(degrees), std::sin(degrees * radians), 2e-7) << degrees;
        ASSERT_NEAR(math::cosDegrees(degrees), std::cos(degrees * radians), 2e-7) << degrees;
    }
    for (const float x : evenly(-80, 80)) {
        ASSERT_NEAR(math::exp(x) / std::exp(double{x}), 1, 3e-7) << x;
        const float power = std::exp(x);
        ASSERT_NEAR(math::log(power), std::log(double{power}), 2e-7 * std::max(1.f, std::abs(x))) << x;
    }
    for (const float degrees : evenly(-179.9f, 179.9f)) {
        const auto y = static_cast<float>(3 * std::sin(degrees * radians));
        const auto x = static_cast<float>(3 * std::cos(degrees * radians));
        ASSERT_NEAR(math::atan2Degrees(y, x), std::atan2(double{y}, double{x}) / radians, 3e-5) << degrees;
    }
}

TEST(Math, IsExactWhereThatShows) {
    EXPECT_EQ(math::cosDegrees(90), 0);
    EXPECT_EQ(math::sinDegrees(-450), -1);
    EXPECT_EQ(math::exp(0), 1);
    EXPECT_EQ(math::exp(-1e9f), 0);
    EXPECT_EQ(math::log(1), 0);
    EXPECT_EQ(math::atan2Degrees(0, 0), 0);
    EXPECT_EQ(math::atan2Degrees(0, -1), 180);
    EXPECT_LE(std::abs(math::sinDegrees(1e30f)), 1);
}

TEST(Math, AnArraysBodyAndTailGiveTheBitsOfSingleCalls) {
    const auto angles = evenly(-400, 400, 37);
    auto sines = angles;
    math::sinDegrees(sines);
    for (std::size_t k = 0; k < angles.size(); ++k) {
        EXPECT_EQ(sines[k], math::sinDegrees(angles[k]));
    }
}

struct Plain2 {
    float x;
    float y;
};

struct Bytes {
    std::uint8_t r, g, b, a;
};

TEST(Vectors, ConvertWithOtherLibrariesTypes) {
    EXPECT_EQ(Vec3::from(Plain2{1, 2}), (Vec3{1, 2, 0}));
    EXPECT_EQ(Color::from(Bytes{255, 0, 51, 255}), (Color{1, 0, 0.2f, 1}));
    EXPECT_EQ((Color{2, -1, 0.5f, notANumber}.to<std::tuple<int, int, int, int>>()), std::tuple(255, 0, 128, 0));
}

} // namespace
} // namespace mote::test
