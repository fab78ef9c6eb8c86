#pragma once

#include "instance/instance.hpp"
#include "step/step_request.hpp"

/// Cuts an update, a seek or a prewarm into steps.
namespace mote::detail {

/// What a step of a subtree must respect, in the parent's seconds.
struct Pace {
    double longestStep = forever;
    double fastest = 0; ///< The greatest product of time scales.
};

/// Throws `Error` if a time scale makes `dt` too long.
[[nodiscard]] Pace paceFor(const Instance& instance, Time dt);

/// An exact tree takes any step whole. An inexact one takes even sub-steps over the last part of the step: as much as
/// can still show at its end, up to the limit. Before that part, the particles of inexact systems age but stand still.
class SubSteps {
public:
    /// `whole` outlives the sub-steps. Those past the limit are counted as skipped.
    void cut(Instance& instance, const StepRequest& whole, const Pace& pace);

    /// Null after the last. It lasts until the next call.
    [[nodiscard]] const StepRequest* next() noexcept;

private:
    const StepRequest* m_whole = nullptr;
    std::optional<StepRequest> m_part;
    std::int64_t m_count = 0; ///< Of the even ones; 0 if the step is taken whole.
    std::int64_t m_left = -1; ///< How many come after the next.
    Time m_fine{};            ///< What the even ones cover.
    Time m_done{};
};

/// The steps of a root's update: the fixed ones that are due, if it has those, and the sub-steps of each.
class Schedule {
public:
    /// Books the time as driven.
    Schedule(Instance& root, const StepRequest& whole, const Pace& pace);

    /// Null after the last. It lasts until the next call, which comes after that step.
    [[nodiscard]] const StepRequest* next();
    /// Whether the update has fixed steps, and how many of them are due.
    [[nodiscard]] std::optional<std::int64_t> fixedSteps() const noexcept { return m_fixedSteps; }

private:
    Instance& m_root;
    const StepRequest& m_whole;
    Pace m_pace;
    std::optional<std::int64_t> m_fixedSteps;
    std::int64_t m_fixedStepsDone = 0;
    std::optional<StepRequest> m_fixedStep;
    SubSteps m_subSteps;
};

} // namespace mote::detail
