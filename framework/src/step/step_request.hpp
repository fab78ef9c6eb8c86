#pragma once

#include "mote/detail/waypoint.hpp"
#include "mote/executor.hpp"
#include "mote/limits.hpp"

#include <span>

namespace mote::detail {

/// One step of a subtree: a whole update, or a sub-step of one.
struct StepRequest {
    Time dt{}; ///< Before the subtree's time scales.
    /// The part of the emitter's pending move that it covers, in 0..1.
    double from = 0;
    double to = 0;
    Executor* executor = nullptr;
    bool silent = false;                              ///< The game hears no events, as in a prewarm or a seek.
    std::size_t mostBirths = limits::birthsPerUpdate; ///< Or twice a system's capacity, if that is more.
    std::span<const Waypoint> path{};                 ///< If given, the root follows it instead of making a move.
    Time pathEnd{};                                   ///< The time on the path at which the step ends.
    Time toCome{}; ///< Of a prewarm or a seek, after this step: nobody looks at the particles before that has passed.
    bool isLeftOut = false;      ///< It is too long for an inexact system, whose effectors then get a dt of 0.
    bool isStart = false;        ///< Time 0 or a prewarm, which passes over descendants that are already running.
    bool hasWorldForces = false; ///< The root's manager has some, which act in this step.
    Time untilEnd{};             ///< From the end of this step to the end of its update.
};

} // namespace mote::detail
