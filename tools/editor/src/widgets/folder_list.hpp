#pragma once

#include "widgets/tiles.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mote::editor {

[[nodiscard]] bool isImageFile(const std::filesystem::path& file);

/// Lets the user walk through folders, and shows some of the files in them.
class FolderList {
public:
    using Filter = FunctionRef<bool(const std::filesystem::path&)>;
    using ShowFile = FunctionRef<void(Tiles&, const std::filesystem::path&)>;

    void go(const std::filesystem::path& folder);
    [[nodiscard]] const std::filesystem::path& folder() const noexcept { return m_folder; }

    /// Returns a file whose path was typed. A height of 0 fills the window.
    std::optional<std::filesystem::path> show(float height, Filter isWanted, ShowFile showFile);

private:
    struct Entry {
        bool isFile;
        std::string sortKey;
        std::filesystem::path path;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    void list(Filter isWanted);
    [[nodiscard]] std::optional<std::filesystem::path> showAddress();

    std::filesystem::path m_folder;
    std::string m_address; ///< As it is being typed.
    std::vector<Entry> m_entries;
    std::string m_problem;
    std::optional<double> m_listedAt; ///< Seconds.
};

} // namespace mote::editor
