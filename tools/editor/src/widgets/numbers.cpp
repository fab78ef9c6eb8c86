#include "widgets/numbers.hpp"

#include "widgets/widgets.hpp"

#include <imgui_internal.h>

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

bool dragNumber(float& number, const FieldInfo& info) {
    if (ImGui::TempInputIsActive(ImGui::GetID("##number"))) { // ImGui would drop a decimal comma, and 1,5 would be 15.
        std::ranges::replace(ImGui::GetIO().InputQueueCharacters, ImWchar{','}, ImWchar{'.'});
    }
    const bool isChanged = ImGui::DragFloat("##number", &number, dragSpeed(number, info), info.min, info.max, "%.7g");
    if (isChanged && !ImGui::GetIO().WantTextInput) { // Steps of a hundredth add up to long tails.
        number = std::clamp(static_cast<float>(std::round(double{number} * 1000) / 1000), info.min, info.max);
    }
    return isChanged;
}

bool dragNumbers(std::span<float> numbers, const FieldInfo& info) {
    const float gap = scaled(3);
    const float width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(numbers.size()) - gap;
    bool isChanged = false;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const IdScope id{index};
        if (index > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::SetNextItemWidth(width);
        isChanged |= dragNumber(numbers[index], info);
    }
    return isChanged;
}

bool editColor(Numbers& color, bool hasAlpha) {
    const Numbers before = color;
    const ImGuiColorEditFlags flags = ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_DisplayHex |
                                      ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoTooltip |
                                      ImGuiColorEditFlags_AlphaPreviewHalf |
                                      (hasAlpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
    if (!ImGui::ColorEdit4("##color", color.values.data(), flags)) {
        return false;
    }
    for (std::size_t c = 0; c < color.count; ++c) { // Eight bits, so that files can hold "#rrggbb".
        color.values[c] = color[c] == before[c] ? color[c] : std::round(color[c] * 255) / 255;
    }
    return color != before;
}

} // namespace mote::editor
