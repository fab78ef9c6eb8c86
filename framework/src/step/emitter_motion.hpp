#pragma once

#include "instance/instance.hpp"
#include "step/step_request.hpp"

namespace mote::detail {

/// Where a system is at each instant of one step. Instants are on the system's clock.
class EmitterMotion {
public:
    /// `parent` is the parent's in the same step, if that takes part.
    EmitterMotion(const Instance& instance, const StepRequest& request, Time start, Time end,
                  const EmitterMotion* parent);

    [[nodiscard]] bool isMoving() const noexcept { return m_isMoving; }
    /// Of the system's clock against the root's updates.
    [[nodiscard]] double speed() const noexcept { return m_speed; }
    /// Whether it goes evenly along a line, and neither turns nor grows.
    [[nodiscard]] bool movesStraight() const;
    [[nodiscard]] Transform worldAt(Time instant) const;
    [[nodiscard]] Vec3 velocityAt(Time instant) const;
    /// From the start of the step to its end, in the world.
    [[nodiscard]] Vec3 displacement() const;
    /// The time on `StepRequest::path` that an instant stands for.
    [[nodiscard]] Time onPath(Time instant) const;

private:
    const Instance& m_instance;
    const StepRequest& m_request;
    Time m_start;
    Time m_end;
    double m_speed;
    bool m_isMoving;
};

} // namespace mote::detail
