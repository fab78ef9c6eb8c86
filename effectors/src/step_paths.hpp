#pragma once

#include "mote/effectors/path.hpp"
#include "vectors.hpp"

#include <algorithm>

namespace mote {

/// A count that is kept in a float column.
inline std::uint32_t serialOf(float count) {
    return count > 0 ? static_cast<std::uint32_t>(std::min(count, 0x1p31f)) : 0;
}

/// Where the particles of a batch are in the course of their step.
class StepPaths {
public:
    StepPaths(RawBatch& batch, const detail::PathPorts& ports)
        : m_dt(batch.dt()), m_startPosition(read3(batch, ports.startPosition)),
          m_startVelocity(read3(batch, ports.startVelocity)), m_position(read3(batch, ports.position)),
          m_velocity(read3(batch, ports.velocity)) {}

    /// On the parabola through both ends that has the step's mean acceleration: exact if that is constant.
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
