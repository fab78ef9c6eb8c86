#pragma once

#include "mote/draw_list.hpp"

#include <cstdint>

namespace mote::detail {

/// The joints of one band, from its tail to its head. Each `link` is `BandJoint::noLink`, or else 0, and the last is
/// `BandJoint::noLink`.
struct Strip {
    const BandJoint* joints;
    std::size_t count;
    std::size_t stride; ///< From one joint to the next, in joints.
    std::size_t frame;  ///< An index into `DrawSetup::frames`.
    /// Counts the system's particles in the order in which `ValueWriter` has read them. One for each joint, or null if
    /// all have `particle`.
    const std::uint32_t* particles;
    std::uint32_t particle;
    bool hasCorners;       ///< Somewhere it turns so sharply for its width that it would narrow or fold.
    bool isClosed = false; ///< Its last joint is where its first is.
};

/// Where in a system an instance or a vertex of a band comes from.
struct RecordSource {
    std::uint32_t particle; ///< As in `Strip`.
    float along;            ///< From 0 at the band's tail to 1 at its head.
};

} // namespace mote::detail
