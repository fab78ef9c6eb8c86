#include "widgets/text.hpp"

#include "mote/detail/spelling.hpp"
#include "window/gui_state.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {

void showText(std::string_view text, ImU32 color) {
    guiState().fonts.noteCharacters(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(std::string{text}.c_str());
    ImGui::PopStyleColor();
}

void showWrapped(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos();
    showText(text, color);
    ImGui::PopTextWrapPos();
}

void showHint(std::string_view text) {
    showWrapped(text, theme::quiet);
}

void tooltip(std::string_view text) {
    constexpr float delay = 0.4f; // Seconds.
    if (guiState().pointerRest > delay && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        showAtPointer(text);
    }
}

void showAtPointer(std::string_view text) {
    if (!text.empty()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(scaled(340));
        showText(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

float widthOf(std::string_view text) {
    return ImGui::CalcTextSize(std::string{text}.c_str()).x;
}

bool drawText(std::string_view text, const Area& area, ImU32 color, float align) {
    constexpr std::size_t longest = 400; // Bytes: more than any panel shows.
    std::string shown{text.substr(0, longest)};
    guiState().fonts.noteCharacters(shown);
    const bool fits = widthOf(shown) <= area.size.x + 0.5f;
    if (!fits) {
        const auto continuesCharacter = [&](std::size_t at) {
            return (static_cast<unsigned char>(shown[at]) & 0xc0U) == 0x80U;
        };
        std::size_t length = shown.size();
        while (length > 0 && (continuesCharacter(length) || widthOf(shown.substr(0, length) + "...") > area.size.x)) {
            --length;
        }
        shown = length > 0 ? shown.substr(0, length) + "..." : "";
    }
    const Vec2 slack{area.size.x - widthOf(shown), area.size.y - ImGui::GetFontSize()};
    ImGui::GetWindowDrawList()->AddText(
        {std::round(area.position.x + align * slack.x), std::round(area.position.y + slack.y / 2)},
        ImGui::GetColorU32(color), shown.c_str());
    return fits;
}

std::string asWords(std::string_view name) {
    const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string words;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z' && !words.empty() && isSmall(words.back())) {
            words += {' ', static_cast<char>(letter - 'A' + 'a')};
        } else {
            words += words.empty() && isSmall(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
    }
    return words;
}

std::string brief(double number) {
    return detail::spell(static_cast<float>(std::round(number * 1000) / 1000) + 0.f);
}

std::string briefCount(std::uint64_t count) {
    const auto tenths = [&](double unit) { return brief(std::round(static_cast<double>(count) / unit * 10) / 10); };
    return count < 10'000 ? std::to_string(count) : count < 1'000'000 ? tenths(1e3) + 'k' : tenths(1e6) + 'M';
}

std::string briefMilliseconds(double seconds) {
    const auto hundredths = static_cast<long>(std::ceil(seconds * 1e5));
    return std::to_string(hundredths / 100) + '.' + std::to_string(hundredths / 10 % 10) +
           (hundredths < 1000 ? std::to_string(hundredths % 10) : "") + " ms";
}

} // namespace mote::editor
