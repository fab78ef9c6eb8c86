#pragma once

#include "records.hpp"
#include "strip_shaper.hpp"

#include <vector>

namespace mote::detail {

/// How far a band's colour may be from what all its joints would give, as a share of the full range.
inline constexpr float bandColorTolerance = 4.f / 255;

/// Where bands are written: as an instance for each joint, or as six vertices for each segment.
struct BandOutput {
    Records& records;
    StripShaper& shaper;
    bool asInstances = false;
    std::vector<RecordSource>* sources = nullptr; ///< Unless null, gets one for each instance or vertex.

    /// The strip has two joints or more, or none.
    void add(const DrawSetup& setup, const Strip& strip);
};

} // namespace mote::detail
