#include "importing.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <zlib.h>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Ten particles a second that fly up at 100 px/s for a second. Values are written as strings.
std::string plistText(std::initializer_list<std::pair<std::string, std::string>> changes = {}) {
    std::string text = fixture("jet.plist");
    for (const auto& [key, value] : changes) {
        const std::string tag = "\n<key>" + key + "</key>";
        if (const std::size_t start = text.find(tag); start != std::string::npos) {
            text.erase(start, text.find('\n', start + 1) - start);
        }
        text.insert(text.find("<dict>") + 6, (std::ostringstream{} << tag << "<string>" << value << "</string>").str());
    }
    return text;
}

std::string base64(std::string bytes) {
    using namespace boost::archive::iterators;
    using Encoder = base64_from_binary<transform_width<std::string::const_iterator, 6, 8>>;
    const std::size_t length = (4 * bytes.size() + 2) / 3;
    bytes.append(2 - (bytes.size() + 2) % 3, '\0');
    return std::string(Encoder{bytes.cbegin()}, Encoder{bytes.cend()}).substr(0, length) +
           std::string(3 - (length + 3) % 4, '=');
}

std::string deflated(const std::string& bytes) {
    const auto size = static_cast<uLong>(bytes.size());
    uLongf length = compressBound(size);
    std::string packed(length, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()), size, 1);
    return packed.substr(0, length);
}

/// Big-endian, in one strip, by the TIFF 6.0 specification. A fourth sample is of the kind `alpha`.
std::string tiffFile(unsigned width, unsigned height, unsigned samples, unsigned alpha, const std::string& pixels) {
    std::vector<std::pair<unsigned, unsigned>> tags{
        {256, width}, {257, height}, {258, 8},       {259, 1},
        {262, 2},     {273, 8},      {277, samples}, {279, static_cast<unsigned>(pixels.size())}};
    if (samples == 4) {
        tags.emplace_back(338, alpha);
    }
    std::string bytes = "MM";
    const auto put = [&](std::initializer_list<std::size_t> shorts) {
        for (const std::size_t value : shorts) {
            bytes += {static_cast<char>(value >> 8U), static_cast<char>(value)};
        }
    };
    put({42, 0, 8 + pixels.size()});
    bytes += pixels;
    put({tags.size()});
    for (const auto& [tag, value] : tags) {
        put({tag, 3, 0, 1, value, 0});
    }
    put({0, 0});
    return bytes;
}

class Plist : public Importing {
protected:
    Plist() : Importing("e.plist") {}

    static std::string embedding(const std::string& bytes) {
        return plistText({{"textureFileName", "../../gone.png"}, {"textureImageData", base64(bytes)}});
    }
    std::vector<std::uint8_t> pixelsOf(const std::string& bytes) {
        const Texture texture = at(0, embedding(bytes)).get(param::texture);
        return texture.image ? texture.image->pixels : std::vector<std::uint8_t>{};
    }
};

TEST_F(Plist, GravityModeFollowsCocossRules) {
    const auto system = at(0.6, plistText({{"gravityx", "80"}, {"gravityy", "-80"}, {"rotationEnd", "90"}}));
    EXPECT_EQ(living(system), 6);
    EXPECT_EQ(system.capacity(), 10);
    const Sprite sprite = first(system).sprite(); // Born at 0.1 s.
    EXPECT_TRUE(isNear(sprite.position, {10, -40}));
    EXPECT_TRUE(areNear({sprite.size.x, sprite.size.y, sprite.angle, sprite.color.r, sprite.color.b, sprite.color.a},
                        {15, 15, 45, 0.5f, 0.5f, 0.5f}, 1e-4f));
    EXPECT_EQ(warnings(), "");
}

TEST_F(Plist, TangentialIsAnticlockwiseAndTheFlipTurnsAllMotionAround) {
    EXPECT_NEAR(first(at(0.6, plistText({{"tangentialAcceleration", "80"}}))).get(positionX), -10, 1);
    EXPECT_TRUE(
        isNear(first(at(0.6, plistText({{"yCoordFlipped", "-1"}, {"gravityx", "80"}}))).sprite().position, {-10, 50}));
    EXPECT_NEAR(first(at(0.6, plistText({{"yCoordFlipped", "-1"}, {"radialAcceleration", "80"}}))).get(positionY), 40,
                1);
}

TEST_F(Plist, RadiusModeSubtractsTheRadius) {
    const auto where = [&](const std::string& key, const std::string& value) {
        return first(at(0.6, plistText({{"emitterType", "1"},
                                        {"angle", "0"},
                                        {"maxRadius", "100.9"},
                                        {"minRadius", "20.9"},
                                        {"rotatePerSecond", "180"},
                                        {key, value}})))
            .sprite()
            .position;
    };
    EXPECT_TRUE(isNear(where("yCoordFlipped", "1"), {0, 60.9f})); // (-r cos, -r sin), with y up.
    EXPECT_TRUE(isNear(where("yCoordFlipped", "-1"), {0, -60.9f}));
    EXPECT_TRUE(isNear(where("minRadius", "-1"), {0, 100.9f}));
    EXPECT_TRUE(isNear(where("configName", "mine"), {0, 60}));
}

TEST_F(Plist, ColoursAreClampedBeforeTheyAreMixedAndASizeMayStay) {
    const Sprite sprite = first(at(0.6, plistText({{"startColorRed", "3"}, {"finishParticleSize", "-1"}}))).sprite();
    EXPECT_NEAR(sprite.color.r, 0.5f, 1e-4f);
    EXPECT_EQ(sprite.size, (Vec2{20, 20}));
}

TEST_F(Plist, ASpriteMayStartAlongItsWayAndStillTurn) {
    EXPECT_NEAR(first(at(0.6, plistText({{"rotationIsDir", "true"}, {"rotationStart", "10"}, {"rotationEnd", "50"}})))
                    .sprite()
                    .angle,
                -90 + 20, 0.01f);
}

TEST_F(Plist, NoLifespanFillsThePoolSixtyTimesASecond) {
    const auto burst = [&](const std::string& duration, int rate) {
        ParticleSystem system = at(0, plistText({{"maxParticles", "4000"},
                                                 {"particleLifespan", "0"},
                                                 {"particleLifespanVariance", "1000"},
                                                 {"duration", duration}}));
        run(system, 0.1, rate);
        return static_cast<double>(living(system));
    };
    // Half of each fill draws a life of less than 0.
    EXPECT_NEAR(burst("0", 60), 2000, 120);
    for (const int rate : {30, 60, 144}) {
        EXPECT_NEAR(burst("0.02", rate), 3000, 120) << rate;
    }
}

TEST_F(Plist, TheLastOfARepeatedKeyCounts) {
    const auto ending = [](const std::string& entries) {
        return replaced(plistText(), "</dict>\n</plist>", entries + "</dict></plist>");
    };
    const auto expected = bits(at(0.6, plistText()));
    EXPECT_EQ(bits(at(0.6, ending("<key>speed</key><integer>100</integer><key>positionType</key><real>0</real>"
                                  "<key>positionType</key><real>2</real>"))),
              expected);
    EXPECT_EQ(warnings(), "");
    EXPECT_NEAR(first(at(0.6, ending("<key>speed</key><real>20</real>"))).get(positionY), -10, 0.01f);
    EXPECT_THAT(warnings(), HasSubstr(R"("speed" is given twice, as "100" and as "20"; the last counts)"));
}

TEST_F(Plist, ACountOfZeroWaitsForTheGame) {
    EXPECT_EQ(at(1, plistText({{"maxParticles", "0"}, {"particleLifespan", "0"}})).counts().born, 0);
    EXPECT_THAT(warnings(), HasSubstr("until the game sets EmissionRate"));
}

TEST_F(Plist, OnlyTheNormalPairPremultipliesTheColour) {
    EXPECT_EQ(at(0, plistText()).get(param::blend), Blend::normal);
    EXPECT_EQ(at(0, plistText({{"blendFuncSource", "770"}, {"blendFuncDestination", "1"}})).get(param::blend),
              (Blend{Blend::Factor::srcAlpha, Blend::Factor::one, false}));
}

TEST_F(Plist, AFileBesideItComesBeforeTheEmbeddedImage) {
    EXPECT_EQ(at(0, plistText()).get(param::texture).path(), toUtf8(m_folder / "dot.png"));
    std::filesystem::remove(m_folder / "dot.png");
    EXPECT_EQ(at(0, plistText()).get(param::texture).image->pixels, plainImage(4, 2, {255, 128, 0, 255}).pixels);
}

TEST_F(Plist, AnEmbeddedImageIsKnownByItsBytes) {
    using namespace std::string_literals;
    const Image faint = plainImage(1, 1, {200, 100, 50, 2});
    EXPECT_EQ(pixelsOf(encodePng(faint)), faint.pixels);
    EXPECT_EQ(pixelsOf(deflated(encodePng(faint))), faint.pixels);
    EXPECT_EQ(pixelsOf(deflated(tiffFile(1, 1, 4, 2, "\xc8\x64\x32\x02"))), faint.pixels);
    EXPECT_THAT(pixelsOf(tiffFile(1, 1, 4, 1, "\x33\x11\x00\x33"s)), ElementsAre(255, 85, 0, 51)); // Premultiplied.
    EXPECT_THAT(pixelsOf(tiffFile(1, 2, 3, 0, "\1\2\3\4\5\6")), ElementsAre(1, 2, 3, 255, 4, 5, 6, 255));
}

TEST_F(Plist, ADamagedImageWarnsAndAVastOneIsRefused) {
    EXPECT_THAT(pixelsOf(deflated(encodePng(plainImage(4, 4))).substr(0, 20)), IsEmpty());
    EXPECT_THAT(warnings(), HasSubstr("the embedded image is damaged or cut off"));
    EXPECT_THAT(problems(embedding(tiffFile(60000, 60000, 4, 2, "abcd"))),
                HasSubstr("has 60000 x 60000 pixels; the limit is"));
    EXPECT_THAT(
        problems(embedding(encodePng(plainImage(1, 1)).replace(16, 8, std::string_view{"\0\0\x20\0\0\0\x20\0", 8}))),
        HasSubstr("has 8192 x 8192 pixels"));
    EXPECT_THAT(problems(embedding(deflated(std::string(limits::imageFileSize + 1, '\0')))),
                HasSubstr("inflates past the limit"));
}

TEST_F(Plist, ConvertingWritesTheImageBesideTheOutputAndOverNothing) {
    const TemporaryFolder output;
    output.write("fx-1.png", "mine");
    saveEffect(at(0, embedding(encodePng(plainImage(3, 3)))), output / "fx.mote");
    EXPECT_EQ(output.read("fx-1.png"), "mine");
    const Texture texture = ParticleSystem{loadEffect(output / "fx.mote")}.get(param::texture);
    EXPECT_THAT(texture.name, testing::MatchesRegex("fx-........\\.png"));
    EXPECT_EQ(library().loadImage(texture)->width, 3);

    std::filesystem::create_directory(output / "taken.mote");
    EXPECT_THROW(saveEffect(at(0, embedding(encodePng(plainImage(3, 3)))), output / "taken.mote"), Error);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{output / ""}, {}), 4);
}

TEST_F(Plist, OtherKindsOfFileAreCalledThat) {
    EXPECT_THAT(problems("bplist00\x01"), HasSubstr("plutil -convert xml1"));
    EXPECT_THAT(problems("<plist><dict><key>frames</key><dict/></dict></plist>"), HasSubstr("sprite sheet"));
    EXPECT_THAT(problems("<plist><array/></plist>"), HasSubstr("not a particle effect"));
    EXPECT_THAT(problems(plistText({{"speed", "1,5"}})),
                AllOf(HasSubstr("e.plist:4: speed must be"), HasSubstr("decimal point")));
    EXPECT_THAT(problems(plistText({{"SPEED", "1"}})), HasSubstr("given twice"));
    EXPECT_THAT(problems(replaced(plistText(), "<real>100</real>", "")), HasSubstr("one value after each <key>"));
}

} // namespace
} // namespace mote::test
