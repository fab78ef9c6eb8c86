#include "mote/effectors/path.hpp"

#include "common/columns.hpp"
#include "common/field_rules.hpp"
#include "motion/movers.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/path.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "common/repeating.hpp"
#include "motion/damped_step.hpp"
#include "motion/offsets.hpp"
#include "motion/step_paths.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The direction in which a trigger watches the velocity; 0 if it watches something else.
Vec3 watchedAxis(const Trigger& trigger) {
    const std::string_view watched = trigger.value.parameter;
    if (withoutComponent(watched) != param::velocity.name) {
        return {};
    }
    return {watched.ends_with('x') ? 1.f : 0.f, watched.ends_with('y') ? 1.f : 0.f, watched.ends_with('z') ? 1.f : 0.f};
}

/// Whether drag only takes the velocity towards `threshold`, which it then reaches by rounding alone.
HWY_INLINE Mask onlyApproaches(const Arcs<Floats>& arcs, Floats threshold) {
    return (arcs.damping > 0.f) & (abs(arcs.velocityGap) < 1e-18f) &
           (abs(arcs.acceleration - arcs.damping * threshold) <= 0.f);
}

void runTrigger(const Trigger& trigger, RawBatch& batch) {
    const StepPaths paths{batch, &trigger, trigger.path};
    const RawColumn value = batch.read(trigger.value);
    const RawColumn thresholds = batch.read(trigger.threshold);
    const float sense = trigger.falling ? -1 : 1;
    const RawColumn scale = isVelocity(trigger.value.parameter) && !isVelocity(trigger.threshold.parameter)
                                ? overallScale(batch)
                                : RawColumn{nullptr, 1};
    const Vec3 axis = watchedAxis(trigger);
    float* last = batch.write(trigger.lastExcess);
    float* raised = batch.write(trigger.raised);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats threshold = load(thresholds, i) * load(scale, i);
        const Floats excess = (load(value, i) - threshold) * sense;
        const Floats before = load(last + i);
        Mask passes = (before < 0.f) & (excess >= 0.f);
        store(excess, last + i);
        if (!any(passes)) {
            continue;
        }
        const Arcs<Vectors> arcs = paths.arcs(i);
        const Floats share = before / (before - excess);
        Floats seconds = share * arcs.dt;
        if (axis != Vec3{}) {
            seconds = timeOfVelocityShare(arcs.damping, arcs.dt, share);
            passes = passes & !onlyApproaches(along(arcs, arcs.start, {axis.x, axis.y, axis.z}), threshold);
        }
        const LaneOccurrences occurrences = paths.occurrencesAt(i, arcs, seconds);
        std::array<float, lanes> isRaised{};
        store(select(passes, 1.f, 0.f), isRaised.data());
        for (std::size_t slot = i; slot < std::min(i + lanes, batch.size()); ++slot) {
            if (isRaised[slot - i] != 0) {
                Occurrence occurrence = occurrences[slot - i];
                occurrence.serial = serialOf(raised[slot]++);
                batch.record(trigger.event, slot, occurrence);
                if (trigger.kills) {
                    batch.kill(slot, occurrence);
                }
            }
        }
    }
}

/// Raises one particle's pulses after the `done`-th, up to the `last`. `stepStart` is its age as the step began.
void raisePulses(const Pulse& pulse, const StepPaths& paths, OneSlot slot, float stepStart, std::uint32_t done,
                 std::uint32_t last, RawBatch& batch) {
    constexpr std::array<float, 8> laneNumbers{0, 1, 2, 3, 4, 5, 6, 7};
    const Arcs<Vectors> arcs = paths.arcs(slot);
    const auto first = static_cast<float>(done + 1);
    for (std::uint32_t k = 0; k < last - done; k += lanes) {
        const Floats numbers = first + (load(laneNumbers.data()) + static_cast<float>(k));
        const LaneOccurrences occurrences = paths.occurrencesAt(slot, arcs, numbers / pulse.rate - stepStart);
        for (std::uint32_t lane = 0; lane < lanes && k + lane < last - done; ++lane) {
            Occurrence occurrence = occurrences[lane];
            occurrence.serial = done + 1 + k + lane;
            batch.record(pulse.event, slot.index, occurrence);
        }
    }
}

void runPulse(const Pulse& pulse, RawBatch& batch) {
    constexpr auto most = static_cast<std::uint32_t>(limits::pulsesPerStep);
    const StepPaths paths{batch, &pulse, pulse.path};
    const RawColumn ages = batch.read(pulse.age);
    const bool isHeard = batch.isHeard(pulse.event);
    float* raised = batch.write(pulse.raised);
    MOTE_FOR_VECTORS (i, batch.size()) {
        std::array<float, lanes> before{};
        const Floats due = floor(load(ages, i) * pulse.rate);
        const bool raisesAny = isHeard && any(due > load(raised + i));
        store(load(raised + i), before.data());
        store(due, raised + i);
        for (std::size_t slot = i; raisesAny && slot < std::min(i + lanes, batch.size()); ++slot) {
            const std::uint32_t last = batch.alive(slot) ? serialOf(raised[slot]) : 0;
            const float stepStart = ages[slot] - batch.dt()[slot];
            // A `Pulse` that is added to a running system raises nothing for the time before.
            const float past = before[slot - i] > 0 ? before[slot - i] : stepStart * pulse.rate - 0.01f;
            if (const std::uint32_t done = std::max(serialOf(past), std::max(last, most) - most); done < last) {
                raisePulses(pulse, paths, {slot}, stepStart, done, last, batch);
            }
        }
    }
}

/// The samples that the histories of one vector of particles lack.
struct MissingSamples {
    std::array<float, lanes> first{};
    std::array<std::uint32_t, lanes> count{};
    std::array<std::uint32_t, lanes> place{}; ///< Of the next one, in `History::points`.
    std::uint32_t most = 0;
};

constexpr auto historySize = static_cast<std::uint32_t>(std::tuple_size_v<decltype(History::points)>);

/// Also brings the histories' numbering up to date, so the caller must store the samples.
HWY_INLINE MissingSamples claimSamples(const ObjectColumn<History>& histories, const RawColumn& ages, float interval,
                                       std::size_t i, const RawBatch& batch) {
    MissingSamples missing;
    std::array<float, lanes> intervals{};
    store(load(ages, i) / interval, intervals.data());
    for (std::size_t lane = 0; lane < std::min(lanes, batch.size() - i); ++lane) {
        if (!batch.alive(i + lane)) {
            continue;
        }
        History& past = histories[i + lane];
        const std::uint32_t end = serialOf(intervals[lane]) + 1;
        const std::uint32_t next = past.interval == interval ? serialOf(past.newest + 1) : 0;
        const std::uint32_t first = std::clamp(next, std::max(end, historySize) - historySize, end);
        missing.first[lane] = static_cast<float>(first);
        missing.count[lane] = end - first;
        missing.place[lane] = first % historySize;
        missing.most = std::max(missing.most, end - first);
        past.interval = interval;
        past.newest = static_cast<float>(end - 1);
    }
    return missing;
}

void runTrail(const Trail& trail, RawBatch& batch) {
    const StepPaths paths{batch, &trail, trail.path};
    const ObjectColumn<History> histories = batch.objects(trail.history);
    const RawColumn ages = batch.read(trail.age);
    const float interval = trail.length / History::segments;
    MOTE_FOR_VECTORS (i, batch.size()) {
        MissingSamples missing = claimSamples(histories, ages, interval, i, batch);
        if (missing.most == 0) {
            continue;
        }
        const Arcs<Vectors> arcs = paths.arcs(i);
        const Floats stepStart = load(ages, i) - arcs.dt;
        for (std::uint32_t k = 0; k < missing.most; ++k) {
            const Floats age = (load(missing.first.data()) + static_cast<float>(k)) * interval;
            const LaneVectors samples{paths.positionAt(i, arcs, age - stepStart)};
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                if (k < missing.count[lane]) {
                    std::uint32_t& place = missing.place[lane];
                    histories[i + lane].points[place] = samples[lane];
                    place = place + 1 < historySize ? place + 1 : 0;
                }
            }
        }
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

void detail::PathPorts::describe(Fields& f) {
    f("startPosition", startPosition);
    f("startVelocity", startVelocity);
    f("position", position);
    f("velocity", velocity);
}

void Trigger::describe(Fields& f) {
    f("event", event, {.help = "The name under which the game and children hear of it.", .required = true});
    f("value", value, {.help = "The number to watch."});
    f("threshold", threshold, {.help = "What it must pass."});
    f("falling", falling, {.help = "The value must pass downwards instead of upwards."});
    f("kills", kills, {.help = "The particle dies there."});
    f.internal("lastExcess", lastExcess);
    f.internal("raised", raised);
    f.internal("path", path);
}

void Trigger::plan(Plan& plan) const {
    const auto isOnPath = [](std::string_view parameter) {
        return isAge(parameter) || isVelocity(parameter) || withoutComponent(parameter) == param::position.name;
    };
    plan.updateAtBirth = true;
    plan.kills = kills;
    // The age, and the velocity along an axis, each change in one direction only, and so pass a threshold once.
    const bool passesOnce = isAge(value.parameter) || withoutComponent(value.parameter) == param::velocity.name;
    if (passesOnce && !isOnPath(threshold.parameter)) {
        planTracing(plan, this);
        plan.events = {.atOnce = 1, .total = 1};
    }
}

void Trigger::update(RawBatch& batch) const {
    MOTE_DISPATCH(runTrigger, *this, batch);
}

void Pulse::describe(Fields& f) {
    f("event", event, {.help = "The name under which the game and children hear of it.", .required = true});
    f("rate", rate,
      {.min = 1e-6f,
       .max = 10000,
       .unit = "1/s",
       .help = "Events a second of each particle's life.",
       .required = true});
    f.internal("raised", raised);
    f.internal("age", age);
    f.internal("path", path);
}

void Pulse::plan(Plan& plan) const {
    planTracing(plan, this);
    plan.events = {.perSecond = rate, .atOnce = 1};
}

void Pulse::update(RawBatch& batch) const {
    MOTE_DISPATCH(runPulse, *this, batch);
}

void Trail::describe(Fields& f) {
    f("length", length,
      {.min = 1e-3f, .max = limits::seconds, .unit = "s", .help = "How far back the path goes.", .required = true});
    f("outlivesParticle", outlivesParticle,
      {.help = "After its particle has died, a trail runs out instead of vanishing."});
    f.internal("history", history);
    f.internal("age", age);
    f.internal("path", path);
}

void Trail::plan(Plan& plan) const {
    plan.drainTime = outlivesParticle ? length : 0;
    planTracing(plan, this);
}

void Trail::update(RawBatch& batch) const {
    MOTE_DISPATCH(runTrail, *this, batch);
}

} // namespace mote
#endif
