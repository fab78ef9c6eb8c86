// The members of FileActions that keep unsaved work through a crash.

#include "model/file_actions.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote::editor {

void FileActions::keepCopies() {
    // A finished edit is copied at once. A drag, or typing, is copied once a second.
    const auto now = std::chrono::steady_clock::now();
    const bool isDue = now - m_copiedAt >= std::chrono::seconds{1};
    for (Tab& tab : m_tabs) {
        const Document& edited = *tab.document;
        if (!edited.hasUnsavedWork()) {
            tab.recovery.discard();
            tab.copiedRevision = 0;
        } else if (tab.copiedRevision != edited.revision() && (isDue || (!edited.isTouched() && !edited.mending()))) {
            copyUnsavedWork(tab);
        }
    }
    if (isDue) {
        m_copiedAt = now;
        if (std::exchange(m_savedPreferences, m_preferences) != m_preferences) {
            m_preferences.save(m_ownFolder, m_library);
        }
    }
}

void FileActions::copyUnsavedWork(Tab& tab) {
    tab.copiedRevision = tab.document->revision();
    try {
        tab.recovery.write(tab.document->unsavedWork(), m_library);
        m_copyingProblem.clear();
    } catch (const std::exception& error) {
        m_copyingProblem = std::string{"Unsaved changes would not survive a crash: "} + error.what();
    }
}

void FileActions::offerAbandonedWork() {
    m_abandoned = RecoveryFile::abandonedIn(m_ownFolder / "unsaved");
    if (m_abandoned.empty()) {
        return;
    }
    std::string text = "The editor ended last time with unsaved changes to:\n";
    for (const RecoveryFile& file : m_abandoned) {
        try {
            const UnsavedWork work = file.read(m_library);
            text += '\n' + (work.file.empty() ? work.title : work.file);
        } catch (const Error& error) {
            text += '\n' + std::string{error.what()};
        }
    }
    const auto discardAll = [this] {
        for (RecoveryFile& file : std::exchange(m_abandoned, {})) {
            file.discard();
        }
    };
    m_question = {text, {{"Restore", [this] { restoreAbandonedWork(); }}, {"Discard them", discardAll}, {"Later"}}};
}

void FileActions::restoreAbandonedWork() {
    std::string problems;
    for (RecoveryFile& file : std::exchange(m_abandoned, {})) {
        try {
            const UnsavedWork work = file.read(m_library);
            auto restored = std::make_unique<Document>(
                m_library, work.file.empty() ? Source{} : Source::read(m_library, detail::toPath(work.file), m_options),
                m_draftText.imageFolder);
            restored->restore(work);

            // It takes the place of the same file, opened from the command line.
            const auto same = std::ranges::find_if(m_tabs, [&](const Tab& tab) {
                std::error_code ignored;
                return !tab.document->hasUnsavedWork() &&
                       equivalent(tab.document->source().file, restored->source().file, ignored);
            });
            same != m_tabs.end() ? turnTo(static_cast<std::size_t>(same - m_tabs.begin())) : addTab({});
            m_tabs[m_current] = {std::move(restored), ++m_lastId, std::move(file)};
        } catch (const Error& error) {
            problems += std::string{"\n\n"} + error.what();
        }
    }
    if (!problems.empty()) {
        tell("Some changes cannot be restored now. They are kept in " +
             detail::quote(detail::toUtf8(m_ownFolder / "unsaved")) + '.' + problems);
    }
}

} // namespace mote::editor
