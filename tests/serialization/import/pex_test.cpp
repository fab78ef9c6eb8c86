#include "importing.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Eleven particles a second that fly up at 100 px/s for a second; an empty text takes an element out.
std::string pexText(std::initializer_list<std::pair<std::string, std::string>> changes = {}) {
    std::string text = fixture("jet.pex");
    for (const auto& [name, attributes] : changes) {
        if (const std::size_t start = text.find('<' + name + ' '); start != std::string::npos) {
            text.erase(start, text.find('\n', start) + 1 - start);
        }
        text.insert(text.find('\n') + 1,
                    attributes.empty() ? ""
                                       : (std::ostringstream{} << '<' << name << ' ' << attributes << "/>\n").str());
    }
    return text;
}

class Pex : public Importing {
protected:
    Pex() : Importing("e.pex") {}
};

TEST_F(Pex, GravityModeFollowsStarlingsRules) {
    const auto system = at(0.5, pexText({{"gravity", R"(x="80" y="0")"}, {"rotationEnd", R"(value="90")"}}));
    EXPECT_EQ(living(system), 6); // One at once, and then (11 - 1) / 1 a second.
    EXPECT_EQ(system.capacity(), 11);
    const Sprite sprite = first(system).sprite();
    EXPECT_TRUE(isNear(sprite.position, {10, -50}));
    EXPECT_TRUE(areNear({sprite.size.x, sprite.size.y, sprite.angle, sprite.color.r, sprite.color.b, sprite.color.a},
                        {10.05f, 5.025f, 45, 0.5f, 0.5f, 0.5f}, 1e-4f));
    EXPECT_TRUE(m_warnings.empty());
}

TEST_F(Pex, RadialIsOutwardsAndTangentialClockwise) {
    EXPECT_NEAR(first(at(0.5, pexText({{"radialAcceleration", R"(value="80")"}}))).get(positionY), -60, 1);
    EXPECT_NEAR(first(at(0.5, pexText({{"tangentialAcceleration", R"(value="80")"}}))).get(positionX), 10, 1);
}

TEST_F(Pex, TheGameMaySayThatYPointsUp) {
    const std::string text = pexText({{"gravity", R"(x="80" y="80")"}, {"yCoordFlipped", R"(value="-1")"}});
    EXPECT_TRUE(isNear(first(at(0.5, text)).sprite().position, {10, -40}));
    EXPECT_TRUE(isNear(first(at(0.5, text, {.yAxis = YAxis::up})).sprite().position, {10, 40}));
}

TEST_F(Pex, TheEmbeddedImageComesBeforeAFileOfItsName) {
    EXPECT_EQ(at(0, pexText()).get(param::texture).image->pixels, plainImage(4, 2, {255, 128, 0, 255}).pixels);
    EXPECT_THAT(at(0, pexText({{"texture", R"(name="TALL.PNG" data="")"}})).get(param::texture).name,
                testing::StrCaseEq("tall.png"));
    EXPECT_THAT(warnings(), testing::IsEmpty());
}

TEST_F(Pex, RadiusModeCirclesTheEmitterWhereverItIs) {
    auto system = at(0.5, pexText({{"emitterType", R"(value="1")"},
                                   {"maxRadius", R"(value="100")"},
                                   {"minRadius", R"(value="20")"},
                                   {"rotatePerSecond", R"(value="180")"}}));
    system.teleportTo({.position = {5, 5}});
    EXPECT_TRUE(isNear(first(system).sprite().position, {-55, 5}));
}

TEST_F(Pex, ADurationEndsItAndVariancesMayBeNegativeOrExceedTheirBase) {
    const auto system =
        at(3.1, pexText({{"duration", R"(value="0.55")"}, {"particleLifespanVariance", R"(value="-1.5")"}}));
    EXPECT_EQ(system.counts().born, 6);
    EXPECT_TRUE(system.isFinished());
}

TEST_F(Pex, BlendFactorsActOnPremultipliedColourAndMayBeNamed) {
    using enum Blend::Factor;
    const auto blend = [&](const std::string& source, const std::string& destination) {
        return at(0, pexText({{"blendFuncSource", "value=\"" + source + '"'},
                              {"blendFuncDestination", "value=\"" + destination + '"'}}))
            .get(param::blend);
    };
    EXPECT_EQ(blend("1", "771"), Blend::normal);
    EXPECT_EQ(blend("ONE", "one"), Blend::additive);
    EXPECT_EQ(blend("770", "1"), (Blend{srcAlpha, one, true})); // Alpha counts twice.
    EXPECT_EQ(blend("775", "772"), (Blend{oneMinusDstColor, dstAlpha}));
    EXPECT_EQ(blend("SOURCE_ALPHA", "oneMinusDestinationColor"), (Blend{srcAlpha, oneMinusDstColor}));
    EXPECT_EQ(blend("GL_DST_COLOR", "Context3DBlendFactor.ZERO"), (Blend{dstColor, zero}));
    EXPECT_EQ(blend("0x0302", "0x301"), (Blend{srcAlpha, oneMinusSrcColor}));
}

TEST_F(Pex, ItsTextureMayBeInASubfolder) {
    std::filesystem::create_directories(m_folder / "art/fx");
    m_folder.write("art/near.png", encodePng(plainImage(3, 3)));
    m_folder.write("art/fx/far.png", encodePng(plainImage(5, 5)));
    EXPECT_EQ(at(0, pexText({{"texture", R"(name="near.png")"}})).get(param::texture).size, (Vec2{3, 3}));
    EXPECT_EQ(at(0, pexText({{"texture", R"(name="art\fx\far.png")"}})).get(param::texture).size, (Vec2{5, 5}));
}

TEST_F(Pex, AKeyMayBeRepeatedUnlessThatLeavesAValueInDoubt) {
    const auto adding = [](const std::string& elements) { return replaced(pexText(), "<angle", elements + "<angle"); };
    EXPECT_EQ(bits(at(0.5, adding(R"(<speed value="100.0"/><sourcePosition x="1" y="2"/>)"
                                  R"(<yCoordFlipped value="1"/><yCoordFlipped value="-1"/>)"))),
              bits(at(0.5, pexText())));
    EXPECT_THAT(problems(adding(R"(<speed value="5"/>)")), HasSubstr(R"("speed" is given twice, as "100" and as "5")"));
}

TEST_F(Pex, ACountOfZeroWaitsForTheGame) {
    ParticleSystem system = at(1, pexText({{"maxParticles", R"(value="0")"}}));
    EXPECT_EQ(system.counts().born, 0);
    EXPECT_THAT(warnings(), HasSubstr("maxParticles is 0, so nothing is emitted until the game sets EmissionRate"));
    system.set(param::emissionRate, 100);
    run(system, 0.505);
    EXPECT_EQ(living(system), 50);
}

TEST_F(Pex, AnUnknownEmitterTypeIsGravity) {
    const auto expected = bits(at(0.5, pexText()));
    EXPECT_EQ(bits(at(0.5, pexText({{"emitterType", R"(value="2")"}}))), expected);
    EXPECT_THAT(warnings(), HasSubstr("emitterType is neither 0 nor 1"));
}

TEST_F(Pex, ReadsAsPeopleSaveItAndConvertsUnchanged) {
    const auto clean = at(0.7, pexText({{"speedVariance", R"(value="30")"}}));
    const std::string untidy =
        "\xEF\xBB\xBF<?xml version=\"1.0\"?>\r\n<!-- mine -->" + pexText({{"SPEEDVARIANCE", "Value=' +3e1 '"}});
    EXPECT_EQ(bits(at(0.7, untidy)), bits(clean));

    saveEffect(clean, m_folder / "e.mote");
    ParticleSystem converted{loadEffect(m_folder / "e.mote")};
    run(converted, 0.7);
    EXPECT_EQ(bits(converted), bits(clean));
}

TEST_F(Pex, MistakesNameTheFileTheLineAndTheCause) {
    EXPECT_THAT(problems(pexText({{"angle", R"(value="NaN")"}})),
                HasSubstr(R"(e.pex:2: angle must be a number within 1e+09 of 0, not "NaN")"));
    EXPECT_THAT(problems(pexText({{"angle", R"(value="1,5")"}})), HasSubstr("write a decimal point"));
    EXPECT_THAT(problems(pexText({{"maxParticles", R"(value="4000000000")"}})), HasSubstr("maxParticles must be"));
    EXPECT_THAT(problems(pexText({{"speed", ""}, {"sped", R"(value="1")"}})),
                HasSubstr(R"(speed is missing; is "sped" a misspelling of it?)"));
    EXPECT_THAT(problems(pexText({{"blendFuncSource", R"(value="5")"}})), HasSubstr("must be an OpenGL blend factor"));
    EXPECT_THAT(problems(pexText({{"SPEED", R"(value="5")"}})), HasSubstr(R"("SPEED" is given twice)"));
    EXPECT_THAT(problems(pexText() + pexText()), HasSubstr("second root"));
    EXPECT_THAT(problems(replaced(pexText(), "<speed", "<duration>soon</duration><speed")),
                HasSubstr("duration must be"));
    EXPECT_THAT(problems("<plist/>"), HasSubstr("is XML, but not a .pex effect"));
    const std::string whole = pexText();
    for (std::size_t length = 1; length + 1 < whole.size(); ++length) {
        EXPECT_THAT(problems(whole.substr(0, length)), HasSubstr("cut off")) << length;
    }
}

TEST_F(Pex, AMissingTextureOrAnUnknownElementOnlyWarns) {
    EXPECT_EQ(living(at(0, pexText({{"texture", R"(name="gone.png")"}, {"gravty", R"(x="1" y="1")"}}))), 1);
    ASSERT_EQ(m_warnings.size(), 3);
    EXPECT_THAT(m_warnings[0].text(), AllOf(HasSubstr("warning"), HasSubstr("gone.png")));
    EXPECT_THAT(m_warnings[1].text(), HasSubstr(R"("gravty x"; did you mean "gravityx"?)"));
}

} // namespace
} // namespace mote::test
