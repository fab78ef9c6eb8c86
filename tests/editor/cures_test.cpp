#include "model/additions.hpp"
#include "model/cures.hpp"
#include "model/offers.hpp"
#include "model/roles.hpp"
#include "model/tree_edits.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/draft_text.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

Definition draftFrom(const std::string& members) {
    return std::get<Definition>(detail::DraftText{library(), "images"}.read('{' + members + '}', {}));
}

std::string messagesOf(const Definition& draft) {
    std::string text;
    for (const Diagnostic& diagnostic : editor::diagnosticsOf(draft)) {
        text += diagnostic.text() + '\n';
    }
    return text;
}

TEST(Cures, EachKindOfWarningAndUsualErrorHasOne) {
    const std::string burst = R"("effectors": [{"type": "Burst", "count": 9})";
    const std::string launch = R"(, {"type": "StartVelocity", "speed": 9})";
    const std::string motion = R"(, {"type": "Motion"})";
    const std::string follower = R"("effectors": [{"type": "SubEmitter", "on": "died"}])";
    const auto animate = [](const std::string& parameter, const std::string& more = "") {
        return R"(, {"type": "Animate", "parameter": ")" + parameter + '"' + more + '}';
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {burst + launch + ']', "Add Motion"},
        {burst + launch + R"(, {"type": "Motion", "enabled": false}])", "Unmute Motion"},
        {burst + launch + motion + motion + ']', "Remove it"},
        {burst + R"(, {"type": "Gravity", "acceleration": [0, 9]}])", "Add Motion"},
        {burst + motion + R"(, {"type": "Gravity", "acceleration": [0, 9]}])", "Move it before Motion"},
        {burst + R"(, {"type": "SpeedLimit", "limit": 9}])", "Add Motion"},
        {burst + motion + R"(, {"type": "Collide"}])", "Give it a floor"},
        {burst + animate("Size") + animate("Size", R"(, "mode": "set")") + ']', "Move it after Animate Size"},
        {burst + animate("Erosion") + ']', "Turn on erosion"},
        {burst + animate("Glow") + ']', "Turn on glow"},
        {burst + animate("Threshold", R"(, "by": "Time")") + ']', "Turn on the threshold"},
        {burst + animate("Distortion") + ']', "Turn on distortion"},
        {burst + animate("Scroll.x") + ']', "Turn on scrolling"},
        {burst + animate("RampScale") + ']', "Give it a ramp"},
        {burst + animate("SpinScale") + ']', "Add Spin"},
        {burst + animate("Size", R"(, "by": "Progress")") + ']', "Give it a duration of 1 s"},
        {burst + animate("Sise") + ']', "Use Size"},
        {burst + animate("Size", R"(, "by": "Throttle")") + ']', "Declare Throttle"},
        {burst + animate("Size") + R"(], "parameters": {"Lifetime": "infinity"})", "Give a Lifetime of 1 s"},
        {burst + R"(], "parameters": {"Lifetime": 0})", "Give a Lifetime of 1 s"},
        {burst + R"(, {"type": "Flipbook"}])", "Use the smoke sprite"},
        {burst + R"(, {"type": "Flipbook"}], "parameters": {"Texture": "a.png"})", "Cut the image in four"},
        {burst + R"(], "parameters": {"Style": "trail"})", "Add Trail"},
        {burst + R"(], "capacity": 1)", "Let Mote size the pool"},
        {burst + R"(], "children": [{"pose": {"position": [5, 0]}, )" + follower + "}]", "Make the position an offset"},
        {burst + R"(], "children": [{"effectors": [{"type": "SubEmitter", "on": "hit"}]}])", "Follow deaths"},
        {R"("effectors": [{"type": "Burst", "count": 0}])", "Emit 10"},
        {R"("effectors": [{"type": "StreamEmitter", "rate": 0}])", "Emit 30 a second"},
        {R"("effectors": [{"type": "StreamEmitter", "rate": 1}], "duration": 0.5)", "Emit at once"},
        {R"("effectors": [{"type": "DistanceEmitter", "spacing": 1}])", "Give it a capacity of 10000"},
        {R"("effectors": [{"type": "Burst", "count": {"min": 9, "max": 2}}])", "Swap its ends"},
        {burst + R"(], "children": [{"name": "a", )" + follower + R"(}, {"name": "a", )" + follower + "}]",
         "Call it a2"},
        {R"("name": "empty")", "Add StreamEmitter"},
    };
    for (const auto& [members, label] : cases) {
        SCOPED_TRACE(members);
        const Definition draft = draftFrom(members);
        const Diagnostics diagnostics = editor::diagnosticsOf(draft);
        ASSERT_EQ(diagnostics.size(), 1U) << messagesOf(draft);
        const editor::Cure cure = editor::findCure(draft, diagnostics[0]).value_or(editor::Cure{"none", draft});
        EXPECT_EQ(cure.label, label);
        EXPECT_EQ(messagesOf(cure.cured), "");
    }
}

TEST(Cures, ANumberOutOfRangeHasNone) {
    const Definition draft = draftFrom(R"("effectors": [{"type": "Burst", "count": 9}, {"type": "Fade", "in": -1}])");
    EXPECT_FALSE(editor::findCure(draft, editor::diagnosticsOf(draft).at(0)));
}

TEST(Cures, EveryEffectorThatIsOfferedWorksAsItIsAdded) {
    for (const Definition& start : {editor::newSystem("a"), editor::newSprite("b")}) {
        const std::vector<Parameter> scope = editor::parametersAt(start, {});
        for (const Effector& type : editor::effectorTypesOf(library())) {
            const bool needsSubject = editor::needsSubject(type);
            for (const std::string subject : {" size", " color", " angle", " erosion"}) {
                const Effector offered =
                    editor::findEffectors(std::string{type.name()} + (needsSubject ? subject : ""), scope, library())
                        .at(0);
                SCOPED_TRACE(editor::titleOf(offered) + " in " + start.name);
                Definition draft = start;
                const editor::Place place = editor::addWorkingEffector(draft, {}, offered);
                EXPECT_EQ(editor::systemAt(draft, place).effectors.at(*place.effector).effector.name(), type.name());
                const bool isSecondMotion = type.name() == Motion::name && start.name == "a";
                EXPECT_EQ(messagesOf(draft).empty(), !isSecondMotion) << messagesOf(draft);
            }
        }
    }
}

TEST(Offers, AreFoundByAnArtistsWords) {
    const std::vector<Parameter> scope = editor::parametersAt({}, {});
    for (const auto& [query, title] : {std::pair{"opacity", "Fade"},
                                       {"animate alpha", "Animate Color.a"},
                                       {"rotate", "Spin"},
                                       {"curve colour", "Animate Color"},
                                       {"circle", "StartPosition"},
                                       {"bounce", "Collide"},
                                       {"random size", "StartValue Size"},
                                       {"DRAG", "Drag"}}) {
        EXPECT_EQ(editor::titleOf(editor::findEffectors(query, scope, library()).at(0)), title) << query;
    }
}

TEST(Cures, ATrailIsDrawnAndItsSystemsChildrenStaySprites) {
    Definition draft = editor::newSystem("comet");
    editor::addWorkingChild(draft, {}, editor::newBurst("before"));
    editor::addWorkingEffector(draft, {}, Trail{});
    editor::addWorkingChild(draft, {}, editor::newBurst("after"));
    const ParticleSystem system{Effect{draft}};
    EXPECT_EQ(system.get(param::style), Style::trail);
    EXPECT_EQ(system.child("before").get(param::style), Style::sprite);
    EXPECT_EQ(system.child("after").get(param::style), Style::sprite);
}

} // namespace
} // namespace mote::test
