#include "support.hpp"

#include "canvas.hpp"
#include "mote/default_library.hpp"
#include "mote/images.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Color red{1, 0, 0};
constexpr Color green{0, 1, 0};
constexpr Color blue{0, 0, 1};

TEST(Drawing, WhatIsDrawnIsPremultiplied) {
    Canvas layer{sf::Color::Transparent};
    EXPECT_TRUE(layer.draw(square({1, 1, 1, 0.5f})).shows(32, 32, {128, 128, 128, 128}));

    Canvas screen;
    const sf::BlendMode premultiplied{sf::BlendMode::Factor::One, sf::BlendMode::Factor::OneMinusSrcAlpha};
    screen.target.draw(sf::Sprite{layer.target.getTexture()}, premultiplied);
    EXPECT_TRUE(screen.shows(32, 32, {128, 128, 128}));
}

TEST(Drawing, AFilteredEdgeHasNoDarkFringe) {
    const auto edge = square({}, stripes({sf::Color::White, sf::Color::Transparent}));
    Canvas onWhite{sf::Color::White};
    onWhite.draw(edge);
    for (std::size_t x = 20; x < 44; ++x) {
        EXPECT_TRUE(onWhite.shows(x, 32, sf::Color::White));
    }
    EXPECT_NEAR(Canvas{}.draw(edge).at(32, 32)[0], 115, 2); // It is filtered: half a pixel past the middle of ten.
}

TEST(Drawing, TheNextFrameOfASheetDoesNotBleedIn) {
    auto system = square({}, stripes({sf::Color::Red, sf::Color::Green}, 2));
    system.set(param::size, 60);
    system.set(param::sheet, {.columns = 2});
    for (const bool instanced : {false, true}) {
        Canvas canvas;
        canvas.renderer.setInstanced(instanced);
        canvas.draw(system);
        EXPECT_TRUE(canvas.shows(2, 32, sf::Color::Red));
        EXPECT_TRUE(canvas.shows(61, 32, sf::Color::Red));
    }
}

#if SFML_VERSION_MAJOR >= 3
TEST(Drawing, NormalizedCoordinatesInTheStatesChangeNothing) {
    sf::RenderStates states;
    states.coordinateType = sf::CoordinateType::Normalized;
    for (const bool instanced : {false, true}) {
        Canvas canvas;
        canvas.renderer.setInstanced(instanced);
        canvas.draw(square({}, stripes({sf::Color::Red, sf::Color::Green}, 8)), states);
        EXPECT_TRUE(canvas.shows(25, 32, sf::Color::Red));
        EXPECT_TRUE(canvas.shows(39, 32, sf::Color::Green));
    }
}

TEST(Drawing, StencilOnlyMarksTheStencilAndPaintsNothing) {
    for (const bool instanced : {false, true}) {
        Canvas canvas;
        ASSERT_TRUE(canvas.target.resize({64, 64}, {.stencilBits = 8}));
        canvas.target.clear(sf::Color::Black, 0);
        canvas.renderer.setInstanced(instanced);
        canvas.draw(square(red),
                    sf::StencilMode{sf::StencilComparison::Always, sf::StencilUpdateOperation::Replace, 1, 0xff, true});
        EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Black));

        auto cover = square(green);
        cover.set(param::size, 64);
        canvas.draw(cover,
                    sf::StencilMode{sf::StencilComparison::Equal, sf::StencilUpdateOperation::Keep, 1, 0xff, false});
        EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Green));
        EXPECT_TRUE(canvas.shows(5, 5, sf::Color::Black));
    }
}
#endif

TEST(Drawing, CurvesApplyBeforeTheFirstUpdate) {
    auto system = square({});
    system.set(param::lifetime, 1);
    system.add(Animate{param::size, {0, 1}});
    system.add(Animate{param::color, {red, red}});
    EXPECT_EQ(first(system).sprite().size, Vec2{});
    EXPECT_EQ(first(system).sprite().color, red);
    EXPECT_EQ(Canvas{}.draw(system).image().pixels, Canvas{}.image().pixels);

    system.teleportTo({.position = {32.5f, 32.5f}});
    system.update(0.25);
    Canvas canvas;
    canvas.draw(system);
    for (std::size_t x = 28; x < 37; ++x) {
        EXPECT_TRUE(canvas.shows(x, 32, x >= 30 && x < 35 ? sf::Color::Red : sf::Color::Black)) << x;
    }
}

TEST(Drawing, QuadsAreTexturedTintedAndTurnedClockwise) {
    auto system = square({1, 0.5f, 1}, stripes({sf::Color::Red, sf::Color::Green}, 8));
    system.set(param::scale, {2, 0.5f});
    system.set(param::angle, 90);
    Canvas canvas;
    canvas.draw(system);
    EXPECT_TRUE(canvas.shows(32, 14, sf::Color::Red));
    EXPECT_TRUE(canvas.shows(32, 50, {0, 128, 0}));
    EXPECT_TRUE(canvas.shows(40, 32, sf::Color::Black));
}

TEST(Drawing, EachBlendGivesItsFormula) {
    const auto blended = [](Blend blend, float additive = 0) {
        auto system = square({1, 0.4f, 0, 0.5f});
        system.set(param::blend, blend);
        system.set(param::additive, additive);
        auto pixel = Canvas{{100, 100, 100}}.draw(system).at(32, 32);
        pixel.pop_back();
        return pixel;
    };
    EXPECT_TRUE(areNear(blended(Blend::normal), {177.5f, 101, 50}, 1));
    EXPECT_TRUE(areNear(blended(Blend::additive), {227.5f, 151, 100}, 1));
    EXPECT_TRUE(areNear(blended(Blend::normal, 0.5f), {202.5f, 126, 75}, 1));
    EXPECT_TRUE(areNear(blended(Blend::multiply), {100, 70, 50}, 1));
    EXPECT_TRUE(areNear(blended(Blend::screen), {177.5f, 131, 100}, 1));
    EXPECT_TRUE(areNear(blended({Blend::Factor::oneMinusDstColor, Blend::Factor::zero, false}), {155, 62, 0}, 1));
}

TEST(Drawing, TheDiscIsRoundAndAsSoftAsAsked) {
    auto system = square({}, {});
    system.set(param::size, 60);
    system.set(param::softness, 0);
    Canvas crisp;
    crisp.draw(system);
    EXPECT_TRUE(crisp.shows(59, 32, sf::Color::White));
    EXPECT_TRUE(crisp.shows(56, 56, sf::Color::Black));

    system.set(param::softness, 0.5f);
    Canvas soft;
    soft.draw(system);
    EXPECT_TRUE(soft.shows(44, 32, sf::Color::White));
    EXPECT_THAT(soft.at(54, 32)[0], AllOf(testing::Gt(80), testing::Lt(140)));
}

TEST(Drawing, TheCallersTransformViewAndShaderApply) {
    const auto system = square(red);
    Canvas twice;
    twice.draw(system, sf::Transform{}.translate({-20, 0})).draw(system, sf::Transform{}.translate({20, 0}));
    EXPECT_TRUE(twice.shows(12, 32, sf::Color::Red));
    EXPECT_TRUE(twice.shows(32, 32, sf::Color::Black));
    EXPECT_TRUE(twice.shows(52, 32, sf::Color::Red));

    Canvas far;
    far.target.setView(sf::View{{5032, 32}, {64, 64}});
    EXPECT_TRUE(far.draw(system, sf::Transform{}.translate({5000, 0})).shows(32, 32, sf::Color::Red));

    sf::Shader swap;
    ASSERT_TRUE(swap.loadFromMemory("void main() { gl_FragColor = gl_Color.grba; }", sf::Shader::Type::Fragment));
    EXPECT_TRUE(Canvas{}.draw(system, &swap).shows(32, 32, sf::Color::Green));
}

TEST(Drawing, TheCallersShaderCanBeAnAlphaTest) {
    sf::Shader cutOut;
    ASSERT_TRUE(cutOut.loadFromMemory(R"(
        uniform sampler2D image;
        void main() {
            vec4 texel = texture2D(image, gl_TexCoord[0].xy);
            if (texel.a < 0.5) discard;
            gl_FragColor = gl_Color * texel;
        })",
                                      sf::Shader::Type::Fragment));
    cutOut.setUniform("image", sf::Shader::CurrentTexture);
    Canvas canvas;
    canvas.draw(square(red, stripes({{255, 255, 255, 100}, {255, 255, 255, 200}}, 8)), &cutOut);
    EXPECT_TRUE(canvas.shows(26, 32, sf::Color::Black));
    EXPECT_TRUE(canvas.shows(38, 32, {200, 0, 0}));
}

TEST(Drawing, RunsOfOneTextureAndBlendShareADrawCall) {
    auto system = square(red, {});
    system.addChild(square(green, {})).set(param::blend, Blend::additive);
    system.child("test").set(param::softness, 1);
    const Effect effect{system};
    Manager manager;
    for (int play = 0; play < 1000; ++play) {
        manager.play(effect, {.position = {-20, -20}});
    }
    Canvas canvas;
    EXPECT_EQ(canvas.draw(manager).renderer.statistics().drawCalls, 1);
    EXPECT_EQ(canvas.renderer.statistics().vertices, 2000 * 6);

    canvas.renderer.resetStatistics();
    manager.play(Effect{square(blue)}, {.z = -1});
    EXPECT_EQ(canvas.draw(manager).renderer.statistics().drawCalls, 2);
}

TEST(Drawing, LayersStackAndCanBeDrawnAlone) {
    Manager manager;
    manager.play(Effect{square(red)}, {.layer = 1});
    manager.play(Effect{square(green)});
    EXPECT_TRUE(Canvas{}.draw(manager).shows(32, 32, sf::Color::Red));
    Canvas canvas;
    canvas.renderer.drawLayer(canvas.target, manager, 0);
    EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Green));
}

TEST_P(AtAnyFrameRate, AnEffectOutOfViewIsNotDrawnButAges) {
    auto system = square(red);
    system.set(param::lifetime, 1);
    Manager manager;
    const Handle handle = manager.play(Effect{system}, {.position = {2000, 0}});
    Canvas canvas;
    run(manager, 0.25);
    EXPECT_EQ(canvas.draw(manager).renderer.statistics().drawCalls, 0);
    run(manager, 0.25);
    canvas.target.setView(sf::View{{2032, 32}, {64, 64}});
    EXPECT_TRUE(canvas.draw(manager).shows(32, 32, sf::Color::Red));
    EXPECT_EQ(first(*manager.find(handle)).age(), 0.5f);
}

TEST(Drawing, CullingGoesByTheParticlesUnlessBoundsAreGiven) {
    auto system = square(red);
    system.teleportTo({.position = {2000, 400}});
    system.add(StartValue{param::position, Vec2{-1195, 0}});
    Canvas canvas;
    canvas.target.setView(sf::View{{400, 400}, {800, 800}});
    EXPECT_EQ(canvas.draw(system).renderer.statistics().drawCalls, 1);

    Settings settings = system.settings();
    settings.bounds = {{-100, -100}, {100, 100}};
    system.configure(settings);
    EXPECT_EQ(canvas.draw(system).renderer.statistics().drawCalls, 1);
}

TEST(Drawing, ASheetsFrameIsPickedAndKeepsItsAspect) {
    auto system = square({}, stripes({sf::Color::Red, sf::Color::Green, sf::Color::Blue}, 16, 8));
    system.set(param::sheet, {.regions = {{{16, 0}, {32, 8}}}, .columns = 2, .keepAspect = true});
    system.set(param::frame, 1.9f);
    Canvas canvas;
    canvas.draw(system);
    EXPECT_TRUE(canvas.shows(32, 36, sf::Color::Blue));
    EXPECT_TRUE(canvas.shows(32, 38, sf::Color::Black));
    EXPECT_EQ(first(system).sprite().size, (Vec2{20, 10}));
}

TEST(Drawing, TexturesComeFromDiskOrTheResolverAndAMissingOneWarnsOnce) {
    const TemporaryFolder folder;
    folder.write("art/blue é.png", encodePng(*stripes({sf::Color::Blue}).image));
    EXPECT_TRUE(Canvas{}
                    .draw(square({}, {.name = "art\\blue é.png", .folder = toUtf8(folder / "")}))
                    .shows(23, 23, sf::Color::Blue));

    Canvas canvas;
    std::vector<std::string> warnings;
    canvas.renderer.setWarningHandler([&](const std::string& message) { warnings.push_back(message); });
    const auto missing = square(red, {"nowhere.png"});
    canvas.draw(missing).draw(missing);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("nowhere.png")));
    EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Red));
    EXPECT_TRUE(canvas.shows(23, 23, sf::Color::Black));

    sf::Texture own;
    ASSERT_TRUE(own.loadFromImage(detail::toSfml(*stripes({{0, 255, 0, 128}}).image)));
    Canvas resolved{sf::Color::Transparent};
    resolved.renderer.setResolver([&](const Texture&) { return ResolvedTexture{.texture = &own}; });
    EXPECT_TRUE(resolved.draw(square({1, 1, 1, 0.5f}, {"own"})).shows(32, 32, {0, 64, 0, 64}));
}

TEST(Drawing, ChangesNoParticle) {
    auto system = make({StreamEmitter{100}, StartVelocity{}, Motion{}});
    system.set(param::sort, Sort::topFirst);
    run(system, 0.5);
    const auto before = bits(system);
    EXPECT_EQ(Canvas{}.draw(system).renderer.statistics().vertices, 50 * 6);
    EXPECT_EQ(bits(system), before);
    EXPECT_EQ(toTime(sf::milliseconds(250)), fromSeconds(0.25));
}

TEST(Drawing, AReloadedTextureShowsInTheNextFrame) {
    const TemporaryFolder folder;
    Manager manager;
    Reloader reloader = hotReload(manager);
    manager.play(Effect{square({}, {toUtf8(folder.write("dot.png", encodePng(plainImage(2, 2, {255, 0, 0, 255}))))})});
    Canvas canvas;
    EXPECT_TRUE(canvas.draw(manager).shows(32, 32, sf::Color::Red));
    folder.write("dot.png", encodePng(plainImage(4, 4, {0, 255, 0, 255})));
    reloader.check();
    reloader.check();
    manager.update(0.01);
    EXPECT_TRUE(canvas.draw(manager).shows(32, 32, sf::Color::Green));
}

TEST(Drawing, TexturesMayComeThroughALibrarysReader) {
    Library packed = standardLibrary();
    packed.readFile = [](const std::filesystem::path&, std::size_t) {
        return encodePng(plainImage(2, 2, {0, 0, 255, 255}));
    };
    Canvas canvas;
    canvas.renderer = SfmlRenderer{packed};
    EXPECT_TRUE(canvas.draw(square({}, {"in the pack.png"})).shows(32, 32, sf::Color::Blue));
}

TEST(Drawing, ATextureOfTheGamesThatIsNotLoadedCountsAsMissing) {
    const sf::Texture unloaded;
    Canvas canvas;
    int warnings = 0;
    canvas.renderer.setWarningHandler([&](const std::string&) { ++warnings; });
    canvas.renderer.setResolver([&](const Texture&) { return ResolvedTexture{.texture = &unloaded}; });
    EXPECT_TRUE(canvas.draw(square(red, {"late"})).shows(23, 23, sf::Color::Black));
    EXPECT_EQ(warnings, 1);
}

TEST(Renderer, SlicesTogetherShowWhatOneDrawDoes) {
    auto lamp = make({Burst{1}});
    lamp.set(param::material, {.glow = Glow{}});
    Manager effects;
    for (const float y : {12.f, 50.f}) {
        effects.play(Effect{lamp}, {.position = {32, y}});
    }
    for (const bool instanced : {false, true}) {
        Canvas whole;
        Canvas sliced;
        whole.renderer.setInstanced(instanced);
        sliced.renderer.setInstanced(instanced);
        SfmlRenderer::Slices slices = sliced.renderer.slices(sliced.target, effects);
        for (const float y : {30.f, 5.f, 500.f}) {
            slices.drawUpTo(y);
        }
        slices.drawRest();
        EXPECT_EQ(sliced.image().pixels, whole.draw(effects).image().pixels);
        EXPECT_GT(sliced.at(32, 12)[0], 200);
    }
}

TEST(Renderer, AGlowThatIsWiderThanTheViewIsNoBrighterForThat) {
    auto lamp = square({});
    lamp.set(param::material, {.glow = Glow{.radius = 256}});
    // 400 white pixels, blurred with a deviation of 128, give 400 / (2 pi 128^2) of white, which is 1 of 255.
    EXPECT_LE(Canvas{}.draw(lamp).at(2, 2)[0], 2);
}

TEST(Renderer, ATintReachesTheEdgesOfMaterials) {
    for (const Material& material : {Material{.threshold = Threshold{.edgeWidth = 1, .edgeColor = {}}},
                                     Material{.erosion = Erosion{.edgeWidth = 1, .edgeColor = {}}}}) {
        auto system = square({0, 0, 0});
        system.set(param::material, material);
        system.set(param::erosion, material.erosion ? 0.51f : 0);
        system.setTint({1, 0, 0});
        const std::vector<float> seen = Canvas{}.draw(system).at(32, 32);
        EXPECT_GT(seen[0], 200);
        EXPECT_EQ(seen[1], 0);
    }
}

} // namespace
} // namespace mote::test
