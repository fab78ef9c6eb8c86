#pragma once

#include "band_output.hpp"
#include "draw_columns.hpp"
#include "key_sorter.hpp"

#include <vector>

namespace mote::detail {

/// The particles of a system's ribbons, on screen, as columns.
struct RibbonPoints {
    enum Field : std::uint8_t { x, y, offsetX, offsetY, halfWidth, zoom, color, frame, tiling, strand, link, fields };

    /// A vector can be read from one before the first point, and from any up to one past the last.
    [[nodiscard]] float* operator[](Field field) noexcept { return columns[field].data() + 1; }
    [[nodiscard]] const float* operator[](Field field) const noexcept { return columns[field].data() + 1; }

    std::array<std::vector<float>, fields> columns;
    std::vector<std::uint32_t> particles; ///< For each point, as in `Strip`.
    std::size_t count = 0;
};

/// Scratch memory for the joints of one ribbon.
struct RibbonJoints {
    std::vector<BandJoint> joints;
    std::vector<std::uint32_t> particles;
};

/// Joins the particles of one system into ribbons. It reuses its memory.
class RibbonWriter {
public:
    /// Takes the living particles, which come after those that it has.
    void add(const DrawSetup& setup, const DrawColumns& columns);
    /// Adds a band for each strand.
    void write(const DrawSetup& setup, const Particles& particles, BandOutput& output);
    [[nodiscard]] const RibbonPoints& points() const noexcept { return m_points; }
    /// Forgets the particles.
    void clear() noexcept { m_points.count = 0; }

private:
    struct Head {
        float strand;
        Vec3 position;
    };

    void sortByStrand();
    /// Adds a point to each strand that is attached, at its head, and then to each that is closed, at its start.
    void extendStrands(const DrawSetup& setup, const Particles& particles);
    /// Makes the points those of `m_order`.
    void reorder();

    RibbonPoints m_points;
    RibbonJoints m_joints;
    KeySorter m_sorter;
    std::vector<std::uint32_t> m_order;
    std::vector<std::uint32_t> m_spareParticles;
    std::vector<float> m_spare;
    std::vector<Head> m_heads;
    std::vector<std::pair<std::size_t, Vec3>> m_moved; ///< The points that are heads, and their positions.
};

} // namespace mote::detail
