#pragma once

#include "model/file_lock.hpp"
#include "mote/fields.hpp"
#include "mote/library.hpp"

#include <memory>

namespace mote::editor {

/// A document's unsaved changes.
struct UnsavedWork {
    std::string title{};
    std::string file{};    ///< Empty if it has none.
    std::string version{}; ///< Stands for the text of that file to which the changes were made.
    std::string draft{};   ///< As `detail::DraftText` writes it.
    std::string whole{};   ///< The same with the files that it uses written out, in case they change.
    std::string mended{};  ///< The text of a file that does not load.

    void describe(Fields& f);
};

/// A copy of unsaved work on disk, which outlasts a crash. It is locked while its editor runs.
class RecoveryFile {
public:
    /// Gets a new name in the folder, and writes nothing yet.
    explicit RecoveryFile(const std::filesystem::path& folder);
    /// Takes over those that no running editor holds.
    [[nodiscard]] static std::vector<RecoveryFile> abandonedIn(const std::filesystem::path& folder);

    /// These two throw `Error`.
    void write(UnsavedWork work, const Library& library);
    [[nodiscard]] UnsavedWork read(const Library& library) const;
    /// Nothing else removes it.
    void discard();

private:
    RecoveryFile() = default;
    [[nodiscard]] std::filesystem::path lockFile() const;

    std::filesystem::path m_file;
    std::unique_ptr<FileLock> m_lock; ///< Null while there is no file.
};

} // namespace mote::editor
