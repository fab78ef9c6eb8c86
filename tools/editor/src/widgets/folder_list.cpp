#include "widgets/folder_list.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>
#include <array>

namespace mote::editor {

bool isImageFile(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 8> extensions{".png", ".jpg", ".jpeg", ".bmp",
                                                         ".tga", ".gif", ".tif",  ".tiff"};
    return std::ranges::count(extensions, detail::lowerCase(detail::toUtf8(file.extension()))) > 0;
}

void FolderList::go(const std::filesystem::path& folder) {
    std::error_code ignored;
    m_folder = std::filesystem::weakly_canonical(folder, ignored);
    m_address = detail::toUtf8(m_folder);
    m_listedAt.reset();
}

void FolderList::list(Filter isWanted) {
    m_listedAt = ImGui::GetTime();
    m_entries.clear();
    std::error_code error;
    for (std::filesystem::directory_iterator entry{m_folder, error}, end; entry != end; entry.increment(error)) {
        std::error_code ignored;
        const std::string name = detail::toUtf8(entry->path().filename());
        if (const bool isFile = !entry->is_directory(ignored);
            !name.starts_with('.') && (!isFile || isWanted(entry->path()))) {
            m_entries.push_back({isFile, detail::lowerCase(name), entry->path()});
        }
    }
    std::ranges::sort(m_entries);
    m_problem = error ? error.message() : "";
}

std::optional<std::filesystem::path> FolderList::showAddress() {
    if (iconButton(Icon::up, "To the folder above")) {
        go(m_folder.parent_path());
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(widthBeforeButtons(0));
    const IdScope id{"address"};
    const bool isEntered =
        textBox(m_address, "", ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    landmark("address");
    if (isEntered) {
        std::filesystem::path typed = m_folder / detail::toPath(m_address);
        std::error_code ignored;
        const bool isFile = std::filesystem::is_regular_file(typed, ignored);
        go(isFile ? typed.parent_path() : typed);
        if (isFile) {
            return typed;
        }
    }
    tooltip(m_address + "\nType a folder or a file, then Enter.");
    return std::nullopt;
}

std::optional<std::filesystem::path> FolderList::show(float height, Filter isWanted, ShowFile showFile) {
    std::optional<std::filesystem::path> typed = showAddress();
    if (!m_listedAt || ImGui::GetTime() > *m_listedAt + 1) {
        list(isWanted);
    }
    const IdScope id{detail::toUtf8(m_folder)}; // Each folder has its own scrolling.
    ImGui::BeginChild("entries", {0, height});
    Tiles tiles{76};
    for (const auto& [isFile, sortKey, path] : m_entries) {
        if (isFile) {
            showFile(tiles, path);
        } else if (listItem(detail::toUtf8(path.filename()), false, Icon::folder)) {
            go(path);
        }
    }
    if (m_entries.empty()) {
        showHint(m_problem.empty() ? "Nothing to open here." : m_problem);
    }
    ImGui::EndChild();
    return typed;
}

} // namespace mote::editor
