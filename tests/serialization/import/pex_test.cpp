#include "support.hpp"

#include "mote/default_library.hpp"
#include "mote/sfml_images.hpp"

#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Elements = std::map<std::string, std::string>;

/// Eleven particles a second that fly up at 100 px/s for a second; an empty text takes an element out.
std::string pexText(const Elements& changes = {}) {
    Elements elements = changes;
    elements.insert({{"texture", R"(name="dot.png")"},
                     {"sourcePosition", R"(x="160" y="400")"},
                     {"maxParticles", R"(value="11.7")"},
                     {"particleLifeSpan", R"(value="1")"},
                     {"speed", R"(value="100")"},
                     {"angle", R"(value="270")"},
                     {"startParticleSize", R"(value="20")"},
                     {"finishParticleSize", R"(value="-1")"},
                     {"startColor", R"(red="1" green="0" blue="0" alpha="1")"},
                     {"finishColor", R"(red="0" green="0" blue="1" alpha="0")"},
                     {"blendFuncSource", R"(value="770")"},
                     {"blendFuncDestination", R"(value="1")"}});
    std::string text = "<particleEmitterConfig>\n";
    for (const auto& [name, attributes] : elements) {
        text += attributes.empty() ? "" : (std::ostringstream{} << '<' << name << ' ' << attributes << "/>\n").str();
    }
    return text + "</particleEmitterConfig>\n";
}

class Pex : public testing::Test {
protected:
    Pex() { m_folder.write("dot.png", encodePng({4, 2, std::vector<std::uint8_t>(32, 255)})); }

    [[nodiscard]] ParticleSystem at(double seconds, std::string_view text) {
        ParticleSystem system{loadEffect(m_folder.write("e.pex", text), &m_warnings)};
        run(system, seconds);
        return system;
    }
    [[nodiscard]] std::string problems(std::string_view text) {
        return errorOf([&] { static_cast<void>(at(0, text)); });
    }

    TemporaryFolder m_folder;
    Diagnostics m_warnings;
};

TEST_F(Pex, GravityModeFollowsStarlingsRules) {
    const auto system = at(0.5, pexText({{"gravity", R"(x="80" y="0")"}, {"rotationEnd", R"(value="90")"}}));
    EXPECT_EQ(living(system), 6); // One at once, and then (11 - 1) / 1 a second.
    EXPECT_EQ(system.capacity(), 11);
    const Sprite sprite = first(system).sprite();
    EXPECT_TRUE(isNear(sprite.position, {10, -50}));
    EXPECT_TRUE(areNear({sprite.size.x, sprite.size.y, sprite.angle, sprite.color.r, sprite.color.b, sprite.color.a},
                        {10.05f, 5.025f, 45, 0.5f, 0.5f, 0.5f}, 1e-4f));
    EXPECT_EQ(system.get(param::blend), Blend::additive);
    EXPECT_TRUE(m_warnings.empty());
}

TEST_F(Pex, RadialIsOutwardsAndTangentialClockwise) {
    EXPECT_NEAR(first(at(0.5, pexText({{"radialAcceleration", R"(value="80")"}}))).get(positionY), -60, 1);
    EXPECT_NEAR(first(at(0.5, pexText({{"tangentialAcceleration", R"(value="80")"}}))).get(positionX), 10, 1);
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

TEST_F(Pex, BlendPairsKeepTheirMeaning) {
    const auto blend = [&](const std::string& source, const std::string& destination) {
        return at(0, pexText({{"blendFuncSource", "value=\"" + source + '"'},
                              {"blendFuncDestination", "value=\"" + destination + '"'}}))
            .get(param::blend);
    };
    EXPECT_EQ(blend("770", "771"), Blend::normal);
    EXPECT_EQ(blend("1", "771"), Blend::normal);
    EXPECT_EQ(blend("1", "1"), (Blend{Blend::Factor::one, Blend::Factor::one, false}));
    EXPECT_EQ(blend("775", "772"), (Blend{Blend::Factor::oneMinusDstColor, Blend::Factor::dstAlpha, false}));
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
    EXPECT_THAT(problems(pexText({{"SPEED", R"(value="5")"}})), HasSubstr("speed is given twice"));
    EXPECT_THAT(problems("<plist/>"), HasSubstr("is XML, but not a .pex effect"));
    const std::string whole = pexText();
    for (std::size_t length = 1; length + 1 < whole.size(); ++length) {
        EXPECT_THAT(problems(whole.substr(0, length)), HasSubstr("cut off")) << length;
    }
}

TEST_F(Pex, AMissingTextureOrAnUnknownElementOnlyWarns) {
    EXPECT_EQ(living(at(0, pexText({{"texture", R"(name="gone.png")"}, {"gravty", R"(x="1" y="1")"}}))), 1);
    ASSERT_EQ(m_warnings.size(), 2);
    EXPECT_THAT(m_warnings[0].text(), AllOf(HasSubstr("warning"), HasSubstr("gone.png")));
    EXPECT_THAT(m_warnings[1].text(), HasSubstr(R"(did you mean "gravity"?)"));
}

/// Count, mean and deviation of x, the same of y, and mean alpha, pooled over seeds.
std::array<double, 6> statistics(const Effect& effect, double seconds) {
    constexpr int seeds = 12;
    std::array<double, 6> sums{};
    for (int seed = 1; seed <= seeds; ++seed) {
        ParticleSystem system{effect, static_cast<std::uint64_t>(seed)};
        run(system, seconds);
        for (const Particle particle : system.particles()) {
            const Vec3 p = particle.get(param::position);
            const std::array<double, 6> terms{1,   p.x,       p.x * p.x,
                                              p.y, p.y * p.y, std::clamp(particle.get(param::alpha), 0.f, 1.f)};
            std::ranges::transform(sums, terms, sums.begin(), std::plus{});
        }
    }
    const auto average = [&](std::size_t k) { return sums[k] / std::max(1.0, sums[0]); };
    const auto deviation = [&](std::size_t k) {
        return std::sqrt(std::max(0.0, average(k + 1) - average(k) * average(k)));
    };
    return {sums[0] / seeds, average(1), deviation(1), average(3), deviation(3), average(5)};
}

TEST(PexCorpus, BehavesAsTheFormatsRulesPredict) {
    const std::filesystem::path corpus = MOTE_CORPUS;
    std::ifstream table{corpus / "expected.tsv"};
    if (!table) {
        GTEST_SKIP() << "no corpus at " << corpus;
    }
    int rows = 0;
    for (std::string file, figures; std::getline(table, file, '\t') && std::getline(table, figures);) {
        if (!file.starts_with("pex/")) {
            continue;
        }
        ++rows;
        double seconds = 0;
        std::array<double, 6> expected{};
        std::istringstream{figures} >> seconds >> expected[0] >> expected[1] >> expected[2] >> expected[3] >>
            expected[4] >> expected[5];
        const auto actual = statistics(loadEffect(corpus / file), seconds);
        const double reach = 0.15 * std::max(10.0, std::hypot(std::hypot(expected[1], expected[2]),
                                                              std::hypot(expected[3], expected[4])));
        const std::array tolerance{0.15 * expected[0] + 2, reach, reach, reach, reach, 0.08};
        for (std::size_t k = 0; k < 6; ++k) {
            EXPECT_NEAR(actual[k], expected[k], tolerance[k]) << file << ", figure " << k;
        }
    }
    EXPECT_GT(rows, 0);
}

} // namespace
} // namespace mote::test
