#include "mote/mote.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using testing::HasSubstr;

Effect materialEffect(const std::string& members) {
    return library().loadFromMemory(R"({"mote": 2, )" + members + "}", "test.mote");
}

TEST(MaterialFiles, KeepEveryFieldThroughSavingAndSnapshots) {
    const Effect effect =
        materialEffect(R"("effectors": [{"type": "Burst", "count": 1}], "parameters": {"Glow": 2, "Material": {
        "nearest": true, "mask": {"texture": "mote:noise", "repeat": [2, 3]}, "ramp": ["#000", "#f00"],
        "erosion": {"softness": 0, "edgeColor": "#00f"}, "glow": {}, "threshold": {"rimOffset": [1, 2]},
        "shader": {"name": "mine", "source": "vec4 shade(Fragment f) {\n return f.color; }"}}})");
    ParticleSystem system{library().loadFromMemory(effectFileText(effect.definition(), library()), "again.mote")};
    system.update(0.1);
    ParticleSystem restored;
    loadSnapshot(restored, saveSnapshot(system, library()), library());

    const Material material = restored.get(param::material);
    EXPECT_TRUE(material.nearest);
    EXPECT_EQ(material.mask.value().repeat, (Vec2{2, 3}));
    EXPECT_EQ(material.mask.value().texture.name, "mote:noise");
    EXPECT_THAT(material.ramp, testing::ElementsAre(Color{0, 0, 0}, Color{1, 0, 0}));
    EXPECT_EQ(material.erosion.value().edgeColor, (Color{0, 0, 1}));
    EXPECT_EQ(material.glow.value().radius, 16);
    EXPECT_EQ(material.threshold.value().rimOffset, (Vec2{1, 2}));
    EXPECT_THAT(material.shader.source, HasSubstr("{\n return"));
    EXPECT_EQ(restored.get(param::glow), 2);
}

TEST(MaterialFiles, APlaysOwnMaterialIsInItsSnapshot) {
    Manager manager;
    const Handle play = manager.play(preset("default"), {}, {{param::material, Material{.pixelSize = 3}}});
    Manager restored;
    loadSnapshot(restored, saveSnapshot(manager, library()), library());
    EXPECT_EQ(restored.find(play)->get(param::material).pixelSize, 3);
}

TEST(MaterialFiles, RefuseWhatCannotBeDrawn) {
    const auto problemOf = [](const std::string& material) {
        return errorOf([&] { materialEffect(R"("parameters": {"Material": )" + material + "}"); });
    };
    EXPECT_THAT(problemOf(R"({"ramp": ["#fff"]})"), HasSubstr("from 2 to 16 colours"));
    EXPECT_THAT(problemOf(R"({"distortion": {}, "glow": {}})"), HasSubstr("cannot go with glow"));
    EXPECT_THAT(problemOf(R"({"glow": {"radius": 0}})"), HasSubstr("at least 1"));
    EXPECT_THAT(problemOf(R"({"erosoin": {}})"), HasSubstr("erosion"));
}

TEST(MaterialFiles, WarnOfAnAmountThatNothingShows) {
    auto system = make({Burst{1}, StartValue{param::erosion, Range{0, 1}}});
    ASSERT_EQ(Effect{system}.warnings().size(), 1);
    EXPECT_THAT(Effect{system}.warnings()[0].message, HasSubstr("Material"));
    system.set(param::material, {.erosion = Erosion{}});
    EXPECT_THAT(Effect{system}.warnings(), testing::IsEmpty());
}

TEST(NewParameters, GiveWayToAGamesOwnOfAnyType) {
    const Effect effect = materialEffect(R"(
        "uniforms": {"Material": {"text": "stone"}, "Scroll": 7, "Glow": -3, "ShaderValues": [1, 2]},
        "varyings": {"Erosion": "#f00", "Threshold": 1},
        "parameters": {"Sheet": {"columns": 2}},
        "effectors": [{"type": "Burst", "count": 1}, {"type": "Flipbook"},
                      {"type": "StartValue", "parameter": "Threshold", "value": {"min": 4, "max": 4.5}},
                      {"type": "StartValue", "parameter": "Size", "value": "Scroll"}],
        "children": [{"name": "child", "inherit": false, "effectors": [{"type": "Burst", "count": 1},
                      {"type": "StartValue", "parameter": "Angle", "value": "Glow"},
                      {"type": "StartValue", "parameter": "Size", "value": "Scroll"}]}])");
    EXPECT_THAT(effect.warnings(), testing::IsEmpty());
    ParticleSystem system{library().loadFromMemory(effectFileText(effect.definition(), library()), "again.mote")};
    system.set(Param<float>{"Scroll"}, 9);
    system.set(Param<std::string>{"Material"}, "wood");
    system.update(0.1);
    ParticleSystem restored;
    loadSnapshot(restored, saveSnapshot(system, library()), library());

    EXPECT_EQ(restored.get(Param<std::string>{"Material"}), "wood");
    EXPECT_EQ(first(restored).get(Param<Color>{"Erosion"}), (Color{1, 0, 0}));
    EXPECT_GE(first(restored).get(Param<float>{"Threshold"}), 4);
    EXPECT_EQ(first(restored).get(param::size), 9);
    EXPECT_EQ(first(restored.child("child")).get(param::size), 9);
    EXPECT_EQ(first(restored.child("child")).get(param::angle), -3);
    EXPECT_TRUE(first(restored).get(param::material).isPlain());

    DrawList list;
    list.build(restored);
    EXPECT_EQ(list.vertices().size(), 2 * 6);
}

} // namespace
} // namespace mote::test
