#include "ui/commands.hpp"

#include <imgui.h>

#include <algorithm>
#include <string_view>

namespace mote::editor {
namespace {

bool isCalledBy(const Command& command, const WindowInput& press) {
    const Command::Shortcut& shortcut = command.shortcut;
    const bool isBusy = ImGui::IsAnyItemActive()
                            ? !command.worksWhileTyping || !ImGui::GetIO().WantTextInput
                            : !shortcut.control && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    return command.isEnabled && !isBusy && press.key == shortcut.key && press.control == shortcut.control &&
           press.shift == shortcut.shift;
}

} // namespace

void showMenuBar(std::span<const Command> commands, const std::optional<WindowInput>& keyPress) {
    const auto called =
        std::ranges::find_if(commands, [&](const Command& each) { return keyPress && isCalledBy(each, *keyPress); });
    const Command* chosen = called != commands.end() ? &*called : nullptr;
    if (ImGui::BeginMainMenuBar()) {
        for (auto first = commands.begin(); first != commands.end();) {
            const auto last = std::find_if(
                first, commands.end(), [&](const Command& each) { return std::string_view{each.menu} != first->menu; });
            if (ImGui::BeginMenu(first->menu)) {
                for (const Command& command : std::span{first, last}) {
                    if (command.label != nullptr &&
                        ImGui::MenuItem(command.label, command.shortcut.text, false, command.isEnabled)) {
                        chosen = &command;
                    }
                }
                ImGui::EndMenu();
            }
            first = last;
        }
        ImGui::EndMainMenuBar();
    }
    if (chosen != nullptr) {
        chosen->run();
    }
}

} // namespace mote::editor
