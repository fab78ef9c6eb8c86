#include "window/theme.hpp"

#include <initializer_list>

namespace mote::editor {

void applyTheme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    style.WindowBorderSize = 0;
    style.WindowPadding = {8, 7};
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.PopupRounding = style.ScrollbarRounding = 6;
    style.FramePadding = {6, 3};
    style.ItemSpacing = {5, 4};
    style.ItemInnerSpacing = {4, 4};
    style.IndentSpacing = 10;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint(theme::text, {ImGuiCol_Text});
    paint(theme::quiet, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(theme::gap, {ImGuiCol_MenuBarBg});
    paint(theme::panel, {ImGuiCol_WindowBg});
    paint(theme::popup, {ImGuiCol_PopupBg});
    paint(theme::well, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive});
    paint(faded(theme::hovered, 0.55f), {ImGuiCol_FrameBgHovered});
    paint(theme::control, {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(theme::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrabHovered});
    paint(theme::selected, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                            ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram});
    paint(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
    paint(0, {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

float scaled(float length) {
    return length * ImGui::GetFontSize() / theme::fontHeight;
}

ImU32 faded(ImU32 color, float alpha) {
    return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * alpha) << IM_COL32_A_SHIFT;
}

} // namespace mote::editor
