#include "support.hpp"

#include "mote/effect.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Red, green, clear; and below them blue, clear, white.
Image sixPixels() {
    return {3, 2, {255, 0, 0, 255, 0, 255, 0, 255, 9, 9, 9, 0, 0, 0, 255, 255, 9, 9, 9, 0, 255, 255, 255, 255}};
}

Texture sixPixelTexture() {
    return {.image = std::make_shared<Image>(sixPixels())};
}

TEST(Disintegrate, MakesAParticleOfEachOpaquePixelInItsPlaceAndColour) {
    const ParticleSystem system{Definition{.effectors = {Disintegrate{.image = sixPixelTexture(), .pixelSize = 10}}}};

    EXPECT_THAT(all(system, param::position), ElementsAre(Vec3{-10, -5}, Vec3{0, -5}, Vec3{-10, 5}, Vec3{10, 5}));
    EXPECT_THAT(all(system, param::color), ElementsAre(Color{1, 0, 0}, Color{0, 1, 0}, Color{0, 0, 1}, Color{}));
    EXPECT_EQ(first(system).get(param::size), 10);
    EXPECT_EQ(system.capacity(), 4U);
    EXPECT_TRUE(system.isExact());
}

TEST(Disintegrate, ABlockHasTheMeanOfItsPixelsByTheirAlpha) {
    const auto system = make({Disintegrate{.image = sixPixelTexture(), .block = 2, .pivot = {}}});

    EXPECT_THAT(all(system, param::position), ElementsAre(Vec3{1, 1}, Vec3{3, 1}));
    EXPECT_THAT(all(system, param::color), ElementsAre(Color{1 / 3.f, 1 / 3.f, 1 / 3.f, 0.75f}, Color{1, 1, 1, 0.5f}));
}

TEST(Disintegrate, TakesARegionWhichMayBeMirrored) {
    const Effect crumble{make({Disintegrate{}, StartVelocity{.speed = 10, .alongShape = true}})};
    EXPECT_EQ(living(ParticleSystem{crumble}), 0U);

    const ParticleSystem system{disintegration(crumble, sixPixels(), {{2, 0}, {-2, 1}})};
    EXPECT_THAT(all(system, param::color), ElementsAre(Color{0, 1, 0}, Color{1, 0, 0}));
    EXPECT_TRUE(areNear(all(system, Param<float>{"Velocity.x"}), {-10, 10}));
}

TEST(Disintegrate, SaysWhatIsWrong) {
    EXPECT_THAT(problemsOf({Disintegrate{sixPixelTexture(), Region{{2, 0}, {2, 2}}}}),
                HasSubstr("region must lie within the image"));
    EXPECT_THAT(problemsOf({Disintegrate{{.name = "ship.png"}}}), HasSubstr("image must have its pixels loaded"));
    EXPECT_THAT(problemsOf({Disintegrate{{.image = std::make_shared<Image>(plainImage(1025, 1024))}}}),
                HasSubstr("block must be larger"));
    EXPECT_THAT(errorOf([] { static_cast<void>(disintegration(Effect{make({Burst{}})}, sixPixels(), {{}, {1, 1}})); }),
                HasSubstr("has no Disintegrate"));
    EXPECT_THAT(
        errorOf([] { static_cast<void>(disintegration(Effect{make({Disintegrate{}})}, sixPixels(), {{}, {4, 1}})); }),
        HasSubstr("within the image"));
}

} // namespace
} // namespace mote::test
