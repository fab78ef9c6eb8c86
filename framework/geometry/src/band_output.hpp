#pragma once

#include "draw_setup.hpp"

namespace mote::detail {

/// How far a band's colour may be from what all its joints would give, as a share of the full range.
inline constexpr float bandColorTolerance = 4.f / 255;

/// The joints of one band. Each `link` is `BandJoint::noLink`, or else 0, and the last is `BandJoint::noLink`.
struct Band {
    const BandJoint* joints;
    std::size_t count;
    std::size_t stride; ///< From one joint to the next, in joints.
    std::size_t frame;  ///< An index into `DrawSetup::frames`.
};

/// Where bands are written: as an instance for each joint, or as six vertices for each segment.
struct BandOutput {
    void* records = nullptr;
    bool asInstances = false;
    std::size_t written = 0; ///< Instances or vertices.

    void add(const DrawSetup& setup, const Band& band);
};

} // namespace mote::detail
