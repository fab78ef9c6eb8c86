#include "importing.hpp"
#include "pixi_text.hpp"

#include <cmath>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

class Pixi : public Importing {
protected:
    Pixi() : Importing("e.json") {}

    const std::string m_legacy = fixture("legacy.json");
};

TEST_F(Pixi, ALegacyFileTakesItsTextureFromTheGame) {
    const auto system = at(0.5, m_legacy, {.texture = toUtf8(m_folder / "dot.png")});
    EXPECT_EQ(living(system), 3); // At 0, 0.1 and 0.2: the next would leave the emitter no life.
    const Sprite sprite = first(system).sprite();
    EXPECT_TRUE(isNear(sprite.position, {5, -50}));
    EXPECT_TRUE(areNear({sprite.size.x, sprite.size.y, sprite.angle, sprite.color.r, sprite.color.b, sprite.color.a},
                        {12, 6, 280, 0.5f, 0.5f, 0.5f}, 1e-3f));
    EXPECT_EQ(system.get(param::blend), Blend::screen);
    EXPECT_EQ(warnings(), "");

    EXPECT_TRUE(isNear(first(at(0.5, m_legacy, {.yAxis = YAxis::up})).sprite().position, {5, 50}));
    EXPECT_THAT(warnings(), HasSubstr("names no texture"));
    EXPECT_THAT(errorOf([&] { static_cast<void>(at(0, m_legacy, {.texture = "gone.png"})); }),
                HasSubstr("gone.png: cannot be read"));
}

TEST_F(Pixi, KeysMayHaveAnyCaseAndNumbersMayBeStrings) {
    EXPECT_EQ(
        bits(at(0.5, replaced(replaced(m_legacy, "\"frequency\": 0.1", "\"FREQUENCY\": \"0.1\""), "#ff", "0xFF"))),
        bits(at(0.5, m_legacy)));
}

TEST_F(Pixi, UnderAccelerationOnlyTheFirstSpeedCountsAndSpritesFaceTheirWay) {
    const std::string text =
        replaced(replaced(m_legacy, R"("x": 0, "y": 0)", R"("x": 200, "y": 0)"), R"("end": 100)", R"("end": 0)");
    const Sprite sprite = first(at(0.5, text)).sprite();
    EXPECT_TRUE(isNear(sprite.position, {5 + 25, -50}));
    EXPECT_NEAR(sprite.angle, -45, 0.01f);
    EXPECT_NEAR(first(at(0.9, replaced(text, "\"pos\"", "\"maxSpeed\": 120, \"pos\""))).get(param::speed), 120, 0.01f);
}

TEST_F(Pixi, ASpeedThatChangesEvenlyIsExact) {
    const std::string slowing = R"({"speed": {"list": [{"time": 0, "value": 100}, {"time": 1, "value": 20}]}})";
    const ParticleSystem system = at(1, pixiText({{"moveSpeed", slowing}}));
    EXPECT_TRUE(system.isExact());
    EXPECT_NEAR(first(system).get(positionX), 80, 0.01f); // Half of its life of 2 s, from 100 down to 60.
}

TEST_F(Pixi, SpeedFollowsItsListAndEasesWarpTheAge) {
    const std::string ramp = R"({"list": [{"time": 0, "value": 0}, {"time": 1, "value": 100}]})";
    EXPECT_NEAR(first(at(1, pixiText({{"moveSpeed", R"({"speed": )" + ramp + '}'}}))).get(positionX), 25.f * 61 / 60,
                0.01f);

    const std::string fading = R"({"alpha": {"list": [{"time": 0, "value": 0}, {"time": 1, "value": 1}] }})";
    const std::string squared = R"("ease": [{"s": 0, "cp": 0, "e": 1}])";
    EXPECT_NEAR(first(at(1, pixiText({{"alpha", fading}}, squared + ','))).get(param::alpha), 0.25f, 1e-3f);
    EXPECT_NEAR(
        first(at(1, pixiText({{"alpha", replaced(fading, "] ", "]," + squared)}}, squared + ','))).get(param::alpha),
        0.0625f, 1e-3f);
    const std::string stepped = replaced(fading, "] ", R"(], "isStepped": true)");
    EXPECT_NEAR(first(at(1, pixiText({{"alpha", stepped}}))).get(param::alpha), 0.5f, 1e-3f);
    EXPECT_EQ(
        first(at(1, pixiText({{"alpha", replaced(stepped, R"("time": 1)", R"("time": 0.6)")}}))).get(param::alpha), 0);
}

TEST_F(Pixi, EachOfAWaveComesByChance) {
    const auto system = at(0.995, pixiText({}, R"("frequency": 0.01, "particlesPerWave": 20, "spawnChance": 0.25,)"));
    EXPECT_NEAR(static_cast<double>(living(system)), 500, 4 * std::sqrt(2000 * 0.25 * 0.75));
    EXPECT_EQ(at(3, pixiText({}, R"("frequency": 0.1, "emitterLifetime": 0.3,)")).counts().born, 2);
    EXPECT_EQ(at(3, pixiText({}, R"("frequency": 0.5, "emitterLifetime": 0.5,)")).counts().born, 0);
    EXPECT_THAT(warnings(), HasSubstr("nothing is emitted"));
}

TEST_F(Pixi, ABurstFansOutAndARingCrowdsItsCentre) {
    const auto fan = at(0.5, pixiText({{"spawnBurst", R"({"start": 90, "spacing": 90, "distance": 10})"},
                                       {"moveSpeedStatic", R"({"min": 20, "max": 20})"},
                                       {"noRotation", "{}"}},
                                      R"("particlesPerWave": 3,)"));
    EXPECT_TRUE(areNear(all(fan, positionX), {0, -20, 0}));
    EXPECT_TRUE(areNear(all(fan, positionY), {20, 0, -20}));
    EXPECT_THAT(all(fan, param::angle), Each(0));

    const auto ring =
        at(0, pixiText({{"spawnShape", R"({"type": "torus", "data": {"radius": 100, "affectRotation": true}})"},
                        {"moveSpeedStatic", R"({"min": 1, "max": 1})"}},
                       R"("particlesPerWave": 1000,)"));
    std::vector<float> radii;
    for (const Particle particle : ring.particles()) {
        const Vec3 p = particle.get(param::position);
        ASSERT_TRUE(isNear(particle.get(param::velocity) * radii.emplace_back(std::hypot(p.x, p.y)), p));
    }
    EXPECT_NEAR(mean(radii), 50, 3);
}

TEST_F(Pixi, ChainsAreNotJoined) {
    const auto xs = all(
        at(0, pixiText({{"spawnShape",
                         R"({"type": "polygonalChain", "data": [[{"x": 0}, {"x": 10}], [{"x": 100}, {"x": 130}]]})"}},
                       R"("particlesPerWave": 1000,)")),
        positionX);
    EXPECT_THAT(xs, Each(testing::AnyOf(FloatNear(5, 5), FloatNear(115, 15))));
    EXPECT_NEAR(mean(xs), 0.25 * 5 + 0.75 * 115, 5);
}

TEST_F(Pixi, TexturesComeInTurnOrPlayAsAnimations) {
    const auto inTurn =
        at(0.45, pixiText({{"textureOrdered", R"({"textures": ["dot.png", "tall.png"]})"}}, R"("frequency": 0.1,)"));
    EXPECT_TRUE(areNear(all(inTurn, param::frame), {0.5f, 1.5f, 0.5f, 1.5f, 0.5f}));
    EXPECT_EQ(first(inTurn).sprite().size, (Vec2{4, 6})); // A cell that holds either at its own size.

    const auto animated = at(
        0.45,
        pixiText(
            {{"animatedRandom",
              R"({"anims": [{"framerate": 10, "loop": true, "textures": ["dot.png", {"texture": "tall.png", "count": 2}]},
        {"framerate": 4, "loop": true, "textures": ["tall.png", "dot.png"]}]})"}},
            R"("particlesPerWave": 40,)"));
    // The fifth frame of the first three, and the second of the last two.
    EXPECT_THAT(all(animated, param::frame),
                AllOf(Each(testing::AnyOf(1, 4)), testing::Contains(1), testing::Contains(4)));
    EXPECT_EQ(first(at(1.5, pixiText({{"animatedSingle",
                                       R"({"anim": {"framerate": -1, "textures": ["dot.png", "tall.png"]}})"}})))
                  .get(param::frame),
              1);
}

TEST_F(Pixi, AFrameOfANearbyAtlasIsTurnedBackAndUntrimmed) {
    std::filesystem::create_directory(m_folder / "images");
    m_folder.write("images/page.png", encodePng({1, 2, {1, 1, 1, 255, 2, 2, 2, 255}}));
    const std::string frame =
        R"("frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "rotated": true, "trimmed": true, "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 3, "h": 1})";
    const std::string text = pixiText({{"textureSingle", R"({"texture": "spark"})"}});
    for (const std::string& frames : {R"({"spark": {)" + frame + "}}", R"([{"filename": "spark", )" + frame + "}]"}) {
        m_folder.write("images/page.json", R"({"meta": {"image": "page.png"}, "frames": )" + frames + '}');
        EXPECT_THAT(at(0, text).get(param::texture).image->pixels, ElementsAre(0, 0, 0, 0, 1, 1, 1, 255, 2, 2, 2, 255));
    }

    const TemporaryFolder elsewhere;
    for (const std::string name : {"page.json", "page.png"}) {
        elsewhere.write(name, m_folder.read("images/" + name));
    }
    m_folder.write("images/page.json", replaced(m_folder.read("images/page.json"), R"("w": 2)", R"("w": 3)"));
    EXPECT_EQ(at(0, text).get(param::texture).image, nullptr);
    EXPECT_THAT(warnings(), HasSubstr("must lie inside the image"));
    EXPECT_EQ(at(0, text, {.textures = toUtf8(elsewhere / "page.json")}).get(param::texture).size, (Vec2{3, 1}));
}

TEST_F(Pixi, WhatCannotBeReproducedIsNamed) {
    static_cast<void>(at(0, pixiText({{"colour", "{}"}, {"blendMode", R"({"blendMode": "overlay"})"}})));
    EXPECT_THAT(warnings(), AllOf(HasSubstr("did you mean \"color\"?"), HasSubstr("\"overlay\" is drawn as normal")));
}

TEST_F(Pixi, AFrequencyThatIsNotAboveZeroIsOneSecond) {
    for (const std::string frequency : {"null", "0", "-2"}) {
        EXPECT_TRUE(
            areNear(all(at(1.5, pixiText({}, R"("frequency": )" + frequency + ',')), param::age), {1.5f, 0.5f}));
        EXPECT_THAT(warnings(), HasSubstr("frequency is no number above 0, so waves come 1 s apart"));
    }
}

TEST_F(Pixi, WhatPixiOpensOpensWithAWarning) {
    const auto expected = bits(at(0.5, m_legacy));
    const auto playsTheSame = [&](std::string_view from, std::string_view to) {
        return bits(at(0.5, replaced(m_legacy, from, to))) == expected;
    };
    EXPECT_TRUE(playsTheSame(R"("frequency")", R"("frequency": 9, "frequency")"));
    EXPECT_THAT(warnings(), HasSubstr(R"(e.json:11: warning: the key "frequency" is given twice; the last counts)"));
    EXPECT_TRUE(playsTheSame(R"("pos")", R"("Frequency": 9, "pos")"));
    EXPECT_THAT(warnings(), HasSubstr(R"(ignoring the unknown "Frequency")"));
    EXPECT_TRUE(playsTheSame(R"("point")", R"("star")"));
    EXPECT_THAT(warnings(), HasSubstr("so particles start at a point"));
    EXPECT_TRUE(playsTheSame(R"("point")", R"("polygonalChain", "spawnPolygon": [])"));
}

TEST_F(Pixi, MistakesAndOtherKindsOfJsonAreCalledThat) {
    EXPECT_THAT(problems(replaced(m_legacy, "0000ff", "blue")), HasSubstr("e.json:4: color/end must be a colour"));
    EXPECT_THAT(problems(replaced(m_legacy, "0.35", "\"0,35\"")), HasSubstr("decimal point"));
    EXPECT_THAT(problems(replaced(m_legacy, "Particles\": 100", "Particles\": 1e8")),
                HasSubstr("maxParticles must be at most"));
    EXPECT_THAT(problems(R"({"frames": {}})"), HasSubstr("is a texture atlas"));
    EXPECT_THAT(problems(R"({"mote": 1})"), HasSubstr("must end in .mote"));
    EXPECT_THAT(problems("[1]"), HasSubstr("not a PixiJS emitter"));
}

TEST_F(Pixi, AMisspeltKeyIsNamedAtAnyDepth) {
    static_cast<void>(at(0, replaced(m_legacy, "minimumScaleMultiplier", "minimumScaleMultipler")));
    EXPECT_THAT(warnings(),
                HasSubstr(R"(e.json:3: warning: ignoring the unknown "minimumScaleMultipler"; did you mean)"));
    static_cast<void>(at(0, pixiText({{"moveSpeedStatic", R"({"minimum": 100})"}})));
    EXPECT_THAT(warnings(), HasSubstr(R"(ignoring the unknown "minimum")"));
}

TEST_F(Pixi, AnAtlasThatTheGameNamesMustLoad) {
    const std::string atlas = toUtf8(m_folder.write("page.json", R"({"frames": {} "meta": {}})"));
    EXPECT_THAT(errorOf([&] {
                    static_cast<void>(at(0, pixiText({{"textureSingle", R"({"texture": "a"})"}}), {.textures = atlas}));
                }),
                HasSubstr("page.json:1: not valid JSON"));
}

} // namespace
} // namespace mote::test
