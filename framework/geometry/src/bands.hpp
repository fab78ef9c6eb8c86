#pragma once

#include "ribbons.hpp"

#include <vector>

/// Ribbons and trails.
namespace mote::detail {

/// The most joints that the bands of so many particles have. They have fewer segments than that.
[[nodiscard]] std::size_t mostBandJoints(Style style, std::size_t particles);

/// Writes a system's ribbons or trails. It reuses its memory.
class BandWriter {
public:
    void write(const DrawSetup& setup, const Particles& particles, BandOutput& output);

private:
    void addTrailColumns(const Slice& stored, DrawColumns& columns);

    RibbonWriter m_ribbons;
    std::vector<float> m_ages;
    std::vector<const History*> m_histories;
};

} // namespace mote::detail
