#include "model/file_actions.hpp"

#include "model/tree_edits.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"

namespace mote::editor {

FileActions::FileActions(const Library& library, const std::string& nameOrPath, const ImportOptions& options)
    : m_library(library), m_options(options), m_document(std::make_unique<Document>(library, sourceOf(nameOrPath))) {}

Source FileActions::sourceOf(const std::string& nameOrPath) const {
    return nameOrPath.empty() ? Source{} : Source::open(m_library, nameOrPath, m_options);
}

std::filesystem::path FileActions::folder() const {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(detail::toPath(detail::folderOf(m_document->source().file)), ignored);
}

void FileActions::open(const std::string& nameOrPath) {
    onceSaved([this, nameOrPath] {
        try {
            m_document = std::make_unique<Document>(m_library, sourceOf(nameOrPath));
            ++m_openings;
        } catch (const Error& error) {
            tell(error.what());
        }
    });
}

void FileActions::addAsChild(const std::string& nameOrPath) {
    try {
        const Source source = sourceOf(nameOrPath);
        Definition child = source.draft();
        child.base = source.file.empty() ? std::nullopt : source.effect;
        child.settings.inherit = child.settings.inherit.value_or(false);
        m_document->restructure([&](Definition& root, const Place& place) { return addChild(root, place, child); });
    } catch (const Error& error) {
        tell(error.what());
    }
}

void FileActions::quit() {
    m_afterSaving.reset();
    onceSaved([this] { m_hasQuit = true; });
}

void FileActions::onceSaved(const Action& then) {
    if (!m_document->hasUnsavedWork()) {
        then();
        return;
    }
    m_question = {detail::quote(m_document->title()) + " has changes that are not saved.",
                  {{"Save", [this, then] { save(then); }}, {"Discard them", then}, {"Cancel"}}};
}

void FileActions::save(const Action& then) {
    if (m_document->source().isEffectFile() && m_document->effect() && m_document->problems().empty()) {
        saveInPlace(then);
    } else {
        saveAs(then);
    }
}

void FileActions::saveAs(const Action& then) {
    if (!m_document->effect() || !m_document->problems().empty()) {
        tell("The effect cannot be saved while it has errors.");
    } else {
        m_afterSaving = then;
    }
}

void FileActions::saveInPlace(const Action& then) {
    const Source& source = m_document->source();
    const Action overwrite = [this, file = source.file, then] { write(file, then); };
    const Source now = Source::read(m_library, source.file, source.options);
    if (now.text.empty() || now.text == m_document->agreedText()) {
        overwrite();
        return;
    }
    m_question = {detail::quote(m_document->title()) +
                      " has been changed by another program. Saving replaces those changes.",
                  {{"Save as...", [this, then] { saveAs(then); }}, {"Save anyway", overwrite}, {"Cancel"}}};
}

void FileActions::giveFile(std::optional<std::filesystem::path> file) {
    const Action then = std::exchange(m_afterSaving, std::nullopt).value_or(Action{});
    if (!file) {
        return;
    }
    if (!hasEffectFileExtension(*file)) {
        *file += ".mote";
    }
    std::error_code ignored;
    if (std::filesystem::equivalent(*file, m_document->source().file, ignored)) {
        saveInPlace(then);
    } else if (std::filesystem::exists(*file, ignored)) {
        m_question = {detail::quote(detail::toUtf8(file->filename())) + " exists already.",
                      {{"Choose another name", [this, then] { saveAs(then); }},
                       {"Replace it", [this, file, then] { write(*file, then); }},
                       {"Cancel"}}};
    } else {
        write(*file, then);
    }
}

void FileActions::write(const std::filesystem::path& file, const Action& then) {
    try {
        m_document->save(file);
    } catch (const Error& error) {
        m_question = {std::string{"Nothing was saved. Your work is still here.\n\n"} + error.what(),
                      {{"Save as...", [this, then] { saveAs(then); }}, {"Cancel"}}};
        return;
    }
    if (then) {
        then();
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
