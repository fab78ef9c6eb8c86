// The members of Document that save it, and that follow its files.

#include "model/document.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/names.hpp"
#include "mote/effect_file.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

std::string nameFor(const std::filesystem::path& file) {
    return detail::nameFrom(detail::toUtf8(file.stem()));
}

/// Whether a system uses a file that is no longer as it was read.
bool isBehindItsFile(const Definition& system, const Library& library) {
    const detail::Origin* origin = system.base ? detail::originOf(*system.base) : nullptr;
    if (origin == nullptr) {
        return false;
    }
    const std::optional<Effect> now = Source::read(library, detail::toPath(origin->path), origin->options).effect;
    return !now || detail::originOf(*now)->fingerprint != origin->fingerprint;
}

Definition writtenOut(Definition root) {
    forEachSystem(root, [](Definition& system) { system.base.reset(); });
    return root;
}

} // namespace

std::string Document::title() const {
    return m_source.file.empty() ? m_draft.name : detail::toUtf8(m_source.file.filename());
}

bool Document::hasUnsavedWork() const {
    return isModified() || (m_mending && (m_effect || m_mending->isEdited()));
}

bool Document::isFileChanged() const {
    const std::string text = Source::read(m_library, m_source.file, m_source.options).text;
    return !text.empty() && detail::fingerprintOf(text) != m_editedVersion;
}

void Document::mend(std::string text) {
    m_editedVersion = detail::fingerprintOf(m_source.text);
    m_mending.value().setText(std::move(text));
    ++m_revision;
}

void Document::saveMended() {
    detail::writeWholeFile(m_source.file, m_mending.value().bytes());
    if (isModified()) { // The draft has changes of its own, so the user chooses.
        const std::uint64_t edited = m_editedVersion;
        adopt(Source::read(m_library, m_source.file, m_source.options));
        m_editedVersion = edited;
        m_hasConflict = true;
    } else {
        reload();
    }
}

UnsavedWork Document::unsavedWork() const {
    const bool isMending = m_mending && m_mending->isEdited();
    return {.title = title(),
            .file = m_source.file.empty() ? "" : detail::toUtf8(std::filesystem::absolute(m_source.file)),
            .version = std::to_string(m_editedVersion),
            .draft = m_effect ? m_text.write(m_draft) : "",
            .whole = m_effect ? m_text.write(writtenOut(m_draft)) : "",
            .mended = isMending ? m_mending->text() : ""};
}

void Document::restore(const UnsavedWork& work) {
    if (!work.draft.empty()) {
        detail::DraftText::Piece piece;
        try {
            piece = m_text.read(work.draft, {});
        } catch (const Error&) {
            piece = m_text.read(work.whole, {});
            m_notes.push_back(
                {.message = "A file that it used has changed or gone, so those systems are now part of this effect.",
                 .severity = Diagnostic::Severity::warning});
        }
        if (!m_effect) { // Something must play, even if the draft is not valid.
            check();
        }
        restructure([&](Definition& root, const Place&) {
            root = std::get<Definition>(std::move(piece));
            return Place{};
        });
    }
    if (!work.mended.empty()) {
        m_mending.emplace(m_library, m_source);
        mend(work.mended);
    }
    if (std::to_string(m_editedVersion) != work.version) {
        m_editedVersion = 0;
        m_hasConflict = !m_source.text.empty();
    }
}

void Document::save(const std::filesystem::path& file) {
    if (!m_effect) {
        throw Error{m_source.diagnostics};
    }
    Definition saved = m_draft;
    const std::string givenName = !m_source.file.empty() ? nameFor(m_source.file)
                                  : m_source.effect      ? m_source.effect->name()
                                                         : Definition{}.name;
    if (saved.name == givenName) {
        saved.name = nameFor(file);
    }
    const bool isBehind = followUsedFiles(saved);
    const Diagnostics notes = m_notes;
    saveEffect(saved, file, m_library);

    if (saved.name != m_draft.name) {
        commit();
        m_draft.name = saved.name;
        touch();
    }
    commit();
    m_savedId = m_history.current().id;
    adopt(Source::read(m_library, file, {}));
    if (isBehind) {
        reload();
        m_notes = notes;
    }
}

// A system is its changes to the file that it uses, so those are applied to the new version.
bool Document::followUsedFiles(Definition& draft) {
    const bool isBehind = isBehindItsFile(draft, m_library);
    if (isBehind) {
        try {
            Definition renewed = std::get<Definition>(m_text.read(m_text.write(draft), {}));
            renewed.settings.inherit = draft.settings.inherit;
            draft = std::move(renewed);
        } catch (const Error&) {
            draft.base.reset();
            m_notes.push_back({.message = "The file that it used has gone, or its changes no longer fit that. It is "
                                          "now part of this effect.",
                               .path = draft.name,
                               .severity = Diagnostic::Severity::warning});
        }
    }
    bool isAnyBehind = isBehind;
    for (Definition& child : draft.children) {
        isAnyBehind |= followUsedFiles(child);
    }
    return isAnyBehind;
}

void Document::followFiles() {
    m_monitor.beginRound();
    if (!m_watch.poll(m_monitor)) {
        return;
    }
    if (!isModified() && !(m_mending && m_mending->isEdited())) {
        reload();
    } else if (Source now = Source::read(m_library, m_source.file, m_source.options); now.effect && !isFileChanged()) {
        adopt(std::move(now));
        if (Definition draft = m_draft; followUsedFiles(draft)) {
            restructure([&](Definition& root, const Place& selection) {
                root = std::move(draft);
                return selection;
            });
        }
    } else {
        m_hasConflict = true;
    }
}

void Document::reload() {
    adopt(Source::read(m_library, m_source.file, m_source.options));
    if (!m_source.effect) {
        return;
    }
    commit();
    if (m_effect) {
        m_history.record(m_source.draft(), m_selection);
    } else { // There was nothing to go back to.
        m_history = History{m_source.draft()};
    }
    m_savedId = m_history.current().id;
    showCurrentVersion(m_selection);
}

void Document::adopt(Source source) {
    m_source = std::move(source);
    m_mending.reset();
    m_notes.clear();
    if (m_source.effect) {
        m_editedVersion = detail::fingerprintOf(m_source.text);
        const Diagnostics own = m_source.effect->warnings();
        std::ranges::copy_if(m_source.diagnostics, std::back_inserter(m_notes), [&](const Diagnostic& note) {
            return std::ranges::count(own, note.message, &Diagnostic::message) == 0;
        });
    } else if (!m_source.file.empty()) {
        m_mending.emplace(m_library, m_source);
    }
    ++m_revision;
    m_watch = detail::FileWatch{m_source.files};
    m_hasConflict = false;
}

} // namespace mote::editor
