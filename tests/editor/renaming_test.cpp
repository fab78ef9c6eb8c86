#include "model/renaming.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

constexpr Param<float> heat{"Heat"};

TEST(Renaming, AParametersUsesFollowAndTheParticlesStayTheSame) {
    Definition root{
        .parameters = {{"Heat", Value{3}}, {"Gust", Value{Vec2{5, 6}}}, {"Mood", Value{1}, Parameter::Kind::varying}},
        .effectors = {Burst{4}, StartValue{Param<float>{"Mood"}, param::birthIndex},
                      StartVelocity{Expression{"Heat*Gust.y + 'Heat' + pi"}}, Drag{Param<float>{"Gust.x"}}, Motion{},
                      Formula{param::size, "Mood + Heat"}}};
    root.children.push_back(
        {.name = "heir",
         .parameters = {{"Mood", Value{0}, Parameter::Kind::varying}},
         .effectors = {SubEmitter{.on = {event::born, {"Mood"}}}, Formula{param::size, "Mood * Heat"}}});
    root.children.push_back(
        {.name = "own", .parameters = {{"Heat", Value{7}}}, .effectors = {Burst{1}, StartValue{param::size, heat}}});
    const auto numbersOf = [](const Definition& definition) {
        ParticleSystem system{Effect{definition}};
        run(system, 0.5);
        std::vector<float> numbers = all(system, param::size);
        for (const char* child : {"heir", "own"}) {
            std::ranges::copy(all(system.child(child), param::size), std::back_inserter(numbers));
        }
        numbers.push_back(first(system).get(param::speed));
        return numbers;
    };
    const std::vector<float> before = numbersOf(root);

    editor::renameParameter(root, "Heat", "pi");
    editor::renameParameter(root, "Gust", "Порыв");
    editor::renameParameter(root, "Mood", "High spirits");
    EXPECT_EQ(numbersOf(root), before);
    EXPECT_EQ(root.effectors[2].effector.as<StartVelocity>()->speed.formula, "'pi'*Порыв.y + 'pi' + pi");
    EXPECT_EQ(root.children[1].parameters[0].name, "Heat");
}

TEST(Renaming, ANameThatIsTakenAnywhereInSightIsRefused) {
    Definition root{.parameters = {{"Above", Value{1}}}};
    root.children.push_back({.children = {{.parameters = {{"Below", Value{1}}}}}});
    for (const char* name : {"Above", "Below", "Size", "", "a.b", "it's"}) {
        EXPECT_NE(editor::objectionToName(root, {{0}}, name), "") << name;
    }
    EXPECT_EQ(editor::objectionToName(root, {{0}}, "Wind speed"), "");
}

TEST(Renaming, ChildrenFollowAnEventUnlessItIsStillRaised) {
    Definition root{.effectors = {Burst{1}, Pulse{"tock"}, Pulse{"tick"}}};
    root.children.push_back({.effectors = {SubEmitter{.on = "tick"}}});
    const std::string& followed = root.children[0].effectors[0].effector.as<SubEmitter>()->on.event;
    editor::followRenamedEvent(root, "tick", "tock");
    EXPECT_EQ(followed, "tick");
    root.effectors[2].effector.as<Pulse>()->event = "beat";
    editor::followRenamedEvent(root, "tick", "beat");
    EXPECT_EQ(followed, "beat");
}

} // namespace
} // namespace mote::test
