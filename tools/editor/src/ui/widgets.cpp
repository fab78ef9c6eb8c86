#include "ui/widgets.hpp"

#include "mote/detail/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

/// For each pixel: about a hundredth of the value, as a power of ten, so that dragged numbers stay round.
float dragSpeed(float value, const FieldInfo& info) {
    const bool isLarge = info.unit.starts_with("px/") || info.unit.starts_with("degrees");
    const float least = isLarge ? 100.f : info.unit == "px" ? 10.f : 1.f;
    const float magnitude = std::clamp(std::abs(value), least, limits::magnitude);
    return std::pow(10.f, std::floor(std::log10(magnitude) + 0.5f) - 2);
}

} // namespace

void panel(const char* id, const Area& area, FunctionRef<void()> contents, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.position);
    ImGui::SetNextWindowSize(area.size);
    if (ImGui::Begin(id, nullptr,
                     flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing)) {
        contents();
    }
    ImGui::End();
}

void showText(std::string_view text) {
    ImGui::TextUnformatted(std::string{text}.c_str());
}

void showWrapped(std::string_view text, const ImVec4& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos();
    showText(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void showHint(std::string_view text) {
    showWrapped(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

void showHeading(std::string_view text) {
    ImGui::Spacing();
    showWrapped(text, accentColor);
    ImGui::Separator();
}

void tooltip(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(28 * ImGui::GetFontSize());
        showText(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool selectableText(std::string_view text, bool isSelected, const ImVec4* color) {
    const std::string label{text};
    const IdScope id{label};
    const ImVec2 place = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::CalcTextSize(label.c_str());
    const bool isChosen =
        ImGui::Selectable("", isSelected, 0, {std::max(size.x, ImGui::GetContentRegionAvail().x), size.y});
    ImGui::GetWindowDrawList()->AddText(
        place, color != nullptr ? ImGui::GetColorU32(*color) : ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
    return isChosen;
}

bool squareButton(const char* label, std::string_view help, bool isOn) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(isOn ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool isPressed = ImGui::Button(label, {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    ImGui::PopStyleColor();
    tooltip(help);
    return isPressed;
}

float widthBeforeButtons(int buttons) {
    return ImGui::GetContentRegionAvail().x -
           static_cast<float>(buttons) * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x);
}

bool dragNumbers(Numbers& value, std::size_t shownComponents, const FieldInfo& info) {
    constexpr float gap = 3;
    const float width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(shownComponents) - gap;
    bool isChanged = false;
    ImGui::BeginGroup();
    for (std::size_t c = 0; c < shownComponents; ++c) {
        const IdScope id{c};
        if (c > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::SetNextItemWidth(width);
        float& number = value.values[c];
        isChanged |= ImGui::DragFloat("", &number, dragSpeed(number, info), info.min, info.max, "%g");
    }
    ImGui::EndGroup();
    return isChanged;
}

bool editColor(Numbers& color) {
    const Numbers before = color;
    if (!ImGui::ColorEdit4("", color.values.data(),
                           ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_AlphaBar |
                               ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoOptions)) {
        return false;
    }
    for (std::size_t c = 0; c < color.count; ++c) { // Eight bits, so that files can hold "#rrggbb".
        color.values[c] = color[c] == before[c] ? color[c] : std::round(color[c] * 255) / 255;
    }
    return color != before;
}

bool choose(std::size_t& index, std::span<const std::string_view> choices) {
    const std::size_t before = index;
    if (ImGui::BeginCombo("##choice", index < choices.size() ? std::string{choices[index]}.c_str() : "",
                          ImGuiComboFlags_HeightLarge)) {
        for (std::size_t each = 0; each < choices.size(); ++each) {
            index = selectableText(choices[each], each == before) ? each : index;
        }
        ImGui::EndCombo();
    }
    return index != before;
}

std::string brief(double number) {
    return detail::spell(static_cast<float>(std::round(number * 1000) / 1000));
}

} // namespace mote::editor
