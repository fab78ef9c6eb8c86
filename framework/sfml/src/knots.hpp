#pragma once

#include "material.hpp"

#include <SFML/Graphics/Vertex.hpp>

/// What the styles that are built a particle at a time share.
namespace mote::detail {

/// A particle or a point of a band, before the pose and the camera.
struct Knot {
    Vec3 position;
    Vec2 size;
    Vec3 axis;
    Color color;
    float additive = 0;
    float along = 0; ///< In a band: 0..1 through the texture, if that is stretched.
};

/// A slice's columns, read as knots.
class Knots {
public:
    explicit Knots(const Slice& slice);

    [[nodiscard]] Knot operator[](std::size_t slot) const;

private:
    std::array<Values, 3> m_position;
    std::array<Values, 3> m_axis;
    std::array<Values, 4> m_color;
    std::array<Values, 2> m_scale;
    Values m_size;
    Values m_additive;
};

struct Projected {
    sf::Vector2f position;
    float zoom; ///< 0 behind the camera.
};

/// `place` is past the material's transform.
[[nodiscard]] Projected project(const Material& material, Vec3 place);
[[nodiscard]] sf::Color vertexColor(const Material& material, const Knot& knot);
/// The corners go clockwise from the top left. Returns the next vertex.
sf::Vertex* writeQuad(const std::array<sf::Vertex, 4>& corners, sf::Vertex* vertices);

/// `writeSprites` for `Style::oriented`.
std::size_t writeOriented(const Material& material, const Slice& slice, sf::Vertex* vertices, Sort sort, float* keys);

} // namespace mote::detail
