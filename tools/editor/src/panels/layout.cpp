#include "panels/layout.hpp"

#include "widgets/widgets.hpp"

namespace mote::editor {
namespace {

// Pixels at a scale of 1.
constexpr float dividerWidth = 4;
constexpr float leastLeft = 150;
constexpr float leastRight = 220;
constexpr float leastMiddle = 300;
constexpr float leastStrip = 64;

/// In the window's pixels. The greatest wins, so that a small window still has all its panels.
float lengthWithin(float wanted, float least, float greatest) {
    return std::floor(std::max(1.f, std::min(scaled(std::max(wanted, least)), greatest)));
}

/// Returns where its middle is being dragged to.
std::optional<Vec2> divider(const char* name, const Area& area) {
    std::optional<Vec2> dragged;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{0, 0});
    const auto contents = [&] {
        ImGui::InvisibleButton("divider", area.size);
        landmark("divider");
        const bool isLit = ImGui::IsItemHovered() || ImGui::IsItemActive();
        ImGui::GetWindowDrawList()->AddRectFilled(area.position, area.end(), isLit ? theme::accent : theme::gap);
        if (isLit) {
            ImGui::SetMouseCursor(area.size.x < area.size.y ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        }
        dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)
                      ? std::optional<Vec2>{ImGui::GetMousePos()}
                      : std::nullopt;
    };
    panel(name, area, contents, unscrolled);
    ImGui::PopStyleVar();
    return dragged;
}

} // namespace

Layout::Layout(const Preferences& preferences) {
    const float gap = std::floor(scaled(dividerWidth));
    middle = {{0, 0}, ImGui::GetIO().DisplaySize};
    middle.cutTop(ImGui::GetFrameHeight());
    // The two sides give way together.
    const float sides = std::max(preferences.leftWidth, leastLeft) + std::max(preferences.rightWidth, leastRight);
    const float share =
        std::min(1.f, std::max(middle.size.x - scaled(leastMiddle) - 2 * gap, 0.6f * middle.size.x) / scaled(sides));
    const auto sideWidth = [&](float wanted, float least) {
        return std::floor(share * scaled(std::max(wanted, least)));
    };
    tree = middle.cutLeft(sideWidth(preferences.leftWidth, leastLeft));
    middle.cutLeft(gap);
    inspector = middle.cutRight(sideWidth(preferences.rightWidth, leastRight));
    middle.cutRight(gap);

    const float height = middle.size.y;
    const float usualHeight = scaled(Preferences{}.windowSize.y - 40);
    const float heightShare = std::min(1.f, height / usualHeight);
    browser =
        tree.cutBottom(lengthWithin(heightShare * preferences.browserHeight, leastStrip, height - scaled(leastStrip)));
    tree.cutBottom(gap);
    timeline = middle.cutBottom(
        lengthWithin(heightShare * preferences.timelineHeight, leastStrip, height - 2 * scaled(leastStrip)));
    middle.cutBottom(gap);
}

void Layout::showDividers(Preferences& preferences, bool hasInspector, bool hasTimeline) const {
    const float gap = std::floor(scaled(dividerWidth));
    const float unit = scaled(1);
    const Vec2 end = inspector.end();
    // Dragging one side makes the other's present width its own, so that the divider stays under the pointer.
    const auto setSides = [&](float left, float right) {
        const float room = std::max(end.x / unit - leastMiddle - 2 * dividerWidth, leastLeft + leastRight);
        preferences.leftWidth = std::max(leastLeft, std::min(left / unit, room - inspector.size.x / unit));
        preferences.rightWidth = std::max(leastRight, std::min(right / unit, room - preferences.leftWidth));
    };
    const float heightUnit = unit * std::min(1.f, inspector.size.y / scaled(Preferences{}.windowSize.y - 40));
    if (const auto to = divider("left", {{tree.end().x, tree.position.y}, {gap, inspector.size.y}})) {
        setSides(to->x - gap / 2, inspector.size.x);
    }
    if (const auto to =
            divider("right", {{middle.end().x, tree.position.y}, {hasInspector ? gap : 0, inspector.size.y}})) {
        setSides(tree.size.x, end.x - to->x - gap / 2);
    }
    if (const auto to = divider("above browser", {{0, tree.end().y}, {tree.size.x, gap}})) {
        preferences.browserHeight = std::max(leastStrip, (end.y - to->y - gap / 2) / heightUnit);
    }
    if (const auto to =
            divider("above timeline", {{middle.position.x, middle.end().y}, {hasTimeline ? middle.size.x : 0, gap}})) {
        preferences.timelineHeight = std::max(leastStrip, (end.y - to->y - gap / 2) / heightUnit);
    }
}

} // namespace mote::editor
