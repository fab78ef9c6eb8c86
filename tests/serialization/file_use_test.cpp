#include "support.hpp"

#include "mote/default_library.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class FileUse : public testing::Test {
protected:
    FileUse() { m_folder.write("base.mote", fixture("base.mote")); }

    ParticleSystem load(const std::string& text) {
        return ParticleSystem{loadEffect(m_folder.write("top.mote", text))};
    }
    std::string problems(const std::string& text) {
        return errorOf([&] { static_cast<void>(load(text)); });
    }
    std::string saved(const ParticleSystem& system, const std::string& name = "saved.mote") {
        saveEffect(system, m_folder / name);
        return m_folder.read(name);
    }

    TemporaryFolder m_folder;
};

TEST_F(FileUse, AChildIsAnotherFileWithChanges) {
    auto system = load(fixture("composed.mote"));
    EXPECT_EQ(system.counts().living, 3);
    run(system, 0.3);
    EXPECT_THAT(all(system.child("left"), param::size), AllOf(testing::SizeIs(7), Each(5)));
    EXPECT_THAT(all(system.child("left"), param::lifetime), Each(9));
    EXPECT_EQ(system.child("left/inner").settings().timeScale, 2);
    EXPECT_EQ(system.child("right/inner").settings().timeScale, 1);
}

TEST_F(FileUse, AFileOrAnEffectLooksAsItDoesAloneUnlessItIsToInherit) {
    const auto parentFile = [](const std::string& version, const std::string& more) {
        return R"({"mote": )" + version + R"(, "parameters": {"Color": "#00f", "Texture": "ring.png"},
            "children": [{"name": "part", "file": "base.mote")" +
               more + "}]}";
    };
    const auto inherits = [](const ParticleSystem& parent) {
        const ParticleSystem& part = parent.child("part");
        EXPECT_EQ(part.get(param::color) != Color{}, !part.get(param::texture).name.empty());
        return part.child("inner").get(param::color) != Color{};
    };
    EXPECT_FALSE(inherits(load(parentFile("2", ""))));
    EXPECT_TRUE(inherits(load(parentFile("2", R"(, "inherit": true)"))));

    // Version 1 keeps its look, also once it has been saved anew.
    ParticleSystem old = load(parentFile("1", ""));
    EXPECT_TRUE(inherits(old));
    EXPECT_TRUE(inherits(load(saved(old))));

    old.removeChild("part");
    old.addChild(ParticleSystem{loadEffect(m_folder / "base.mote")}).rename("part");
    EXPECT_FALSE(inherits(old));
    EXPECT_FALSE(inherits(load(saved(old, "other.mote"))));
}

TEST_F(FileUse, ARootMayBeAVariantOfAnother) {
    auto system = load(
        R"({"mote": 1, "file": ".\\base.mote", "effectors": {"Burst": {"enabled": false}, "Burst 2": {"time": 0}}})");
    EXPECT_EQ(living(system), 10);
    EXPECT_THAT(saved(system), HasSubstr(R"("Burst 2": {"time": 0})"));
    EXPECT_THAT(saved(system, "base.mote"), Not(HasSubstr("\"file\""))); // Which would be a cycle.
}

TEST_F(FileUse, SavingKeepsTheUseWhileChangesCanSayIt) {
    auto system = load(fixture("composed.mote"));
    const std::string text = saved(system);
    EXPECT_THAT(text, AllOf(HasSubstr(R"({"name": "right", "file": "base.mote", "inherit": true})"),
                            HasSubstr(R"("Burst": {"count": 7})"), Not(HasSubstr("Lifetime"))));
    EXPECT_EQ(saved(ParticleSystem{loadEffect(m_folder / "saved.mote")}), text);

    std::filesystem::create_directory(m_folder / "deeper");
    system.child("left").add(Motion{});
    EXPECT_THAT(saved(system, "deeper/e.mote"), AllOf(HasSubstr("../base.mote"), HasSubstr("Lifetime")));
    EXPECT_EQ(ParticleSystem{loadEffect(m_folder / "deeper/e.mote")}.checksum(), system.checksum());
}

TEST_F(FileUse, ASnapshotNoticesAChangeInAFileThatIsUsed) {
    auto system = load(fixture("composed.mote"));
    const std::string snapshot = saveSnapshot(system);
    EXPECT_THAT(loadSnapshot(system, snapshot), IsEmpty());
    m_folder.write("base.mote", replaced(m_folder.read("base.mote"), "9", "4"));
    EXPECT_THAT(loadSnapshot(system, snapshot), IsEmpty());
    EXPECT_THAT(all(system.child("right"), param::lifetime), AllOf(testing::SizeIs(3), Each(4)));
}

TEST_F(FileUse, MistakesAreReportedInTheirOwnFiles) {
    EXPECT_THAT(problems(R"({"mote": 1, "file": "base.mote", "effectors": {"Brust": {}}, "children": {"iner": {}}})"),
                AllOf(HasSubstr(R"(did you mean "Burst"?)"), HasSubstr(R"(did you mean "inner"?)")));
    EXPECT_THAT(problems(R"({"mote": 1, "file": "base.mote", "effectors": []})"), HasSubstr("an object of changes"));
    m_folder.write("base.mote", "{\"mote\": 1,\n\n\"delay\": -1}");
    EXPECT_THAT(problems(fixture("composed.mote")),
                AllOf(HasSubstr("top.mote:6: top: uses \"base.mote\""), HasSubstr("base.mote:3: base: delay must be")));
    EXPECT_THAT(problems(R"({"mote": 1, "file": "/dev/zero"})"), HasSubstr("cannot be read"));
}

TEST_F(FileUse, CyclesAndExplosionsAreRefused) {
    m_folder.write("base.mote", R"({"mote": 1, "children": [{"file": "top.mote"}]})");
    EXPECT_THAT(problems(fixture("composed.mote")), HasSubstr("cycle: top.mote -> base.mote -> top.mote"));

    m_folder.write("0.mote", R"({"mote": 1})");
    const std::string twice =
        R"({"mote": 1, "children": [{"name": "a", "file": "?.mote"}, {"name": "b", "file": "?.mote"}]})";
    for (int level = 1; level <= 30; ++level) {
        const std::string below = std::to_string(level - 1);
        m_folder.write(std::to_string(level) + ".mote", replaced(replaced(twice, "?", below), "?", below));
    }
    EXPECT_THAT(problems(R"({"mote": 1, "file": "30.mote"})"), HasSubstr("more than 1024 systems"));
}

TEST_F(FileUse, AChangeThatAnEffectorUndoesIsWarnedOf) {
    m_folder.write("jet.pex", fixture("jet.pex"));
    Diagnostics warnings;
    const ParticleSystem system{loadEffect(
        m_folder.write(
            "top.mote",
            "{\"mote\": 1, \"file\": \"jet.pex\",\n\"parameters\": {\"Size\": 3, \"Color\": [0.5, 1, 1, 1]}}"),
        &warnings)};
    EXPECT_EQ(first(system).get(param::color).r, 0.5f);
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_THAT(warnings[0].text(), AllOf(HasSubstr("top.mote:2"),
                                          HasSubstr(R"("Size" does nothing, because the effector "Animate" sets it)")));
}

TEST_F(FileUse, ChildrenThatDifferInLetterCaseAreChangedApart) {
    m_folder.write("base.mote", R"({"mote": 1, "children": [{"name": "Smoke"}, {"name": "smoke"}]})");
    const auto system = load(R"({"mote": 1, "file": "base.mote", "children": {"smoke": {"delay": 2}}})");
    EXPECT_EQ(system.child("Smoke").settings().delay, 0);
    EXPECT_EQ(system.child("smoke").settings().delay, 2);
}

#ifndef _WIN32 // Making a link needs a privilege there.
TEST_F(FileUse, ACycleThroughALinkedFolderIsRefused) {
    std::filesystem::create_directory_symlink(".", m_folder / "here");
    EXPECT_THAT(problems(R"({"mote": 1, "file": "here/top.mote"})"), HasSubstr("more than 32 deep"));
}

TEST_F(FileUse, PathsHoldFromALinkedFolder) {
    std::filesystem::create_directories(m_folder / "real/deep");
    std::filesystem::create_directory_symlink("real/deep", m_folder / "out");
    saveEffect(load(fixture("composed.mote")), m_folder / "out/e.mote");
    for (const char* path : {"out/e.mote", "real/deep/e.mote"}) {
        EXPECT_EQ(ParticleSystem{loadEffect(m_folder / path)}.counts().living, 3);
    }
}
#endif

} // namespace
} // namespace mote::test
