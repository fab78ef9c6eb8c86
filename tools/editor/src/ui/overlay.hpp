#pragma once

#include "model/probes.hpp"
#include "mote/light.hpp"
#include "ui/widgets.hpp"

namespace mote::editor {

/// How the canvas shows the world.
struct Viewpoint {
    Area area{};
    Vec2 center{};
    float zoom = 1;

    /// Through the renderer's default camera.
    [[nodiscard]] ImVec2 toScreen(Vec3 world) const;
    /// In the plane z = 0.
    [[nodiscard]] Vec3 toWorld(ImVec2 screen) const;
};

/// These draw into the current window.
void drawOutline(const Outline& outline, const ParticleSystem& system, const Viewpoint& viewpoint, bool inDetail);
void drawBounds(const Bounds& bounds, const Viewpoint& viewpoint);
/// A circle of its reach and its colour, filled as strongly as it is bright.
void drawLight(const Light& light, const Viewpoint& viewpoint);
void drawEmitter(ImVec2 place, const ImVec4& color, bool isHovered);

inline constexpr float emitterRadius = 9;

} // namespace mote::editor
