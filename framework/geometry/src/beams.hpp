#pragma once

#include "band_output.hpp"
#include "ribbons.hpp"

#include <vector>

namespace mote::detail {

/// Makes a band from each particle of a system to its target. It reuses its memory.
class BeamWriter {
public:
    /// `points` has the living particles on screen.
    void write(const DrawSetup& setup, const Particles& particles, const RibbonPoints& points, BandOutput& output);

private:
    std::vector<BandJoint> m_trunk;
    std::vector<BandJoint> m_fork;
};

} // namespace mote::detail
