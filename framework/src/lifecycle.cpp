#include "lifecycle.hpp"

#include "driver.hpp"
#include "hash.hpp"
#include "install.hpp"
#include "mailbox.hpp"
#include "stepper.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

using Mode = Timeline::Mode;

/// For what the game does now, which is after any move that it has asked for.
constexpr Stride atDestination{.from = 1, .to = 1};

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
    std::ranges::for_each(node.lists, [](std::vector<float>& list) { list.clear(); });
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
        warmUp(node, authoredTime(node.settings.prewarm));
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
    if (node.parent != nullptr) {
        node.run.isFresh = node.root().run.hasFreshChild = true;
    }
    rewindTree(node);
    Stepper{node, Stride{.silent = node.settings.prewarm > 0}}.run();
    prewarm(node);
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
    markAdvanced(root);
    return root;
}

void markAdvanced(Node& root) {
    root.run.advanced = true;
    root.run.startsAged = false;
    if (std::exchange(root.run.hasFreshChild, false)) {
        forEachNode(root, [](Node& node) { node.run.isFresh = false; });
    }
}

bool bindIfValid(Node& root) {
    try {
        bindIfStale(root);
        return true;
    } catch (const Error&) {
        return false; // The next update reports it.
    }
}

void prepare(Node& root) {
    bindIfStale(root);
    if (std::exchange(root.startIsDue, false)) {
        guardEffectors(root, [&] { startWhereDue(root); });
    }
}

void prepareToLook(Node& node) {
    Node& root = node.root();
    if (root.stale && root.run.advanced && node.program && !bindIfValid(root)) {
        return;
    }
    if (root.stale || root.startIsDue) {
        prepare(root);
    }
}

void touch(Node& node) {
    if (Node& root = node.root(); !root.run.advanced) {
        root.run.started = false;
        root.startIsDue = true;
    } else if (root.run.hasFreshChild) {
        forEachNode(root, [](Node& each) { each.run.started = each.run.started && !each.run.isFresh; });
        root.startIsDue = true;
    }
}

void markEdited(Node& node) {
    touch(node);
    node.root().stale = node.root().startIsDue = true;
}

void requireRoot(const Node& node, const char* act) {
    if (node.parent != nullptr) {
        node.fail(std::string{act} + " is for a root; a child goes with its parent");
    }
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
    forEachNode(node, [](Node& each) {
        each.run.timeline.mode = Mode::stopped;
        ++each.run.breaks;
    });
}

void clearTree(Node& node) {
    forEachNode(node, [](Node& each) { each.ring.clear(); });
}

void refreshWorld(Node& node) {
    forEachNode(node, [](Node& each) { each.place(each.run.moving ? each.departure : each.settings.pose); });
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
