#include "panels/transport.hpp"

#include "widgets/widgets.hpp"

#include <array>
#include <cstdio>

namespace mote::editor {
namespace {

/// A right click restores the usual value.
bool conditionSlider(const char* label, float& value, Vec2 range, float usual, const char* format,
                     const std::string& help, ImGuiSliderFlags flags = 0) {
    ImGui::SetNextItemWidth(scaled(160));
    const Area area{ImGui::GetCursorScreenPos(), {scaled(160), ImGui::GetFrameHeight()}};
    const bool isChanged =
        ImGui::SliderFloat(label, &value, range.x, range.y, format, flags | ImGuiSliderFlags_AlwaysClamp);
    landmark(label, area);
    tooltip(help + " Right-click for " + brief(usual) + '.');
    const bool isReset = ImGui::IsItemClicked(ImGuiMouseButton_Right);
    value = isReset ? usual : value;
    return isChanged || isReset;
}

void showConditions(Preview& preview) {
    conditionSlider("Speed", preview.speed, {0.02f, 2}, 1, "%.2f", "Slow motion.", ImGuiSliderFlags_Logarithmic);
    if (float quality = preview.quality();
        conditionSlider("Quality", quality, {0, 1}, 1, "%.2f", "How it looks where a game lowers the quality.")) {
        preview.setQuality(quality);
    }
    if (float wind = preview.wind();
        conditionSlider("Wind", wind, {-400, 400}, 0, "%.0f", "A wind of the game's, in pixels a second.")) {
        preview.setWind(wind);
    }
    checkbox("Lock the seed", preview.keepsSeed, "Every pass has the same particles, so that only your changes show.");
    if (button("New seed")) {
        preview.setSeed(preview.seed() + 1);
    }
    ImGui::SameLine();
    showText(std::to_string(preview.seed()), theme::quiet);
    landmark("seed " + std::to_string(preview.seed()));
    showText("None of these is saved.", theme::quiet);
}

} // namespace

void showTransport(Preview& preview) {
    if (iconButton(Icon::toStart, "To the start. (Home)")) {
        preview.rewind();
    }
    ImGui::SameLine();
    if (iconButton(Icon::stepBack, "One frame back. (Left)")) {
        preview.step(-1);
    }
    ImGui::SameLine();
    if (iconButton(preview.isPlaying ? Icon::pause : Icon::play,
                   preview.isPlaying ? "Pause. (Space)" : "Play. (Space)")) {
        preview.togglePlaying();
    }
    ImGui::SameLine();
    if (iconButton(Icon::stepOn, "One frame on. (Right)")) {
        preview.step(1);
    }
    ImGui::SameLine();
    preview.loops = preview.loops != iconButton(Icon::loop, "Loop. An effect that ends starts again.", preview.loops);

    ImGui::SameLine();
    const float optionsWidth = buttonWidth("Try it...");
    ImGui::Dummy({std::max(widthBeforeButtons(0) - optionsWidth - ImGui::GetStyle().ItemSpacing.x, 1.f),
                  ImGui::GetFrameHeight()});
    std::array<char, 32> time{};
    std::snprintf(time.data(), time.size(), "%.2f s", preview.time());
    drawText(time.data(), lastItemArea());
    landmark(std::string{"time "} + time.data());

    ImGui::SameLine();
    const bool isUnusual = preview.speed != 1 || preview.quality() != 1 || preview.wind() != 0;
    popup("conditions",
          button("Try it...", "In slow motion, at a lower quality, in a wind, or with another seed", isUnusual),
          [&] { showConditions(preview); });
}

} // namespace mote::editor
