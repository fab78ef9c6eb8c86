// SFML's vectors, colours, times and textures, wherever Mote takes or gives such a thing.

#include "canvas.hpp"

#include "mote/checkpoint.hpp"
#include "mote/recipe.hpp"
#include "mote/sfml.hpp"
#include "mote/vertex_batch.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

static_assert(!std::is_convertible_v<sf::Vector3f, Vec2>, "z would be lost on the way in");
static_assert(!std::is_convertible_v<Vec2, sf::Vector2i>, "the fraction would be lost");
static_assert(!std::is_convertible_v<sf::FloatRect, Vec2> && !std::is_convertible_v<sf::Glsl::Vec4, Vec3>);
static_assert(!std::is_convertible_v<sf::Color, Vec3> && !std::is_convertible_v<sf::Vector3f, Color>);
static_assert(!std::is_convertible_v<Scale, Vec3> && !std::is_convertible_v<sf::Vector2f, Input<float>>);
static_assert(Vec3{Vec2{1, 2}} == Vec3{1, 2, 0});

template <class T>
constexpr int waysToUseAsTexture =
    int{requires { Texture::from(std::declval<T>()); }} +
    int{requires(ParticleSystem system) { system.set(param::texture, std::declval<T>()); }} +
    int{std::is_constructible_v<Override, Param<Texture>, T>} +
    int{std::is_constructible_v<Override, const char*, Param<Texture>, T>};
static_assert(waysToUseAsTexture<sf::Texture&> == 4 && waysToUseAsTexture<const sf::Texture&> == 4);
static_assert(waysToUseAsTexture<sf::Texture> == 0 && waysToUseAsTexture<const sf::Texture> == 0);
static_assert(waysToUseAsTexture<sf::RenderTexture&> == 0);

void fill(sf::Texture& texture, sf::Color color) {
    ASSERT_TRUE(texture.loadFromImage(detail::toSfml(*stripes({color}, 4, 2).image)));
}

TEST(SfmlTypes, VectorsAndColoursConvertBothWays) {
    const Pose pose{.position = sf::Vector2i{3, -4}, .scale = sf::Vector2f{2, 5}, .tilt = sf::Vector2u{6, 7}};
    EXPECT_EQ(pose, (Pose{{3, -4, 0}, 0, {2, 5, 1}, {6, 7}}));
    EXPECT_EQ(Scale(sf::Vector3f(1, 2, 3)), Scale(1, 2, 3));

    const Sprite sprite{.position = sf::Vector3f{1, 2, 3}, .size = {4, 5}, .color = {2, 0.2f, -1, 0.5f}};
    sf::RectangleShape shape{sprite.size};
    shape.setPosition(sprite.position);
    shape.setFillColor(sprite.color);
    const sf::Vector3f inSpace = sprite.position;
    sf::Color color;
    color = sprite.color;
    EXPECT_EQ(shape.getSize(), sf::Vector2f(4, 5));
    EXPECT_EQ(shape.getPosition(), sf::Vector2f(1, 2));
    EXPECT_EQ(inSpace, sf::Vector3f(1, 2, 3));
    EXPECT_EQ(color, sf::Color(255, 51, 0, 128));
    EXPECT_EQ(shape.getFillColor(), color);
    EXPECT_TRUE(Color(1, 0, 0) == sf::Color::Red);
    EXPECT_TRUE(sf::Color::Blue != Color(1, 0, 0));
}

TEST(SfmlTypes, TimeConvertsBothWays) {
    auto system = make({});
    system.update(sf::milliseconds(250));
    EXPECT_EQ(toSfml(system.age()).asMicroseconds(), 250'000);
    EXPECT_EQ(toSfml(fromSeconds(-1.0 / 60)).asMicroseconds(), -16'667);
    EXPECT_EQ(toSfml(fromSeconds(3e9)).asMicroseconds(), 3'000'000'000'000'000);
}

TEST(SfmlTypes, PlayOptionsOverridesAndParametersTakeThem) {
    auto system = make({Burst{1}});
    system.set(param::scale, sf::Vector2f{1, 2});
    Manager effects;
    const Handle handle = effects.play(
        Effect{system}, {.position = sf::Vector2f{10, 20}, .scale = sf::Vector2f{2, 2}, .tint = sf::Color::Yellow},
        {{param::color, sf::Color::Cyan}});
    const Sprite sprite = first(*effects.find(handle)).sprite();
    EXPECT_EQ(sprite.position, (Vec3{10, 20}));
    EXPECT_EQ(sprite.size, (Vec2{16, 32}));
    EXPECT_EQ(sprite.color, (Color{0, 1, 0}));
}

TEST(SfmlTypes, EffectorsShapesCurvesAndCollidersTakeThem) {
    const sf::Vector2f start{10, 20};
    auto system = make({
        Burst{1},
        StartValue{param::lifetime, 2},
        StartPosition{Line{start, start}, sf::Vector2i{1, 2}},
        StartValue{param::velocity, Range{sf::Vector2f{4, 0}, sf::Vector2f{4, 0}}},
        StartValue{param::color, sf::Color::Yellow},
        Gravity{sf::Vector2f{0, 6}},
        Motion{},
        Collide{.colliders = {.planes = {{.point = sf::Vector2f{0, 900}}}}},
        Animate{param::color, {sf::Color::White, sf::Color::Blue}},
        Animate{param::scale, {{0, sf::Vector2f{1, 1}}, {1, sf::Vector2f{3, 5}}}},
    });
    run(system, 1);
    const Sprite sprite = first(system).sprite();
    EXPECT_TRUE(isNear(sprite.position, {15, 25}));
    EXPECT_TRUE(isNear(sprite.size, {16, 24}));
    EXPECT_TRUE(isNear({sprite.color.r, sprite.color.g, sprite.color.b}, {0.5f, 0.5f, 0}));
}

TEST(SfmlTypes, ARecipeTakesThem) {
    sf::Texture greenTexture;
    fill(greenTexture, sf::Color::Green);
    auto system = build({.burst = 1,
                         .lifetime = 9,
                         .gravity = sf::Vector2f{64, 64},
                         .color = sf::Color::Yellow,
                         .colorOverLife = {sf::Color::Cyan, sf::Color::Cyan},
                         .texture = Texture::from(greenTexture)});
    run(system, 1);
    EXPECT_TRUE(Canvas{}.draw(system).shows(35, 35, sf::Color::Green)) << "the corner of a square, which a disc lacks";
}

TEST(SfmlTypes, TheGamesTextureIsDrawnAsItIsNowAndWithStraightAlpha) {
    struct Asset : sf::Texture {};
    Asset asset;
    auto system = square({});
    system.set(param::texture, asset);
    Canvas canvas;
    std::vector<std::string> warnings;
    canvas.renderer.setWarningHandler([&](const std::string& message) { warnings.push_back(message); });
    canvas.draw(system).draw(system);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("it is empty")));

    fill(asset, {0, 255, 0, 128});
    canvas.target.clear(sf::Color::Red);
    EXPECT_TRUE(canvas.draw(system).shows(23, 23, {127, 128, 0}));
}

TEST(SfmlTypes, TheGamesTextureIsSavedByItsNameOrNotAtAll) {
    sf::Texture blueTexture;
    fill(blueTexture, sf::Color::Blue);
    Manager effects;
    const Handle handle = effects.play(preset("default"), {}, {{param::texture, blueTexture}});
    ParticleSystem& system = *effects.find(handle);
    const auto refusal = HasSubstr("cannot be saved without a name");
    Diagnostics warnings;
    static_cast<void>(saveSnapshot(effects, library(), &warnings));
    EXPECT_THAT(Error{warnings}.what(), refusal);
    EXPECT_THAT(errorOf([&] { static_cast<void>(effectFileText(system, library())); }), refusal);

    Texture named = Texture::from(blueTexture);
    named.name = "blue.png";
    system.set(param::texture, named);
    Manager loaded;
    loadSnapshot(loaded, saveSnapshot(effects));
    EXPECT_EQ(loaded.find(handle)->get(param::texture).name, "blue.png");
}

TEST(VertexBatch, GivesADrawListInSfmlsTypes) {
    auto system = square({1, 0.2f, 0}, {"any"});
    system.set(param::blend, Blend::multiply);
    const sf::Texture texture;
    VertexBatch batch{[&](const Texture&) { return VertexBatch::Surface{&texture, {6, 4}}; }};
    batch.build(system);
    ASSERT_EQ(batch.vertices().size(), 6);
    ASSERT_EQ(batch.runs().size(), 1);
    EXPECT_EQ(batch.vertices()[2].position, sf::Vector2f(42, 42));
    EXPECT_EQ(batch.vertices()[2].color, sf::Color(255, 51, 0));
    EXPECT_EQ(batch.vertices()[2].texCoords, sf::Vector2f(6, 4));
    EXPECT_EQ(batch.runs()[0].texture, &texture);
    using Factor = sf::BlendMode::Factor;
    EXPECT_EQ(batch.runs()[0].blend, sf::BlendMode(Factor::DstColor, Factor::OneMinusSrcAlpha));
}

TEST(SfmlManager, DrawsAllOrOneLayerUnderTheCallersTransform) {
    sf::Texture blueTexture;
    fill(blueTexture, sf::Color::Blue);
    SfmlManager effects;
    effects.play(Effect{square({})}, {.layer = 1}, {{param::texture, blueTexture}});
    effects.play(Effect{square(sf::Color::Red)});
    Canvas canvas;
    canvas.target.draw(effects);
    EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Blue));
    canvas.target.draw(effects.layer(0));
    EXPECT_TRUE(canvas.shows(32, 32, sf::Color::Red));
    canvas.target.draw(effects.layer(1), sf::Transform{}.translate({-24, 0}));
    canvas.target.draw(effects, sf::Transform{}.translate({24, 0}));
    EXPECT_TRUE(canvas.shows(8, 32, sf::Color::Blue));
    EXPECT_TRUE(canvas.shows(56, 32, sf::Color::Blue));
    EXPECT_EQ(effects.renderer().statistics().drawCalls, 6);
}

TEST(SfmlManager, IsReloadedSavedAndRolledBackAsAManagerIs) {
    const TemporaryFolder folder;
    saveEffect(square(sf::Color::Red), folder / "square.mote");
    SfmlManager effects{7};
    Reloader reloader = hotReload(effects);
    effects.play(loadEffect(folder / "square.mote"));
    saveEffect(square(sf::Color::Green), folder / "square.mote");
    reloader.check();
    reloader.check();
    effects.update(0.01);
    const auto showsGreen = [&] {
        Canvas canvas;
        canvas.target.draw(effects);
        return canvas.shows(32, 32, sf::Color::Green);
    };

    Checkpoint checkpoint;
    checkpoint.save(effects);
    const std::string snapshot = saveSnapshot(effects);
    effects.killAll();
    EXPECT_FALSE(showsGreen());
    checkpoint.restore(effects);
    EXPECT_TRUE(showsGreen());
    effects.killAll();
    loadSnapshot(effects, snapshot);
    EXPECT_TRUE(showsGreen());
}

} // namespace
} // namespace mote::test
