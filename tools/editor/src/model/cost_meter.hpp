#pragma once

#include "model/place.hpp"
#include "model/stopwatch.hpp"
#include "mote/draw_list.hpp"
#include "mote/particle_system.hpp"

#include <map>

namespace mote::editor {

/// Null if it is not there, as may be while the draft is ahead of the last valid version.
[[nodiscard]] const ParticleSystem* runningAt(const ParticleSystem* root, const Place& place);

/// Times each system of a running effect by itself, on a copy: a step of a sixtieth of a second, and its vertices.
class CostMeter {
public:
    /// Times the next system, if the meter has rested. It takes a few hundredths of the time at most.
    void measureNext(const ParticleSystem& root);
    /// One system, now. Throws what an effector throws.
    [[nodiscard]] double measure(const ParticleSystem& root, const Place& place);
    /// Seconds a frame, without the descendants; unset until it has been timed.
    [[nodiscard]] std::optional<double> costOf(const ParticleSystem& system) const;

private:
    std::map<std::string, double> m_costs; ///< By path.
    std::size_t m_turn = 0;
    Stopwatch m_rest;
    double m_restWanted = 0;
    DrawList m_vertices;
};

} // namespace mote::editor
