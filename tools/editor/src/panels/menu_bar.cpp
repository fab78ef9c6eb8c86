#include "panels/menu_bar.hpp"

#include "widgets/widgets.hpp"

#include <algorithm>
#include <string_view>

namespace mote::editor {
namespace {

bool isCalledBy(const Command& command, const WindowInput& press) {
    const Command::Shortcut& shortcut = command.shortcut;
    const bool isBusy = ImGui::IsAnyItemActive()
                            ? !command.worksWhileTyping || !ImGui::GetIO().WantTextInput
                            : !shortcut.control && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    return shortcut.text != nullptr && command.isEnabled && !isBusy && press.key == shortcut.key &&
           press.control == shortcut.control && press.shift == shortcut.shift;
}

void showRecent(Workbench& bench) {
    const std::vector<std::string>& recent = bench.files.preferences().recent;
    const auto items = [&] {
        for (const std::string& file : recent) {
            if (menuItem(file)) {
                bench.later([&bench, file] { bench.files.open(file); });
            }
        }
    };
    submenu("Open recent", items, !recent.empty());
}

/// Whatever is dragged over a tab turns to its document, to be dropped there.
void showTab(Workbench& bench, std::size_t tab, float greatestWidth) {
    const IdScope id{tab};
    FileActions& files = bench.files;
    const Document& document = files.documentAt(tab);
    const std::string title = document.title() + (document.hasUnsavedWork() ? "*" : "");
    const float height = ImGui::GetFrameHeight();
    const bool isShown = tab == files.currentTab();
    const Area area{ImGui::GetCursorScreenPos(),
                    {std::clamp(greatestWidth, height + 1, buttonWidth(title) + height), height}};
    ImGui::GetWindowDrawList()->AddRectFilled(area.position, area.end(), faded(theme::panel, isShown ? 1 : 0.5f),
                                              scaled(5), ImDrawFlags_RoundCornersTop);

    const bool isClicked = ImGui::InvisibleButton("tab", {area.size.x - height, height});
    landmark("tab " + document.title());
    drawText(title, lastItemArea(), isShown ? theme::text : theme::quiet, 0.75f);
    if (isClicked || (bench.drag && !isShown && area.contains(ImGui::GetMousePos()))) {
        bench.later([&files, tab] { files.turnTo(tab); });
    }
    ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton("close", {height, height})) {
        bench.later([&files, tab] { files.close(tab); });
    }
    landmark("close " + document.title());
    drawIcon(Icon::cross, lastItemArea().middle(), ImGui::IsItemHovered() ? theme::text : faded(theme::quiet, 0.6f));
}

} // namespace

const Command* showMenuBar(Workbench& bench, std::span<const Command> commands,
                           const std::optional<WindowInput>& keyPress) {
    const auto called =
        std::ranges::find_if(commands, [&](const Command& each) { return keyPress && isCalledBy(each, *keyPress); });
    const Command* chosen = called != commands.end() ? &*called : nullptr;
    const auto showItem = [&](const Command& command) {
        if (command.label != nullptr && menuItem(command.label, command.shortcut.text, false, command.isEnabled)) {
            chosen = &command;
        }
        if (command.shortcut.key == sf::Keyboard::Key::O) {
            showRecent(bench);
        }
    };
    if (ImGui::BeginMainMenuBar()) {
        for (auto first = commands.begin(); first != commands.end();) {
            const auto last = std::find_if(
                first, commands.end(), [&](const Command& each) { return std::string_view{each.menu} != first->menu; });
            submenu(first->menu, [&] { std::for_each(first, last, showItem); });
            first = last;
        }
        ImGui::Dummy({scaled(16), 0});
        const float room =
            widthBeforeButtons(0) / static_cast<float>(bench.files.tabCount()) - ImGui::GetStyle().ItemSpacing.x;
        for (std::size_t tab = 0; tab < bench.files.tabCount(); ++tab) {
            showTab(bench, tab, room);
        }
        ImGui::EndMainMenuBar();
    }
    return chosen;
}

} // namespace mote::editor
