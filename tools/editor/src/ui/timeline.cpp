#include "ui/timeline.hpp"

#include "ui/widgets.hpp"

#include <cmath>

namespace mote::editor {
namespace {

void showTransport(Preview& preview) {
    if (squareButton("|<", "To the start (Home)")) {
        preview.rewind();
    }
    ImGui::SameLine();
    ImGui::PushButtonRepeat(true);
    if (squareButton("<", "One frame back (Left)")) {
        preview.step(-1);
    }
    ImGui::SameLine();
    if (squareButton(">", "One frame on (Right)")) {
        preview.step(1);
    }
    ImGui::PopButtonRepeat();
    ImGui::SameLine();
    if (ImGui::Button(preview.isPlaying ? "Pause###play" : "Play###play", {50, 0})) {
        togglePlaying(preview);
    }
    tooltip("Space");

    ImGui::SameLine();
    ImGui::SetNextItemWidth(widthBeforeButtons(0));
    auto time = static_cast<float>(preview.time());
    const std::string format = "%.2f of " + brief(std::round(preview.length() * 100) / 100) + " s";
    const bool isScrubbed = ImGui::SliderFloat("##time", &time, 0, static_cast<float>(preview.length()), format.c_str(),
                                               ImGuiSliderFlags_AlwaysClamp);
    preview.isPlaying &= !ImGui::IsItemActive();
    if (isScrubbed) {
        preview.seek(time);
    }
}

void showPassOptions(Preview& preview) {
    ImGui::SetNextItemWidth(110);
    ImGui::SliderFloat("##speed", &preview.speed, 0.02f, 2, "speed %.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    tooltip("Slow motion. Right-click for 1.");
    preview.speed = ImGui::IsItemClicked(ImGuiMouseButton_Right) ? 1 : preview.speed;
    ImGui::SameLine();
    ImGui::Checkbox("Loop", &preview.loops);
    ImGui::SameLine();
    ImGui::Checkbox("Lock seed", &preview.keepsSeed);
    tooltip("Every pass has the same particles, so that only your changes show.");
    ImGui::SameLine();
    if (ImGui::Button("New seed")) {
        preview.setSeed(preview.seed() + 1);
    }
    ImGui::SameLine();
    showText(std::to_string(preview.seed()));
}

void showConditions(Preview& preview) {
    const auto slider = [](const char* label, float& value, Vec2 range, const char* format) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(90);
        return ImGui::SliderFloat(label, &value, range.x, range.y, format, ImGuiSliderFlags_AlwaysClamp);
    };
    if (float quality = preview.quality(); slider("##quality", quality, {0, 1}, "quality %.2f")) {
        preview.setQuality(quality);
    }
    tooltip("How it looks where a game lowers the quality. Not saved.");
    if (float wind = preview.wind();
        slider("##wind", wind, {-400, 400}, "wind %.0f") || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        preview.setWind(ImGui::IsItemClicked(ImGuiMouseButton_Right) ? 0 : wind);
    }
    tooltip("A wind of the game's, in pixels a second. Not saved. Right-click for none.");
}

} // namespace

void showTimeline(Preview& preview) {
    showTransport(preview);
    showPassOptions(preview);
    showConditions(preview);
}

void togglePlaying(Preview& preview) {
    preview.isPlaying = !preview.isPlaying;
    if (preview.isPlaying && preview.time() >= preview.length()) {
        preview.rewind();
    }
}

} // namespace mote::editor
