#pragma once

#include "draw_setup.hpp"
#include "strip.hpp"

#include <vector>

namespace mote::detail {

/// Gives a band clean corners and its ends, and says where each joint comes from. It reuses its memory.
class StripShaper {
public:
    /// The result, and `sources`, last until the next call.
    [[nodiscard]] Strip shape(const DrawSetup& setup, const Strip& strip, bool isShaded);
    /// One for each joint.
    [[nodiscard]] std::span<const RecordSource> sources() const noexcept { return m_sources; }

private:
    void findDirections();
    void mitre(bool isClosed);
    void unfold(bool isClosed);
    /// `index` is that of the first or the last joint.
    void addEnd(const DrawSetup& setup, Band::End end, std::size_t index);
    /// A quad shears its texture by as much as it narrows, which a material's sharp colours would show as a zigzag.
    void splitTapers(float tolerance);
    void measure();

    std::vector<BandJoint> m_joints;
    std::vector<RecordSource> m_sources;
    std::vector<BandJoint> m_whole; ///< With `m_wholeSources`, what `splitTapers` starts from.
    std::vector<RecordSource> m_wholeSources;
    std::vector<Vec2> m_directions; ///< Of the segments between the strip's own joints.
    std::array<std::vector<Vec2>, 2> m_edges;
};

} // namespace mote::detail
