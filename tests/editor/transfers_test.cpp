#include "model/roles.hpp"
#include "model/transfers.hpp"
#include "model/tree_edits.hpp"
#include "mote/default_library.hpp"
#include "mote/effect_file.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using editor::Drop;

detail::DraftText clipboard() {
    return {library(), "images"};
}

editor::Cargo throughText(const editor::Cargo& cargo) {
    return {clipboard().read(clipboard().write(cargo.piece), {}), cargo.scope};
}

/// "a(b(c) d)"
std::string outlineOf(const Definition& system) {
    std::string children;
    for (const Definition& child : system.children) {
        children += (children.empty() ? "" : " ") + outlineOf(child);
    }
    return system.name + (children.empty() ? "" : '(' + children + ')');
}

TEST(Transfers, CuttingAndPastingAnyPartOfAPresetGivesItBack) {
    for (const auto& [name, made] : library().presets()) {
        Definition whole = preset(name).definition();
        forEachSystem(whole, [](Definition& system) { system.base.reset(); });
        const std::string before = effectFileText(whole, library());
        const auto expectBack = [&](const editor::Place& place) {
            Definition root = whole;
            editor::unload(root, place, Drop::after, throughText(editor::cargoAt(root, place)), library());
            editor::remove(root, place);
            editor::systemAt(root, place).name = editor::systemAt(whole, place).name;
            ParticleSystem pasted{Effect{root}};
            ParticleSystem original{Effect{whole}};
            pasted.update(0.2);
            original.update(0.2);
            EXPECT_EQ(visibleNumbers(pasted), visibleNumbers(original)) << before << place.pointer();
        };
        if (!whole.effectors.empty()) {
            expectBack({{}, whole.effectors.size() / 2});
        }
        if (!whole.children.empty()) {
            expectBack({{whole.children.size() / 2}});
        }
    }
}

TEST(Transfers, WhatIsPastedElsewhereBringsTheParametersThatItNeeds) {
    Definition from{.parameters = {{"Heat", Value{3}}}, .children = {editor::newSystem("sparks")}};
    from.set(param::color, {1, 0, 0});
    from.children[0].add(StartValue{param::size, Expression{"2 * Heat"}});

    Definition to = editor::newSystem("to");
    editor::unload(to, {}, Drop::into, throughText(editor::cargoAt(from, {{0}})), library());
    EXPECT_EQ(editor::unload(to, {}, Drop::into, throughText(editor::cargoAt(from, {{0}, 3})), library()),
              (editor::Place{{}, 2}));
    ParticleSystem system{Effect{to}};
    run(system, 0.1);
    EXPECT_EQ(first(system).get(param::size), 6);
    EXPECT_EQ(first(system.child("sparks")).get(param::size), 6);
    EXPECT_EQ(first(system.child("sparks")).get(param::color), (Color{1, 0, 0}));
}

TEST(Transfers, ASystemMovesAnywhereButIntoItself) {
    const auto moved = [](const editor::Place& from, const editor::Place& to, Drop drop) {
        Definition root{.name = "r",
                        .children = {{.name = "a"}, {.name = "b", .children = {{.name = "c"}}}, {.name = "d"}}};
        const std::string name = editor::systemAt(root, from).name;
        const editor::Place selected = editor::move(root, from, to, drop, library());
        EXPECT_EQ(editor::systemAt(root, selected).name, name);
        return outlineOf(root);
    };
    EXPECT_EQ(moved({{0}}, {{1}}, Drop::after), "r(b(c) a d)");
    EXPECT_EQ(moved({{2}}, {{0}}, Drop::before), "r(d a b(c))");
    EXPECT_EQ(moved({{0}}, {{1, 0}}, Drop::into), "r(b(c(a)) d)");
    EXPECT_EQ(moved({{2}}, {{1, 0}}, Drop::before), "r(a b(d c))");
    EXPECT_EQ(moved({{1, 0}}, {{2}}, Drop::before), "r(a b c d)");
    EXPECT_FALSE(editor::canMove({{1}}, {{1, 0}}));
    EXPECT_FALSE(editor::canMove({}, {{1}}));
}

TEST(Transfers, TakesLinesAsTheyAreCutFromAFile) {
    using Entries = std::vector<Definition::Entry>;
    const std::string two = "  {\"type\": \"Drag\", \"drag\": 2}, // Air.\r\n  {\"type\": \"Motion\"},\r\n";
    EXPECT_EQ(std::get<Entries>(clipboard().read(two, {})).size(), 2U);
    EXPECT_EQ(std::get<Entries>(clipboard().read('[' + two + ']', {})).size(), 2U);
    EXPECT_EQ(std::get<std::vector<Key>>(clipboard().read(R"({"at": 0.5, "value": "#f00"})", {})).at(0).at, 0.5f);
    EXPECT_EQ(std::get<Definition>(clipboard().read("\xef\xbb\xbf{\"name\": \"smoke\"}", {})).name, "smoke");
    for (const std::string text :
         {"", "12", "Dear Sir", R"({"type": "Drab"})", R"({"mote": 9})", R"([{"at": 0}, 1])"}) {
        EXPECT_NE(errorOf([&] { static_cast<void>(clipboard().read(text, {})); }), "no error") << text;
    }
}

} // namespace
} // namespace mote::test
