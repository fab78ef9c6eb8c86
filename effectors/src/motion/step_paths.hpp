#pragma once

#include "common/columns.hpp"
#include "mote/effectors/path.hpp"

#include <algorithm>

namespace mote {

/// Tells where the particles of a batch were at any instant within the step.
class StepPaths {
public:
    StepPaths(RawBatch& batch, const detail::PathPorts& ports)
        : m_dt(batch.dt()), m_startPosition(read3(batch, ports.startPosition)),
          m_startVelocity(read3(batch, ports.startVelocity)), m_position(read3(batch, ports.position)),
          m_velocity(read3(batch, ports.velocity)) {}

    /// The place and velocity `seconds` into the step. It assumes a constant acceleration, and is exact for one.
    [[nodiscard]] Occurrence at(std::size_t slot, float seconds) const {
        const float dt = m_dt[slot];
        const float share = dt > 0 ? std::clamp(seconds / dt, 0.f, 1.f) : 1;
        const Vec3 start = mote::at(m_startPosition, slot);
        const Vec3 startVelocity = mote::at(m_startVelocity, slot);
        const Vec3 gain = mote::at(m_velocity, slot) - startVelocity;
        return {share * dt,
                start + (mote::at(m_position, slot) - start) * share - gain * (dt * share * (1 - share) / 2),
                startVelocity + gain * share};
    }

private:
    RawColumn m_dt;
    RawColumns3 m_startPosition;
    RawColumns3 m_startVelocity;
    RawColumns3 m_position;
    RawColumns3 m_velocity;
};

} // namespace mote
