#include "ui/folder_list.hpp"

#include "mote/detail/files.hpp"
#include "mote/detail/spelling.hpp"
#include "ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace mote::editor {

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
    if (ImGui::ArrowButton("up", ImGuiDir_Up)) {
        go(m_folder.parent_path());
    }
    tooltip("To the folder above");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(widthBeforeButtons(0));
    if (ImGui::InputText("##address", &m_address, ImGuiInputTextFlags_EnterReturnsTrue)) {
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

std::optional<std::filesystem::path> FolderList::show(float height, Filter isWanted,
                                                      const std::filesystem::path& current, const Visit* afterFile) {
    std::optional<std::filesystem::path> chosen = showAddress();
    if (!m_listedAt || ImGui::GetTime() > *m_listedAt + 1) {
        list(isWanted);
    }
    ImGui::BeginChild("entries", {0, height});
    for (const auto& [isFile, sortKey, path] : m_entries) {
        const std::string name = detail::toUtf8(path.filename());
        if (!isFile && selectableText(name + '/', false, &accentColor)) {
            go(path);
        } else if (isFile && selectableText(name, path == current)) {
            chosen = path;
        }
        if (isFile && afterFile != nullptr) {
            (*afterFile)(path);
        }
    }
    if (m_entries.empty()) {
        showHint(m_problem.empty() ? "Nothing to open here." : m_problem);
    }
    ImGui::EndChild();
    return chosen;
}

} // namespace mote::editor
