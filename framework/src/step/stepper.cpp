#include "step/stepper.hpp"

#include "base/failures.hpp"
#include "base/hash.hpp"
#include "instance/status.hpp"
#include "mote/detail/epoch.hpp"
#include "step/hooks.hpp"
#include "step/living.hpp"
#include "step/prefetch.hpp"
#include "step/uniform_values.hpp"
#include "step/workspace.hpp"

namespace mote::detail {
namespace {

/// A bit for each event that the game hears of. At time 0 it may not have connected to its signal yet.
std::uint32_t eventsForGame(const Instance& instance, const StepRequest& request) {
    if (request.silent || (request.isStart && instance.progress.isStartDelivered)) {
        return 0;
    }
    if (!instance.mailbox) {
        return eventsHeardByManager(instance);
    }
    return eventsHeardByManager(instance) | (request.isStart ? instance.mailbox->requestedEvents(*instance.program)
                                                             : instance.mailbox->heardEvents(*instance.program));
}

/// Keeps the step's events until the end of the update.
void postEvents(const StepContext& context) {
    Instance& instance = context.instance;
    std::uint64_t& skipped = instance.progress.counts.skipped;
    skipped +=
        instance.mailbox ? instance.mailbox->post(context.program, context.heardEvents, context.workspace.logs) : 0;
    const std::uint32_t heard = eventsHeardByManager(instance);
    const std::size_t limit = std::max(limits::eventsPerStep, context.program.capacity);
    for (std::size_t name = 0; name < context.program.events.size(); ++name) {
        for (const Event& event :
             (heard >> name & 1U) != 0 ? context.workspace.logs[name].events : std::span<const Event>{}) {
            instance.eventsForManager.size() < limit ? instance.eventsForManager.push_back({name, event})
                                                     : void(++skipped);
        }
    }
}

/// The instant before which a birth leaves nothing behind by the time that anyone looks; `Time::min()` if there is none
/// after the start of this step.
Time horizonOf(const StepContext& context) {
    const bool looksAhead =
        context.request.toCome > Time{} && context.program.leavesNoTrace && context.frame.wantedEvents == 0;
    const double ahead = looksAhead ? toSeconds(context.request.toCome) * context.motion.speed() * (1 - 1e-6) : 0;
    const double seconds = toSeconds(context.frame.end - context.frame.start);
    if (seconds + ahead <= longestLife(context.instance)) {
        return Time::min();
    }
    // The margin covers the rounding of ages to floats.
    const double reach = reachOfBirths(context.instance, !context.request.silent) * (1 + 1e-6) + 1e-6 - ahead;
    return reach < seconds ? context.frame.end - fromSeconds(reach) : Time::min();
}

void askForBirths(StepContext& context, const HandEmission* byHand) {
    Progress& progress = context.instance.progress;
    BirthQueue& births = context.workspace.births;
    context.horizon = horizonOf(context);
    context.window.horizon = context.horizon > Time::min()
                                 ? context.horizon - context.frame.end + progress.timeline.position
                                 : context.horizon;
    context.runs.first = births.runCount();
    context.ramps.first = context.workspace.ramps.size();
    if (byHand != nullptr) {
        births.add({.count = byHand->count, .origin = context.frame.end}, mix(0, "emit") + progress.emittedByHand);
        progress.emittedByHand += byHand->count;
    } else {
        progress.expectsMore = false;
        runBeginStepHooks(context);
        noteEndsOfRamps(context);
    }
    context.runs.count = births.runCount() - context.runs.first;
}

void moveEventsToWorld(const StepContext& context) {
    for (EventLog& log : std::span{context.workspace.logs}.first(context.program.events.size())) {
        for (Event& event : log.events) {
            const Transform world = context.motion.worldAt(event.time);
            const float scale = world.spriteScale();
            event.position = world.point(event.position);
            event.velocity = world.vector(event.velocity);
            event.normal = world.vector(event.normal) * (scale > 0 ? 1 / scale : 0);
        }
    }
}

/// Takes on the trails of this step's dead, and forgets those that have drained.
void keepSpentTrails(const StepContext& context) {
    std::vector<SpentTrail>& kept = context.instance.spentTrails;
    std::vector<SpentTrail>& spent = context.workspace.spentTrails;
    std::erase_if(
        kept, [&](const SpentTrail& trail) { return trail.death + context.program.drainTime <= context.frame.end; });
    std::ranges::sort(spent, {}, [](const SpentTrail& trail) { return std::pair{trail.death, trail.particle}; });
    kept.insert(kept.end(), spent.begin(), spent.end());
}

/// Makes the logged events what sub-emitters and the game expect.
void completeEvents(const StepContext& context) {
    Instance& instance = context.instance;
    instance.progress.counts.skipped += context.workspace.skippedEvents;
    if (context.program.drainTime > Time{}) {
        keepSpentTrails(context);
    }
    if (instance.followers.inheritsChange && context.frame.end > context.frame.start) {
        inheritUniformsAtEvents(context);
    }
    if (instance.settings.space == Space::local) {
        moveEventsToWorld(context);
    }
}

/// The uniforms; the emitters; the living; the newborns; and the events of both.
void stepOwnParticles(Group group, HandEmission* byHand) {
    const StepContext& leader = group.front();
    Workspace& workspace = leader.workspace;
    const bool logsEvents = leader.frame.wantedEvents != 0;
    for (EventLog& log : std::span{workspace.logs}.first(logsEvents ? leader.program.events.size() : 0)) {
        log.events.clear();
        log.inherited.clear();
    }
    workspace.skippedEvents = 0;
    workspace.spentTrails.clear();
    workspace.births.clear();
    workspace.ramps.clear();

    attemptInBatches(group, [](Group sharing) { refreshUniforms(sharing); });
    for (StepContext& context : group) {
        attempt(context, [&] { askForBirths(context, byHand); });
    }
    attemptInBatches(group, [&](Group sharing) {
        if (leader.program.neighborRadius > 0) {
            findNeighbors(sharing.front());
        }
        updateLiving(sharing);
        if (workspace.births.runCount() > 0) {
            spawn(sharing, byHand);
        }
    });
    if (logsEvents) {
        attempt(leader, [&] { completeEvents(leader); });
    }
}

void stepAll(std::span<const Participant> participants, HandEmission* byHand);

/// The first child of each, then the second of each, and so on.
void stepChildren(Group group) {
    std::array<Participant, mostTogether> children;
    for (std::size_t index = 0;; ++index) {
        std::size_t count = 0;
        for (const StepContext& parent : group) {
            if (index < parent.instance.children.size()) {
                children[count++] = {parent.instance.children[index], &parent.request, &parent.failure, &parent};
            }
        }
        if (count == 0) {
            return;
        }
        stepAll(std::span{children}.first(count), nullptr);
    }
}

void stepGroup(Group group, HandEmission* byHand) {
    stepOwnParticles(group, byHand);
    stepChildren(group);
    StepContext& leader = group.front();
    if (byHand == nullptr && !leader.program.endSteps.empty()) {
        for (StepContext& context : group) {
            attempt(context, [&] { runEndStepHooks(context); });
        }
    }
    if (leader.heardEvents != 0) {
        attempt(leader, [&] { postEvents(leader); });
    }
}

/// Moves the clocks on, and steps each run of systems that can form a group.
void stepAll(std::span<const Participant> participants, HandEmission* byHand) {
    const Workspace::Lease workspace;
    std::vector<StepContext>& group = workspace->group;
    group.clear();
    for (std::size_t index = 0; index < participants.size(); ++index) {
        const Participant& participant = participants[index];
        if (participant.parent != nullptr && index + 2 < participants.size()) {
            prefetchInstance(*participants[index + 2].instance);
        }
        Instance& instance = *participant.instance;
        Progress& progress = instance.progress;
        const StepRequest& request = *participant.request;
        const StepContext* parent = participant.parent;
        const Time unscaled = parent != nullptr ? parent->frame.end - parent->frame.start : request.dt;
        if (*participant.failure || !instance.settings.enabled || (progress.paused && unscaled > Time{}) ||
            (request.isStart && progress.hasAdvanced())) {
            continue;
        }

        const Program& program = *instance.program;
        const std::uint32_t heard = eventsForGame(instance, request);
        const std::uint32_t wanted =
            heard | instance.followers.events | (program.drainTime > Time{} ? 1U << eventIndex::died : 0U);
        const bool standsStill = request.isLeftOut && !program.exact;
        if (!group.empty() && (&group.front().program != &program || (group.front().frame.wantedEvents | wanted) != 0 ||
                               group.front().frame.standsStill != standsStill ||
                               group.front().request.hasWorldForces != request.hasWorldForces)) {
            stepGroup(group, byHand);
            group.clear();
        }

        prefetchArrays(instance);
        const Time dt = progress.scaler(unscaled, instance.settings.timeScale);
        progress.clock += dt;
        StepContext& context = group.emplace_back(participant, *workspace, progress.clock - dt);
        context.heardEvents = heard;
        context.frame.wantedEvents = wanted;
        context.frame.standsStill = standsStill;
        context.frame.pushedIn = request.hasWorldForces ? &request : nullptr;
        progress.timeline.advance(dt, program.duration, program.loop, context.window);
    }
    if (!group.empty()) {
        stepGroup(group, byHand);
    }
}

} // namespace

void stepTogether(std::span<const Participant> roots) {
    stepAll(roots, nullptr);
}

void stepTree(Instance& instance, const StepRequest& request, HandEmission* byHand) {
    beginEpoch();
    std::exception_ptr failure;
    const Participant alone{&instance, &request, &failure, nullptr};
    stepAll({&alone, 1}, byHand);
    rethrowIfAny(failure);
}

} // namespace mote::detail
