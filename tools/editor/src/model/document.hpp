#pragma once

#include "model/history.hpp"
#include "model/mending.hpp"
#include "model/recovery.hpp"
#include "mote/detail/draft_text.hpp"
#include "mote/function_ref.hpp"

namespace mote::editor {

/// The effect that is being edited, with its undo history and its file. The library outlives it.
class Document {
public:
    /// With an empty source, a new effect. `imageFolder` is as in `detail::DraftText`.
    Document(const Library& library, Source source, std::filesystem::path imageFolder = {});

    // Editing

    /// After changing it, call `touch`.
    [[nodiscard]] Definition& draft() noexcept { return m_draft; }
    [[nodiscard]] const Definition& draft() const noexcept { return m_draft; }
    /// Checks the draft. All changes up to the next `commit` are one step to undo.
    void touch();
    void commit();
    /// Whether changes wait for a `commit`.
    [[nodiscard]] bool isTouched() const noexcept { return m_isTouched; }
    /// Differs after each change to the draft or to the text that is being mended.
    [[nodiscard]] std::uint64_t revision() const noexcept { return m_revision; }
    /// One whole step, such as those of "tree_edits.hpp", at the selection. It ends the solo of an effector.
    void restructure(FunctionRef<Place(Definition& root, const Place& selection)> change);

    [[nodiscard]] bool canUndo() const { return m_isTouched || m_history.canUndo(); }
    [[nodiscard]] bool canRedo() const { return !m_isTouched && m_history.canRedo(); }
    void undo();
    void redo();

    [[nodiscard]] const Place& selection() const noexcept { return m_selection; }
    /// The root, if there is no such place.
    void select(const Place& place);
    /// It changes what plays, and is never saved.
    [[nodiscard]] const std::optional<Place>& solo() const noexcept { return m_solo; }
    void setSolo(std::optional<Place> place);

    // What plays

    /// The last valid version, with the solo applied. Unset while no version has been valid.
    [[nodiscard]] const std::optional<Effect>& effect() const noexcept { return m_effect; }
    /// Why the draft is not valid.
    [[nodiscard]] const Diagnostics& problems() const noexcept { return m_problems; }
    /// Of a valid draft.
    [[nodiscard]] const Diagnostics& warnings() const noexcept { return m_warnings; }

    // The file

    /// As it was last read or saved. If that failed, the draft is from before.
    [[nodiscard]] const Source& source() const noexcept { return m_source; }
    /// The file's name, or else the effect's.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool isModified() const { return m_isTouched || m_history.current().id != m_savedId; }
    /// Also if the file has been deleted or broken since, so that this is the only copy.
    [[nodiscard]] bool hasUnsavedWork() const;
    /// What loading the file said besides the effect's own warnings, such as what an import has left out.
    [[nodiscard]] Diagnostics& notes() noexcept { return m_notes; }
    /// Whether another program has changed the file since the version that is being edited.
    [[nodiscard]] bool isFileChanged() const;
    /// Throws `Error`, and then neither the document nor the file has changed.
    void save(const std::filesystem::path& file);

    /// Set while the file does not load.
    [[nodiscard]] const std::optional<Mending>& mending() const noexcept { return m_mending; }
    void mend(std::string text);
    /// Writes that text, whether it loads or not, and reads the file again. Throws `Error`.
    void saveMended();

    /// Both throw `Error`. Restoring is one step, which can be undone.
    [[nodiscard]] UnsavedWork unsavedWork() const;
    void restore(const UnsavedWork& work);

    /// Reloads if its files have changed and nothing here is unsaved. Changes to the files that it uses are taken even
    /// then. Call it about ten times a second.
    void followFiles();
    /// Whether they have changed while something was.
    [[nodiscard]] bool hasConflict() const noexcept { return m_hasConflict; }
    void ignoreConflict() noexcept { m_hasConflict = false; }
    /// One step, which can be undone.
    void reload();

private:
    void check();
    /// Takes the present versions of the files that it uses. Returns whether any had changed.
    bool followUsedFiles(Definition& draft);
    void showCurrentVersion(const Place& changed);
    void adopt(Source source);

    const Library& m_library;
    detail::DraftText m_text;
    Source m_source;
    std::uint64_t m_editedVersion = 0; ///< The fingerprint of the file's text that the draft started from.
    Diagnostics m_notes;
    std::optional<Mending> m_mending;
    detail::FileMonitor m_monitor;
    detail::FileWatch m_watch;
    bool m_hasConflict = false;

    Definition m_draft;
    History m_history;
    bool m_isTouched = false;
    std::uint64_t m_revision = 0;
    std::uint64_t m_savedId = 0;
    Place m_selection;
    std::optional<Place> m_solo;

    std::optional<Effect> m_effect;
    Diagnostics m_problems;
    Diagnostics m_warnings;
};

} // namespace mote::editor
