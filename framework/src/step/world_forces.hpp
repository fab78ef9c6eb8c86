#pragma once

#include "instance/instance.hpp"
#include "step/step_request.hpp"

namespace mote::detail {

/// Consecutive particles of one system, in its own coordinates.
struct PushedColumns {
    std::size_t count;
    std::array<float*, 3> position; ///< The z is null in 2D.
    std::array<float*, 3> velocity; ///< Used only with `Program::hasInertia`.
    RawColumn mass;
    RawColumn dt;
};

/// Lets the forces of the system's manager act for one step. It touches no slot past the count.
void applyWorldForces(const Instance& instance, const StepRequest& request, const PushedColumns& columns);

} // namespace mote::detail
