#include "support.hpp"

#include "mote/default_library.hpp"
#include "mote/effectors/lambda.hpp"
#include "scenes.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class EffectFile : public testing::Test {
protected:
    [[nodiscard]] ParticleSystem load(std::string_view text) const {
        return ParticleSystem{loadEffect(m_folder.write("e.mote", text))};
    }

    /// With the folder left out.
    [[nodiscard]] std::string problems(std::string_view text) const {
        std::string message = errorOf([&] { static_cast<void>(load(text)); });
        const std::string folder = toUtf8(m_folder / "");
        for (std::size_t at = message.find(folder); at != std::string::npos; at = message.find(folder)) {
            message.erase(at, folder.size());
        }
        return message;
    }

    TemporaryFolder m_folder;
};

constexpr std::string_view sparks = R"({
  "mote": 2,
  "name": "sparks",
  "duration": 0.1,
  "parameters": {"Blend": "additive", "Color": "#ff8000", "Lifetime": "infinity"},
  "uniforms": {"Gust": 2.5},
  "effectors": [
    {"type": "Burst", "count": 3},
    {"type": "StartVelocity", "speed": {"min": 50, "max": 150}, "direction": -90},
    {"type": "Drag", "drag": "Gust", "enabled": false},
    {"type": "Motion"}
  ]
}
)";

TEST_F(EffectFile, SaysOnlyWhatDiffersFromTheDefaults) {
    ParticleSystem system{"sparks", Settings{.duration = 0.1f}};
    system.addUniform(Param<float>{"Gust"}, 2.5f);
    system.set(param::lifetime, immortal);
    system.set(param::color, Color::bytes(255, 128, 0));
    system.set(param::blend, Blend::additive);
    system.add(Burst{3});
    system.add(StartVelocity{{50, 150}, -90});
    system.setEffectorEnabled(system.add(Drag{Param<float>{"Gust"}}), false);
    system.add(Motion{});
    EXPECT_EQ(effectFileText(system, library()), sparks);

    auto loaded = load(sparks);
    run(system, 1);
    run(loaded, 1);
    EXPECT_EQ(bits(loaded), bits(system));
}

TEST_F(EffectFile, KeepsEverySettingAndEveryTypeOfParameter) {
    auto system = fountain(50);
    system.configure({100,
                      Overflow::replaceOldest,
                      Space::local,
                      true,
                      0.1f,
                      2,
                      true,
                      1.5f,
                      0.3f,
                      true,
                      0.01f,
                      true,
                      -2,
                      77,
                      {{1, 2, 3}, 4, {-5, 6, 7}, {8, 9}},
                      {0.1f, 0.2f, 0.3f, 0.4f},
                      Bounds{{-1, -2}, {3, 4}}});
    system.rename("a \"näme\", \\ with\ttext");
    system.addUniform(Param<Vec3>{"Flat"}, {1, 2, 0});
    system.addUniform(Param<int>{"Count"}, -7);
    system.addUniform(Param<float>{"12"}, 0.1f);
    system.addVarying(Param<bool>{"Flag"}, true);
    system.addVarying(Param<std::string>{"Text/~"}, "#ff0000");
    system.set(param::sheet, {{{{1, 2}, {3, 4}}}, 2, 3, true});
    system.set(param::blend, {Blend::Factor::dstAlpha, Blend::Factor::zero, false});
    system.set(param::sort, Sort::topFirst);
    system.insert(0, StartValue{param::mass, Param<float>{"12"}});
    system.addChild(make({SubEmitter{{event::died, {"Color.rgb"}}, {1, 4}}}, {.emitting = false}, "child"));

    const std::string text = effectFileText(system, library());
    auto loaded = load(text);
    EXPECT_EQ(effectFileText(loaded, library()), text);
    EXPECT_EQ(loaded.name(), system.name());
    EXPECT_EQ(loaded.settings().pose, system.settings().pose);
    EXPECT_EQ(loaded.get(Param<Vec3>{"Flat"}), (Vec3{1, 2, 0}));
    EXPECT_EQ(loaded.get(Param<int>{"Count"}), -7);
    EXPECT_EQ(loaded.get(Param<std::string>{"Text/~"}), "#ff0000");
    EXPECT_EQ(loaded.get(param::blend), system.get(param::blend));
    EXPECT_EQ(loaded.get(param::sheet).frameCount(), 6);
    run(system, 2);
    run(loaded, 2);
    EXPECT_EQ(bits(loaded), bits(system));
}

TEST_F(EffectFile, ReadsAsPeopleSaveIt) {
    const std::string untidy =
        "\xEF\xBB\xBF// Sparks.\r\n{\"MOTE\": 1.0, \"name\": \"sparks\", /* short */ \"Duration\": \"0.1\",\r\n"
        R"("parameters": {"Blend": "Additive", "Color": "#FF8000ff", "Lifetime": "Infinity"}, "uniforms": {"Gust": 25e-1},
        "effectors": [{"count": 3.0, "type": "burst"}, {"type": "StartVelocity", "speed": {"type": "Range", "max": " 150", "min": 50}, "direction": -90},
        {"type": "Drag", "drag": {"parameter": "Gust"}, "enabled": false}, {"type": "Motion"}], "children": []})";
    EXPECT_EQ(effectFileText(load(untidy), library()), sparks);
    EXPECT_EQ(loadEffect(m_folder.write("My Ünï.MOTE", R"({"mote": 1})")).name(), "My Ünï");
}

TEST_F(EffectFile, MistakesAreAllReportedWithTheirLines) {
    EXPECT_EQ(problems(R"({"mote": 1,
      "capacity": 4000000000,
      "spcae": "local",
      "parameters": {"Sise": 3, "Sort": "tallest"},
      "children": [{"name": "smoke", "effectors": [
        {"type": "Gravty"},
        {"type": "Drag", "darg": 1},
        {"type": "StartVelocity", "speed": [1, 2]},
        7
      ]}]})"),
              R"(e.mote:2: e: capacity must be from 1 to 33554432, not 4000000000
e.mote:3: e: no field "spcae"; did you mean "space"?
e.mote:4: e: no parameter "Sise" is declared here; did you mean "Size"?
e.mote:4: e: Sort cannot be "tallest"; it can be oldestFirst, newestFirst, topFirst, farthestFirst
e.mote:6: e/smoke: no effector "Gravty"; did you mean "Gravity"?
e.mote:7: e/smoke: Drag: no field "darg"; did you mean "drag"?
e.mote:8: e/smoke: StartVelocity: speed must be a number; write a range as {"min": ..., "max": ...}
e.mote:9: e/smoke: each of the effectors must be an object)");

    EXPECT_EQ(problems(R"({"mote": 1, "effectors": [
        {"type": "Drag",
         "drag": "Dampng"},
        {"type": "StartPosition", "shape": {"type": "Disc",
         "radius": "NaN"}}]})"),
              R"(e.mote:3: e: Drag: no parameter "Dampng"; did you mean "Damping"?
e.mote:5: e: StartPosition: shape/radius must be a number, not NaN)");
}

TEST_F(EffectFile, WhatIsNoEffectIsCalledWhatItIs) {
    EXPECT_THAT(errorOf([&] { static_cast<void>(loadEffect(m_folder / "none.mote")); }),
                HasSubstr("none.mote: cannot be read: No such file"));
    EXPECT_THAT(errorOf([&] { static_cast<void>(loadEffect(m_folder.write("e.txt", "x"))); }),
                HasSubstr("e.txt: is not a kind of file that Mote reads (."));
    EXPECT_EQ(problems(" \n"), "e.mote: the file is empty");
    EXPECT_THAT(problems("[1]"), HasSubstr("not a Mote effect file"));
    EXPECT_THAT(problems(R"({"mote": 3, "novelty": 1})"),
                HasSubstr("e.mote:1: has version 3, and this Mote reads up to 2"));
    EXPECT_THAT(problems("{\"mote\": 1,\n\"delay\": NaN}"),
                AllOf(HasSubstr("e.mote:2: not valid JSON"), HasSubstr("NaN and Infinity")));
    EXPECT_THAT(problems("{\"mote\": 1,\n\"delay\": 1e99}"), HasSubstr("e.mote:2: not valid JSON: number overflow"));
    EXPECT_THAT(problems("{\"mote\": 1, \"delay\": 1,\n\"delay\": 2}"),
                HasSubstr("e.mote:2: the key \"delay\" is given twice"));
    EXPECT_THAT(problems(std::string{"\xFF\xFE{\0", 4}), HasSubstr("save it as UTF-8"));
    EXPECT_THAT(problems(std::string(100'000, '[')), HasSubstr("nest more than 128 deep"));
    EXPECT_THAT(problems(std::string(limits::fileSize + 1, ' ')), HasSubstr("the limit is 16777216"));
    EXPECT_THAT(problems(R"({"mote": 1, "capacity": 30000000, "children": [{"capacity": 30000000}]})"),
                HasSubstr("the limits are"));
}

TEST_F(EffectFile, EveryTruncationIsRefused) {
    for (std::size_t length = 1; length + 1 < sparks.size(); ++length) {
        EXPECT_THAT(problems(sparks.substr(0, length)), HasSubstr("the file is cut off")) << length;
    }
}

struct Swirl {
    static constexpr auto name = "Swirl";

    Input<float> strength = 4;

    void describe(Fields& f) { f("strength", strength); }
    static void reset(Step& /*step*/) {}
};

TEST_F(EffectFile, WhatCouldNotBeLoadedAgainIsNotSaved) {
    const auto path = m_folder.write("kept.mote", "precious");
    const auto saving = [&](const ParticleSystem& system) { return errorOf([&] { saveEffect(system, path); }); };
    auto exotic = make({});
    exotic.addUniform(Param<std::vector<int>>{"List"});
    EXPECT_THAT(saving(exotic), HasSubstr("test: \"List\" cannot be saved"));
    EXPECT_THAT(saving(make({Lambda{[](Batch&) {}}})), HasSubstr("a lambda cannot be saved"));
    EXPECT_THAT(saving(make({Swirl{}})),
                HasSubstr("\"Swirl\" cannot be saved, because it has not been added to the library"));
    EXPECT_THAT(saving(make({Gravity{}})), HasSubstr("nothing reads afterwards"));
    EXPECT_THAT(saving(make({}, {}, "\xE9")), HasSubstr("not valid UTF-8"));
    EXPECT_EQ(m_folder.read("kept.mote"), "precious");
    EXPECT_THAT(errorOf([&] { saveEffect(make({}), m_folder / "no/such.mote"); }),
                HasSubstr("such.mote: cannot be written"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{m_folder / ""}, {}), 1);
}

TEST_F(EffectFile, AGamesOwnTypesPresetsAndFilesGoThroughItsLibrary) {
    Library own = standardLibrary();
    own.add<Swirl>();
    EXPECT_THROW(own.add<Swirl>(), Error);
    const std::string text = effectFileText(make({Swirl{{1, 2}}}), own);
    own.readFile = [&](const std::filesystem::path& path, std::size_t) {
        return path == "pack/swirl.mote" ? text : "";
    };
    own.addPreset("swirl", own.load("pack/swirl.mote"));

    ParticleSystem system{own.preset("swirl")};
    EXPECT_EQ(system.effector(0).as<Swirl>()->strength.distribution.extent().max, Numbers{2});
    system.remove(0);
    EXPECT_EQ(ParticleSystem{own.preset("swirl")}.effectorCount(), 1);
    own.addPreset("laser", Effect{system}, "The game's.");
    addBuiltInPresets(own);
    EXPECT_EQ(own.presets().at("laser").description, "The game's.") << "a built-in one gives way";
    EXPECT_THAT(errorOf([&] { own.addPreset("laser", Effect{system}); }), HasSubstr("already has a preset"));
    EXPECT_THAT(errorOf([&] { static_cast<void>(own.preset("swril")); }), HasSubstr("did you mean \"swirl\"?"));
}

TEST_F(EffectFile, TexturesAreFoundFromWhereverItIsSaved) {
    const auto original = m_folder.write("a/e.mote", R"({"mote": 1, "parameters": {"Texture": "art/x.png"}})");
    std::filesystem::create_directory(m_folder / "b");
    saveEffect(ParticleSystem{loadEffect(original)}, m_folder / "b/e.mote");
    EXPECT_THAT(m_folder.read("b/e.mote"), HasSubstr(R"("../a/art/x.png")"));
    EXPECT_EQ(ParticleSystem{loadEffect(m_folder / "b/e.mote")}.get(param::texture).path(),
              toUtf8(m_folder / "a/art/x.png"));
}

TEST_F(EffectFile, EmbeddedImagesAreSavedBesideIt) {
    const auto image = std::make_shared<Image>(2, 1, std::vector<std::uint8_t>{1, 2, 3, 255, 5, 6, 7, 0});
    auto system = make({Burst{}, StartPosition{ImageShape{{.name = "../../evil", .image = image}}}});
    system.set(param::texture, {.image = image});
    saveEffect(system, m_folder / "logo.mote");

    const ParticleSystem loaded{loadEffect(m_folder / "logo.mote")};
    EXPECT_THAT(loaded.get(param::texture).name, testing::StartsWith("logo-"));
    EXPECT_EQ(library().loadImage(loaded.get(param::texture))->pixels, image->pixels);
    EXPECT_EQ(bits(loaded), bits(system));
    std::filesystem::remove(m_folder / loaded.get(param::texture).name);
    EXPECT_THAT(errorOf([&] { static_cast<void>(loadEffect(m_folder / "logo.mote")); }),
                HasSubstr("image cannot be loaded"));
}

} // namespace
} // namespace mote::test
