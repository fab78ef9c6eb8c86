#pragma once

#include "draw_setup.hpp"

#include <array>
#include <cstring>

/// Helpers for quads that are built one at a time: the segments of bands, and oriented sprites.
namespace mote::detail {

/// A point on screen.
struct Projected {
    Vec2 position;
    float zoom; ///< How much the camera enlarges things there; 0 behind it.
};

/// Takes a point that `DrawSetup::appearance` has transformed through the camera, if there is one.
[[nodiscard]] inline Projected project(const DrawSetup& setup, Vec3 point) {
    const Camera* camera = setup.camera;
    if (camera == nullptr) {
        return {point.xy(), 1};
    }
    const float zoom = point.z >= camera->nearest ? camera->focalLength / point.z : 0;
    return {camera->center + point.xy() * zoom, zoom};
}

/// A `Vertex` with its colour as one word. Compilers copy a `VertexColor` byte by byte, which is twice as slow.
struct Corner {
    Vec2 position;
    std::uint32_t color;
    Vec2 texCoords;
};

/// Writes two triangles from corners that go clockwise from the top left. Returns the vertex after them.
inline Vertex* writeQuad(const std::array<Corner, 4>& corners, Vertex* vertices) {
    const auto write = [&](const Corner& corner) {
        vertices->position = corner.position;
        std::memcpy(static_cast<void*>(&vertices->color), &corner.color, sizeof(corner.color));
        (vertices++)->texCoords = corner.texCoords;
    };
    write(corners[0]);
    write(corners[1]);
    write(corners[2]);
    write(corners[0]);
    write(corners[2]);
    write(corners[3]);
    return vertices;
}

} // namespace mote::detail
