#include "ui/overlay.hpp"

#include "mote/camera.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

constexpr ImU32 shapeColor = IM_COL32(80, 220, 190, 230);
constexpr ImU32 faintShapeColor = IM_COL32(80, 220, 190, 90);
constexpr ImU32 wallColor = IM_COL32(240, 120, 220, 220);
constexpr ImU32 boundsColor = IM_COL32(150, 150, 170, 150);

} // namespace

ImVec2 Viewpoint::toScreen(Vec3 world) const {
    constexpr Camera camera;
    const float scale = camera.focalLength / std::max(world.z - camera.position.z, camera.nearest);
    return {area.position.x + area.size.x / 2 + (world.x * scale - center.x) * zoom,
            area.position.y + area.size.y / 2 + (world.y * scale - center.y) * zoom};
}

Vec3 Viewpoint::toWorld(ImVec2 screen) const {
    return {center.x + (screen.x - area.position.x - area.size.x / 2) / zoom,
            center.y + (screen.y - area.position.y - area.size.y / 2) / zoom};
}

void drawOutline(const Outline& outline, const ParticleSystem& system, const Viewpoint& viewpoint, bool inDetail) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Transform emitter = system.worldTransform();
    const auto dots = [&](const std::vector<Vec3>& points, ImU32 color) {
        for (const Vec3 point : points) {
            const ImVec2 place = viewpoint.toScreen(emitter.point(point));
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
    const ImVec2 center = viewpoint.toScreen(light.position);
    ImGui::GetWindowDrawList()->AddCircleFilled(center, light.reach * viewpoint.zoom, color(0.2f * light.color.a));
    ImGui::GetWindowDrawList()->AddCircle(center, light.reach * viewpoint.zoom, color(0.8f));
}

void drawEmitter(ImVec2 place, const ImVec4& color, bool isHovered) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(place, emitterRadius, IM_COL32(0, 0, 0, 140), 0, 3.5f);
    list.AddCircle(place, emitterRadius, ImGui::GetColorU32(color), 0, isHovered ? 3 : 1.5f);
}

} // namespace mote::editor
