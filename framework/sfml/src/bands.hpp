#pragma once

#include "material.hpp"

#include <vector>

/// Ribbons and trails.
namespace mote::detail {

/// The most vertices that a `BandWriter` writes for so many particles.
[[nodiscard]] std::size_t mostBandVertices(Style style, std::size_t particles);

/// Where two quads of a band meet, on screen.
struct Joint {
    sf::Vector2f center;
    sf::Vector2f offset; ///< To its edge.
    float halfWidth = 0; ///< Across the way; 0 if an axis has set the offset.
    float along = 0;     ///< 0..1 through the texture, if that is stretched.
    std::uint32_t color = 0;
    bool isBehind = false; ///< The camera.
    float link = 0;        ///< Counts along the band, from a start that does not move; for tiling.
};

/// It keeps the memory that sorting ribbons takes.
class BandWriter {
public:
    /// Returns how many vertices it wrote.
    std::size_t write(const Material& material, const Particles& particles, sf::Vertex* vertices);

private:
    struct RibbonPoint {
        float strand;
        std::size_t order; ///< Of birth.
        Joint joint;
        Region frame;
        float tiling;
    };

    void addRibbonPoints(const Material& material, const Slice& slice);
    sf::Vertex* writeStrand(const Material& material, std::span<const RibbonPoint> points, sf::Vertex* next);

    std::vector<RibbonPoint> m_points;
    std::vector<Joint> m_joints;
};

} // namespace mote::detail
