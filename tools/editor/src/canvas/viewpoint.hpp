#pragma once

#include "mote/camera.hpp"
#include "window/geometry.hpp"

namespace mote::editor {

/// How the canvas shows the world.
struct Viewpoint {
    Area area{};
    Vec2 center{};
    float zoom = 1;

    /// Through the renderer's default camera.
    [[nodiscard]] Vec2 toScreen(Vec3 world) const {
        constexpr Camera camera;
        const float scale = camera.focalLength / std::max(world.z - camera.position.z, camera.nearest);
        return area.middle() + (world.xy() * scale - center) * zoom;
    }
    /// In the plane z = 0.
    [[nodiscard]] Vec2 toWorld(Vec2 screen) const { return center + (screen - area.middle()) * (1 / zoom); }
};

} // namespace mote::editor
