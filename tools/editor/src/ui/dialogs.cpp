#include "ui/dialogs.hpp"

#include "mote/detail/files.hpp"
#include "ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace mote::editor {
namespace {

void modal(const char* title, bool isWanted, FunctionRef<void()> contents) {
    if (isWanted && !ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(480.f, screen.x), 0});
    if (ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        isWanted ? contents() : ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
}

void ask(FileActions& files, std::optional<std::size_t> chosen) {
    const auto& [text, answers] = *files.question();
    showWrapped(text, ImGui::GetStyleColorVec4(ImGuiCol_Text));
    ImGui::Spacing();
    for (std::size_t index = 0; index < answers.size(); ++index) {
        if (index > 0) {
            ImGui::SameLine();
        }
        chosen = ImGui::Button(answers[index].label.c_str()) ? index : chosen;
    }
    if (chosen) {
        files.answer(std::min(*chosen, answers.size() - 1));
    }
}

} // namespace

void Dialogs::askForFile(FileActions& files, bool isCancelled) {
    if (const std::optional file =
            m_list.show(240, [](const std::filesystem::path& each) { return hasEffectFileExtension(each); })) {
        m_name = detail::toUtf8(file->filename());
    }
    ImGui::Separator();
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ImGui::GetWindowWidth() - 130);
    bool isGiven =
        ImGui::InputText("##name", &m_name, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    isGiven |= ImGui::Button("Save");
    ImGui::SameLine();
    if (ImGui::Button("Cancel") || isCancelled) {
        files.giveFile(std::nullopt);
    } else if (isGiven && !m_name.empty()) {
        files.giveFile(m_list.folder() / detail::toPath(m_name));
    }
}

void Dialogs::show(FileActions& files, const std::optional<WindowInput>& keyPress) {
    const bool isEscape = keyPress && keyPress->key == sf::Keyboard::Key::Escape;
    const bool isEnter = keyPress && keyPress->key == sf::Keyboard::Key::Enter;
    modal("Mote", files.question().has_value(), [&] {
        ask(files, isEnter ? std::optional{0U} : isEscape ? std::optional{~0U} : std::nullopt);
    });

    const bool wantsFile = files.wantsFile() && !ImGui::IsPopupOpen("Mote");
    if (!std::exchange(m_wasAskingForFile, wantsFile) && wantsFile) {
        const Document& document = files.document();
        const std::filesystem::path& file = document.source().file;
        m_list.go(file.empty() && !m_list.folder().empty() ? m_list.folder() : files.folder());
        m_name = (file.empty() ? document.draft().name : detail::toUtf8(file.stem())) + ".mote";
    }
    modal("Save as", wantsFile, [&] { askForFile(files, isEscape); });
}

} // namespace mote::editor
