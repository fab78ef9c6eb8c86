#include "support.hpp"

#include "dice.hpp"
#include "mote/default_library.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Saving : public testing::Test {
protected:
    /// The text after loading it, changing the system, and saving that over it.
    std::string afterSaving(const std::string& text, FunctionRef<void(ParticleSystem&)> change) {
        const std::filesystem::path file = m_folder.write("e.mote", text);
        ParticleSystem system{loadEffect(file)};
        change(system);
        saveEffect(system, file);
        return m_folder.read("e.mote");
    }

    TemporaryFolder m_folder;
};

constexpr std::string_view annotated = R"(// Sparks.
{
	"$schema": "./mote.schema.json",
	"effectors": [
		// Steady.
		{ "rate": 1.2e2, "type": "streamemitter" }, // Not more.
		{ "type": "Drag", "drag": 1 }, /* Thick. */
		{ "type": "Motion" },
	],
	"parameters": { "Color": "#f80" },
	"mote": 1
}
)";

TEST_F(Saving, AnUnchangedEffectLeavesItsTextAsItIs) {
    EXPECT_EQ(afterSaving(std::string{annotated}, [](ParticleSystem&) {}), annotated);
}

TEST_F(Saving, WhatIsAddedOrRemovedTakesItsOwnCommentsAndLeavesTheRest) {
    const std::string text{annotated};
    EXPECT_EQ(afterSaving(text, [](ParticleSystem& system) { system.remove(1); }),
              replaced(text, "\t\t{ \"type\": \"Drag\", \"drag\": 1 }, /* Thick. */\n", ""));
    EXPECT_EQ(afterSaving(text, [](ParticleSystem& system) { system.insert(2, Attractor{3}); }),
              replaced(text, "Thick. */\n", "Thick. */\n\t\t{\"type\": \"Attractor\", \"strength\": 3},\n"));
    EXPECT_EQ(afterSaving(text, [](ParticleSystem& system) { system.set(param::size, 3); }),
              replaced(text, R"("#f80")", R"("#f80", "Size": 3)"));
}

/// The text of an effect with five numbers, laid out and commented at random.
std::string randomText(Dice dice, const std::array<int, 5>& numbers) {
    const std::string lineEnd = dice.oneIn(2) ? "\n" : "\r\n";
    const std::array<std::string, 7> gaps{
        "", " ", "\t", lineEnd + "  ", lineEnd + lineEnd, " /* a, ] \" */ ", " // é: {" + lineEnd};
    const auto join = [&](const char* brackets, std::vector<std::string> items) {
        if (brackets[0] == '{') {
            std::swap(items.front(), dice.pick(items));
        }
        std::string text{brackets[0]};
        for (const std::string& item : items) {
            text += dice.pick(gaps) + item;
            text += dice.pick(gaps);
            text += &item != &items.back() || dice.oneIn(4) ? "," : "";
        }
        return text + dice.pick(gaps) + brackets[1];
    };
    const auto member = [&](const std::string& key, const std::string& value) {
        return '"' + key + "\":" + dice.pick(gaps) + value;
    };
    const auto number = [&](std::size_t index) { return std::to_string(numbers.at(index)); };
    const auto effector = [&](const std::string& type, const std::string& field) {
        return join("{}", {member("type", '"' + type + '"'), field});
    };
    const std::string effectors =
        join("[]", {effector("StreamEmitter", member(dice.oneIn(2) ? "rate" : "Rate", number(0))),
                    effector("Gravity", member("acceleration", join("[]", {"0.50", number(1)}))),
                    effector("Motion", member("enabled", "true"))});
    const std::string child = join("{}", {member("name", R"("\u0063hild")"), member("delay", number(2))});
    return (dice.oneIn(3) ? "\xEF\xBB\xBF" : "") +
           join("{}", {member("mote", dice.oneIn(2) ? "1" : "2"), member("$schema", R"("x.json")"),
                       member("effectors", effectors), member("children", join("[]", {child})),
                       member("parameters", join("{}", {member("Size", number(3)), member("Color", R"("#F80")")})),
                       member("duration", number(4))}) +
           lineEnd;
}

void setNumber(ParticleSystem& system, std::size_t index, float value) {
    const std::array<std::function<void()>, 5> setters{
        [&] { system.replace(0, StreamEmitter{value}); }, [&] { system.replace(1, Gravity{Vec3{0.5f, value}}); },
        [&] { system.child("child").configure({.delay = value}); }, [&] { system.set(param::size, value); },
        [&] { system.configure({.duration = value}); }};
    setters.at(index)();
}

TEST_F(Saving, ChangingOneValueChangesItsTextAndNothingElse) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        std::array numbers{20, 30, 40, 50, 60};
        const std::string before = randomText(Dice{seed}, numbers);
        const std::size_t index = seed % numbers.size();
        numbers.at(index) = Dice{seed}.pick(std::array{8, 10, 123}); // Two of these are defaults.
        const std::string saved = afterSaving(
            before, [&](ParticleSystem& system) { setNumber(system, index, static_cast<float>(numbers.at(index))); });
        ASSERT_EQ(saved, randomText(Dice{seed}, numbers)) << "seed " << seed;
    }
}

TEST_F(Saving, CommentsStayWithTheirElementsInAFileThatDoesNotLoad) {
    const std::filesystem::path file = m_folder.write("e.mote", R"({"mote": 2, "dellay": 1, "effectors": [
        {"type": "Burst", "count": 1}, // First.
        {"type": "Burst", "count": 2.0} // Second.
    ]})");
    saveEffect(Definition{.name = "e", .effectors = {Burst{2}}}, file);
    EXPECT_THAT(m_folder.read("e.mote"), AllOf(HasSubstr("Second."), testing::Not(HasSubstr("First."))));
}

TEST_F(Saving, AReadOnlyFileIsRefusedAndStays) {
    const std::filesystem::path file = m_folder.write("e.mote", annotated);
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    EXPECT_THAT(errorOf([&] { saveEffect(make({Burst{}}), file); }), HasSubstr("it is read-only"));
    EXPECT_EQ(m_folder.read("e.mote"), annotated);
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
}

struct Antigravity : Gravity {
    void update(RawBatch& batch) const { batch.change(total, 1).to[0] = -1; }
};

TEST_F(Saving, ASubclassThatWouldComeBackAsItsBaseIsRefusedByName) {
    const auto system = make({Burst{}, Antigravity{}, Motion{}});
    const auto namesBoth = AllOf(HasSubstr("Antigravity"), HasSubstr("would come back as the library's \"Gravity\""));
    EXPECT_THAT(errorOf([&] { saveEffect(system, m_folder / "e.mote"); }), namesBoth);
    EXPECT_THAT(errorOf([&] { static_cast<void>(saveSnapshot(system)); }), namesBoth);
}

} // namespace
} // namespace mote::test
