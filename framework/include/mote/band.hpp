#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote {

class Fields;

/// The shape of a system's ribbons, trails or beams, as `param::band`.
struct Band {
    enum class End : std::uint8_t {
        flat,
        round,   ///< It reaches half the band's width past the last point.
        pointed, ///< It reaches the whole width past it.
    };

    static constexpr int mostForks = 16;

    End head = End::flat; ///< At a ribbon's newest particle, a trail's particle, or a beam's target.
    End tail = End::flat;

    // Ribbons.
    bool closed = false; ///< The newest particle is joined to the oldest.
    /// The head stays on the emitter while that emits. In a sub-emitter, it stays on the parent's particle.
    bool attached = false;

    // Beams.
    float jitter = 0;        ///< Pixels: the most that it strays to either side.
    float spacing = 12;      ///< Pixels from one bend to the next. A beam has at most 256.
    float flicker = 20;      ///< How often a second it takes a new shape.
    int forks = 0;           ///< Branches, which narrow to nothing.
    float forkLength = 0.3f; ///< Of the longest, as a share of the beam's length.

    void describe(Fields& f);
};

constexpr auto enumNames(Band::End /*tag*/) {
    return std::to_array<std::string_view>({"flat", "round", "pointed"});
}

} // namespace mote
