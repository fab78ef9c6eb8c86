#pragma once

#include "mote/particle_system.hpp"

namespace mote::editor {

/// An estimate of the work of drawing a tree, as the pixels that would take as long to fill.
/// No particle counts for more than `screenPixels`.
[[nodiscard]] double drawLoadOf(const ParticleSystem& root, float zoom, double screenPixels);

/// A copy with that share of the particles. Systems that have only a few keep them all.
[[nodiscard]] ParticleSystem thinnedCopyOf(const ParticleSystem& root, double share);

/// Learns how much this machine draws in a quick frame, so that too much is thinned before it can stall the window.
class DrawBudget {
public:
    /// The share of that load which fits; 1 if all of it does.
    [[nodiscard]] double shareOf(double load) const;
    /// A frame with that load, as drawn, has taken so long.
    void record(double load, double seconds);

private:
    /// Even a software driver fills this many in a twentieth of a second, so it is never thinned.
    static constexpr double leastLoad = 5e6;

    double m_load = leastLoad;
};

} // namespace mote::editor
