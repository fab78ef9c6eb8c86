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

    std::array<std::vector<float>, fields> columns;
    std::size_t count = 0;
};

/// Joins the particles of one system into ribbons. It reuses its memory.
class RibbonWriter {
public:
    /// Takes the living particles, which come after those that it has.
    void add(const DrawSetup& setup, const DrawColumns& columns);
    /// Adds a band for each strand.
    void write(const DrawSetup& setup, BandOutput& output);
    /// Forgets the particles.
    void clear() noexcept { m_points.count = 0; }

private:
    void sortByStrand();

    RibbonPoints m_points;
    KeySorter m_sorter;
    std::vector<float> m_spare;
    std::vector<BandJoint> m_joints;
};

} // namespace mote::detail
