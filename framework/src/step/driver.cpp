#include "step/driver.hpp"

#include "mote/detail/epoch.hpp"
#include "step/prefetch.hpp"
#include "step/schedule.hpp"
#include "step/stepper.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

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

/// With fixed steps: shows a tree's particles as far between its last two steps as the next is due.
void interpolate(Instance& root) {
    const auto share = static_cast<float>(toSeconds(root.progress.unstepped) / toSeconds(root.program->fixedStep));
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

void finishUpdate(const Tree& tree, const Schedule& schedule) {
    if (*tree.failure) {
        clearTree(*tree.root);
        return;
    }
    if (schedule.fixedSteps()) {
        interpolate(*tree.root);
    }
    if (schedule.fixedSteps() != 0) { // Or else the move is still to be made.
        arrive(*tree.root, false);
    }
}

/// Takes each tree through its next step, until none has one left.
void drive(std::span<const Tree> trees, const StepRequest& whole) {
    if (whole.dt == Time{}) {
        return;
    }
    std::array<std::optional<Schedule>, mostTogether> schedules;
    for (std::size_t index = 0; index < trees.size(); ++index) {
        if (index + 2 < trees.size()) {
            prefetchInstance(*trees[index + 2].root);
        }
        keepFirstFailure(*trees[index].failure, [&, &root = *trees[index].root] {
            Pace pace = paceFor(root, whole.dt);
            if (whole.hasWorldForces) { // They depend on where a particle is, so no system is exact under them.
                pace.longestStep = std::min<double>(pace.longestStep, root.settings.maxStep);
            }
            markRunning(root);
            schedules[index].emplace(root, whole, pace);
        });
    }
    std::array<Participant, mostTogether> due;
    for (std::size_t count = 1; count > 0;) {
        count = 0;
        for (std::size_t index = 0; index < trees.size(); ++index) {
            const auto [root, failure] = trees[index];
            if (const StepRequest* request = *failure ? nullptr : schedules[index]->next()) {
                due[count++] = {root, request, failure, nullptr};
            }
        }
        stepTogether(std::span{due}.first(count));
    }
    for (std::size_t index = 0; index < trees.size(); ++index) {
        if (schedules[index]) {
            finishUpdate(trees[index], *schedules[index]);
        }
    }
}

void driveAlone(Instance& root, const StepRequest& whole) {
    beginEpoch();
    std::exception_ptr failure;
    const Tree alone{&root, &failure};
    drive({&alone, 1}, whole);
    rethrowIfAny(failure);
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
    forEachInstance(instance, [](Instance& each) { each.clearParticles(); });
}

void advance(Instance& root, Time dt, Executor* executor) {
    driveAlone(root, {.dt = dt, .to = 1, .executor = executor});
}

void advanceTogether(std::span<const Tree> trees, Time dt, Executor* executor, bool hasWorldForces) {
    drive(trees, {.dt = dt, .to = 1, .executor = executor, .hasWorldForces = hasWorldForces});
}

void advanceSilently(Instance& root, Time dt, Executor* executor) {
    const Unpaused unpaused{root};
    driveAlone(root, {.dt = dt, .to = 1, .executor = executor, .silent = true});
}

void leap(Instance& root, Time dt, std::span<const Waypoint> path) {
    markRunning(root);
    static_cast<void>(paceFor(root, dt)); // Throws for too long a step.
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
    interpolate(root);
}

void warmUp(Instance& instance, Time dt) {
    const Unpaused unpaused{instance};
    const StepRequest whole{.dt = dt, .silent = true, .isStart = true};
    SubSteps steps;
    steps.cut(instance, whole, paceFor(instance, dt));
    while (const StepRequest* request = steps.next()) {
        stepTree(instance, *request);
    }
}

} // namespace mote::detail
