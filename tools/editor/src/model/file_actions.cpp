#include "model/file_actions.hpp"

#include "model/tree_edits.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

} // namespace

FileActions::FileActions(const Library& library, const std::string& nameOrPath, const ImportOptions& options,
                         std::filesystem::path ownFolder)
    : m_library(library), m_options(options), m_ownFolder(std::move(ownFolder)),
      m_draftText{library, m_ownFolder / "images"}, m_preferences(Preferences::load(m_ownFolder, library)),
      m_savedPreferences(m_preferences) {
    addTab(sourceOf(nameOrPath));
    offerAbandonedWork();
}

Source FileActions::sourceOf(const std::string& nameOrPath) const {
    return nameOrPath.empty() ? Source{} : Source::open(m_library, nameOrPath, m_options);
}

std::filesystem::path FileActions::folder() const {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(detail::toPath(detail::folderOf(documentAt(m_current).source().file)),
                                             ignored);
}

void FileActions::addTab(Source source) {
    if (!source.file.empty()) {
        m_preferences.noteRecent(source.file);
    }
    m_tabs.push_back({std::make_unique<Document>(m_library, std::move(source), m_draftText.imageFolder), ++m_lastId,
                      RecoveryFile{m_ownFolder / "unsaved"}});
    m_current = m_tabs.size() - 1;
}

void FileActions::open(const std::string& nameOrPath, bool inNewTab) {
    try {
        Source source = sourceOf(nameOrPath);
        const auto shown = std::ranges::find_if(
            m_tabs, [&](const Tab& tab) { return isSameFile(tab.document->source().file, source.file); });
        if (shown != m_tabs.end()) {
            turnTo(static_cast<std::size_t>(shown - m_tabs.begin()));
            return;
        }
        const std::size_t former = m_current;
        const bool isReplaced =
            !inNewTab && !document().hasUnsavedWork() && !document().canUndo() && !document().canRedo();
        addTab(std::move(source));
        if (isReplaced) {
            std::swap(m_tabs[former], m_tabs.back());
            removeShownTab();
            turnTo(former);
        }
    } catch (const Error& error) {
        tell(error.what());
    }
}

void FileActions::askToOpen() {
    askForFile({"Open", [this](const std::filesystem::path& file) { return m_library.hasReaderFor(file); },
                [this](const std::filesystem::path& file) { open(detail::toUtf8(file)); }});
}

void FileActions::addAsChild(const std::string& nameOrPath) {
    try {
        const Source source = sourceOf(nameOrPath);
        Definition child = source.draft();
        child.base = source.file.empty() ? std::nullopt : source.effect;
        child.settings.inherit = child.settings.inherit.value_or(false);
        document().restructure([&](Definition& root, const Place& place) { return addChild(root, place, child); });
    } catch (const Error& error) {
        tell(error.what());
    }
}

void FileActions::removeShownTab() {
    m_tabs[m_current].recovery.discard();
    m_tabs.erase(m_tabs.begin() + static_cast<std::ptrdiff_t>(m_current));
    if (m_tabs.empty()) {
        addTab({});
    }
    turnTo(m_current);
}

void FileActions::close(std::size_t tab) {
    const std::size_t formerId = documentId();
    turnTo(tab);
    onceSaved([this, formerId] {
        removeShownTab();
        if (const auto former = std::ranges::find(m_tabs, formerId, &Tab::id); former != m_tabs.end()) {
            turnTo(static_cast<std::size_t>(former - m_tabs.begin()));
        }
    });
}

void FileActions::quit() {
    m_fileRequest.reset();
    m_question.reset();
    closeAll();
}

void FileActions::closeAll() {
    const auto unsaved = std::ranges::find_if(m_tabs, [](const Tab& tab) { return tab.document->hasUnsavedWork(); });
    if (unsaved == m_tabs.end()) {
        std::ranges::for_each(m_tabs, &RecoveryFile::discard, &Tab::recovery);
        m_preferences.save(m_ownFolder, m_library);
        m_hasQuit = true;
        return;
    }
    turnTo(static_cast<std::size_t>(unsaved - m_tabs.begin()));
    onceSaved([this] {
        removeShownTab();
        closeAll();
    });
}

void FileActions::onceSaved(const Action& then) {
    if (!document().hasUnsavedWork()) {
        then();
        return;
    }
    m_question = {
        detail::quote(document().title()) + " has changes that are not saved.",
        {{"Save", [this, then] { save([this, then] { onceSaved(then); }); }}, {"Discard them", then}, {"Cancel"}}};
}

void FileActions::save(const Action& then) {
    if (const std::optional<Mending>& mending = document().mending(); mending && mending->isEdited()) {
        unlessChanged([this, then] { write([this] { document().saveMended(); }, then); }, then);
    } else if (document().source().isEffectFile() && document().effect() && document().problems().empty()) {
        unlessChanged([this, then] { write([this] { document().save(document().source().file); }, then); }, then);
    } else {
        saveAs(then);
    }
}

void FileActions::saveAs(const Action& then) {
    if (!document().effect() || !document().problems().empty()) {
        tell("The effect cannot be saved while it has errors.");
        return;
    }
    const std::filesystem::path& own = document().source().file;
    askForNewFile("Save as", own.empty() ? document().draft().name : detail::toUtf8(own.stem()), ".mote",
                  [this, then](const std::filesystem::path& file) {
                      const Action writer = [this, file, then] { write([&] { document().save(file); }, then); };
                      isSameFile(file, document().source().file) ? unlessChanged(writer, then) : writer();
                  });
}

void FileActions::unlessChanged(const Action& overwrite, const Action& then) {
    if (!document().isFileChanged()) {
        overwrite();
        return;
    }
    m_question = {detail::quote(document().title()) +
                      " has been changed by another program. Saving replaces those changes.",
                  {{"Save as...", [this, then] { saveAs(then); }}, {"Save anyway", overwrite}, {"Cancel"}}};
}

void FileActions::write(const Action& writer, const Action& then) {
    try {
        writer();
    } catch (const Error& error) {
        m_question = {std::string{"Nothing was saved. Your work is still here.\n\n"} + error.what(),
                      {{"Save as...", [this, then] { saveAs(then); }}, {"Cancel"}}};
        return;
    }
    m_preferences.noteRecent(document().source().file);
    closeReplacedTab();
    if (then) {
        then();
    }
}

// One with unsaved work stays, and tells of the conflict.
void FileActions::closeReplacedTab() {
    const auto replaced = std::ranges::find_if(m_tabs, [this](const Tab& tab) {
        return tab.id != documentId() && !tab.document->hasUnsavedWork() &&
               isSameFile(tab.document->source().file, document().source().file);
    });
    if (replaced != m_tabs.end()) {
        close(static_cast<std::size_t>(replaced - m_tabs.begin()));
    }
}

void FileActions::askForNewFile(const std::string& title, const std::string& name, const std::string& extension,
                                const std::function<void(const std::filesystem::path&)>& write) {
    const auto hasExtension = [extension](const std::filesystem::path& file) {
        return detail::equalsIgnoringCase(detail::toUtf8(file.extension()), extension);
    };
    const auto take = [=, this](std::filesystem::path file) {
        file += hasExtension(file) ? "" : extension;
        std::error_code ignored;
        if (!std::filesystem::exists(file, ignored) || isSameFile(file, document().source().file)) {
            write(file);
            return;
        }
        m_question = {detail::quote(detail::toUtf8(file.filename())) + " exists already.",
                      {{"Choose another name", [=, this] { askForNewFile(title, name, extension, write); }},
                       {"Replace it", [write, file] { write(file); }},
                       {"Cancel"}}};
    };
    askForFile({title, hasExtension, take, name + extension});
}

void FileActions::giveFile(const std::optional<std::filesystem::path>& file) {
    const FileRequest request = std::exchange(m_fileRequest, std::nullopt).value();
    if (file) {
        request.then(*file);
    }
}

void FileActions::answer(std::size_t index) {
    const Action action = std::exchange(m_question, std::nullopt).value().answers.at(index).action;
    if (action) {
        action();
    }
}

void FileActions::tell(std::string text) {
    m_question = {std::move(text), {{"OK"}}};
}

} // namespace mote::editor
