#include "model/document.hpp"
#include "model/roles.hpp"
#include "mote/default_library.hpp"
#include "mote/effect_file.hpp"
#include "subclasses.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

/// Walks a field list as the inspector does, and notes each row, and the type of each shape and distribution.
class RowList final : public Fields {
public:
    explicit RowList(Effector effector) { effector.describe(*this); }

    std::vector<std::string> rows;

private:
    void onNumbers(std::string_view name, Numbers& /*value*/, bool /*resizable*/, const FieldInfo& /*info*/) override {
        rows.emplace_back(name);
    }
    void onInput(std::string_view name, AnyInput& input, const FieldInfo& info) override {
        input.distribution ? onPart(name, input.distribution, info) : void(rows.emplace_back(name));
    }
    void onPart(std::string_view name, Part& part, const FieldInfo& /*info*/) override {
        rows.push_back(std::string{name} + ": " + std::string{part.name()});
        part.describe(*this);
    }
};

TEST(SubclassInEditor, OpensShowsAndSavesAsItself) {
    Library own = standardLibrary();
    game::addTypes(own);
    const TemporaryFolder folder;
    saveEffect(game::sceneOfSubclasses(), folder / "scene.mote", own);

    editor::Document document{own, editor::Source::open(own, toUtf8(folder / "scene.mote"), {})};
    ASSERT_TRUE(document.effect());
    const ParticleSystem shown{*document.effect()};
    const Effector& swirl = shown.effector(2);
    EXPECT_EQ(editor::titleOf(swirl), "RisingSwirl");
    EXPECT_EQ(editor::roleOf(swirl), editor::Role::force);
    EXPECT_EQ(swirl.help(), "Swirls particles and lifts them.");
    EXPECT_THAT(RowList{swirl}.rows, testing::ElementsAre("strength: AlwaysMore", "value", "extra", "lift"));
    EXPECT_THAT(RowList{shown.effector(1)}.rows, testing::ElementsAre("shape: LoweredSpot", "x", "y", "offset"));

    document.save(folder / "copy.mote");
    ParticleSystem saved{own.load(folder / "copy.mote")};
    EXPECT_TRUE(isNear(game::firstAcceleration(saved), game::sceneAcceleration));
}

} // namespace
} // namespace mote::test
