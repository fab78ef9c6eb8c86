#include "ui/browser.hpp"

#include "mote/detail/files.hpp"
#include "ui/widgets.hpp"

namespace mote::editor {
namespace {

/// Of the last row.
void effectMenu(FileActions& files, const std::string& nameOrPath) {
    const IdScope id{nameOrPath};
    if (ImGui::BeginPopupContextItem("menu")) {
        if (ImGui::MenuItem("Open")) {
            files.open(nameOrPath);
        }
        if (ImGui::MenuItem("Add as a child of the selected system", nullptr, false,
                            files.document().effect().has_value())) {
            files.addAsChild(nameOrPath);
        }
        ImGui::EndPopup();
    }
}

void showPresets(FileActions& files, const Library& library) {
    ImGui::BeginChild("presets");
    for (const auto& [name, preset] : library.presets()) {
        const Source& source = files.document().source();
        if (selectableText(name, source.file.empty() && source.effect && source.effect->name() == name)) {
            files.open(name);
        }
        tooltip(preset.description);
        effectMenu(files, name);
    }
    ImGui::EndChild();
}

} // namespace

Browser::Browser(FileActions& files) : m_turnsToFiles(!files.document().source().file.empty()) {
    m_list.go(files.folder());
}

void Browser::showFiles(FileActions& files, const Library& library) {
    const auto isReadable = [&](const std::filesystem::path& file) { return library.hasReaderFor(file); };
    const auto menu = [&](const std::filesystem::path& file) { effectMenu(files, detail::toUtf8(file)); };
    const FolderList::Visit afterFile = menu;
    const std::filesystem::path current = files.folder() / files.document().source().file.filename();
    if (const std::optional file = m_list.show(0, isReadable, current, &afterFile)) {
        files.open(detail::toUtf8(*file));
    }
}

void Browser::show(FileActions& files, const Library& library) {
    if (!ImGui::BeginTabBar("sources")) {
        return;
    }
    if (ImGui::BeginTabItem("Presets")) {
        showPresets(files, library);
        ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("Files", nullptr,
                            std::exchange(m_turnsToFiles, false) ? ImGuiTabItemFlags_SetSelected : 0)) {
        showFiles(files, library);
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

} // namespace mote::editor
