#include "support.hpp"

#include "mote/default_library.hpp"
#include "mote/images.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string fileWith(const std::string& members, const std::string& effectors) {
    return R"({"mote": 2, )" + members + R"("effectors": [)" + effectors + "]}";
}

std::vector<std::string> warningsOf(const std::string& text) {
    Diagnostics warnings;
    static_cast<void>(library().loadFromMemory(text, "e.mote", {}, &warnings));
    std::vector<std::string> lines;
    std::ranges::transform(warnings, std::back_inserter(lines), &Diagnostic::text);
    return lines;
}

TEST(Warnings, WhatNothingCanComeOfOpensAndNamesItsCure) {
    const std::string burst = R"({"type": "Burst", "count": 1})";
    const std::string motion = R"(, {"type": "Motion"})";
    const std::string thrown = burst + R"(, {"type": "StartVelocity", "speed": 9})";
    const std::string curve = R"("keys": [{"at": 0, "value": 1}, {"at": 1, "value": 2}]})";
    const std::vector<std::array<std::string, 3>> cases{
        {"", "", "add a Burst or a StreamEmitter"},
        {"", R"({"type": "StreamEmitter", "rate": 0})", "give a rate"},
        {R"("duration": 0.1,)", R"({"type": "StreamEmitter", "rate": 5})", "raise the rate"},
        {"", R"({"type": "Burst", "count": 0})", "give a count"},
        {R"("capacity": 10,)", R"({"type": "StreamEmitter", "rate": 1000})", "raise the capacity"},
        {R"("parameters": {"Lifetime": 0},)", burst, "give a Lifetime above 0"},
        {R"("parameters": {"Lifetime": "infinity"},)", burst + R"(, {"type": "Fade", "in": 0.1})", "a finite Lifetime"},
        {R"("parameters": {"Style": "trail"},)", burst + motion, "add a Trail"},
        {R"("children": [{"pose": {"position": [9, 0]}, "effectors": [{"type": "SubEmitter", "on": "died"}]}],)", burst,
         "an offset"},
        {R"("children": [{}],)", burst, "e/child1: has no emitter"},
        {R"("capacity": 9,)", R"({"type": "CycleEmitter", "rate": 0})", "give a rate"},
        {R"("children": [{"effectors": [{"type": "SubEmitter", "on": "died", "count": 0}]}],)", burst, "give a count"},
        {R"("parameters": {"Lifetime": "infinity"}, "children": [{"effectors": [{"type": "SubEmitter", "on": "died"}]}],)",
         burst, "deaths that never come"},
        {"", thrown, "add Motion"},
        {"", thrown + motion + motion, "a second time"},
        {"", thrown + motion + R"(, {"type": "Collide"})", "give it colliders"},
        {"", burst + R"(, {"type": "Flipbook"})", "a Sheet with columns and rows"},
        {"",
         burst + R"(, {"type": "Fade", "out": 1}, {"type": "Animate", "parameter": "Color", "mode": "set", )" + curve,
         "move it after that"},
        {"",
         thrown + R"(, {"type": "Drag", "drag": 5})" + motion + R"(, {"type": "Animate", "parameter": "Mass", )" +
             curve,
         "move it before that"}};
    for (const auto& [members, effectors, cure] : cases) {
        EXPECT_THAT(warningsOf(fileWith(members, effectors)),
                    ElementsAre(testing::AllOf(HasSubstr("e.mote:1: warning"), HasSubstr(cure))));
    }
    EXPECT_THAT(warningsOf(fileWith("", thrown + motion)), IsEmpty());
    const std::string rain =
        R"({"type": "StreamEmitter", "rate": 1000}, {"type": "Trigger", "event": "e", "kills": true})";
    EXPECT_THAT(warningsOf(fileWith(R"("capacity": 10,)", rain)), IsEmpty());
}

TEST(Warnings, NoPresetHasAny) {
    for (const auto& [name, entry] : library().presets()) {
        EXPECT_THAT(preset(name).warnings(), IsEmpty()) << name;
    }
}

TEST(Warnings, TheyReachTheLogUnlessTheCallerTakesThem) {
    testing::internal::CaptureStderr();
    static_cast<void>(library().loadFromMemory(fileWith("", ""), "idle.mote"));
    EXPECT_THAT(warningsOf(fileWith("", "")), testing::SizeIs(1));
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_THAT(log, HasSubstr("idle.mote:1: warning: idle: has no emitter"));
    EXPECT_THAT(log, testing::Not(HasSubstr("\ne.mote")));
}

Color colorWrittenAs(const std::string& value) {
    const std::string text =
        fileWith(R"("parameters": {"Color": )" + value + "},", R"({"type": "Burst", "count": 1},)");
    return ParticleSystem{library().loadFromMemory(text, "e.mote")}.get(param::color);
}

TEST(PlainMeaning, ColoursReadAsInCssAndInBytes) {
    EXPECT_EQ(colorWrittenAs(R"("#f80")"), Color::bytes(255, 136, 0));
    EXPECT_EQ(colorWrittenAs(R"("#F804")"), Color::bytes(255, 136, 0, 68));
    EXPECT_EQ(colorWrittenAs("[255, 128, 0, 255,]"), Color::bytes(255, 128, 0));
    EXPECT_EQ(colorWrittenAs("[255, 0, 0, 0.5]"), (Color{1, 0, 0, 0.5f}));
    EXPECT_EQ(colorWrittenAs("[4, 2, 0, 1]"), (Color{4, 2, 0, 1}));
    EXPECT_EQ(colorWrittenAs("[40.0, 2, 0, 1]"), (Color{40, 2, 0, 1}));
}

TEST(PlainMeaning, AVeryBrightColourComesBackAsItWasSaved) {
    const TemporaryFolder folder;
    auto system = make({Burst{}});
    system.set(param::color, {40, 2, 0, 1});
    saveEffect(system, folder / "e.mote");
    EXPECT_EQ(ParticleSystem{loadEffect(folder / "e.mote")}.get(param::color), (Color{40, 2, 0, 1}));
}

TEST(PlainMeaning, ATextureIsFoundInAnyLetterCaseAndGivesSpritesItsAspect) {
    const TemporaryFolder folder;
    folder.write("Art/Spark.PNG", encodePng(plainImage(2, 6)));
    const std::string look = R"("parameters": {"Texture": "art/spark.png", "Sheet": {"keepAspect": true}},)";
    const ParticleSystem system{loadEffect(folder.write("e.mote", fileWith(look, R"({"type": "Burst", "count": 1})")))};
    EXPECT_EQ(library().loadImage(system.get(param::texture))->height, 6);
    EXPECT_EQ(first(system).sprite().size, (Vec2{8, 24}));
}

} // namespace
} // namespace mote::test
