#include "step/lifecycle.hpp"

#include "base/failures.hpp"
#include "base/hash.hpp"
#include "definition/field_survey.hpp"
#include "instance/status.hpp"
#include "step/driver.hpp"
#include "step/hooks.hpp"
#include "step/migration.hpp"
#include "step/stepper.hpp"
#include "step/uniform_values.hpp"
#include "step/workspace.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

using Mode = Timeline::Mode;

/// A step of no length for what the game does now, which comes after any move that it has asked for.
constexpr StepRequest atDestination{.from = 1, .to = 1};

void rewindTimeline(Instance& instance) {
    // The parent's delay holds back its children, unless they are added after it has run out.
    const Time parentsDelay =
        instance.parent != nullptr ? std::max(Time{}, -instance.parent->progress.timeline.position) : Time{};
    const double scaled = std::min<double>(toSeconds(parentsDelay) * instance.settings.timeScale, limits::seconds);
    instance.progress.timeline.rewind(authoredTime(instance.settings.delay) +
                                      (instance.settings.timeScale == 1 ? parentsDelay : fromSeconds(scaled)));
}

/// Visits an instance and its descendants, parents first, but for the subtrees that have advanced.
template <class Visit>
void forEachAtStart(Instance& instance, const Visit& visit) {
    visit(instance);
    for (Instance* child : instance.children) {
        if (!child->progress.hasAdvanced()) {
            forEachAtStart(*child, visit);
        }
    }
}

void rewind(Instance& instance) {
    Progress& progress = instance.progress;
    const Instance* parent = instance.parent;
    progress.phase = Phase::unstarted;
    progress.clock = {};
    progress.scaler = {};
    progress.counts = {};
    progress.timeline = {};
    progress.expectsMore = true; // Until the emitters have been asked.
    progress.seed = mix(parent != nullptr ? mix(parent->progress.seed, instance.program->name) : instance.rootSeed,
                        instance.settings.salt);
    if (!progress.released) {
        const Mode parents = parent != nullptr ? parent->progress.timeline.mode : Mode::running;
        progress.timeline.mode = instance.settings.emitting ? parents : Mode::waiting;
    }
    rewindTimeline(instance);
    instance.clearParticles();
    instance.uniforms.rewind();
    instance.state.load(*instance.program);
    if (!progress.isStartDelivered) {
        discardEvents(instance);
    }
    withPathOf(instance, [&] {
        const StepRequest request;
        const Workspace::Lease workspace;
        std::exception_ptr unused;
        StepContext context{{&instance, &request, &unused, nullptr}, *workspace, Time{}};
        refreshUniforms(instance);
        runResetHooks(context);
    });
}

void startSubtree(Instance& instance) {
    try {
        rewindTree(instance);
        stepTree(instance, {.silent = instance.settings.prewarm > 0, .isStart = true});
        forEachAtStart(instance, [](Instance& each) {
            if (each.settings.prewarm > 0) {
                warmUp(each, authoredTime(each.settings.prewarm));
            }
        });
    } catch (...) {
        forEachAtStart(instance, [](Instance& each) { each.clearParticles(); });
        throw;
    }
    forEachAtStart(instance, [](Instance& each) { each.progress.phase = Phase::atStart; });
}

/// Lets a system and its ancestors finish anew.
void revive(Instance& instance) {
    for (Instance* each = &instance; each != nullptr; each = each->parent) {
        each->isRevived = true;
        if (each->mailbox) {
            each->mailbox->revive();
        }
    }
}

/// Runs an ended timeline again, among the particles that still live.
void repeatTimeline(Instance& instance) {
    const Program& program = *instance.program;
    revive(instance);
    makeRoom(instance, program.capacity);
    rewindTimeline(instance);
    ++instance.progress.timeline.pass;
    for (std::size_t word = 0; word < program.state.size(); ++word) {
        if (program.stages[program.state[word].stage].hooks.beginStep) {
            instance.state.words[word] = program.state[word].initial;
        }
    }
}

void shiftColumn(Instance& instance, Source source, float offset) {
    if (source.kind != Source::Kind::column || source.index >= firstScratchColumn) {
        return;
    }
    for (std::size_t index = 0; index < instance.ring.batchCount(); ++index) {
        const auto [first, count] = instance.ring.batch(index);
        for (float& value : std::span{instance.ring.column(source.index) + first, count}) {
            value += offset;
        }
    }
}

void shiftParticles(Instance& instance, Vec3 offset) {
    const Program& program = *instance.program;
    const Numbers shift = offset;
    for (const std::size_t point : {standard::position, standard::origin}) {
        for (std::size_t c = 0; c < 3; ++c) {
            const auto [base, result, shown, cosmetic] = program.channels[point + c];
            shiftColumn(instance, base, shift[c]);
            if (shown.kind != result.kind || shown.index != result.index) {
                shiftColumn(instance, shown, shift[c]);
                shiftColumn(instance, {shown.kind, static_cast<std::uint16_t>(shown.index - 1)},
                            shift[c]); // The previous.
            }
            if (result.kind != base.kind || result.index != base.index) {
                shiftColumn(instance, result, shift[c]);
            }
        }
    }
    const auto shiftHistory = [&](History& history) {
        for (Vec3& point : history.points) {
            point = point + offset;
        }
    };
    const auto histories = instance.ring.living() > 0 ? program.objectColumn(standard::history) : std::nullopt;
    for (std::size_t slot = 0; histories && slot < instance.ring.spareCells().first; ++slot) {
        shiftHistory(*static_cast<History*>(instance.ring.objects(*histories).at(slot)));
    }
    for (SpentTrail& trail : instance.spentTrails) {
        shiftHistory(trail.history);
        trail.setPosition(trail.position() + offset);
    }
}

} // namespace

void discardEvents(Instance& instance) {
    instance.eventsForManager.clear();
    if (instance.mailbox) {
        instance.mailbox->discard();
    }
}

void resetTree(Instance& instance) {
    forEachInstance(instance, [](Instance& each) {
        each.progress = {.paused = each.progress.paused};
        each.emitter.isMoving = each.emitter.isPlaced = false;
        each.clearParticles();
        for (Uniforms::Written& written : each.uniforms.written) {
            written.isHeld = false;
        }
    });
    revive(instance);
    refreshWorld(instance);
}

void rewindTree(Instance& instance) {
    forEachAtStart(instance, rewind);
}

void runTimeZero(Instance& root) {
    forEachInstance(root, [](Instance& instance) {
        const bool startsWithParent = instance.parent != nullptr && !instance.parent->progress.hasAdvanced();
        if (!instance.progress.hasAdvanced() && !startsWithParent) {
            startSubtree(instance);
        }
    });
}

void resumeTree(Instance& instance) {
    const bool hasEnded = instance.progress.timeline.mode != Mode::waiting && !hasBirthsToCome(instance);
    forEachInstance(instance, [&](Instance& each) {
        each.progress.timeline.mode = Mode::running;
        if (hasEnded) {
            repeatTimeline(each);
        }
    });
    clearOnFailure(instance, [&] { stepTree(instance, atDestination); });
    revive(instance);
}

void stopTree(Instance& instance) {
    forEachInstance(instance, [](Instance& each) {
        each.progress.timeline.mode = Mode::stopped;
        ++each.progress.breaks;
    });
}

void emitByHand(Instance& instance, HandEmission& emission) {
    const Program& program = *instance.program;
    makeRoom(instance, std::min(emission.count, limits::capacity) + (program.lastBirth ? program.capacity : 0));
    // If the game's fill throws, the ring has not been touched; an effector that throws leaves it whole too.
    stepTree(instance, atDestination, &emission);
    if (emission.taken > 0) {
        revive(instance);
    }
}

void refreshWorld(Instance& instance) {
    forEachInstance(instance, [](Instance& each) {
        each.place(each.emitter.isMoving ? each.emitter.departure : each.settings.pose);
    });
}

void aimTree(Instance& instance, Vec3 point) {
    checkRange("the target", point);
    forEachInstance(instance, [&](Instance& each) {
        each.emitter.aim = point;
        each.followAim();
    });
}

void shiftTree(Instance& root, Vec3 offset) {
    for (Pose* pose : {&root.settings.pose, &root.emitter.departure}) {
        pose->position = pose->position + offset;
    }
    refreshWorld(root);
    forEachInstance(root, [&](Instance& instance) {
        if (std::optional<Vec3>& aim = instance.emitter.aim) {
            aim = *aim + offset;
            instance.followAim();
        }
        if (instance.hasAnythingToDraw() && instance.settings.space == Space::world) {
            shiftParticles(instance, offset);
        }
        for (std::size_t index = 0; index < instance.state.lists.size(); ++index) {
            if (instance.state.lists[index].floats().empty() || !instance.program->lists[index].startsWithPoint) {
                continue;
            }
            std::vector<float>& list = instance.state.lists[index].own();
            for (std::size_t c = 0; c < 3 && c < list.size(); ++c) {
                list[c] += Numbers{offset}[c];
            }
        }
    });
}

} // namespace mote::detail
