#pragma once

#include "draw_setup.hpp"

#include <vector>

/// Ribbons and trails.
namespace mote::detail {

/// The most vertices that a `BandWriter` writes for so many particles.
[[nodiscard]] std::size_t mostBandVertices(Style style, std::size_t particles);

/// Where two quads of a band meet, on screen.
struct Joint {
    Vec2 center;
    Vec2 offset;             ///< From the centre to the band's edge.
    float halfWidth = 0;     ///< Across the path; 0 if `param::axis` has set the offset.
    float along = 0;         ///< 0..1 through the texture, if that is stretched.
    std::uint32_t color = 0; ///< The bits of a `VertexColor`.
    bool isBehindCamera = false;
    float link = 0; ///< Counts along the band, from a start that does not move; for tiling.
};

/// Writes the quads of a system's ribbons or trails. It reuses its memory.
class BandWriter {
public:
    /// Returns how many vertices it wrote.
    std::size_t write(const DrawSetup& setup, const Particles& particles, Vertex* vertices);

private:
    struct RibbonPoint {
        float strand;
        std::size_t birthOrder;
        Joint joint;
        Region frame;
        float tiling;
    };

    void addRibbonPoints(const DrawSetup& setup, const Slice& slice);
    Vertex* writeStrand(const DrawSetup& setup, std::span<const RibbonPoint> points, Vertex* next);

    std::vector<RibbonPoint> m_points;
    std::vector<Joint> m_joints;
};

} // namespace mote::detail
