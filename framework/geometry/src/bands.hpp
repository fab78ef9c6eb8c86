#pragma once

#include "beams.hpp"
#include "ribbons.hpp"

#include <vector>

namespace mote::detail {

/// Writes a system's ribbons, trails or beams. It reuses its memory.
class BandWriter {
public:
    /// Unless `sources` is null, it gets one for each instance or vertex.
    void write(const DrawSetup& setup, const Particles& particles, Records& records, bool asInstances,
               std::vector<RecordSource>* sources);

private:
    void writeTrailsOf(const DrawSetup& setup, const Particles& particles, BandOutput& output);
    void addTrailColumns(const Slice& stored, DrawColumns& columns);

    RibbonWriter m_ribbons;
    BeamWriter m_beams;
    StripShaper m_shaper;
    std::vector<float> m_ages;
    std::vector<const History*> m_histories;
};

} // namespace mote::detail
