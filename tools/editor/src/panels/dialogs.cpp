#include "panels/dialogs.hpp"

#include "mote/detail/files.hpp"
#include "widgets/widgets.hpp"

#include <algorithm>

namespace mote::editor {

void modal(const char* id, bool isWanted, float width, FunctionRef<void()> contents) {
    if (isWanted && !ImGui::IsPopupOpen(id)) {
        ImGui::OpenPopup(id);
    }
    const Vec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(screen * 0.5f, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(scaled(width), screen.x), 0});
    ImGui::SetNextWindowBgAlpha(isWanted ? 1 : 0); // It takes a frame to close.
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{scaled(16), scaled(14)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, scaled(8));
    const bool isOpen = ImGui::BeginPopupModal(
        id, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoTitleBar);
    ImGui::PopStyleVar(2);
    if (isOpen) {
        isWanted ? contents() : ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
}

void Dialogs::ask(std::optional<std::size_t> chosen) {
    const auto& [text, answers] = *m_bench.files.question();
    // However long the text is, the answers stay in sight.
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, widthBeforeButtons(0)).y;
    ImGui::BeginChild("text", {0, std::min(height + 1, 0.6f * ImGui::GetIO().DisplaySize.y)});
    showWrapped(text);
    ImGui::EndChild();
    landmark("question " + text);
    ImGui::Dummy({0, scaled(6)});
    for (std::size_t index = 0; index < answers.size(); ++index) {
        if (index > 0) {
            besideIfRoom(buttonWidth(answers[index].label));
        }
        chosen = button(answers[index].label, {}, index == 0) ? index : chosen;
    }
    if (chosen) {
        m_bench.later([this, index = std::min(*chosen, answers.size() - 1)] { m_bench.files.answer(index); });
    }
}

void Dialogs::askForFile(bool isEntered, bool isCancelled) {
    const FileActions::FileRequest& request = *m_bench.files.fileRequest();
    const bool isNew = !request.newName.empty();
    showHeading(request.title);
    const float height = std::clamp(ImGui::GetIO().DisplaySize.y - scaled(190), scaled(60), scaled(330));
    const std::optional typed =
        m_list.show(height, request.isListed, [&](Tiles& tiles, const std::filesystem::path& file) {
            const std::string name = detail::toUtf8(file.filename());
            const std::string path = detail::toUtf8(file);
            if (tiles.tile(name, name == m_name, [&] {
                    return m_bench.library.hasReaderFor(file) ? m_bench.thumbnails.of(path)
                                                              : m_bench.pictures.of({path});
                })) {
                m_name = name;
                isEntered |= !isNew;
            }
        });
    ImGui::Separator();
    const bool takesTyping = ImGui::IsWindowAppearing() || std::exchange(m_hasEnteredFolder, false);
    if (takesTyping) {
        ImGui::SetKeyboardFocusHere();
    }
    const char* verb = isNew ? "Save" : "Open";
    ImGui::SetNextItemWidth(widthBeforeButtons(0) - buttonWidth(verb) - buttonWidth("Cancel") -
                            2 * ImGui::GetStyle().ItemSpacing.x);
    isEntered |=
        textBox(m_name, "A name, or a path", ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    landmark("name");
    ImGui::SameLine();
    isEntered |= button(verb, {}, true);
    ImGui::SameLine();
    isCancelled |= button("Cancel");

    const std::filesystem::path file = typed.value_or(m_list.folder() / detail::toPath(m_name));
    if (std::error_code ignored; isEntered && !m_name.empty() && is_directory(file, ignored)) {
        m_list.go(file);
        m_name = request.newName;
        m_hasEnteredFolder = true;
    } else if (isCancelled || typed || (isEntered && !m_name.empty())) {
        m_bench.later(
            [this, answer = isCancelled ? std::nullopt : std::optional{file}] { m_bench.files.giveFile(answer); });
    }
}

void Dialogs::show(const std::optional<WindowInput>& keyPress) {
    FileActions& files = m_bench.files;
    const bool isEscape = keyPress && keyPress->key == sf::Keyboard::Key::Escape;
    const bool isEnter = keyPress && keyPress->key == sf::Keyboard::Key::Enter;
    modal("question", files.question().has_value(), 460, [&] {
        ask(isEnter ? std::optional{0U} : isEscape ? std::optional{~0U} : std::nullopt);
    });

    const bool wantsFile = files.fileRequest() && !ImGui::IsPopupOpen("question");
    if (!std::exchange(m_wasAskingForFile, wantsFile) && wantsFile) {
        m_list.go(files.document().source().file.empty() && !m_list.folder().empty() ? m_list.folder()
                                                                                     : files.folder());
        m_name = files.fileRequest()->newName;
    }
    // In a text box, Enter is that box's own.
    modal("file", wantsFile, 600, [&] { askForFile(isEnter && !ImGui::IsAnyItemActive(), isEscape); });
}

} // namespace mote::editor
