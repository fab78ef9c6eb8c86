// What earlier releases wrote must open whole. docs/compatibility.md says what to do when one of these fails.

#include "crowd.hpp"
#include "field_table.hpp"
#include "frozen_scenes.hpp"
#include "mote/archive.hpp"
#include "mote/detail/files.hpp"
#include "mote/fields.hpp"
#include "named_records.hpp"
#include "sealing.hpp"
#include "support.hpp"

#include <boost/archive/text_iarchive.hpp>

#include <fstream>

namespace mote::test {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::IsEmpty;

class Fixtures : public testing::Test {
protected:
    Fixtures() { fs::current_path(MOTE_RELEASES); }
    ~Fixtures() override { fs::current_path(m_formerFolder); }

    static std::vector<fs::path> effectFiles() {
        std::vector<fs::path> files;
        for (const fs::path& release : releaseFolders()) {
            std::ranges::copy(effectFilesIn(release), std::back_inserter(files));
        }
        return files;
    }

    static std::string bytesOf(const fs::path& path) { return detail::readWholeFile(path, limits::fileSize); }
    static std::string snapshotOf(fs::path file) { return bytesOf(file.replace_extension(".snapshot")); }

    static FieldTable frozenFields(const fs::path& release) {
        std::istringstream text{bytesOf(release / "fields.txt")};
        return readFields(text);
    }

private:
    fs::path m_formerFolder = fs::current_path();
};

/// Their snapshots show results that have since been corrected: energy gained from stepping, start values that were
/// read at the end of a step, and an earlier pattern of turbulence.
bool showsCorrectedResult(const fs::path& file) {
    return file == "0.1/forces.mote" || file == "0.1/emitters.mote" || file == "0.1/composed.mote";
}

void expectSameBirths(const ParticleSystem& actual, const ParticleSystem& expected) {
    EXPECT_EQ(ids(actual), ids(expected));
    EXPECT_EQ(actual.counts().living, expected.counts().living);
    EXPECT_EQ(actual.counts().born, expected.counts().born);
    EXPECT_EQ(actual.clock(), expected.clock());
    EXPECT_EQ(detail::pack(actual.definition(), library()).text, detail::pack(expected.definition(), library()).text);
}

/// Not bit for bit, since releases may round differently.
void expectAlike(const ParticleSystem& actual, const ParticleSystem& expected) {
    EXPECT_TRUE(areNear(visibleNumbers(actual), visibleNumbers(expected)));
    expectSameBirths(actual, expected);
}

void expectAlike(const Manager& actual, const Manager& expected) {
    ASSERT_EQ(actual.playing().size(), expected.playing().size());
    for (std::size_t index = 0; index < expected.playing().size(); ++index) {
        const Manager::Entry& ours = actual.playing()[index];
        const Manager::Entry& theirs = expected.playing()[index];
        ASSERT_EQ(ours.handle, theirs.handle);
        ASSERT_EQ(ours.sampled == nullptr, theirs.sampled == nullptr);
        if (ours.sampled != nullptr) {
            expectAlike(Sampler{}.sample(*ours.sampled), Sampler{}.sample(*theirs.sampled));
        } else {
            expectAlike(*ours.system, *theirs.system);
        }
    }
    EXPECT_EQ(actual.counts().dropped, expected.counts().dropped);
}

template <class SystemOrManager>
void expectToGoOnAlike(SystemOrManager& opened, SystemOrManager& replayed) {
    EXPECT_GT(opened.counts().living, 5);
    expectAlike(opened, replayed);
    playOn(opened);
    playOn(replayed);
    expectAlike(opened, replayed);
}

// Between them, the files have every built-in type.
TEST_F(Fixtures, EachEffectFilePlaysInACrowdAsItDoesAlone) {
    Dice dice{1};
    for (const fs::path& file : effectFiles()) {
        EXPECT_TRUE(playsAsIfAlone(loadEffect(file), dice)) << file;
    }
}

TEST_F(Fixtures, EachEffectFilePlaysAsItsSnapshotShowsAndBothGoOnAlike) {
    for (const fs::path& file : effectFiles()) {
        SCOPED_TRACE(file);
        Diagnostics warnings;
        static_cast<void>(loadEffect(file, &warnings));
        EXPECT_THAT(warnings, IsEmpty());

        ParticleSystem opened;
        EXPECT_THAT(loadSnapshot(opened, snapshotOf(file)), IsEmpty());
        ParticleSystem replayed = systemScene(file);
        if (showsCorrectedResult(file)) {
            playOn(opened);
            playOn(replayed);
            expectSameBirths(opened, replayed);
            EXPECT_TRUE(allFinite(opened));
        } else {
            expectToGoOnAlike(opened, replayed);
        }
    }
}

TEST_F(Fixtures, AManagerOpensWithItsHandlesAndGoesOn) {
    for (const fs::path& release : releaseFolders()) {
        SCOPED_TRACE(release);
        Manager opened;
        EXPECT_THAT(loadSnapshot(opened, bytesOf(release / "manager.snapshot")), IsEmpty());
        Manager replayed{3};
        playManagerScene(replayed);
        const Effect next = loadEffect("0.1/plain.mote");
        EXPECT_EQ(opened.play(next), replayed.play(next));
        expectToGoOnAlike(opened, replayed);
    }
}

TEST_F(Fixtures, ASystemOpensFromAGamesOwnArchive) {
    for (const fs::path& release : releaseFolders()) {
        SCOPED_TRACE(release);
        std::ifstream file{release / "plain.archive"};
        ParticleSystem opened;
        boost::archive::text_iarchive{file} >> opened;
        ParticleSystem replayed = systemScene("0.1/plain.mote");
        expectToGoOnAlike(opened, replayed);
    }
}

// Loading passes over a record that it does not know, so a renamed one would be lost without a word.
TEST_F(Fixtures, EveryRecordOfASnapshotIsTakenIn) {
    for (const fs::path& file : effectFiles()) {
        ParticleSystem opened;
        loadSnapshot(opened, snapshotOf(file));
        NamedRecords kept = recordsIn(saveSnapshot(opened));
        for (const auto& [name, words] : recordsIn(snapshotOf(file))) {
            EXPECT_EQ(kept[name], words) << file << ": " << name;
        }
    }
}

TEST_F(Fixtures, EachVersionOfTheFormatHasSome) {
    constexpr std::size_t versionOffset = 8;
    EXPECT_EQ(bytesOf("0.1/manager.snapshot")[versionOffset], 1);
    EXPECT_EQ(bytesOf(releaseFolders().back() / "manager.snapshot")[versionOffset], snapshotVersion);
}

TEST_F(Fixtures, AManagerOfVersion1IsSavedAgainWithAllItsRecords) {
    const std::string old = bytesOf("0.1/manager.snapshot");
    Manager opened;
    loadSnapshot(opened, old);
    const std::string renewed = saveSnapshot(opened);
    for (std::size_t play = 0; play < opened.playing().size(); ++play) {
        EXPECT_THAT(recordsIn(renewed, play), testing::IsSupersetOf(recordsIn(old, play))) << play;
    }
    Manager reopened;
    EXPECT_THAT(loadSnapshot(reopened, renewed), IsEmpty());
    expectToGoOnAlike(reopened, opened);
    EXPECT_EQ(reopened.checksum(), opened.checksum());
}

TEST_F(Fixtures, ASnapshotOfVersion1ThatIsCutOffUnderARightHeaderIsRefused) {
    const std::string whole = bytesOf("0.1/plain.snapshot");
    ParticleSystem system;
    for (std::size_t size = snapshotHeaderSize; size < whole.size(); ++size) {
        ASSERT_THAT(errorOf([&] { loadSnapshot(system, sealed(whole.substr(0, size))); }),
                    testing::HasSubstr("does not fit its length"))
            << size;
    }
}

TEST_F(Fixtures, WhatNoParticleShowsIsReadToo) {
    const ParticleSystem system{loadEffect("0.1/looks.mote")};
    EXPECT_EQ(system.name(), "dressed");
    EXPECT_EQ(system.settings().drawOrder, -3);
    EXPECT_EQ(system.settings().pose, (Pose{{3, 4}, 10, {2, -2, 3}, {5, 6}}));
    EXPECT_EQ(system.settings().bounds, (Bounds{{-70, -80}, {70, 80}}));
    EXPECT_EQ(system.get(param::blend), (Blend{Blend::Factor::dstColor, Blend::Factor::zero, false}));
    EXPECT_EQ(system.get(param::sheet).frame(5, {4, 4}), (Region{{1, 2}, {1, 1}}));
    EXPECT_EQ(system.get(param::sort), Sort::newestFirst);
    EXPECT_EQ(fs::path{system.get(param::texture).path()}, "0.1/mask.png");
    EXPECT_EQ(system.get(Param<int>{"Layer"}), -7);
    EXPECT_EQ(system.get(Param<std::string>{"Title"}), "née");
    EXPECT_EQ(system.get(Param<Blend>{"Mix"}), Blend::screen);
    EXPECT_THAT(all(system, Param<std::string>{"Label"}), testing::AllOf(testing::Not(IsEmpty()), Each("spark")));
}

// Files leave out what is at its default, so a new default would change every file that relies on the old.
TEST_F(Fixtures, EveryFieldKeepsItsDefaultAndTakesAllThatItTook) {
    const FieldTable present = fieldsOf(library());
    for (const fs::path& release : releaseFolders()) {
        for (const auto& [path, before] : frozenFields(release)) {
            SCOPED_TRACE(release / path);
            ASSERT_TRUE(present.contains(path));
            const FieldRule& now = present.at(path);
            EXPECT_TRUE(before.fallback == "required" || now.fallback == before.fallback) << now.fallback;
            EXPECT_LE(now.min, before.min);
            EXPECT_GE(now.max, before.max);
            EXPECT_TRUE(std::ranges::includes(now.choices, before.choices));
        }
    }
}

class TypeFinder final : public Fields {
public:
    std::set<std::string> found;

    void search(const ParticleSystem& system) {
        for (std::size_t index = 0; index < system.effectorCount(); ++index) {
            Effector effector = system.effector(index);
            if (system.isEffectorEnabled(index)) {
                (*this)("effector", effector);
            }
        }
        for (std::size_t index = 0; index < system.childCount(); ++index) {
            search(system.childAt(index));
        }
    }

private:
    void onPart(std::string_view name, Part& part, const FieldInfo& info) override {
        found.insert(pathOf(part));
        Fields::onPart(name, part, info);
    }
};

TEST_F(Fixtures, EveryBuiltInTypeAndFieldHasOne) {
    TypeFinder finder;
    for (const fs::path& file : effectFiles()) {
        finder.search(ParticleSystem{loadEffect(file)});
    }
    for (const Part& type : library().types()) {
        EXPECT_TRUE(finder.found.contains(pathOf(type))) << "no fixture uses " << pathOf(type);
    }
    FieldTable frozen;
    for (const fs::path& release : releaseFolders()) {
        frozen.merge(frozenFields(release));
    }
    for (const auto& [path, rule] : fieldsOf(library())) {
        EXPECT_TRUE(frozen.contains(path)) << "no fields.txt has " << path;
    }
}

} // namespace
} // namespace mote::test
