#pragma once

#include "material.hpp"

#include <SFML/Graphics/Vertex.hpp>

#include <bit>
#include <cstring>

/// What the styles that are built a particle at a time share.
namespace mote::detail {

/// A particle or a point of a band, before the pose and the camera.
struct Knot {
    Vec3 position;
    Vec2 size;
    Vec3 axis;
    Color color;
    float additive = 0;
};

/// A slice's columns, read as knots.
class Knots {
public:
    explicit Knots(const Slice& slice);

    [[nodiscard]] Knot operator[](std::size_t slot) const;

private:
    std::array<RawColumn, 3> m_position;
    std::array<RawColumn, 3> m_axis;
    std::array<RawColumn, 4> m_color;
    std::array<RawColumn, 2> m_scale;
    RawColumn m_size;
    RawColumn m_additive;
};

struct Projected {
    sf::Vector2f position;
    float zoom; ///< 0 behind the camera.
};

/// `place` is past the material's transform.
[[nodiscard]] inline Projected project(const Material& material, Vec3 place) {
    const Camera* camera = material.camera;
    if (camera == nullptr) {
        return {{place.x, place.y}, 1};
    }
    const float zoom = place.z >= camera->nearest ? camera->focalLength / place.z : 0;
    return {{camera->center.x + place.x * zoom, camera->center.y + place.y * zoom}, zoom};
}

/// An `sf::Vertex` without its constructors, which in SFML 2 are calls that cost more than all the rest.
struct Corner {
    sf::Vector2f position;
    std::uint32_t color; ///< As in memory.
    sf::Vector2f texCoords;
};

/// A knot's colour as vertices have it.
class Shade {
public:
    Shade(const Material& material, const Knot& knot);

    /// With its alpha multiplied by `share`.
    [[nodiscard]] std::uint32_t faded(float share) const {
        const auto byte = [](float value) { return std::bit_cast<std::uint32_t>(value + 0x1p23f) & 0xffU; };
        const float alpha = std::min(m_color.a * share, 1.f) * 255;
        const float full = std::max(alpha, m_leastFull);
        return byte(m_color.r * full) | byte(m_color.g * full) << 8U | byte(m_color.b * full) << 16U |
               byte(alpha * m_cover) << 24U;
    }

private:
    Color m_color;
    float m_leastFull;
    float m_cover;
};

/// The corners go clockwise from the top left. Returns the next vertex.
inline sf::Vertex* writeQuad(const std::array<Corner, 4>& corners, sf::Vertex* vertices) {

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

/// `writeSprites` for `Style::oriented`.
std::size_t writeOriented(const Material& material, const Slice& slice, sf::Vertex* vertices, Sort sort, float* keys);

} // namespace mote::detail
