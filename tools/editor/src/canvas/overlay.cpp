#include "canvas/overlay.hpp"

#include "window/theme.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

constexpr ImU32 shapeColor = IM_COL32(40, 205, 175, 255);
constexpr ImU32 faintShapeColor = IM_COL32(40, 205, 175, 160);
constexpr ImU32 wallColor = IM_COL32(240, 120, 220, 220);
constexpr ImU32 gridColor = IM_COL32(128, 128, 128, 36);
constexpr ImU32 boundsColor = IM_COL32(150, 150, 170, 150);

} // namespace

void drawOutline(const Outline& outline, const ParticleSystem& system, const Viewpoint& viewpoint, bool inDetail) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Transform emitter = system.worldTransform();
    const auto dots = [&](const std::vector<Vec3>& points, ImU32 color) {
        for (const Vec3 point : points) {
            const Vec2 place = viewpoint.toScreen(emitter.point(point));
            list.AddRectFilled({place.x - 0.75f, place.y - 0.75f}, {place.x + 0.75f, place.y + 0.75f}, color);
        }
    };
    for (const auto& [from, to] : outline.walls) {
        list.AddLine(viewpoint.toScreen(emitter.point(from)), viewpoint.toScreen(emitter.point(to)), wallColor);
    }
    dots(outline.edge, inDetail ? shapeColor : faintShapeColor);
    if (!inDetail) {
        return;
    }
    dots(outline.inside, faintShapeColor);
    for (const auto& [point, heading] : outline.headings) {
        const float length = 10 / (viewpoint.zoom * std::max(emitter.spriteScale(), 1e-3f));
        list.AddLine(viewpoint.toScreen(emitter.point(point)),
                     viewpoint.toScreen(emitter.point(point + heading * length)), faintShapeColor);
    }
}

void drawBounds(const Bounds& bounds, const Viewpoint& viewpoint) {
    for (const float z : {bounds.min.z, bounds.max.z}) {
        ImGui::GetWindowDrawList()->AddRect(viewpoint.toScreen({bounds.min.x, bounds.min.y, z}),
                                            viewpoint.toScreen({bounds.max.x, bounds.max.y, z}), boundsColor);
    }
}

void drawLight(const Light& light, const Viewpoint& viewpoint) {
    const auto color = [&](float alpha) {
        return ImGui::GetColorU32({light.color.r, light.color.g, light.color.b, alpha});
    };
    const Vec2 center = viewpoint.toScreen(light.position);
    ImGui::GetWindowDrawList()->AddCircleFilled(center, light.reach * viewpoint.zoom, color(0.2f * light.color.a));
    ImGui::GetWindowDrawList()->AddCircle(center, light.reach * viewpoint.zoom, color(0.8f));
}

void drawEmitter(Vec2 place, ImU32 color, bool isHovered) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(place, scaled(9), IM_COL32(0, 0, 0, 140), 24, scaled(3.5f));
    list.AddCircle(place, scaled(9), color, 24, scaled(isHovered ? 3 : 1.5f));
}

void drawGrip(Vec2 place, std::optional<Vec2> anchor, bool isHovered) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (anchor) {
        list.AddLine(*anchor, place, faded(shapeColor, 0.55f), scaled(1));
    }
    const Vec2 corner = Vec2{1, 1} * scaled(isHovered ? 6 : 4.5f);
    list.AddRectFilled(place - corner, place + corner, IM_COL32(0, 0, 0, 200), scaled(2));
    list.AddRectFilled(place - corner * 0.75f, place + corner * 0.75f, isHovered ? theme::text : shapeColor, scaled(1));
}

void drawCrop(Vec2 corner, Vec2 extent, const Viewpoint& viewpoint) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 least = viewpoint.toScreen(corner);
    const Vec2 greatest = viewpoint.toScreen(corner + extent);
    Area rest = viewpoint.area;
    for (const Area& outside : {rest.cutTop(std::max(0.f, least.y - rest.position.y)),
                                rest.cutBottom(std::max(0.f, rest.end().y - greatest.y)),
                                rest.cutLeft(std::max(0.f, least.x - rest.position.x)),
                                rest.cutRight(std::max(0.f, rest.end().x - greatest.x))}) {
        list.AddRectFilled(outside.position, outside.end(), IM_COL32(50, 52, 60, 170));
    }
    list.AddRect(least, greatest, shapeColor);
}

void drawPixelGrid(const Viewpoint& viewpoint) {
    constexpr float leastZoom = 8;
    if (viewpoint.zoom < leastZoom) {
        return;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto [position, size] = viewpoint.area;
    const Vec2 corner = viewpoint.toWorld(position);
    const Vec2 first = viewpoint.toScreen({std::floor(corner.x), std::floor(corner.y)});
    for (int line = 0; static_cast<float>(line - 1) * viewpoint.zoom < std::max(size.x, size.y); ++line) {
        const float x = std::round(first.x + static_cast<float>(line) * viewpoint.zoom);
        const float y = std::round(first.y + static_cast<float>(line) * viewpoint.zoom);
        list.AddRectFilled({x, position.y}, {x + 1, position.y + size.y}, gridColor);
        list.AddRectFilled({position.x, y}, {position.x + size.x, y + 1}, gridColor);
    }
}

} // namespace mote::editor
