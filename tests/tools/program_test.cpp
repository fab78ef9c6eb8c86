#include "program.hpp"

#include "mote/default_library.hpp"
#include "mote/images.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view shot =
    R"({"mote": 1, "name": "=shot, \"1\"", "parameters": {"Color": [2, 0.5, 0, 1], "Softness": 0},
    "effectors": [{"type": "Burst", "count": 1}, {"type": "StartValue", "parameter": "Velocity", "value": [100, -10]}, {"type": "Motion"}]})";

TEST_F(Program, ListsThePresetsNameFirst) {
    const Result result = mote("list");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, testing::StartsWith("campfire "));
    EXPECT_EQ(std::ranges::count(result.out, '\n'), library().presets().size());
}

TEST_F(Program, CheckGoesOnAfterABadFile) {
    m_folder.write("bad.mote", "{\"mote\": 1,\n\"delay\": -1}");
    const Result result = mote("check bad.mote gone.pex firewroks fireworks");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, AllOf(HasSubstr("bad.mote:2: bad: delay must be at least 0"),
                                  HasSubstr("gone.pex: cannot be read"), HasSubstr("did you mean \"fireworks\"?")));
    EXPECT_EQ(result.out, "fireworks: ok\n");
    EXPECT_EQ(mote("check fireworks").status, 0);
}

TEST_F(Program, AStrictCheckFailsOnWarnings) {
    m_folder.write("idle.mote", R"({"mote": 2})");
    const Result lenient = mote("check idle.mote");
    EXPECT_EQ(lenient.status, 0);
    EXPECT_THAT(lenient.err, HasSubstr("idle.mote:1: warning: idle: has no emitter"));
    EXPECT_EQ(mote("check --strict idle.mote fire").status, 1);
    EXPECT_EQ(mote("check --strict fire").status, 0);
}

TEST_F(Program, CheckNamesAMisspeltSpriteAndAMissingMask) {
    m_folder.write("a.mote", R"({"mote": 2, "effectors": [{"type": "Burst", "count": 1}],
        "parameters": {"Texture": "mote:starr", "Material": {"mask": {"texture": "gone.png"}}}})");
    const Result result = mote("check --strict a.mote");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err,
                HasSubstr(R"(cannot be loaded: no built-in sprite "mote:starr"; did you mean "mote:star"?)"));
    EXPECT_THAT(result.err, HasSubstr("cannot be loaded: gone.png"));
}

TEST_F(Program, NoCommandWritesOverItsOwnInput) {
    const std::string effect =
        R"({"mote": 2, "parameters": {"Texture": "spark.png"}, "effectors": [{"type": "Burst", "count": 1}]})";
    const std::string texture = encodePng(plainImage(2, 2));
    m_folder.write("spark.mote", effect);
    m_folder.write("spark.png", texture);
    for (const char* call :
         {"render spark.mote -o ./spark.png", "render spark.mote -o SPARK.png",
          "dump spark.mote --time 1 --save spark.mote", "dump spark.mote --time 1 --save spark.png"}) {
        const Result result = mote(call);
        EXPECT_EQ(result.status, 1) << call;
        EXPECT_THAT(result.err, HasSubstr("another")) << call;
    }
    EXPECT_EQ(m_folder.read("spark.mote"), effect);
    EXPECT_EQ(m_folder.read("spark.png"), texture);
}

TEST_F(Program, ConvertingOverAFileKeepsItsComments) {
    const std::string text =
        R"({"$schema": "s.json", /* Few. */ "effectors": [{"type": "Burst", "count": 3}], "mote": 1})";
    m_folder.write("e.mote", text);
    EXPECT_EQ(mote("convert e.mote e.mote").status, 0);
    EXPECT_EQ(m_folder.read("e.mote"), text);
}

TEST_F(Program, DumpLandsOnTheTimeAndKeepsNamesAsText) {
    m_folder.write("shot.mote", shot);
    const std::string id = std::to_string(first(ParticleSystem{loadEffect(m_folder / "shot.mote")}).id());
    EXPECT_EQ(mote("dump shot.mote --time 0.625 --fps 4").out,
              "system,id,age,x,y,width,height,angle,r,g,b,a\n\"'=shot, \"\"1\"\"\"," + id +
                  ",0.625,62.5,-6.25,8,8,0,1,0.5,0,1\n");
    m_folder.write("deep.mote", R"({"mote": 1, "is3d": true})");
    EXPECT_THAT(mote("dump deep.mote --time 0").out, testing::EndsWith(",a,z\n"));
}

TEST_F(Program, DumpDependsOnTheSeedAloneAndSurvivesConverting) {
    const std::string plain = mote("dump fireworks --time 3").out;
    EXPECT_GT(std::ranges::count(plain, '\n'), 100);
    EXPECT_EQ(mote("dump fireworks --time 3 --threads 2 --seed 1").out, plain);
    EXPECT_NE(mote("dump fireworks --time 3 --seed 2").out, plain);
    EXPECT_EQ(mote("convert fireworks 'my copy.mote'").status, 0);
    EXPECT_EQ(mote("dump 'my copy.mote' --time 3").out, plain);
}

TEST_F(Program, DumpResumesInANewProcessAndSamples) {
    ASSERT_EQ(mote("dump fireworks --time 1.05 --save state").status, 0);
    EXPECT_EQ(mote("dump fireworks --time 3.05 --resume state").out, mote("dump fireworks --time 3.05").out);
    EXPECT_THAT(mote("dump fireworks --time 1 --resume state").err, HasSubstr("is after --time"));
    EXPECT_THAT(mote("dump fire --time 2 --resume state").err, HasSubstr("state: is a snapshot of \"fireworks\""));
    m_folder.write("cut", m_folder.read("state").substr(0, 99));
    EXPECT_THAT(mote("dump fireworks --time 2 --resume cut").err, HasSubstr("cut: the snapshot is cut off"));

    EXPECT_EQ(mote("dump default --time 3 --sampled").out, mote("dump default --time 3 --fps 0.1").out);
    EXPECT_THAT(mote("dump fire --time 3 --sampled").err, HasSubstr("cannot be sampled"));
}

TEST_F(Program, RenderFramesTheEffectOnBlack) {
    m_folder.write("shot.mote", shot);
    ASSERT_EQ(mote("render shot.mote -o shot.png --time 0.9 --size 60x40").status, 0);
    const Image image = decodeImage(m_folder.read("shot.png"));
    ASSERT_EQ(image.pixels.size(), 4 * 60 * 40);
    const auto pixel = [&](std::size_t x, std::size_t y) {
        return std::span{image.pixels}.subspan(4 * (60 * y + x), 4);
    };
    EXPECT_THAT(pixel(30, 20), ElementsAre(255, 128, 0, 255));
    EXPECT_THAT(pixel(30, 5), ElementsAre(255, 128, 0, 255));
    EXPECT_THAT(pixel(5, 20), ElementsAre(0, 0, 0, 255));
}

TEST_F(Program, ViewPlaysUntilItIsEnded) {
    constexpr int timedOut = 124;
    EXPECT_EQ(mote("view sparks", "timeout 2").status, timedOut);
}

TEST_F(Program, WithoutADisplayItSaysSoAndDoesNotAbort) {
    for (const char* environment : {"env -u DISPLAY", "DISPLAY=nonsense"}) {
        for (const char* command : {"render fire -o x.png", "view"}) {
            const Result result = mote(command, environment);
            EXPECT_EQ(result.status, 1);
            EXPECT_THAT(result.err, HasSubstr("xvfb-run"));
        }
    }
    EXPECT_EQ(mote("dump fire --time 1", "env -u DISPLAY").status, 0);
}

TEST_F(Program, AWrongCallHasItsOwnStatus) {
    for (const char* call : {"", "frobnicate", "dump fire", "dump fire --time nan", "dump fire --time -1",
                             "dump fire --time 1 --fps 0", "dump fire --time 1 --seed -1", "render fire -o x.jpg",
                             "render fire -o x.png --size 0x5", "convert fire x.pex"}) {
        const Result result = mote(call);
        EXPECT_EQ(result.status, 2) << call;
        EXPECT_FALSE(result.err.empty()) << call;
    }
    EXPECT_EQ(mote("--help").status, 0);
    EXPECT_EQ(mote("dump fire --time 1e7").status, 1);
}

TEST_F(Program, TheSchemaAcceptsWhatIsSavedAndRefusesMistakes) {
    m_folder.write("schema.json", mote("schema").out);
    const auto isValid = [&](const std::string& files) {
        return shell("/usr/bin/python3 -m jsonschema " + files + " schema.json").status == 0;
    };
    std::string saved = "-i " MOTE_FIXTURES "/composed.mote";
    for (const auto& [name, entry] : library().presets()) {
        saveEffect(ParticleSystem{preset(name)}, m_folder / (name + ".mote"));
        saved += " -i " + name + ".mote";
    }
    for (const std::string name : {"jet.p", "jet.plist", "behaviors.json"}) {
        ASSERT_EQ(
            mote((std::ostringstream{} << "convert " MOTE_FIXTURES "/" << name << ' ' << name << ".mote").str()).status,
            0);
        saved += " -i " + name + ".mote";
    }
    EXPECT_TRUE(isValid(saved)) << m_folder.read("err");

    for (const char* mistake :
         {R"("delay": -1)", R"("effectors": [{"type": "Drag", "drag": 1, "darg": 1}])",
          R"("effectors": [{"type": "Burst", "count": {"min": 1}}])", R"("parameters": {"Blend": "add"})"}) {
        m_folder.write("bad.mote", std::string{R"({"mote": 1, )"} + mistake + '}');
        EXPECT_FALSE(isValid("-i bad.mote")) << mistake;
    }
}

TEST_F(Program, ImportOptionsReachTheReader) {
    m_folder.write("wide.png", encodePng(plainImage(10, 1)));
    EXPECT_THAT(mote("dump " MOTE_FIXTURES "/legacy.json --time 0.5 --fps 2 --y-axis up --texture wide.png").out,
                HasSubstr(",0.5,5,50,30,3,"));
    EXPECT_EQ(mote("check " MOTE_FIXTURES "/legacy.json --y-axis sideways").status, 2);
}

} // namespace
} // namespace mote::test
