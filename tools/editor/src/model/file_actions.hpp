#pragma once

#include "model/document.hpp"
#include "model/preferences.hpp"

#include <chrono>
#include <functional>
#include <memory>

namespace mote::editor {

/// The open documents, and the commands that could lose work, each of which asks first.
class FileActions {
public:
    using Action = std::function<void()>;

    struct Question {
        struct Answer {
            std::string label;
            Action action{};
        };

        std::string text;
        std::vector<Answer> answers; ///< The last does nothing.
    };

    /// A file that the user is to choose.
    struct FileRequest {
        std::string title;
        std::function<bool(const std::filesystem::path&)> isListed;
        std::function<void(const std::filesystem::path&)> then;
        std::string newName{}; ///< Set if the file is to be written: the name to suggest.
    };

    /// Starts on a preset, a file, or, with an empty name, a new effect. Throws `Error` if there is no such one.
    /// It asks about any unsaved work that an earlier run has left in `ownFolder`.
    FileActions(const Library& library, const std::string& nameOrPath, const ImportOptions& options,
                std::filesystem::path ownFolder);

    /// The one that is shown. The reference lasts until the next command or answer.
    [[nodiscard]] Document& document() noexcept { return *m_tabs[m_current].document; }
    [[nodiscard]] const Document& documentAt(std::size_t tab) const { return *m_tabs.at(tab).document; }
    [[nodiscard]] std::size_t tabCount() const noexcept { return m_tabs.size(); }
    [[nodiscard]] std::size_t currentTab() const noexcept { return m_current; }
    /// No two documents ever have the same.
    [[nodiscard]] std::size_t documentId() const noexcept { return m_tabs[m_current].id; }
    /// The document's folder, or else the current one.
    [[nodiscard]] std::filesystem::path folder() const;
    [[nodiscard]] Preferences& preferences() noexcept { return m_preferences; }
    [[nodiscard]] const detail::DraftText& draftText() const noexcept { return m_draftText; }
    [[nodiscard]] bool hasQuit() const noexcept { return m_hasQuit; }

    /// As the constructor does. It takes the place of the shown document, unless that has been edited or saved.
    void open(const std::string& nameOrPath, bool inNewTab = false);
    void askToOpen();
    void turnTo(std::size_t tab) { m_current = std::min(tab, m_tabs.size() - 1); }
    void close(std::size_t tab);
    /// A file stays in its own file, and a preset is copied.
    void addAsChild(const std::string& nameOrPath);
    void save(const Action& then = {});
    void saveAs(const Action& then = {});
    void quit();

    /// Copies unsaved work to disk, and saves the preferences. Call it in each frame.
    void keepCopies();
    /// Why that failed last; empty if it did not.
    [[nodiscard]] const std::string& copyingProblem() const noexcept { return m_copyingProblem; }

    void tell(std::string text);
    [[nodiscard]] const std::optional<Question>& question() const noexcept { return m_question; }
    void answer(std::size_t index);

    void askForFile(FileRequest request) { m_fileRequest = std::move(request); }
    /// The same for a file to write, with one more question if it exists. The name gets its extension if need be.
    void askForNewFile(const std::string& title, const std::string& name, const std::string& extension,
                       const std::function<void(const std::filesystem::path&)>& write);
    [[nodiscard]] const std::optional<FileRequest>& fileRequest() const noexcept { return m_fileRequest; }
    /// No file cancels.
    void giveFile(const std::optional<std::filesystem::path>& file);

private:
    struct Tab {
        std::unique_ptr<Document> document;
        std::size_t id;
        RecoveryFile recovery;
        std::uint64_t copiedRevision = 0;
    };

    void addTab(Source source);
    void offerAbandonedWork();
    void restoreAbandonedWork();
    void copyUnsavedWork(Tab& tab);
    void closeAll();
    void closeReplacedTab();
    void removeShownTab();
    void onceSaved(const Action& then);
    void unlessChanged(const Action& overwrite, const Action& then);
    void write(const Action& writer, const Action& then);
    [[nodiscard]] Source sourceOf(const std::string& nameOrPath) const;

    const Library& m_library;
    ImportOptions m_options;
    std::filesystem::path m_ownFolder;
    detail::DraftText m_draftText;
    Preferences m_preferences;
    Preferences m_savedPreferences;

    std::vector<Tab> m_tabs; ///< Never empty.
    std::size_t m_current = 0;
    std::size_t m_lastId = 0;
    std::vector<RecoveryFile> m_abandoned;
    std::chrono::steady_clock::time_point m_copiedAt;
    std::string m_copyingProblem;

    bool m_hasQuit = false;
    std::optional<Question> m_question;
    std::optional<FileRequest> m_fileRequest;
};

} // namespace mote::editor
