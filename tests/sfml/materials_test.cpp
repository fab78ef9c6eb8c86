// Each expected pixel is worked out from docs/materials.md. The square covers 22 to 42 in both directions.

#include "canvas.hpp"
#include "mote/manager.hpp"

#include <cmath>
#include <cstdlib>
#include <numbers>

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

sf::Color grey(std::uint8_t level) {
    return {level, level, level};
}

/// Four upright stripes of 5 pixels, of the values 0.2, 0.4, 0.6 and 0.8.
Texture steps() {
    return stripes({grey(51), grey(102), grey(153), grey(204)}, 5);
}

/// The middle of each of those.
constexpr std::array<std::size_t, 4> stripeAt{24, 29, 34, 39};

ParticleSystem squareOf(const Material& material, Color color = {},
                        const Texture& texture = stripes({sf::Color::White})) {
    auto system = square(color, texture);
    system.set(param::material, material);
    return system;
}

/// The parameter is whether to draw instances.
class Materials : public testing::TestWithParam<bool> {
public:
    Materials() {
        canvas.renderer.setInstanced(GetParam());
        canvas.renderer.setWarningHandler([this](const std::string& warning) { warnings.push_back(warning); });
    }

    Canvas& draw(const ParticleSystem& system, sf::Color background = sf::Color::Black) {
        canvas.target.clear(background);
        return canvas.draw(system);
    }

    /// Red at each stripe.
    std::vector<float> reds() {
        std::vector<float> values;
        std::ranges::transform(stripeAt, std::back_inserter(values),
                               [&](std::size_t x) { return canvas.at(x, 32)[0]; });
        return values;
    }

    /// Paints the target so that red is 4 times a pixel's x, and green 4 times its y.
    static void paintSlopes(sf::RenderTarget& target) {
        Image image{64, 64};
        for (std::uint8_t y = 0; y < 64; ++y) {
            for (std::uint8_t x = 0; x < 64; ++x) {
                image.pixels.insert(image.pixels.end(),
                                    {static_cast<std::uint8_t>(4 * x), static_cast<std::uint8_t>(4 * y), 0, 255});
            }
        }
        sf::Texture texture;
        ASSERT_TRUE(texture.loadFromImage(detail::toSfml(image)));
        const sf::View view = target.getView();
        target.setView(target.getDefaultView());
        target.draw(sf::Sprite{texture});
        target.setView(view);
    }

    /// Turns the view a quarter about the square, and magnifies it twice.
    void turnAndZoom() {
        sf::View view{{32, 32}, {32, 32}};
#if SFML_VERSION_MAJOR >= 3
        view.setRotation(sf::degrees(90));
#else
        view.setRotation(90);
#endif
        canvas.target.setView(view);
    }

    Canvas canvas;
    std::vector<std::string> warnings;
};

INSTANTIATE_TEST_SUITE_P(OnBothPaths, Materials, testing::Bool());

TEST_P(Materials, OneThatChangesNothingDrawsAsThePlainOneDoes) {
    for (const Blend blend : {Blend::normal, Blend::additive, Blend::multiply, Blend::screen}) {
        auto system = square({1, 0.5f, 0.25f, 0.6f}, stripes({{200, 100, 255, 128}}));
        system.set(param::blend, blend);
        system.set(param::additive, 0.3f);
        const std::vector<float> plain = draw(system, {40, 90, 160}).at(32, 32);
        system.set(param::material, {.scrolls = true});
        EXPECT_TRUE(areNear(draw(system, {40, 90, 160}).at(32, 32), plain, 1.5f));
    }
    const bool hasInstancing = std::getenv("MESA_EXTENSION_OVERRIDE") == nullptr; // NOLINT(concurrency-mt-unsafe)
    EXPECT_EQ(canvas.renderer.statistics().instances > 0, GetParam() && hasInstancing);
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_P(Materials, ErosionEatsTheDarkOfTheMaskFirst) {
    auto system = squareOf({.erosion = Erosion{.mask = {steps()}, .softness = 0}});
    for (const auto& [amount, expected] :
         {std::pair<float, std::vector<float>>{0, {255, 255, 255, 255}}, {0.5f, {0, 0, 255, 255}}, {1, {0, 0, 0, 0}}}) {
        system.set(param::erosion, amount);
        draw(system);
        EXPECT_EQ(reds(), expected);
    }

    // The fade starts at 0.5 * 1.4 - 0.4 = 0.3, and is 0.4 wide.
    system.set(param::erosion, 0.5f);
    system.set(param::material, {.erosion = Erosion{.mask = {steps()}, .softness = 0.4f}});
    draw(system);
    EXPECT_TRUE(areNear(reds(), {0, 64, 191, 255}, 1));
}

TEST_P(Materials, AnErodedEdgeHasItsOwnColourAndFadesWithTheParticle) {
    auto system = squareOf({.erosion = Erosion{{steps()}, 0, 0.25f, {1, 0, 0}}}, {0, 1, 0, 0.4f});
    EXPECT_TRUE(draw(system).shows(stripeAt[0], 32, {0, 102, 0}));
    system.set(param::erosion, 0.6f); // Gone up to 0.6 * 1.25 - 0.25 = 0.5, and edge up to 0.75.
    EXPECT_TRUE(draw(system).shows(stripeAt[1], 32, sf::Color::Black));
    EXPECT_TRUE(canvas.shows(stripeAt[2], 32, {102, 0, 0}));
    EXPECT_TRUE(canvas.shows(stripeAt[3], 32, {0, 102, 0}));
}

TEST_P(Materials, CurvesDriveEachParticlesOwnAmountsInAnyOrder) {
    auto system = make({Animate{param::erosion, {0, 1}, Combine::set}});
    system.addVarying(param::position);
    system.addVarying(param::lifetime, 1);
    system.set(param::size, 20);
    system.set(param::texture, stripes({sf::Color::White}));
    system.set(param::material, {.erosion = Erosion{.mask = {steps()}, .softness = 0}});
    system.emit(3, [](const Newborn& newborn) {
        newborn.set(param::position, {32, std::array{54.f, 10.f, 32.f}[newborn.index()]});
        newborn.set(param::lifetime, 0.1f / std::array{0.3f, 0.7f, 0.5f}[newborn.index()]);
    });
    system.update(0.1);
    for (const Sort sort : {Sort::oldestFirst, Sort::newestFirst, Sort::topFirst}) {
        system.set(param::sort, sort);
        draw(system);
        for (const auto& [y, firstLeft] : {std::pair{54U, 1U}, {10U, 3U}, {32U, 2U}}) {
            EXPECT_TRUE(canvas.shows(stripeAt[firstLeft - 1], y, sf::Color::Black));
            EXPECT_TRUE(canvas.shows(stripeAt[firstLeft], y, sf::Color::White));
        }
    }
}

TEST_P(Materials, AMaskMultipliesRepeatsAndScrolls) {
    auto system = squareOf({.mask = Mask{steps()}});
    draw(system);
    EXPECT_TRUE(areNear(reds(), {51, 102, 153, 204}, 1));
    system.set(param::maskScroll, {0.25f, 0});
    draw(system);
    EXPECT_TRUE(areNear(reds(), {204, 51, 102, 153}, 1));

    draw(squareOf({.mask = Mask{stripes({grey(51), grey(204)}, 10), {2, 1}}}));
    EXPECT_TRUE(areNear(reds(), {51, 204, 51, 204}, 1));
}

TEST_P(Materials, ATextureScrollsWithinItsFrame) {
    auto system = squareOf({.nearest = true, .scrolls = true}, {}, stripes({grey(10), grey(20), grey(30), grey(40)}));
    system.set(param::sheet, {.columns = 2});
    system.set(param::frame, 1);
    system.set(param::scroll, {0.25f, 0});
    draw(system);
    EXPECT_THAT(reds(), ElementsAre(40, 30, 30, 40));
}

TEST_P(Materials, NearestFilteringKeepsEachTexelsColour) {
    draw(squareOf({.nearest = true}, {}, stripes({sf::Color::Red, sf::Color::Blue})));
    EXPECT_TRUE(canvas.shows(31, 32, sf::Color::Red));
    EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Blue));
}

TEST_P(Materials, ARampColoursTheGreys) {
    Material material{.ramp = {{0, 0, 1}, {1, 0, 0}, {1, 1, 0}}};
    EXPECT_TRUE(draw(squareOf(material, {}, steps())).shows(stripeAt[0], 32, {102, 0, 153}));
    EXPECT_TRUE(canvas.shows(stripeAt[3], 32, {255, 153, 0}));

    auto system = squareOf(material, {}, steps());
    system.set(param::rampScale, 0.5f);
    EXPECT_TRUE(draw(system).shows(stripeAt[3], 32, {204, 0, 51}));

    material.steppedRamp = true;
    EXPECT_TRUE(draw(squareOf(material, {}, steps())).shows(stripeAt[0], 32, sf::Color::Blue));
    EXPECT_TRUE(canvas.shows(stripeAt[2], 32, sf::Color::Red));
    EXPECT_TRUE(canvas.shows(stripeAt[3], 32, sf::Color::Yellow));
}

TEST_P(Materials, AFlipbookFadesFromFrameToFrame) {
    const auto flipping = [&](const Flipbook& flipbook, double seconds) {
        auto system = squareOf({.blendsFrames = true}, {}, stripes({sf::Color::Red, sf::Color::Blue}, 4, 4));
        system.set(param::sheet, {.columns = 2});
        system.set(param::lifetime, 2);
        system.add(flipbook);
        system.update(seconds);
        return system;
    };
    EXPECT_TRUE(draw(flipping({.rate = 1}, 0.2)).shows(32, 32, {204, 0, 51}));
    EXPECT_TRUE(draw(flipping({.rate = 1}, 1.2)).shows(32, 32, {51, 0, 204})) << "a loop goes on to the first";
    EXPECT_TRUE(draw(flipping({}, 1.8)).shows(32, 32, sf::Color::Blue)) << "a life ends on the last";
}

TEST_P(Materials, DistortionShiftsWhatIsBehindOutwards) {
    auto system = squareOf({.distortion = Distortion{}}, {1, 1, 1, 0.4f});
    system.setPosition({32.5f, 32.5f});
    system.set(param::distortion, 10);
    paintSlopes(canvas.target);
    EXPECT_TRUE(canvas.draw(system).shows(38, 32, {4 * (38 - 4), 4 * 32, 0}));
    EXPECT_TRUE(canvas.shows(32, 25, {4 * 32, 4 * (25 + 4), 0}));
    EXPECT_TRUE(canvas.shows(50, 32, {4 * 50, 4 * 32, 0}));
}

TEST_P(Materials, ANormalMapTurnsAndGrowsWithTheView) {
    auto system =
        squareOf({.distortion = Distortion{Distortion::Direction::normalMap}}, {}, stripes({{255, 128, 255}}));
    system.set(param::distortion, 3);
    paintSlopes(canvas.target);
    EXPECT_TRUE(canvas.draw(system).shows(30, 35, {4 * (30 - 3), 4 * 35, 0}));

    turnAndZoom(); // The effect's right is now up.
    paintSlopes(canvas.target);
    EXPECT_TRUE(canvas.draw(system).shows(30, 35, {4 * 30, 4 * (35 + 6), 0}));
}

TEST_P(Materials, DistortionReadsAMultisampledTexture) {
    sf::ContextSettings settings;
#if SFML_VERSION_MAJOR >= 3
    settings.antiAliasingLevel = 4;
    const bool exists = canvas.target.resize({64, 64}, settings);
#else
    settings.antialiasingLevel = 4;
    const bool exists = canvas.target.create(64, 64, settings);
#endif
    if (!exists) {
        GTEST_SKIP() << "the driver has no multisampling";
    }
    paintSlopes(canvas.target);
    canvas.draw(squareOf({.distortion = Distortion{Distortion::Direction::normalMap}}, {}, stripes({{255, 128, 255}})));
    EXPECT_TRUE(canvas.shows(30, 35, {4 * (30 - 10), 4 * 35, 0}));
}

/// The share of a blur of that deviation that falls between `from` and `to` of its centre.
float gaussianShare(float from, float to, float deviation) {
    const float unit = std::numbers::sqrt2_v<float> * deviation;
    return (std::erf(to / unit) - std::erf(from / unit)) / 2;
}

TEST_P(Materials, GlowIsAGaussianBlurThatIsScreenedOn) {
    auto system = squareOf({.glow = Glow{16}}, {1, 0, 0});
    system.set(param::glow, 2);
    const float light = 2 * gaussianShare(6.5f, 26.5f, 8) * gaussianShare(-9.5f, 10.5f, 8); // At the pixel 48, 32.
    EXPECT_TRUE(areNear(draw(system).at(48, 32), {255 * light, 0, 0, 255}, 6));
    EXPECT_TRUE(areNear(draw(system, grey(128)).at(48, 32), {128 + 127 * light, 128, 128, 255}, 4));

    system.set(param::glow, 0);
    EXPECT_TRUE(draw(system).shows(48, 32, sf::Color::Black));
    EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Red));
}

TEST_P(Materials, GlowKeepsItsPlaceAndGrowsWithTheView) {
    auto system = squareOf({.glow = Glow{4}}, {1, 0, 0});
    system.set(param::size, 8);
    system.setPosition({38, 32});
    turnAndZoom(); // The square now covers 24 to 40 across, and 12 to 28 down.
    const float light = gaussianShare(2.5f, 18.5f, 4) * gaussianShare(-7.5f, 8.5f, 4);
    EXPECT_NEAR(draw(system).at(32, 30)[0], 255 * light, 6);
    EXPECT_TRUE(canvas.shows(32, 50, sf::Color::Black));
}

/// Two squares of alpha 0.4 that overlap from 27 to 37, where they come to 0.64.
ParticleSystem overlapping(const Material& material) {
    auto system = squareOf(material, {0, 0, 1, 0.4f});
    system.addVarying(param::position);
    system.reset();
    system.setPosition({27, 32});
    system.emit(1, [](const Newborn& newborn) { newborn.set(param::position, {10, 0}); });
    return system;
}

TEST_P(Materials, AThresholdMergesParticlesIntoOneBody) {
    auto system = overlapping({.threshold = Threshold{}});
    EXPECT_TRUE(draw(system, sf::Color::White).shows(32, 32, sf::Color::Blue));
    EXPECT_TRUE(canvas.shows(22, 32, sf::Color::White));

    system.set(param::threshold, 0.3f);
    system.set(param::material, {.threshold = Threshold{.opacity = 0.8f, .edgeWidth = 0.2f, .edgeColor = {1, 0, 0}}});
    EXPECT_TRUE(draw(system, sf::Color::White).shows(32, 32, {51, 51, 255}));
    EXPECT_TRUE(canvas.shows(22, 32, sf::Color::Red));
    EXPECT_TRUE(canvas.shows(10, 32, sf::Color::White));
}

TEST_P(Materials, ABodyHasARimOnOneSideUnderAnyView) {
    const auto system = overlapping({.threshold = Threshold{.rimOffset = {0, -4}, .rimColor = {0, 1, 0}}});
    EXPECT_TRUE(draw(system).shows(32, 24, sf::Color::Green));
    EXPECT_TRUE(canvas.shows(32, 40, sf::Color::Blue));

    turnAndZoom(); // The effect's top is now left.
    EXPECT_TRUE(draw(system).shows(16, 32, sf::Color::Green));
    EXPECT_TRUE(canvas.shows(48, 32, sf::Color::Blue));
    EXPECT_TRUE(canvas.shows(32, 16, sf::Color::Black));
}

TEST_P(Materials, TheBodiesOfTwoPlaysStayApart) {
    const Effect faint{squareOf({.threshold = Threshold{}}, {0, 0, 1, 0.4f})};
    Manager manager;
    manager.play(faint);
    manager.play(faint);
    manager.update(0.0);
    EXPECT_TRUE(canvas.draw(manager).shows(32, 32, sf::Color::Black));
}

TEST_P(Materials, PixelsAreWholeSquaresOfOneColour) {
    auto system = squareOf({.pixelSize = 8}, {1, 0, 0}, {});
    system.set(param::size, 44);
    system.set(param::softness, 0);
    const Image image = draw(system).image();
    for (std::size_t y = 0; y < 64; ++y) {
        for (std::size_t x = 0; x < 64; ++x) {
            const auto centerOf = [](std::size_t pixel) { return static_cast<float>(pixel - pixel % 8) + 4.5f - 32; };
            const bool isInside = std::hypot(centerOf(x), centerOf(y)) < 22;
            ASSERT_EQ(image.pixels[4 * (64 * y + x)], isInside ? 255 : 0) << x << ", " << y;
        }
    }
}

TEST_P(Materials, AGamesShaderGetsEachParticlesValues) {
    auto system =
        squareOf({.shader = {"mine", "vec4 shade(Fragment f) { return vec4(f.values.z, f.uv.x, f.color.b, 1.0); }"}},
                 {1, 1, 0.4f});
    system.add(StartValue{param::shaderValues, Vec3{0, 0, 0.2f}});
    EXPECT_TRUE(draw(system).shows(37, 32, {51, 198, 102})); // 15.5 of 20 pixels across.
    EXPECT_THAT(warnings, ElementsAre());
}

TEST_P(Materials, WhatCannotBeHadWarnsOnceByNameAndIsDrawnPlain) {
    for (const Material& material :
         {Material{.ramp = {{}, {0, 1, 0}}, .shader = {"broken", "\nvec4 shade(Fragment f) { oops }"}},
          Material{.ramp = {{}, {0, 1, 0}}, .shader = {"absent.glsl"}},
          Material{.mask = Mask{{"absent.png"}}, .ramp = {{}, {0, 1, 0}}}}) {
        const auto system = squareOf(material, {1, 0, 0, 0.4f});
        draw(system);
        EXPECT_TRUE(draw(system).shows(32, 32, {102, 0, 0}));
    }
    EXPECT_THAT(warnings, ElementsAre(testing::AllOf(HasSubstr("\"broken\""), HasSubstr("compile")),
                                      HasSubstr("\"absent.glsl\""), HasSubstr("\"absent.png\"")));
}

TEST_P(Materials, ThePlaysOfAnEffectShareADrawCallAndSfmlDrawsOnUnharmed) {
    const Effect effect{squareOf({.mask = Mask{steps()}})};
    Manager manager;
    for (int play = 0; play < 5; ++play) {
        manager.play(effect);
    }
    manager.update(0.0);
    canvas.draw(manager);
    EXPECT_EQ(canvas.renderer.statistics().drawCalls, 1);

    canvas.draw(squareOf({.threshold = Threshold{}, .glow = Glow{}}));
    canvas.draw(squareOf({.distortion = Distortion{}}));
    paintSlopes(canvas.target);
    EXPECT_TRUE(canvas.shows(10, 50, {40, 200, 0}));
}

TEST(MaterialsWithoutShaders, DrawPlainWithOneWarningAndNoDistortion) {
    const char* version = std::getenv("MESA_GL_VERSION_OVERRIDE"); // NOLINT(concurrency-mt-unsafe)
    if (version == nullptr || std::string_view{version} != "1.5") {
        GTEST_SKIP() << "for Mesa, made to offer only OpenGL 1.5";
    }
    Canvas canvas;
    std::vector<std::string> warnings;
    canvas.renderer.setWarningHandler([&](const std::string& warning) { warnings.push_back(warning); });
    canvas.draw(squareOf({.threshold = Threshold{}, .glow = Glow{}}, {1, 0, 0, 0.4f}));
    EXPECT_TRUE(canvas.draw(squareOf({.distortion = Distortion{}})).shows(32, 32, {102, 0, 0}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("OpenGL 2.1")));
}

} // namespace
} // namespace mote::test
