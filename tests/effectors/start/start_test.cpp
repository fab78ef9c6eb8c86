#include "support.hpp"

#include "mote/batch.hpp"
#include "mote/math.hpp"

#include <cmath>

namespace mote::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t sampleCount = 100'000;

ParticleSystem sampled(const Shape& shape, bool is3d = false, std::size_t count = sampleCount) {
    return make({Burst{static_cast<float>(count)}, StartPosition{shape}, StartVelocity{.speed = 1, .alongShape = true}},
                {.capacity = count, .is3d = is3d});
}

template <class T, class Predicate>
double percent(const std::vector<T>& values, Predicate predicate) {
    return 100.0 * static_cast<double>(std::ranges::count_if(values, predicate)) / static_cast<double>(values.size());
}

float norm(Vec3 v) {
    return std::hypot(v.x, v.y, v.z);
}

std::vector<float> directions(const std::vector<Vec3>& vectors) {
    std::vector<float> degrees;
    std::ranges::transform(vectors, std::back_inserter(degrees), [](Vec3 v) { return math::atan2Degrees(v.y, v.x); });
    return degrees;
}

TEST(Shapes, DiscsAndRingsAreEvenByArea) {
    const auto disc = all(sampled(Disc{100}), param::position);
    EXPECT_NEAR(percent(disc, [](Vec3 p) { return norm(p) < 50; }), 25, 0.7);
    EXPECT_NEAR(percent(disc, [](Vec3 p) { return p.x > 0 && p.y > 0; }), 25, 0.7);
    const auto ring = all(sampled(Disc{100, 50}), param::position);
    EXPECT_NEAR(percent(ring, [](Vec3 p) { return norm(p) < 75; }), 41.7, 0.7);
    EXPECT_EQ(percent(ring, [](Vec3 p) { return norm(p) > 49.99f && norm(p) < 100.01f; }), 100);
}

TEST(Shapes, AnArcsFanIsEvenlySpacedAndHeadsOutwards) {
    const auto system =
        sampled(Disc{.radius = 10, .edge = true, .direction = 90, .arc = 90, .fan = 3, .stretch = {2, 1}}, false, 4);
    EXPECT_TRUE(areNear(directions(all(system, param::velocity)), {45, 90, 135, 45}));
    EXPECT_TRUE(areNear(all(system, positionX), {14.142f, 0, -14.142f, 14.142f}));
}

TEST(Shapes, ABoxIsFilledOrOutlinedEvenly) {
    const auto filled = all(sampled(Box{{200, 100}}), param::position);
    EXPECT_EQ(percent(filled, [](Vec3 p) { return std::abs(p.x) <= 100 && std::abs(p.y) <= 50; }), 100);
    EXPECT_NEAR(percent(filled, [](Vec3 p) { return p.x > 50 && p.y < 0; }), 12.5, 0.7);

    const auto outline = sampled(Box{{300, 100}, true});
    EXPECT_NEAR(percent(all(outline, positionY), [](float y) { return y == -50; }), 37.5, 0.7);
    EXPECT_NEAR(percent(all(outline, positionX), [](float x) { return x == 150; }), 12.5, 0.7);
    EXPECT_NEAR(percent(all(outline, param::velocity), [](Vec3 v) { return v == Vec3{0, -1}; }), 37.5, 0.7);

    const auto faces = all(sampled(Box{{1, 2, 3}, true}, true), param::position);
    EXPECT_NEAR(percent(faces, [](Vec3 p) { return std::abs(p.z) == 1.5f; }), 100 * 2.0 / 11, 0.7);
}

TEST(Shapes, LinesAreEvenByLength) {
    const auto line = sampled(Line{{0, 5}, {100, 5}});
    EXPECT_NEAR(percent(all(line, param::position), [](Vec3 p) { return p.x < 30 && p.y == 5; }), 30, 0.7);
    EXPECT_EQ(first(line).get(param::velocity), (Vec3{0, -1}));

    const auto triangle = sampled(Polyline{{{0, 0}, {30, 0}, {30, 0}, {30, 40}}, true});
    EXPECT_NEAR(percent(all(triangle, param::position), [](Vec3 p) { return p.y == 0; }), 25, 0.7);
    EXPECT_NEAR(
        percent(all(triangle, param::velocity), [](Vec3 v) { return static_cast<bool>(isNear(v, {-0.8f, 0.6f})); }),
        41.7, 0.7);
}

TEST(Shapes, SpheresAreEvenByVolumeOrSurface) {
    EXPECT_NEAR(percent(all(sampled(Sphere{100}, true), param::position), [](Vec3 p) { return norm(p) < 50; }), 12.5,
                0.7);
    const auto surface = all(sampled(Sphere{.radius = 100, .edge = true}, true), param::position);
    EXPECT_EQ(percent(surface, [](Vec3 p) { return std::abs(norm(p) - 100) < 0.01f; }), 100);
    // Archimedes: bands of equal height have equal area.
    EXPECT_NEAR(percent(surface, [](Vec3 p) { return p.x > 50; }), 25, 0.7);
    EXPECT_NEAR(percent(surface, [](Vec3 p) { return p.z > 50; }), 25, 0.7);
}

TEST(Shapes, AConeIsEvenBySolidAngleAndAWedgeByAngle) {
    const auto cone = sampled(Cone{{0, 0, 2}, 120, 10}, true);
    EXPECT_EQ(percent(all(cone, param::velocity), [](Vec3 v) { return v.z > 0.4999f; }), 100);
    EXPECT_NEAR(percent(all(cone, param::velocity), [](Vec3 v) { return v.z > 0.75f; }), 50, 0.7);
    EXPECT_NEAR(percent(all(cone, param::position), [](Vec3 p) { return norm(p) < 5; }), 12.5, 0.7);
    EXPECT_NEAR(percent(directions(all(sampled(Cone{.spread = 120}), param::velocity)),
                        [](float a) { return a > -150 && a < -120; }),
                25, 0.7);
}

TEST(Shapes, AnImageGivesItsOpaquePixels) {
    // A square of 3 by 3 in the right half of an image of 6 by 3.
    auto image = std::make_shared<Image>(6, 3, std::vector<std::uint8_t>(72));
    for (std::size_t pixel = 0; pixel < 18; ++pixel) {
        image->pixels[4 * pixel + 3] = pixel % 6 >= 3 ? 200 : 100;
    }
    const auto inMiddle = [](Vec3 p) { return p.x > 10 && p.x < 20 && std::abs(p.y) < 5; };
    const auto filled = all(sampled(ImageShape{{.image = image}, 10}), param::position);
    EXPECT_EQ(percent(filled, [](Vec3 p) { return p.x >= 0 && p.x <= 30 && std::abs(p.y) <= 15; }), 100);
    EXPECT_NEAR(percent(filled, inMiddle), 11.1, 0.7);
    EXPECT_EQ(percent(all(sampled(ImageShape{{.image = image}, 10, 0.5f, true}), param::position), inMiddle), 0);
    EXPECT_THAT(problemsOf({StartPosition{ImageShape{{.image = image}, 10, 0.9f}}}),
                HasSubstr("shape/image has no opaque pixel"));
}

TEST(Start, VelocityIsEvenOverItsFullSpread) {
    const auto system = make({Burst{sampleCount}, StartVelocity{{100, 200}, -90, 60}}, {.capacity = sampleCount});
    const auto angles = directions(all(system, param::velocity));
    EXPECT_NEAR(std::ranges::min(angles), -120, 0.01);
    EXPECT_NEAR(std::ranges::max(angles), -60, 0.01);
    EXPECT_NEAR(mean(all(system, param::speed)), 150, 0.5);
}

TEST_P(AtAnyFrameRate, AFullFanDoesNotRepeatItsEnd) {
    auto system = make({StreamEmitter{10}, StartVelocity{.direction = 10, .fan = 4}});
    run(system, 0.55);
    EXPECT_TRUE(areNear(directions(all(system, param::velocity)), {10, 100, -170, -80, 10}));
}

template <class T>
std::vector<T> drawn(Param<T> parameter, const AnyInput& value) {
    return all(make({Burst{sampleCount}, StartValue{parameter, value}}, {.capacity = sampleCount}), parameter);
}

TEST(Distributions, AGaussianHasTheNormalShares) {
    const auto values = drawn(param::size, Gaussian{50, 10});
    EXPECT_NEAR(mean(values), 50, 0.15);
    EXPECT_NEAR(percent(values, [](float x) { return std::abs(x - 50) < 10; }), 68.27, 0.7);
    EXPECT_NEAR(percent(values, [](float x) { return std::abs(x - 50) < 20; }), 95.45, 0.3);
    EXPECT_EQ(percent(values, [](float x) { return std::abs(x - 50) <= 40; }), 100);
}

TEST(Distributions, AChoiceFollowsItsWeights) {
    const auto values = drawn(param::size, Choice{{1, 2, 3, 4}, {0, 3, 0, 1}});
    EXPECT_NEAR(percent(values, [](float x) { return x == 2; }), 75, 0.7);
    EXPECT_EQ(percent(values, [](float x) { return x == 2 || x == 4; }), 100);
}

TEST(Distributions, BetweenBlendsColoursWhereRangeMixesTheirChannels) {
    const auto isBlend = [](Color c) { return std::abs(c.r + c.b - 1) < 1e-6f; };
    const auto blends = drawn(param::color, Between{Color{1, 0, 0}, Color{0, 0, 1}});
    EXPECT_EQ(percent(blends, isBlend), 100);
    EXPECT_NEAR(percent(blends, [](Color c) { return c.r < 0.25f; }), 25, 0.7);
    EXPECT_LT(percent(drawn(param::color, Range{Color{0, 0, 0}, Color{1, 0, 1}}), isBlend), 0.1);
}

TEST(Distributions, ClampingGathersTheTails) {
    EXPECT_NEAR(percent(drawn(param::size, Clamped{Range{-1, 3}, 0, 2}), [](float x) { return x == 0 || x == 2; }), 50,
                0.7);
}

struct Diagonal {
    static constexpr auto name = "Diagonal";

    Input<float> length = 1;

    void describe(Fields& f) { f("length", length); }
    void place(Batch& b, const Placement& out) const {
        b[out.position[0]] = b.random(0) * b[length];
        b[out.position[1]] = b[out.position[0]];
    }
};

struct Squared {
    static constexpr auto name = "Squared";

    static void describe(Fields& /*f*/) {}
    static void sample(Batch& b, const Samples& out) { b[out[0]] = b.random(0).square(); }
    static Extent extent() { return {0, 1}; }
};

TEST(Start, AGameWritesItsOwnShapesAndDistributions) {
    const auto points = all(sampled(Diagonal{Squared{}}), param::position);
    EXPECT_EQ(percent(points, [](Vec3 p) { return p.x == p.y; }), 100);
    EXPECT_NEAR(mean(all(sampled(Diagonal{Squared{}}), positionX)), 1.0 / 6, 0.003);
}

TEST(Start, MistakesAreReportedByField) {
    EXPECT_EQ(problemsOf({StartVelocity{{9, 1}}}), "test: StartVelocity: speed/min must not exceed max");
    EXPECT_THAT(problemsOf({StartPosition{Cone{{0, 0, 0}}}}), HasSubstr("shape/axis must not be zero"));
    EXPECT_THAT(problemsOf({StartPosition{Disc{5, 9}}}), HasSubstr("shape/innerRadius must not exceed radius"));
    EXPECT_THAT(problemsOf({StartPosition{Polyline{{}}}}), HasSubstr("shape/points must be at least two"));
    EXPECT_THAT(problemsOf({StartPosition{Shape{}}}), HasSubstr("shape must be given"));
    EXPECT_THAT(problemsOf({Drag{Gaussian{1, 1}}, Motion{}}), HasSubstr("drag must be at least 0, not -3"));
    EXPECT_THAT(problemsOf({StartValue{param::size, Choice{{}}}}), HasSubstr("value/values must be from 1"));
    EXPECT_THAT(problemsOf({StartValue{param::size, notANumber}}), HasSubstr("value must be a number, not NaN"));
}

TEST(StartCurve, SetsNewbornsByANumberAndBoundsTheirLives) {
    ParticleSystem system;
    system.add(Burst{3});
    system.add(StreamEmitter{10});
    system.add(StartCurve{param::lifetime, {{0, 0}, {2, 1}}, Combine::set, param::birthIndex, false, 1, 3});
    system.add(StartValue{param::size, 2, Combine::multiply});
    EXPECT_THAT(all(system, param::lifetime), testing::ElementsAre(1, 2, 3));
    EXPECT_THAT(all(system, param::size), testing::Each(16));
    EXPECT_EQ(system.capacity(), 3 + 31);
}

TEST_P(AtAnyFrameRate, AHeadStartIsAnEarlierBirth) {
    auto system = make({Burst{1, 0.25f}, StartVelocity{100, 0, 0}, Gravity{{0, 200}}, Motion{}});
    system.set(param::headStart, 0.5f);
    run(system, 0.75);
    EXPECT_NEAR(first(system).get(param::age), 1, 1e-6f);
    EXPECT_TRUE(isNear(first(system).get(param::position), {100, 100}));
}

} // namespace
} // namespace mote::test
