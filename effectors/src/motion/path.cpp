#include "mote/effectors/path.hpp"

#include "common/field_rules.hpp"
#include "motion/step_paths.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/path.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void runTrigger(const Trigger& trigger, RawBatch& batch) {
    const StepPaths paths{batch, trigger.path};
    const RawColumn value = batch.read(trigger.value);
    const RawColumn threshold = batch.read(trigger.threshold);
    const float sense = trigger.falling ? -1 : 1;
    const RawColumn scale = isVelocity(trigger.value.parameter) && !isVelocity(trigger.threshold.parameter)
                                ? overallScale(batch)
                                : RawColumn{nullptr, 1};
    float* last = batch.write(trigger.lastExcess);
    float* raised = batch.write(trigger.raised);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats excess = (load(value, i) - load(threshold, i) * load(scale, i)) * sense;
        const Floats before = load(last + i);
        std::array<float, lanes> share{};
        const Mask passes = (before < 0.f) & (excess >= 0.f);
        store(excess, last + i);
        if (!any(passes)) {
            continue;
        }
        store(select(passes, before / (before - excess), -1.f), share.data());
        for (std::size_t slot = i; slot < std::min(i + lanes, batch.size()); ++slot) {
            if (share[slot - i] >= 0) {
                Occurrence occurrence = paths.at(slot, share[slot - i] * batch.dt()[slot]);
                occurrence.serial = serialOf(raised[slot]++);
                batch.record(trigger.event, slot, occurrence);
                if (trigger.kills) {
                    batch.kill(slot, occurrence);
                }
            }
        }
    }
}

void runPulse(const Pulse& pulse, RawBatch& batch) {
    const StepPaths paths{batch, pulse.path};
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
            // A `Pulse` that is added to a running system raises nothing for the time before. A very long step raises
            // only its last 1024 events.
            const std::uint32_t owedFrom =
                std::max(serialOf(stepStart * pulse.rate - 0.01f), std::max(last, 1024U) - 1024U);
            for (std::uint32_t k = std::max(serialOf(before[slot - i]),
                                            before[slot - i] > 0 ? std::max(last, 1024U) - 1024U : owedFrom) +
                                   1;
                 k <= last; ++k) {
                Occurrence occurrence = paths.at(slot, static_cast<float>(k) / pulse.rate - stepStart);
                occurrence.serial = k;
                batch.record(pulse.event, slot, occurrence);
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

void Pulse::update(RawBatch& batch) const {
    MOTE_DISPATCH(runPulse, *this, batch);
}

void Trail::describe(Fields& f) {
    f("length", length,
      {.min = 1e-3f, .max = limits::seconds, .unit = "s", .help = "How far back the path goes.", .required = true});
    f.internal("history", history);
    f.internal("age", age);
    f.internal("path", path);
}

void Trail::update(RawBatch& batch) const {
    const StepPaths paths{batch, path};
    const ObjectColumn<History> histories = batch.objects(history);
    const RawColumn ages = batch.read(age);
    const float interval = length / History::segments;
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        History& past = histories[slot];
        if (!batch.alive(slot) || (past.interval == interval && ages[slot] < (past.newest + 1) * interval)) {
            continue;
        }
        const auto size = static_cast<std::uint32_t>(past.points.size());
        const std::uint32_t newest = serialOf(ages[slot] / interval);
        const std::uint32_t missing = past.interval == interval ? serialOf(past.newest + 1) : 0;
        const float stepStart = ages[slot] - batch.dt()[slot];
        for (std::uint32_t k = std::max(missing, std::max(newest + 1, size) - size); k <= newest; ++k) {
            past.points[k % size] = paths.at(slot, static_cast<float>(k) * interval - stepStart).position;
        }
        past.interval = interval;
        past.newest = static_cast<float>(newest);
    }
}

} // namespace mote
#endif
