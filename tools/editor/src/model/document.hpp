#pragma once

#include "model/history.hpp"
#include "model/source.hpp"
#include "mote/function_ref.hpp"

namespace mote::editor {

/// The effect that is being edited, with its undo history and its file. The library outlives it.
class Document {
public:
    /// With an empty source, a new effect.
    Document(const Library& library, Source source);

    // Editing

    /// After changing it, call `touch`.
    [[nodiscard]] Definition& draft() noexcept { return m_draft; }
    [[nodiscard]] const Definition& draft() const noexcept { return m_draft; }
    /// Checks the draft. All changes up to the next `commit` are one step to undo.
    void touch();
    void commit();
    /// One whole step, such as those of "tree_edits.hpp", at the selection. It ends any solo.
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
    /// A system whose problems a capacity would end. That is the usual price of giving an emitter a parameter.
    [[nodiscard]] const std::optional<Place>& lacksCapacity() const noexcept { return m_lacksCapacity; }

    // The file

    /// As it was last read or saved. If that failed, the draft is from before.
    [[nodiscard]] const Source& source() const noexcept { return m_source; }
    /// The file's name, or else the effect's.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] bool isModified() const { return m_isTouched || m_history.current().id != m_savedId; }
    /// Also if the file has been deleted or broken since, so that this is the only copy.
    [[nodiscard]] bool hasUnsavedWork() const;
    /// The file's bytes when it last loaded.
    [[nodiscard]] const std::string& agreedText() const noexcept { return m_agreedText; }
    /// Throws `Error`, and then neither the document nor the file has changed.
    void save(const std::filesystem::path& file);

    /// Reloads if its files have changed and nothing here is unsaved. Call it about ten times a second.
    void followFiles();
    /// Whether they have changed while something was.
    [[nodiscard]] bool hasConflict() const noexcept { return m_hasConflict; }
    void ignoreConflict() noexcept { m_hasConflict = false; }
    /// One step, which can be undone.
    void reload();

private:
    void check();
    void showCurrentVersion(const Place& changed);
    void adopt(Source source);

    const Library& m_library;
    Source m_source;
    std::string m_agreedText;
    detail::FileMonitor m_monitor;
    detail::FileWatch m_watch;
    bool m_hasConflict = false;

    Definition m_draft;
    History m_history;
    bool m_isTouched = false;
    std::uint64_t m_savedId = 0;
    Place m_selection;
    std::optional<Place> m_solo;

    std::optional<Effect> m_effect;
    Diagnostics m_problems;
    std::optional<Place> m_lacksCapacity;
};

} // namespace mote::editor
