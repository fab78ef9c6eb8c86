#include "model/cures.hpp"
#include "model/document.hpp"
#include "model/roles.hpp"
#include "model/scope.hpp"
#include "model/tree_edits.hpp"
#include "mote/default_library.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using editor::Document;
using editor::Place;
using editor::Source;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

Document presetDocument(const std::string& name) {
    return {library(), Source::open(library(), name, {})};
}

Input<float>& rateIn(Document& document) {
    return document.draft().effectors.at(0).effector.as<StreamEmitter>()->rate;
}

void setRate(Document& document, float rate) {
    rateIn(document) = rate;
    document.touch();
}

/// A stream of R a second has made R particles after one.
std::uint64_t playedRate(const Document& document) {
    ParticleSystem system{*document.effect()};
    system.update(1.0);
    return system.counts().born;
}

std::vector<std::string> titles(const Definition& system) {
    std::vector<std::string> result;
    result.reserve(system.effectors.size());
    for (const Definition::Entry& entry : system.effectors) {
        result.push_back(editor::titleOf(entry.effector));
    }
    return result;
}

std::string textOf(const Effect& effect) {
    return effectFileText(ParticleSystem{effect}, library());
}

TEST(Document, HoldsEveryPresetWhole) {
    for (const auto& [name, made] : library().presets()) {
        const Document document = presetDocument(name);
        EXPECT_EQ(textOf(*document.effect()), textOf(preset(name))) << name;
        EXPECT_FALSE(document.isModified());
    }
}

TEST(Document, EveryBuiltInTypeSaysWhatItDoes) {
    for (const Part& type : library().types()) {
        EXPECT_THAT(std::string{type.help()}, testing::EndsWith(".")) << type.name();
    }
}

TEST(Document, AGestureIsOneStep) {
    Document document{library(), {}};
    for (const float rate : {70.f, 80.f, 90.f}) {
        setRate(document, rate);
    }
    document.commit();
    setRate(document, 200);
    EXPECT_EQ(playedRate(document), 200U);

    document.undo();
    EXPECT_EQ(playedRate(document), 90U);
    document.undo();
    EXPECT_EQ(playedRate(document), 60U);
    EXPECT_FALSE(document.canUndo());
    EXPECT_FALSE(document.isModified());
    document.redo();
    EXPECT_EQ(playedRate(document), 90U);
    EXPECT_TRUE(document.isModified());
}

TEST(Document, AnEditAfterUndoEndsRedo) {
    Document document{library(), {}};
    setRate(document, 70);
    document.undo();
    setRate(document, 80);
    document.redo();
    document.commit();
    EXPECT_FALSE(document.canRedo());
    EXPECT_EQ(playedRate(document), 80U);
}

TEST(Document, TheLastValidVersionPlaysOn) {
    Document document{library(), {}};
    setRate(document, 70);
    setRate(document, -5);
    ASSERT_EQ(document.problems().size(), 1U);
    EXPECT_EQ(document.problems()[0].pointer, "/effectors/0/rate");
    EXPECT_THAT(document.problems()[0].message, HasSubstr("at least 0"));
    EXPECT_EQ(playedRate(document), 70U);

    setRate(document, 5);
    EXPECT_TRUE(document.problems().empty());
    EXPECT_EQ(playedRate(document), 5U);
}

TEST(Document, ProblemsLeadToTheirFields) {
    Document document = presetDocument("fireworks");
    Definition& stars = document.draft().children.at(2);
    stars.settings.delay = -1;
    stars.parameters.push_back({"Additive", Value{2}, Parameter::Kind::standard});
    stars.name = "glow";
    document.touch();
    EXPECT_THAT(document.problems(),
                UnorderedElementsAre(Field(&Diagnostic::pointer, "/children/2/delay"),
                                     Field(&Diagnostic::pointer, "/children/2/name"),
                                     Field(&Diagnostic::pointer, "/children/2/parameters/Additive")));
    EXPECT_EQ(editor::placeOf(document.draft(), "/children/2/children/0/effectors/1/value"), (Place{{2, 0}, 1}));
    EXPECT_EQ(editor::placeOf(document.draft(), "/effectors/10/"), (Place{{}, 10}));
    EXPECT_EQ(editor::placeOf(document.draft(), "/children/20/delay"), Place{});
}

TEST(Document, ANewEffectorGoesWhereItsRoleDoes) {
    Definition draft = editor::newSystem("new");
    for (const Effector& effector : std::initializer_list<Effector>{
             Fade{}, Collide{}, Drag{}, StartValue{param::size, 3}, Burst{}, Spin{}, StartPosition{}}) {
        editor::addEffector(draft, {}, effector);
    }
    EXPECT_THAT(titles(draft), ElementsAre("StreamEmitter", "Burst", "StartPosition", "StartVelocity",
                                           "StartValue Size", "Drag", "Motion", "Spin", "Collide", "Fade"));
}

TEST(Document, ANewCurveOrStartValueFitsItsParameter) {
    for (const Parameter& parameter : editor::parametersAt({}, {})) {
        for (const editor::Subject& subject : editor::subjectsOf(parameter)) {
            Definition draft = editor::newSystem("new");
            draft.settings.is3d = true;
            Effector effector = StartValue{};
            AnyPort& port = *editor::subjectOf(effector);
            port.parameter = subject.name;
            editor::fillOpenFields([&](Fields& f) { effector.describe(f); }, editor::neutralValue(port, subject));
            editor::addEffector(draft, {}, effector);
            const bool mayVary = editor::isSettable(parameter) && parameter.name != param::pixelSnap.name &&
                                 parameter.name != param::threshold.name;
            EXPECT_EQ(errorOf([&] { static_cast<void>(Effect{draft}); }) == "no error", mayVary) << subject.name;
        }
    }
    Effector effector = Animate{param::color};
    const AnyPort& port = *editor::subjectOf(effector);
    editor::fillOpenFields([&](Fields& f) { effector.describe(f); },
                           editor::neutralValue(port, {"Color", Color{1, 0, 0}}));
    EXPECT_THAT(effector.as<Animate>()->curve.keys, testing::Each(Field(&Key::value, Numbers{Color{}})));
}

TEST(Document, DuplicatesRemovesAndReorders) {
    Definition draft = editor::newSystem("new");
    EXPECT_EQ(editor::duplicate(draft, {{}, 1}), (Place{{}, 2}));
    EXPECT_EQ(editor::reorder(draft, {{}, 0}, 2), (Place{{}, 2}));
    EXPECT_THAT(titles(draft), ElementsAre("StartVelocity", "StartVelocity", "StreamEmitter", "Motion"));
    EXPECT_EQ(editor::remove(draft, {{}, 3}), (Place{{}, 2}));
    EXPECT_THAT(titles(draft), ElementsAre("StartVelocity", "StartVelocity", "StreamEmitter"));

    const Place child = editor::addChild(draft, {}, editor::newFollower("spark", event::died));
    editor::duplicate(draft, editor::duplicate(draft, child));
    EXPECT_THAT(draft.children, ElementsAre(Field(&Definition::name, "spark"), Field(&Definition::name, "spark2"),
                                            Field(&Definition::name, "spark3")));
    EXPECT_EQ(errorOf([&] { static_cast<void>(Effect{draft}); }), "no error");
    EXPECT_EQ(editor::remove(draft, editor::remove(draft, editor::remove(draft, child))), Place{});
}

TEST(Document, UndoesAndRedoesAnyRunOfEdits) {
    std::mt19937 random{7};
    Document document = presetDocument("fireworks");
    const auto state = [&] {
        std::string text;
        forEachSystem(document.draft(), [&](const Definition& system) {
            text += system.name + testing::PrintToString(titles(system)) + std::to_string(system.children.size());
        });
        return text;
    };
    std::vector<std::string> states{state()};
    for (int step = 0; step < 60; ++step) {
        const Place system = random() % 2 == 0 ? Place{} : Place{{random() % 4}};
        document.select(random() % 3 == 0 ? system : Place{system.system, random() % 8});
        document.restructure([&](Definition& root, const Place& place) {
            const auto kind = random() % 4;
            return kind == 0   ? editor::duplicate(root, place)
                   : kind == 1 ? editor::remove(root, place)
                   : kind == 2 ? editor::reorder(root, place, random() % 5)
                               : editor::addEffector(root, place, Drag{});
        });
        states.push_back(state());
    }
    for (std::size_t step = states.size() - 1; step > 0; --step) {
        document.undo();
        ASSERT_EQ(state(), states[step - 1]);
        ASSERT_TRUE(exists(document.draft(), document.selection()));
    }
    EXPECT_EQ(textOf(*document.effect()), textOf(preset("fireworks")));
    for (std::size_t step = 1; step < states.size(); ++step) {
        document.redo();
        ASSERT_EQ(state(), states[step]);
    }
}

TEST(Document, SoloShowsOneForceAndIsNoEdit) {
    Document document{library(), {}};
    document.draft().effectors = {{Burst{1}}, {Gravity{{0, 100}}}, {Gravity{{40, 0}}}, {Motion{}}};
    document.touch();
    document.commit();
    const auto reached = [&] {
        ParticleSystem system{*document.effect()};
        system.update(0.5);
        return first(system).get(param::position);
    };
    document.setSolo(Place{{}, 2});
    EXPECT_TRUE(isNear(reached(), {5, 0}));
    EXPECT_TRUE(document.draft().effectors[1].enabled);
    document.setSolo(std::nullopt);
    EXPECT_TRUE(isNear(reached(), {5, 12.5f}));
    document.undo();
    EXPECT_FALSE(document.canUndo());
}

TEST(Document, ASystemsSoloLastsThroughOtherEdits) {
    Document document = presetDocument("fireworks");
    document.setSolo(Place{{2}});
    document.restructure([](Definition& root, const Place&) { return editor::remove(root, {{0}}); });
    EXPECT_EQ(document.solo(), Place{{1}});
    document.restructure([](Definition& root, const Place&) { return editor::remove(root, {{1}}); });
    EXPECT_FALSE(document.solo());
}

TEST(Document, AnInputBecomesANewUniform) {
    Document document{library(), {}};
    EXPECT_EQ(editor::declareUniform(document.draft(), {}, "speed", 5), "Speed2"); // "Speed" is standard.
    rateIn(document).parameter = editor::declareUniform(document.draft(), {}, "rate", 25);
    document.touch();
    document.draft() = editor::findCure(document.draft(), document.problems().at(0)).value().cured;
    document.touch();
    EXPECT_EQ(rateIn(document).parameter, "Rate");
    EXPECT_EQ(playedRate(document), 25U);
}

} // namespace
} // namespace mote::test
