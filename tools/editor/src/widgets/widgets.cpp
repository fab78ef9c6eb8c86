#include "widgets/widgets.hpp"

#include "window/gui_state.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace mote::editor {
namespace {

/// ImGui takes "##" in a label as the start of a hidden part.
std::string literal(std::string_view label) {
    guiState().fonts.noteCharacters(label);
    std::string text;
    for (const char letter : label) {
        text += letter == '#' && text.ends_with('#') ? " #" : std::string{letter};
    }
    return text;
}

bool blankButton(std::string_view id, float width, ImU32 color) {
    const IdScope scope{id};
    ImGui::PushStyleColor(ImGuiCol_Button, color);
    // One that is lit stays so under the pointer.
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          color == theme::selected ? faded(theme::accent, 0.6f) : theme::hovered);
    const bool isPressed = ImGui::Button("##button", {width, ImGui::GetFrameHeight()});
    ImGui::PopStyleColor(2);
    landmark(id);
    return isPressed;
}

} // namespace

void landmark(std::string_view name) {
    landmark(name, lastItemArea());
}

void landmark(std::string_view name, const Area& area) {
    const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
    const bool isPopup = (window.RootWindow->Flags & ImGuiWindowFlags_Popup) != 0;
    guiState().landmarks.push_back({(isPopup ? "popup" : window.RootWindow->Name) + ('/' + std::string{name}),
                                    area,
                                    {window.ClipRect.Min, window.ClipRect.GetSize()}});
}

void panel(const char* id, const Area& area, FunctionRef<void()> contents, ImGuiWindowFlags flags) {
    if (area.size.x < 1 || area.size.y < 1) {
        return;
    }
    ImGui::SetNextWindowPos(area.position);
    ImGui::SetNextWindowSize(area.size);
    if (ImGui::Begin(id, nullptr,
                     flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing)) {
        contents();
    }
    ImGui::End();
}

void showHeading(std::string_view text) {
    ImGui::Dummy({0, scaled(2)});
    showWrapped(text, theme::accent);
    ImGui::Separator();
}

bool foldingHeading(std::string_view text, bool startsOpen) {
    const IdScope id{text};
    const ImGuiID state = ImGui::GetID("open");
    bool isOpen = ImGui::GetStateStorage()->GetBool(state, startsOpen);
    ImGui::Dummy({0, scaled(2)});
    isOpen = isOpen != ImGui::InvisibleButton("fold", {std::max(widthBeforeButtons(0), 1.f), ImGui::GetFontSize()});
    landmark(text);
    ImGui::GetStateStorage()->SetBool(state, isOpen);
    Area area = lastItemArea();
    drawIcon(isOpen ? Icon::unfolded : Icon::folded, area.cutRight(ImGui::GetFrameHeight()).middle(), theme::quiet);
    drawText(text, area, theme::accent);
    ImGui::Separator();
    return isOpen;
}

float buttonWidth(std::string_view label) {
    return widthOf(label) + 2 * scaled(8);
}

bool button(std::string_view label, std::string_view help, bool isOn, float width) {
    const bool isPressed =
        blankButton(label, width > 0 ? width : buttonWidth(label), isOn ? theme::selected : theme::control);
    drawText(label, lastItemArea(), theme::text, 0.5f);
    tooltip(help);
    return isPressed;
}

bool iconButton(Icon icon, std::string_view help, bool isOn) {
    const bool isPressed = blankButton(help.substr(0, help.find('.')), ImGui::GetFrameHeight(),
                                       isOn ? theme::selected : faded(theme::control, 0.5f));
    drawIcon(icon, lastItemArea().middle(), ImGui::GetColorU32(theme::text));
    tooltip(help);
    return isPressed;
}

float widthBeforeButtons(int buttons) {
    return ImGui::GetContentRegionAvail().x -
           static_cast<float>(buttons) * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x);
}

void besideIfRoom(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

bool checkbox(std::string_view label, bool& value, std::string_view help) {
    const bool isChanged = ImGui::Checkbox(literal(label).c_str(), &value);
    landmark(label);
    tooltip(help);
    return isChanged;
}

void popup(const char* id, bool opens, FunctionRef<void()> items) {
    if (opens) {
        ImGui::OpenPopup(id);
    }
    if (ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove)) {
        items();
        ImGui::EndPopup();
    }
}

void contextMenu(FunctionRef<void()> items) {
    popup("context",
          ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
              ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup),
          items);
}

void submenu(std::string_view label, FunctionRef<void()> items, bool isEnabled) {
    const Vec2 corner = ImGui::GetCursorScreenPos();
    landmark(label, {corner, {widthOf(label), ImGui::GetFontSize()}});
    if (ImGui::BeginMenu(literal(label).c_str(), isEnabled)) {
        items();
        ImGui::EndMenu();
    }
}

bool menuItem(std::string_view label, const char* keys, bool isChecked, bool isEnabled) {
    const bool isChosen = ImGui::MenuItem(literal(label).c_str(), keys, isChecked, isEnabled);
    landmark(label);
    return isChosen;
}

bool listItem(std::string_view text, bool isSelected, std::optional<Icon> icon) {
    const IdScope id{text};
    const bool isPopup = (ImGui::GetCurrentWindowRead()->Flags & ImGuiWindowFlags_Popup) != 0;
    const float iconWidth = icon ? ImGui::GetFrameHeight() : 0;
    // A popup grows to fit its rows.
    Area area{ImGui::GetCursorScreenPos(),
              {std::max(isPopup ? widthOf(text) + iconWidth : 1, widthBeforeButtons(0)), ImGui::GetFontSize()}};
    const bool isChosen = ImGui::Selectable("##item", isSelected, 0, area.size);
    landmark(text, area);
    if (icon) {
        drawIcon(*icon, area.cutLeft(iconWidth).middle(), theme::quiet);
    }
    drawText(text, area);
    return isChosen;
}

bool dropDown(std::string_view current, FunctionRef<bool()> items) {
    Area area{ImGui::GetCursorScreenPos(), {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}};
    bool isChanged = false;
    if (ImGui::BeginCombo("##list", nullptr, ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton)) {
        isChanged = items();
        if (isChanged) {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndCombo();
    }
    drawIcon(Icon::unfolded, area.cutRight(scaled(18)).middle(), theme::quiet);
    area.cutLeft(ImGui::GetStyle().FramePadding.x);
    drawText(current, area);
    return isChanged;
}

bool choose(std::size_t& index, std::span<const std::string_view> choices) {
    return dropDown(index < choices.size() ? std::string{choices[index]} : "", [&] {
        const std::size_t before = index;
        for (std::size_t each = 0; each < choices.size(); ++each) {
            index = listItem(choices[each], each == before) ? each : index;
        }
        return index != before;
    });
}

bool textBox(std::string& text, const char* hint, ImGuiInputTextFlags flags) {
    const bool isChanged = ImGui::InputTextWithHint("##text", hint, &text, flags);
    guiState().fonts.noteCharacters(text);
    return isChanged;
}

std::optional<std::string> nameBox(const std::string& name, const char* hint) {
    GuiState& state = guiState();
    const ImGuiID id = ImGui::GetID("##text");
    std::string text = state.typedInto == id ? state.typed : name;
    textBox(text, hint, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive()) {
        state.typedInto = id;
        state.typed = text;
    } else if (state.typedInto == id) {
        state.typedInto = 0;
        return text != name ? std::optional{text} : std::nullopt;
    }
    return std::nullopt;
}

} // namespace mote::editor
