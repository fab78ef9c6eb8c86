#include "driver.hpp"

#include "interpolation.hpp"
#include "lifecycle.hpp"
#include "mailbox.hpp"
#include "mote/detail/spelling.hpp"
#include "stepper.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

/// What a step of a subtree must respect, in the parent's seconds.
struct Pace {
    double longestStep = forever;
    double fastest = 0; ///< The greatest product of time scales.
};

Pace paceOf(const Node& node) {
    if (!node.settings.enabled || node.run.paused || node.settings.timeScale == 0) {
        return {};
    }
    Pace pace{node.program->exact ? forever : node.settings.maxStep, 1};
    for (const auto& child : node.children) {
        const Pace inner = paceOf(nodeOf(child));
        pace = {std::min(pace.longestStep, inner.longestStep), std::max(pace.fastest, inner.fastest)};
    }
    return {pace.longestStep / node.settings.timeScale, pace.fastest * node.settings.timeScale};
}

/// How long anything that happens now can show, in the parent's seconds.
double memoryOf(const Node& node) {
    double memory = node.run.emittedByHand > 0 ? forever : reachOfBirths(node, true);
    for (const auto& child : node.children) {
        memory = std::max(memory, memoryOf(nodeOf(child)));
    }
    return node.settings.timeScale > 0 ? memory / node.settings.timeScale : 0;
}

/// An exact tree takes any step whole. Another takes even sub-steps over as much of its end as matters, or as the
/// limit allows. Over the rest, the particles of its inexact systems age but stand still.
void stepSubtree(Node& node, Stride whole, const Pace& pace) {
    const double seconds = toSeconds(whole.dt);
    if (seconds <= pace.longestStep * (1 + 1e-6)) {
        Stepper{node, whole}.run();
        return;
    }
    const double mattering = std::min(seconds, memoryOf(node) + pace.longestStep);
    const double wanted = std::ceil(mattering / pace.longestStep - 1e-6);
    const auto count = static_cast<std::int64_t>(std::min<double>(wanted, limits::subSteps));
    node.run.counts.skipped += static_cast<std::uint64_t>(wanted - static_cast<double>(count));
    const Time fine = std::min(whole.dt, fromSeconds(static_cast<double>(count) * pace.longestStep * (1 + 1e-6)));

    Time done{};
    for (std::int64_t left = count; left >= 0; --left) {
        const Time until = whole.dt - fine / count * left - fine % count * left / count;
        if (until > done) {
            Stride stride = whole;
            stride.dt = until - done;
            stride.isLeftOut = left == count;
            stride.mostBirths = whole.mostBirths / static_cast<std::size_t>(count);
            stride.from = whole.from + (whole.to - whole.from) * toSeconds(done) / seconds;
            stride.to = whole.from + (whole.to - whole.from) * toSeconds(until) / seconds;
            Stepper{node, stride}.run();
            done = until;
        }
    }
}

void checkScaledStep(const Node& node, Time dt, const Pace& pace) {
    if (toSeconds(dt) * pace.fastest > limits::seconds) {
        node.fail("with the time scales, a step of " + spell(static_cast<float>(toSeconds(dt))) +
                  " s passes the limit of " + spell(limits::seconds) + " s");
    }
}

void arrive(Node& node, bool parentMoved) {
    const bool moved = std::exchange(node.run.moving, false) || parentMoved;
    if (moved) {
        node.place(node.settings.pose);
    }
    for (const auto& child : node.children) {
        arrive(nodeOf(child), moved);
    }
}

void discardMail(Node& root) {
    forEachNode(root, [](Node& node) {
        if (node.mailbox) {
            node.mailbox->discard();
        }
    });
}

/// Runs the whole steps that are due, and shows the particles between the last two.
void driveInFixedSteps(Node& root, const Stride& whole, Time step, const Pace& pace) {
    const Time due = root.run.unstepped + whole.dt;
    const std::int64_t count = due / step;
    root.run.unstepped = due % step;
    // A long update takes all but its last steps as one.
    const std::int64_t single = std::min<std::int64_t>(count, limits::subSteps);
    for (std::int64_t done = 0, until = std::max<std::int64_t>(count - single, 1); done < count; done = until++) {
        Stride stride = whole;
        stride.dt = step * (until - done);
        stride.mostBirths = whole.mostBirths / static_cast<std::size_t>(single);
        stride.from = static_cast<double>(done) / static_cast<double>(count);
        stride.to = static_cast<double>(until) / static_cast<double>(count);
        stepSubtree(root, stride, pace);
    }
    interpolate(root, static_cast<float>(toSeconds(root.run.unstepped) / toSeconds(step)));
}

void drive(Node& root, const Stride& whole) {
    prepare(root);
    if (whole.dt == Time{}) {
        return;
    }
    const Pace pace = paceOf(root);
    checkScaledStep(root, whole.dt, pace);
    markAdvanced(root);
    const bool isFrozen = root.run.paused || !root.settings.enabled;
    root.run.driven += isFrozen ? Time{} : whole.dt;
    if (!root.settings.fixedStep || isFrozen) {
        guardEffectors(root, [&] { stepSubtree(root, whole, pace); });
        arrive(root, false);
        return;
    }
    const Time step = root.program->fixedStep;
    const bool steps = root.run.unstepped + whole.dt >= step;
    guardEffectors(root, [&] { driveInFixedSteps(root, whole, step, pace); });
    if (steps) { // Or else the move is still to be made.
        arrive(root, false);
    }
}

} // namespace

void advance(Node& root, Time dt, Executor* executor) {
    drive(root, {.dt = dt, .to = 1, .executor = executor});
}

void seekTree(Node& root, Time time, Executor* executor) {
    if (time < root.run.driven) {
        const bool released = root.run.released;
        resetTree(root);
        forEachNode(root, [&](Node& node) { node.run.released = released; });
    }
    const bool paused = std::exchange(root.run.paused, false);
    std::exception_ptr failure;
    keepFirstFailure(
        failure, [&] { drive(root, {.dt = time - root.run.driven, .to = 1, .executor = executor, .silent = true}); });
    root.run.paused = paused;
    if (failure) {
        std::rethrow_exception(failure);
    }
    if (time > Time{}) {
        discardMail(root);
    }
}

void leap(Node& root, Time dt, std::span<const Waypoint> way) {
    commit(root);
    checkScaledStep(root, dt, paceOf(root));
    root.run.driven += dt;
    const Time step = root.program->fixedStep;
    if (step == Time{}) {
        Stepper{root, {.dt = dt, .way = way, .wayEnd = root.run.driven}}.run();
        return;
    }
    // The last whole step is taken by itself, since the particles are shown between its ends.
    const Time due = root.run.unstepped + dt;
    root.run.unstepped = due % step;
    const Time end = root.run.driven - root.run.unstepped;
    if (due / step > 1) {
        Stepper{root, {.dt = (due / step - 1) * step, .way = way, .wayEnd = end - step}}.run();
    }
    if (due >= step) {
        Stepper{root, {.dt = step, .way = way, .wayEnd = end}}.run();
    }
    interpolate(root, static_cast<float>(toSeconds(root.run.unstepped) / toSeconds(step)));
}

void warmUp(Node& node, Time dt) {
    const bool paused = std::exchange(node.run.paused, false);
    const Pace pace = paceOf(node);
    checkScaledStep(node, dt, pace);
    stepSubtree(node, {.dt = dt, .silent = true}, pace);
    node.run.paused = paused;
}

} // namespace mote::detail
