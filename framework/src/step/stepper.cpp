#include "step/stepper.hpp"

#include "base/failures.hpp"
#include "base/hash.hpp"
#include "instance/status.hpp"
#include "step/hooks.hpp"
#include "step/living.hpp"
#include "step/prefetch.hpp"
#include "step/uniform_values.hpp"

namespace mote::detail {
namespace {

/// A bit for each event that the game hears of. At time 0 it may not have connected to its signal yet.
std::uint32_t eventsForGame(const Instance& instance, const StepRequest& request) {
    if (!instance.mailbox || request.silent || (request.isStart && instance.progress.isStartDelivered)) {
        return 0;
    }
    return request.isStart ? instance.mailbox->requestedEvents(*instance.program)
                           : instance.mailbox->heardEvents(*instance.program);
}

/// The instant before which a birth of this step leaves nothing behind by its end; `Time::min()` if there is none.
Time horizonOf(const StepContext& context) {
    const double seconds = toSeconds(context.frame.end - context.frame.start);
    if (seconds <= longestLife(context.instance)) {
        return Time::min();
    }
    // The margin covers the rounding of ages to floats.
    const double reach = reachOfBirths(context.instance, !context.request.silent) * (1 + 1e-6) + 1e-6;
    return reach < seconds ? context.frame.end - fromSeconds(reach) : Time::min();
}

void askForBirths(StepContext& context, const HandEmission* byHand) {
    Progress& progress = context.instance.progress;
    BirthQueue& births = context.workspace->births;
    births.clear();
    context.workspace->ramps.clear();
    if (byHand != nullptr) {
        births.add({{.count = byHand->count, .origin = context.frame.end}, mix(0, "emit") + progress.emittedByHand});
        progress.emittedByHand += byHand->count;
    } else {
        progress.expectsMore = false;
        runBeginStepHooks(context);
        noteEndsOfRamps(context);
    }
}

void moveEventsToWorld(const StepContext& context) {
    for (EventLog& log : std::span{context.workspace->logs}.first(context.program.events.size())) {
        for (Event& event : log.events) {
            const Transform world = context.motion.worldAt(event.time);
            const float scale = world.spriteScale();
            event.position = world.point(event.position);
            event.velocity = world.vector(event.velocity);
            event.normal = world.vector(event.normal) * (scale > 0 ? 1 / scale : 0);
        }
    }
}

/// The timeline and the uniforms; the emitters; the living; the newborns; and the events of both.
void stepOwnParticles(StepContext& context, HandEmission* byHand) {
    Instance& instance = context.instance;
    Timeline& timeline = instance.progress.timeline;
    Workspace& workspace = *context.workspace;
    const Time dt = context.frame.end - context.frame.start;
    const bool logsEvents = context.frame.wantedEvents != 0;
    for (EventLog& log : std::span{workspace.logs}.first(logsEvents ? context.program.events.size() : 0)) {
        log.events.clear();
        log.inherited.clear();
    }
    workspace.skippedEvents = 0;

    context.window = timeline.advance(dt, context.program.duration, context.program.loop);
    refreshUniforms(instance);
    const Time horizon = horizonOf(context);
    context.window.horizon = horizon > Time::min() ? horizon - context.frame.end + timeline.position : horizon;

    askForBirths(context, byHand);
    if (dt > Time{} && instance.ring.living() > 0) {
        updateLiving(context);
    }
    if (workspace.births.size() > 0) {
        spawn(context, horizon, byHand);
    }

    instance.progress.counts.skipped += workspace.skippedEvents;
    if (instance.followers.inheritsChange && dt > Time{}) {
        inheritUniformsAtEvents(context);
    }
    if (logsEvents && instance.settings.space == Space::local) {
        moveEventsToWorld(context);
    }
}

void stepSystem(Instance& instance, const StepRequest& request, const StepContext* parent, HandEmission* byHand) {
    Progress& progress = instance.progress;
    if (!instance.settings.enabled || (progress.paused && request.dt > Time{}) ||
        (request.isStart && progress.hasAdvanced())) {
        return;
    }
    StepRequest forChildren = request;
    forChildren.dt = progress.scaler(request.dt, instance.settings.timeScale);
    progress.clock += forChildren.dt;

    StepContext context{instance, request, progress.clock - forChildren.dt, parent};
    const std::uint32_t heard = eventsForGame(instance, request);
    context.frame.wantedEvents = heard | instance.followers.events;
    context.frame.standsStill = request.isLeftOut && !context.program.exact;
    withPathOf(instance, [&] { stepOwnParticles(context, byHand); });

    const std::vector<Instance*>& children = instance.children;
    for (std::size_t index = 0; index < children.size(); ++index) {
        if (index + 1 < children.size()) {
            prefetchParticles(*children[index + 1]);
        }
        stepSystem(*children[index], forChildren, &context, nullptr);
    }

    if (byHand == nullptr) {
        withPathOf(instance, [&] { runEndStepHooks(context); });
    }
    if (heard != 0) {
        progress.counts.skipped += instance.mailbox->post(context.program, heard, context.workspace->logs);
    }
}

} // namespace

void stepTree(Instance& instance, const StepRequest& request, HandEmission* byHand) {
    stepSystem(instance, request, nullptr, byHand);
}

} // namespace mote::detail
