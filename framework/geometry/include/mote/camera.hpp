#pragma once

#include "mote/pose.hpp"

namespace mote {

/// Projects 3D systems into the plane that is drawn. By default it shows the plane z = 0 just as a 2D system
/// would, with z growing away from the viewer.
struct Camera {
    Vec3 position{0, 0, -800};
    Vec3 target{};
    Vec3 up{0, -1, 0};
    float focalLength = 800; ///< Things this far away keep their size.
    Vec2 center{};           ///< Where the target appears.
    float nearest = 1;       ///< Nearer particles are not drawn.

    /// From the world to right, down and depth. Throws `Error` if the camera has no direction, or that is `up`.
    [[nodiscard]] Transform view() const;
};

} // namespace mote
