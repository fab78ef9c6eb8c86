#pragma once

#include "mote/vector.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace mote::editor {

/// The editor does its sums in `Vec2`, which ImGui's vectors convert from and to.
[[nodiscard]] inline float distanceBetween(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// Of the window, in pixels.
struct Area {
    Vec2 position{};
    Vec2 size{};

    [[nodiscard]] Vec2 end() const { return position + size; }
    [[nodiscard]] Vec2 middle() const { return position + size * 0.5f; }
    [[nodiscard]] bool contains(Vec2 point) const {
        return point.x >= position.x && point.x < end().x && point.y >= position.y && point.y < end().y;
    }

    /// Each takes a strip off this area, and returns the strip.
    Area cutLeft(float width) {
        const Area strip{position, {std::min(width, size.x), size.y}};
        position.x += strip.size.x;
        size.x -= strip.size.x;
        return strip;
    }
    Area cutTop(float height) {
        const Area strip{position, {size.x, std::min(height, size.y)}};
        position.y += strip.size.y;
        size.y -= strip.size.y;
        return strip;
    }
    Area cutRight(float width) {
        const Area rest = cutLeft(std::max(size.x - width, 0.f));
        return std::exchange(*this, rest);
    }
    Area cutBottom(float height) {
        const Area rest = cutTop(std::max(size.y - height, 0.f));
        return std::exchange(*this, rest);
    }
};

[[nodiscard]] inline Area lastItemArea() {
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectSize()};
}

} // namespace mote::editor
