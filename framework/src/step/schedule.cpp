#include "step/schedule.hpp"

#include "instance/status.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

Pace paceOf(const Instance& instance) {
    if (!instance.settings.enabled || instance.progress.paused || instance.settings.timeScale == 0) {
        return {};
    }
    Pace pace{instance.program->exact ? forever : instance.settings.maxStep, 1};
    for (const Instance* child : instance.children) {
        const Pace inner = paceOf(*child);
        pace = {std::min(pace.longestStep, inner.longestStep), std::max(pace.fastest, inner.fastest)};
    }
    return {pace.longestStep / instance.settings.timeScale, pace.fastest * instance.settings.timeScale};
}

/// How long anything that happens now can show, in the parent's seconds.
double memoryOf(const Instance& instance) {
    double memory = instance.progress.emittedByHand > 0 ? forever : reachOfBirths(instance, true);
    for (const Instance* child : instance.children) {
        memory = std::max(memory, memoryOf(*child));
    }
    return instance.settings.timeScale > 0 ? memory / instance.settings.timeScale : 0;
}

} // namespace

Pace paceFor(const Instance& instance, Time dt) {
    const Pace pace = paceOf(instance);
    if (toSeconds(dt) * pace.fastest > limits::seconds) {
        instance.fail("with the time scales, a step of " + spell(static_cast<float>(toSeconds(dt))) +
                      " s passes the limit of " + spell(limits::seconds) + " s");
    }
    return pace;
}

void SubSteps::cut(Instance& instance, const StepRequest& whole, const Pace& pace) {
    m_whole = &whole;
    m_left = m_count = 0;
    m_done = {};
    const double seconds = toSeconds(whole.dt);
    if (seconds <= pace.longestStep * (1 + 1e-6)) {
        return;
    }
    const double mattering = std::min(seconds, memoryOf(instance) + pace.longestStep);
    const double wanted = std::ceil(mattering / pace.longestStep - 1e-6);
    m_left = m_count = static_cast<std::int64_t>(std::min<double>(wanted, limits::subSteps));
    instance.progress.counts.skipped += static_cast<std::uint64_t>(wanted - static_cast<double>(m_count));
    m_fine = std::min(whole.dt, fromSeconds(static_cast<double>(m_count) * pace.longestStep * (1 + 1e-6)));
}

const StepRequest* SubSteps::next() noexcept {
    if (m_count == 0) {
        return std::exchange(m_left, -1) == 0 ? m_whole : nullptr;
    }
    while (m_left >= 0) {
        const std::int64_t left = m_left--;
        const Time until = m_whole->dt - m_fine / m_count * left - m_fine % m_count * left / m_count;
        if (until > m_done) {
            const double seconds = toSeconds(m_whole->dt);
            StepRequest& part = m_part.emplace(*m_whole);
            part.dt = until - m_done;
            part.isLeftOut = left == m_count;
            part.toCome = m_whole->silent ? m_whole->dt - until : Time{};
            part.untilEnd = m_whole->untilEnd + m_whole->dt - until;
            part.hasWorldForces &= !part.isLeftOut;
            part.mostBirths = m_whole->mostBirths / static_cast<std::size_t>(m_count);
            part.from = m_whole->from + (m_whole->to - m_whole->from) * toSeconds(m_done) / seconds;
            part.to = m_whole->from + (m_whole->to - m_whole->from) * toSeconds(until) / seconds;
            m_done = until;
            return &part;
        }
    }
    return nullptr;
}

Schedule::Schedule(Instance& root, const StepRequest& whole, const Pace& pace)
    : m_root(root), m_whole(whole), m_pace(pace) {
    const bool isFrozen = root.progress.paused || !root.settings.enabled;
    root.progress.driven += isFrozen ? Time{} : whole.dt;
    if (root.program->fixedStep == Time{} || isFrozen) {
        m_subSteps.cut(root, whole, pace);
        return;
    }
    const Time due = root.progress.unstepped + whole.dt;
    m_fixedSteps = due / root.program->fixedStep;
    root.progress.unstepped = due % root.program->fixedStep;
}

const StepRequest* Schedule::next() {
    const std::int64_t count = m_fixedSteps.value_or(0);
    if (const StepRequest* request = m_subSteps.next(); request != nullptr || m_fixedStepsDone == count) {
        return request;
    }
    // A long update takes all but its last steps as one.
    const std::int64_t single = std::min<std::int64_t>(count, limits::subSteps);
    const std::int64_t until = std::max(count - single, m_fixedStepsDone + 1);
    StepRequest& request = m_fixedStep.emplace(m_whole);
    request.dt = m_root.program->fixedStep * (until - m_fixedStepsDone);
    request.mostBirths = m_whole.mostBirths / static_cast<std::size_t>(single);
    request.from = static_cast<double>(m_fixedStepsDone) / static_cast<double>(count);
    request.to = static_cast<double>(until) / static_cast<double>(count);
    request.untilEnd = m_root.progress.unstepped + m_root.program->fixedStep * (count - until);
    m_fixedStepsDone = until;
    m_subSteps.cut(m_root, request, m_pace);
    return m_subSteps.next();
}

} // namespace mote::detail
