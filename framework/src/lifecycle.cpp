#include "lifecycle.hpp"

#include "hash.hpp"
#include "install.hpp"
#include "interpolation.hpp"
#include "mailbox.hpp"
#include "mote/detail/spelling.hpp"
#include "stepper.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

using Mode = Timeline::Mode;

/// For what the game does now, which is after any move that it has asked for.
constexpr Stride atDestination{.from = 1, .to = 1};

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

/// An exact tree takes any step whole. Another takes one coarse step up to where the result starts to depend on it,
/// and even sub-steps from there.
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

void rewindTimeline(Node& node) {
    // The parent's delay holds back its children, unless they are added after it has run out.
    const Time parentsDelay = node.parent != nullptr ? std::max(Time{}, -node.parent->run.timeline.position) : Time{};
    const double scaled = std::min<double>(toSeconds(parentsDelay) * node.settings.timeScale, limits::seconds);
    node.run.timeline.rewind(authoredTime(node.settings.delay) +
                             (node.settings.timeScale == 1 ? parentsDelay : fromSeconds(scaled)));
}

/// Puts a subtree at the moment before time 0.
void rewindTree(Node& node) {
    Progress& run = node.run;
    const Node* parent = node.parent;
    run.clock = {};
    run.scaler = {};
    run.counts = {};
    run.timeline = {};
    run.expectsMore = true; // Until the emitters have been asked.
    run.seed = mix(parent != nullptr ? mix(parent->run.seed, node.name) : node.rootSeed, node.settings.salt);
    if (!run.released) {
        const Mode parents = parent != nullptr ? parent->run.timeline.mode : Mode::running;
        run.timeline.mode = node.settings.emitting ? parents : Mode::waiting;
    }
    rewindTimeline(node);
    node.ring.clear();
    std::ranges::transform(node.program->state, node.state.begin(), &Program::StateWord::initial);
    if (node.mailbox) {
        node.mailbox->discard();
    }
    try {
        Stepper{node, Stride{}}.runResetHooks();
    } catch (...) {
        node.rethrowWithPath();
    }
    for (const auto& child : node.children) {
        if (!nodeOf(child).run.advanced) {
            rewindTree(nodeOf(child));
        }
    }
}

void prewarm(Node& node) {
    node.run.started = true;
    if (node.settings.prewarm > 0) {
        const Time dt = authoredTime(node.settings.prewarm);
        const bool paused = std::exchange(node.run.paused, false);
        const Pace pace = paceOf(node);
        checkScaledStep(node, dt, pace);
        stepSubtree(node, {.dt = dt, .silent = true}, pace);
        node.run.paused = paused;
    }
    for (const auto& child : node.children) {
        if (!nodeOf(child).run.advanced) {
            prewarm(nodeOf(child));
        }
    }
}

void startWhereDue(Node& node) {
    if (node.run.started) {
        for (const auto& child : node.children) {
            startWhereDue(nodeOf(child));
        }
        return;
    }
    rewindTree(node);
    Stepper{node, Stride{.silent = node.settings.prewarm > 0}}.run();
    prewarm(node);
}

void arrive(Node& node, bool parentMoved) {
    const bool moved = std::exchange(node.run.moving, false) || parentMoved;
    if (moved) {
        const Transform own = Transform::from(node.settings.pose);
        node.world = node.parent != nullptr ? node.parent->world * own : own;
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
    root.run.advanced = true;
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

/// Lets a system and its ancestors finish anew.
void revive(Node& node) {
    for (Node* each = &node; each != nullptr; each = each->parent) {
        each->revived = true;
        if (each->mailbox) {
            each->mailbox->revive();
        }
    }
}

bool hasBirthsToCome(const Node& node) {
    return node.run.expectsMore && !node.run.timeline.hasEnded(node.program->duration, node.program->loop);
}

/// Whether the predicate holds for the node, or for a descendant that is not frozen by being disabled.
template <class Predicate>
bool anyEnabled(const Node& node, const Predicate& predicate) {
    return (node.program && predicate(node)) || std::ranges::any_of(node.children, [&](const auto& child) {
               return nodeOf(child).settings.enabled && anyEnabled(nodeOf(child), predicate);
           });
}

} // namespace

Node& commit(Node& node) {
    Node& root = node.root();
    prepare(root);
    root.run.advanced = true;
    return root;
}

void prepare(Node& root) {
    bindIfStale(root);
    if (std::exchange(root.startIsDue, false)) {
        guardEffectors(root, [&] { startWhereDue(root); });
    }
}

void prepareToLook(Node& node) {
    Node& root = node.root();
    if (root.stale && root.run.advanced && node.program) {
        try {
            bindIfStale(root);
        } catch (const Error&) {
            return; // The next update reports it.
        }
    }
    if (root.stale || root.startIsDue) {
        prepare(root);
    }
}

void touch(Node& node) {
    if (Node& root = node.root(); !root.run.advanced) {
        root.run.started = false;
        root.startIsDue = true;
    }
}

void markEdited(Node& node) {
    touch(node);
    node.root().stale = node.root().startIsDue = true;
}

void checkStep(double seconds) {
    if (std::isnan(seconds) || seconds < 0 || seconds > limits::seconds) {
        throw Error{"a step must be from 0 to " + spell(limits::seconds) + " s, not " +
                    spell(static_cast<float>(seconds))};
    }
}

void requireRoot(const Node& node, const char* act) {
    if (node.parent != nullptr) {
        node.fail(std::string{act} + " is for a root; a child goes with its parent");
    }
}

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
    Stepper{root, {.dt = dt, .way = way, .wayEnd = root.run.driven}}.run();
}

void emitByHand(Node& node, HandEmission& emission) {
    commit(node);
    makeRoom(node, std::min(emission.count, limits::capacity) + (node.program->lastBirth ? node.program->capacity : 0));
    // If the game's fill throws, the ring has not been touched; an effector that throws leaves it whole too.
    Stepper{node, atDestination}.run(&emission);
    if (emission.taken > 0) {
        revive(node);
    }
}

void resetTree(Node& node) {
    if (node.parent != nullptr) {
        touch(node);
    }
    forEachNode(node, [](Node& each) {
        each.run = {.paused = each.run.paused};
        each.ring.clear();
    });
    revive(node);
    refreshWorld(node);
    Node& root = node.root();
    root.startIsDue = true;
    if (!root.stale) {
        guardEffectors(root, [&] { rewindTree(node); }); // Now, so that what the game sets next is not overwritten.
    }
}

void startTree(Node& node) {
    forEachNode(node, [](Node& each) { each.run.released = true; });
    if (!node.root().run.advanced) {
        touch(node);
        return;
    }
    Node& root = commit(node);
    const bool hasEnded = node.run.timeline.mode != Mode::waiting && !anyEnabled(node, hasBirthsToCome);
    forEachNode(node, [&](Node& each) {
        each.run.timeline.mode = Mode::running;
        if (!hasEnded) {
            return;
        }
        revive(each);
        makeRoom(each, each.program->capacity);
        rewindTimeline(each);
        ++each.run.timeline.pass;
        const Program& program = *each.program;
        for (std::size_t word = 0; word < program.state.size(); ++word) {
            if (program.stages[program.state[word].stage].hooks.beginStep) {
                each.state[word] = program.state[word].initial;
            }
        }
    });
    guardEffectors(root, [&] { Stepper{node, atDestination}.run(); });
    revive(node);
}

void stopTree(Node& node) {
    forEachNode(node, [](Node& each) { each.run.timeline.mode = Mode::stopped; });
}

void clearTree(Node& node) {
    forEachNode(node, [](Node& each) { each.ring.clear(); });
}

void refreshWorld(Node& node) {
    forEachNode(node, [](Node& each) {
        const Transform own = Transform::from(each.run.moving ? each.departure : each.settings.pose);
        each.world = each.parent != nullptr ? each.parent->world * own : own;
    });
}

Counts countsOf(const Node& node) {
    Counts total;
    forEachNode(node, [&](const Node& each) {
        total = total + each.run.counts;
        total.living += each.ring.living();
    });
    return total;
}

bool isEmitting(const Node& node) {
    return anyEnabled(
        node, [](const Node& each) { return each.run.timeline.mode == Mode::running && hasBirthsToCome(each); });
}

bool isFinished(const Node& node) {
    return !isEmitting(node) && !anyEnabled(node, [](const Node& each) {
        return each.ring.living() > 0 || each.run.timeline.mode == Mode::waiting;
    });
}

} // namespace mote::detail
