#include "model/file_actions.hpp"
#include "mote/default_library.hpp"
#include "mote/images.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using editor::FileActions;
using testing::HasSubstr;
using testing::Not;

class EditorFiles : public testing::Test {
protected:
    static std::string withDelay(const std::string& delay) {
        return "{\"mote\": 1, \"capacity\": 1,\n  \"delay\": " + delay + "}";
    }

    FileActions& open(const std::string& text, const std::string& name = "a.mote") {
        return start(toUtf8(m_folder.write(name, text)));
    }

    /// Any editor from before ends as in a crash.
    FileActions& start(const std::string& nameOrPath) {
        return m_files.emplace(library(), nameOrPath, ImportOptions{}, m_ownFolder / "editor");
    }

    editor::Document& document() { return m_files->document(); }
    float delay() { return document().draft().settings.delay; }
    [[nodiscard]] float savedDelay(const std::string& name = "a.mote") const {
        return ParticleSystem{loadEffect(m_folder / name)}.settings().delay;
    }

    void setDelay(float seconds) {
        document().draft().settings.delay = seconds;
        document().touch();
        document().commit();
    }

    void lookTwice() {
        document().followFiles();
        document().followFiles();
    }

    /// Returns the question.
    std::string answer(const std::string& label) {
        const FileActions::Question question = m_files->question().value();
        const auto found = std::ranges::find(question.answers, label, &FileActions::Question::Answer::label);
        m_files->answer(static_cast<std::size_t>(found - question.answers.begin()));
        return question.text;
    }

    TemporaryFolder m_folder;
    TemporaryFolder m_ownFolder;
    std::optional<FileActions> m_files;
};

TEST_F(EditorFiles, SavingOverAnOpenFileClosesItsTabUnlessThatHasUnsavedWork) {
    for (const bool isEdited : {false, true}) {
        FileActions& files = open(withDelay("1"));
        if (isEdited) {
            setDelay(2);
        }
        files.open(toUtf8(m_folder.write("b.mote", withDelay("3"))), true);
        files.saveAs();
        files.giveFile(m_folder / "a.mote");
        answer("Replace it");
        EXPECT_EQ(savedDelay(), 3);
        EXPECT_EQ(delay(), 3);
        EXPECT_EQ(files.tabCount(), isEdited ? 2u : 1u);
        EXPECT_EQ(files.documentAt(0).draft().settings.delay, isEdited ? 2 : 3);
    }
}

TEST_F(EditorFiles, SavesInPlaceWithoutAQuestion) {
    FileActions& files = open(withDelay("1"));
    setDelay(2);
    files.save();
    EXPECT_FALSE(files.question() || files.fileRequest() || document().isModified());
    EXPECT_EQ(savedDelay(), 2);

    lookTwice(); // Its own save is no outside edit.
    document().undo();
    EXPECT_EQ(delay(), 1);
    EXPECT_TRUE(document().isModified());
}

TEST_F(EditorFiles, APresetIsSavedWholeUnderItsNewName) {
    FileActions& files = start("campfire");
    files.save();
    ASSERT_TRUE(files.fileRequest());
    files.giveFile(m_folder / "my camp.v2");
    const ParticleSystem saved{loadEffect(m_folder / "my camp.v2.mote")};
    EXPECT_EQ(saved.name(), "my camp.v2");
    EXPECT_EQ(saved.childCount(), ParticleSystem{preset("campfire")}.childCount());
    EXPECT_EQ(document().title(), "my camp.v2.mote");
    EXPECT_FALSE(document().isModified());
}

TEST_F(EditorFiles, AnImportedFileIsNeverWritten) {
    const std::string original = fixture("jet.pex");
    FileActions& files = open(original, "jet.pex");
    setDelay(2);
    files.save();
    ASSERT_TRUE(files.fileRequest());
    files.giveFile(m_folder / "jet.pex");
    EXPECT_EQ(m_folder.read("jet.pex"), original);
    EXPECT_EQ(savedDelay("jet.pex.mote"), 2);
}

TEST_F(EditorFiles, AsksBeforeUnsavedWorkIsLost) {
    FileActions& files = open(withDelay("1"));
    setDelay(2);
    files.close(0);
    EXPECT_THAT(answer("Cancel"), HasSubstr("not saved"));
    files.quit();
    answer("Cancel");
    EXPECT_FALSE(files.hasQuit());
    EXPECT_EQ(delay(), 2);

    files.open("fire");
    files.close(0);
    answer("Save");
    EXPECT_EQ(savedDelay(), 2);
    EXPECT_EQ(document().title(), "fire");

    setDelay(3);
    files.quit();
    answer("Save");
    files.giveFile(std::nullopt);
    EXPECT_FALSE(files.hasQuit());
    files.quit();
    answer("Discard them");
    EXPECT_TRUE(files.hasQuit());
}

TEST_F(EditorFiles, SavingKeepsCommentsAndTheSchema) {
    const auto text = [](const std::string& delay) {
        return "// Mine.\n" + withDelay(delay + R"( /* s */, "$schema": "mote.json")");
    };
    FileActions& files = open(text("1"));
    setDelay(2);
    files.save();
    EXPECT_FALSE(files.question());
    EXPECT_EQ(m_folder.read("a.mote"), text("2"));
}

TEST_F(EditorFiles, AsksBeforeAnotherFileIsReplaced) {
    m_folder.write("b.mote", "precious");
    FileActions& files = open(withDelay("1"));
    files.saveAs();
    files.giveFile(m_folder / "b");
    EXPECT_THAT(answer("Choose another name"), HasSubstr("exists"));
    EXPECT_EQ(m_folder.read("b.mote"), "precious");
    files.giveFile(m_folder / "b");
    answer("Replace it");
    EXPECT_EQ(savedDelay("b.mote"), 1);
}

TEST_F(EditorFiles, AFailedSaveLosesNothing) {
    FileActions& files = open(withDelay("1"));
    setDelay(2);
    bool hasGoneOn = false;
    files.saveAs([&] { hasGoneOn = true; });
    files.giveFile(m_folder / "missing/b.mote");
    EXPECT_THAT(answer("Save as..."), HasSubstr("folder does not exist"));
    EXPECT_FALSE(hasGoneOn);
    EXPECT_TRUE(document().isModified());
    EXPECT_EQ(document().title(), "a.mote");
    EXPECT_EQ(document().draft().name, "a");

    files.giveFile(m_folder / "b.mote");
    EXPECT_TRUE(hasGoneOn);
    EXPECT_EQ(savedDelay("b.mote"), 2);
    EXPECT_EQ(savedDelay(), 1);
}

TEST_F(EditorFiles, AnInvalidDraftIsNotSaved) {
    FileActions& files = open(withDelay("1"));
    setDelay(-1);
    files.quit();
    answer("Save");
    EXPECT_THAT(answer("OK"), HasSubstr("errors"));
    EXPECT_FALSE(files.hasQuit());
    EXPECT_EQ(savedDelay(), 1);
}

TEST_F(EditorFiles, OutsideEditsReloadAndCanBeUndone) {
    open(withDelay("1"));
    m_folder.write("a.mote", "{\"mote\"");
    document().followFiles(); // Half written.
    m_folder.write("a.mote", withDelay("2"));
    document().followFiles();
    EXPECT_TRUE(document().source().diagnostics.empty());
    document().followFiles();
    EXPECT_EQ(delay(), 2);
    EXPECT_FALSE(document().isModified());
    document().undo();
    EXPECT_EQ(delay(), 1);
}

TEST_F(EditorFiles, AnOutsideEditWaitsWhileThereIsUnsavedWork) {
    FileActions& files = open(withDelay("1"));
    setDelay(2);
    m_folder.write("a.mote", withDelay("3"));
    lookTwice();
    EXPECT_TRUE(document().hasConflict());
    EXPECT_EQ(delay(), 2);

    document().ignoreConflict();
    files.save();
    EXPECT_THAT(answer("Cancel"), HasSubstr("another program"));
    EXPECT_EQ(savedDelay(), 3);
    document().reload();
    EXPECT_EQ(delay(), 3);
    document().undo();
    EXPECT_EQ(delay(), 2);
}

TEST_F(EditorFiles, ABrokenFileShowsItsErrorsUntilItIsMended) {
    FileActions& files = open(withDelay("-1"));
    ASSERT_EQ(document().source().diagnostics.size(), 1U);
    const Diagnostic& problem = document().source().diagnostics[0];
    EXPECT_THAT(problem.text(), HasSubstr("a.mote:2: a: delay must be at least 0"));
    EXPECT_FALSE(document().effect());
    files.save();
    answer("OK");
    EXPECT_EQ(m_folder.read("a.mote"), withDelay("-1"));

    m_folder.write("a.mote", withDelay("4"));
    lookTwice();
    EXPECT_EQ(delay(), 4);
    EXPECT_FALSE(document().canUndo());

    m_folder.write("a.mote", "{");
    lookTwice();
    EXPECT_FALSE(document().source().diagnostics.empty());
    EXPECT_EQ(ParticleSystem{*document().effect()}.settings().delay, 4);
}

TEST_F(EditorFiles, WhatDoesNotExistLeavesTheDocumentOpen) {
    FileActions& files = open(withDelay("1"));
    files.open(toUtf8(m_folder / "gone.mote"));
    EXPECT_THAT(answer("OK"), HasSubstr("gone.mote: cannot be read"));
    EXPECT_EQ(document().title(), "a.mote");
    EXPECT_THAT(errorOf([&] { FileActions{library(), "fyre", {}, m_folder / "own"}; }),
                HasSubstr("did you mean \"fire\"?"));
}

TEST_F(EditorFiles, AChildFromAFileStaysInThatFile) {
    const std::filesystem::path used = m_folder.write("b.mote", withDelay(R"(5, "prewarm": 1)"));
    FileActions& files = open(withDelay("1"));
    files.addAsChild(toUtf8(used));
    document().draft().children.at(0).settings.salt = 9;
    document().touch();
    files.save();
    EXPECT_THAT(m_folder.read("a.mote"), testing::AllOf(HasSubstr(R"("file": "b.mote")"), Not(HasSubstr("prewarm"))));

    m_folder.write("b.mote", withDelay("6"));
    lookTwice();
    const Settings& child = document().draft().children.at(0).settings;
    EXPECT_EQ(child.delay, 6);
    EXPECT_EQ(child.salt, 9U);
}

TEST_F(EditorFiles, SavingKeepsOutsideEditsToAUsedFile) {
    FileActions& files = open(withDelay("1"));
    files.addAsChild(toUtf8(m_folder.write("b.mote", withDelay("5"))));
    document().draft().children.at(0).settings.salt = 9;
    document().touch();
    m_folder.write("b.mote", withDelay("6"));
    files.save();
    const ParticleSystem saved{loadEffect(m_folder / "a.mote")};
    EXPECT_EQ(saved.child("b").settings().delay, 6);
    EXPECT_EQ(saved.child("b").settings().salt, 9U);
    EXPECT_EQ(document().draft().children.at(0).settings.delay, 6);
    EXPECT_FALSE(document().isModified());
}

TEST_F(EditorFiles, AsksBeforeTheOnlyCopyIsLost) {
    FileActions& files = open(withDelay("1"));
    std::filesystem::remove(m_folder / "a.mote");
    lookTwice();
    files.quit();
    EXPECT_FALSE(files.hasQuit());
    answer("Save");
    EXPECT_EQ(savedDelay(), 1);

    open(withDelay("1"));
    m_folder.write("a.mote", "half an edit");
    lookTwice();
    m_files->close(0);
    answer("Save");
    EXPECT_THAT(answer("Cancel"), HasSubstr("another program"));
}

TEST_F(EditorFiles, SavingKeepsTheFilesPermissions) {
    FileActions& files = open(withDelay("1"));
    constexpr auto ownerOnly = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    std::filesystem::permissions(m_folder / "a.mote", ownerOnly);
    const std::filesystem::perms before = std::filesystem::status(m_folder / "a.mote").permissions();
    files.save();
    EXPECT_EQ(std::filesystem::status(m_folder / "a.mote").permissions(), before);
}

TEST_F(EditorFiles, SavesWhatItShowsWhenAUsedFileHasGone) {
    const std::filesystem::path used = m_folder.write("b.mote", withDelay("5"));
    FileActions& files = open(withDelay("1"));
    files.addAsChild(toUtf8(used));
    std::filesystem::remove(used);
    files.save();
    EXPECT_EQ(ParticleSystem{loadEffect(m_folder / "a.mote")}.child("b").settings().delay, 5);
}

TEST_F(EditorFiles, OnlyAnUntouchedDocumentGivesWayToTheNext) {
    FileActions& files = open(withDelay("1"));
    files.open("fire");
    EXPECT_EQ(files.tabCount(), 1U);
    setDelay(2);
    files.open(toUtf8(m_folder / "a.mote"));
    files.turnTo(0);
    files.open(toUtf8(m_folder / "." / "a.mote"));
    EXPECT_EQ(files.tabCount(), 2U);
    EXPECT_EQ(files.currentTab(), 1U);

    setDelay(3);
    files.quit();
    EXPECT_THAT(answer("Discard them"), HasSubstr("fire"));
    EXPECT_THAT(answer("Save"), HasSubstr("a.mote"));
    EXPECT_TRUE(files.hasQuit());
    EXPECT_EQ(savedDelay(), 3);
}

TEST_F(EditorFiles, MendingKeepsTheLineEndsAndOtherUnsavedChanges) {
    FileActions& files = open(withDelay("1"));
    setDelay(2);
    m_folder.write("a.mote", "{\"mote\": 1,\r\n\"salt\": }");
    lookTwice();
    document().reload();
    document().mend("{\"mote\": 1,\n\"salt\": x}");
    EXPECT_EQ(document().mending()->errors().at(0).line, 2U);
    document().mend("{\"mote\": 1,\n\"salt\": 7}");
    files.quit();
    answer("Save");
    EXPECT_EQ(m_folder.read("a.mote"), "{\"mote\": 1,\r\n\"salt\": 7}");
    EXPECT_THAT(answer("Cancel"), HasSubstr("not saved"));
    EXPECT_TRUE(document().hasConflict());
    EXPECT_EQ(delay(), 2);
}

TEST_F(EditorFiles, UnsavedWorkIsRestoredWholeAfterACrash) {
    m_folder.write("spark.png", encodePng(plainImage(2, 2)));
    open(withDelay(R"(1, "parameters": {"Texture": "spark.png"})"));
    m_files->addAsChild(toUtf8(m_folder.write("b.mote", withDelay("5"))));
    document().draft().children.push_back({.name = "embedded"});
    document().draft().children.back().set(param::texture, {.image = std::make_shared<const Image>(plainImage(3, 1))});
    document().draft().parameters.push_back({"Additive", Value{7}, Parameter::Kind::standard});
    setDelay(-2);
    m_files->keepCopies();

    FileActions& files = start(toUtf8(m_folder / "a.mote"));
    EXPECT_THAT(answer("Restore"), HasSubstr("a.mote"));
    EXPECT_EQ(files.tabCount(), 1U);
    EXPECT_EQ(document().problems().size(), 2U);
    EXPECT_EQ(document().draft().children.at(1).parameters.at(0).value.as<Texture>()->image->width, 3U);
    document().draft().set(param::additive, 1);
    setDelay(2);
    files.save();
    EXPECT_THAT(m_folder.read("a.mote"), testing::AllOf(HasSubstr(R"("Texture": "spark.png")"),
                                                        HasSubstr(R"("file": "b.mote")"), Not(HasSubstr("editor"))));
    files.keepCopies();
    EXPECT_FALSE(start("").question());
}

TEST_F(EditorFiles, AbandonedWorkStaysUntilItIsDiscardedAndIsNoRunningEditors) {
    start("fire");
    setDelay(2);
    m_files->keepCopies();
    EXPECT_FALSE(FileActions(library(), "", {}, m_ownFolder / "editor").question());

    start("");
    answer("Later");
    m_files->quit();
    start("");
    answer("Restore");
    EXPECT_EQ(document().title(), "fire");
    EXPECT_EQ(delay(), 2);
    EXPECT_TRUE(document().hasUnsavedWork());
    start("");
    answer("Discard them");
    EXPECT_FALSE(start("").question());
}

TEST_F(EditorFiles, RestoredWorkDoesNotReplaceALaterVersionUnasked) {
    open(withDelay("1"));
    setDelay(2);
    m_files->keepCopies();
    m_folder.write("a.mote", withDelay("3"));
    start("");
    answer("Restore");
    EXPECT_TRUE(document().hasConflict());
    m_files->save();
    EXPECT_THAT(answer("Cancel"), HasSubstr("another program"));
}

TEST_F(EditorFiles, UnsavedWorkIsRestoredThoughAUsedFileHasGone) {
    open(withDelay("1")).addAsChild(toUtf8(m_folder.write("b.mote", withDelay("5"))));
    setDelay(2);
    m_files->keepCopies();
    std::filesystem::remove(m_folder / "b.mote");
    start("");
    answer("Restore");
    EXPECT_EQ(delay(), 2);
    EXPECT_EQ(document().draft().children.at(0).settings.delay, 5);
    EXPECT_EQ(document().notes().size(), 1U);
}

TEST_F(EditorFiles, AUsedFileThatGrowsIsFollowedUnderUnsavedChanges) {
    m_folder.write("b.mote", withDelay("5"));
    FileActions& files = open(withDelay(R"(1, "children": [{"file": "b.mote", "salt": 9}])"));
    setDelay(2);
    m_folder.write("b.mote", withDelay(R"(5, "effectors": [{"type": "Motion"}])"));
    lookTwice();
    EXPECT_FALSE(document().hasConflict());
    EXPECT_EQ(document().draft().children.at(0).effectors.size(), 1U);
    files.save();
    EXPECT_EQ(m_folder.read("a.mote"), withDelay(R"(2, "children": [{"file": "b.mote", "salt": 9}])"));
}

TEST_F(EditorFiles, DamagedFilesOfTheEditorsOwnDoNoHarm) {
    std::filesystem::create_directories(m_ownFolder / "editor" / "unsaved");
    m_ownFolder.write("editor/editor.json", R"({"scale": 1e9, "leftWidth": "wide", "rightWidth": 300, "later": 1})");
    m_ownFolder.write("editor/unsaved/1.json", "{\"title");
    const editor::Preferences preferences = start("").preferences();
    EXPECT_EQ(preferences, (editor::Preferences{.scale = editor::Preferences::greatestScale, .rightWidth = 300}));
    answer("Restore");
    EXPECT_THAT(answer("OK"), HasSubstr("They are kept"));
    EXPECT_EQ(m_ownFolder.read("editor/unsaved/1.json"), "{\"title");
}

} // namespace
} // namespace mote::test
