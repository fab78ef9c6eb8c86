#include "step/driver.hpp"

#include "instance/status.hpp"
#include "mote/detail/spelling.hpp"
#include "step/stepper.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

/// What a step of a subtree must respect, in the parent's seconds.
struct Pace {
    double longestStep = forever;
    double fastest = 0; ///< The greatest product of time scales.
};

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

/// An exact tree takes any step whole. An inexact one takes even sub-steps over the last part of the step: as much as
/// can still show at its end, up to the limit. Before that part, the particles of inexact systems age but stand still.
void stepAtPace(Instance& instance, StepRequest whole, const Pace& pace) {
    const double seconds = toSeconds(whole.dt);
    if (seconds <= pace.longestStep * (1 + 1e-6)) {
        stepTree(instance, whole);
        return;
    }
    const double mattering = std::min(seconds, memoryOf(instance) + pace.longestStep);
    const double wanted = std::ceil(mattering / pace.longestStep - 1e-6);
    const auto count = static_cast<std::int64_t>(std::min<double>(wanted, limits::subSteps));
    instance.progress.counts.skipped += static_cast<std::uint64_t>(wanted - static_cast<double>(count));
    const Time fine = std::min(whole.dt, fromSeconds(static_cast<double>(count) * pace.longestStep * (1 + 1e-6)));

    Time done{};
    for (std::int64_t left = count; left >= 0; --left) {
        const Time until = whole.dt - fine / count * left - fine % count * left / count;
        if (until > done) {
            StepRequest request = whole;
            request.dt = until - done;
            request.isLeftOut = left == count;
            request.mostBirths = whole.mostBirths / static_cast<std::size_t>(count);
            request.from = whole.from + (whole.to - whole.from) * toSeconds(done) / seconds;
            request.to = whole.from + (whole.to - whole.from) * toSeconds(until) / seconds;
            stepTree(instance, request);
            done = until;
        }
    }
}

void checkScaledStep(const Instance& instance, Time dt, const Pace& pace) {
    if (toSeconds(dt) * pace.fastest > limits::seconds) {
        instance.fail("with the time scales, a step of " + spell(static_cast<float>(toSeconds(dt))) +
                      " s passes the limit of " + spell(limits::seconds) + " s");
    }
}

/// Completes the pending moves.
void arrive(Instance& instance, bool parentMoved) {
    const bool moved = std::exchange(instance.emitter.isMoving, false) || parentMoved;
    if (moved) {
        instance.place(instance.settings.pose);
    }
    for (Instance* child : instance.children) {
        arrive(*child, moved);
    }
}

/// With fixed steps: shows a tree's particles at `share` of the way from the step before the last to the last.
void interpolate(Instance& root, float share) {
    forEachInstance(root, [&](Instance& instance) {
        Ring& ring = instance.ring;
        for (const auto& [now, previous, shown, isAngle] : instance.program->interpolated) {
            for (std::size_t index = 0; index < ring.batchCount(); ++index) {
                const auto [first, count] = ring.batch(index);
                // Spin takes many whole turns out of an angle at once, which is no movement.
                blendColumn(ring.column(shown) + first, ring.column(previous) + first, ring.column(now) + first, share,
                            isAngle ? 20'000.f : std::numeric_limits<float>::infinity(), count);
            }
        }
    });
}

/// Runs the whole steps that are due, and shows the particles between the last two.
void driveInFixedSteps(Instance& root, const StepRequest& whole, Time step, const Pace& pace) {
    const Time due = root.progress.unstepped + whole.dt;
    const std::int64_t count = due / step;
    root.progress.unstepped = due % step;
    // A long update takes all but its last steps as one.
    const std::int64_t single = std::min<std::int64_t>(count, limits::subSteps);
    for (std::int64_t done = 0, until = std::max<std::int64_t>(count - single, 1); done < count; done = until++) {
        StepRequest request = whole;
        request.dt = step * (until - done);
        request.mostBirths = whole.mostBirths / static_cast<std::size_t>(single);
        request.from = static_cast<double>(done) / static_cast<double>(count);
        request.to = static_cast<double>(until) / static_cast<double>(count);
        stepAtPace(root, request, pace);
    }
    interpolate(root, static_cast<float>(toSeconds(root.progress.unstepped) / toSeconds(step)));
}

void drive(Instance& root, const StepRequest& whole) {
    if (whole.dt == Time{}) {
        return;
    }
    const Pace pace = paceOf(root);
    checkScaledStep(root, whole.dt, pace);
    markRunning(root);
    const bool isFrozen = root.progress.paused || !root.settings.enabled;
    root.progress.driven += isFrozen ? Time{} : whole.dt;
    if (!root.settings.fixedStep || isFrozen) {
        clearOnFailure(root, [&] { stepAtPace(root, whole, pace); });
        arrive(root, false);
        return;
    }
    const Time step = root.program->fixedStep;
    const bool steps = root.progress.unstepped + whole.dt >= step;
    clearOnFailure(root, [&] { driveInFixedSteps(root, whole, step, pace); });
    if (steps) { // Or else the move is still to be made.
        arrive(root, false);
    }
}

/// Lifts a system's pause for as long as it lives.
class Unpaused {
public:
    explicit Unpaused(Instance& instance)
        : m_paused(instance.progress.paused), m_wasPaused(std::exchange(m_paused, false)) {}
    Unpaused(const Unpaused&) = delete;
    Unpaused& operator=(const Unpaused&) = delete;
    ~Unpaused() { m_paused = m_wasPaused; }

private:
    bool& m_paused;
    bool m_wasPaused;
};

} // namespace

void markRunning(Instance& root) {
    forEachInstance(root, [](Instance& instance) {
        if (std::exchange(instance.progress.phase, Phase::running) != Phase::running) {
            instance.ring.allocate();
        }
    });
}

void clearTree(Instance& instance) {
    forEachInstance(instance, [](Instance& each) { each.ring.clear(); });
}

void advance(Instance& root, Time dt, Executor* executor) {
    drive(root, {.dt = dt, .to = 1, .executor = executor});
}

void advanceSilently(Instance& root, Time dt, Executor* executor) {
    const Unpaused unpaused{root};
    drive(root, {.dt = dt, .to = 1, .executor = executor, .silent = true});
}

void leap(Instance& root, Time dt, std::span<const Waypoint> path) {
    markRunning(root);
    checkScaledStep(root, dt, paceOf(root));
    root.progress.driven += dt;
    const Time step = root.program->fixedStep;
    if (step == Time{}) {
        stepTree(root, {.dt = dt, .path = path, .pathEnd = root.progress.driven});
        return;
    }
    // The last whole step is taken by itself, since the particles are shown between its ends.
    const Time due = root.progress.unstepped + dt;
    root.progress.unstepped = due % step;
    const Time end = root.progress.driven - root.progress.unstepped;
    if (due / step > 1) {
        stepTree(root, {.dt = (due / step - 1) * step, .path = path, .pathEnd = end - step});
    }
    if (due >= step) {
        stepTree(root, {.dt = step, .path = path, .pathEnd = end});
    }
    interpolate(root, static_cast<float>(toSeconds(root.progress.unstepped) / toSeconds(step)));
}

void warmUp(Instance& instance, Time dt) {
    const Unpaused unpaused{instance};
    const Pace pace = paceOf(instance);
    checkScaledStep(instance, dt, pace);
    stepAtPace(instance, {.dt = dt, .silent = true, .isStart = true}, pace);
}

} // namespace mote::detail
