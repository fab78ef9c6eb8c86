#include "mote/effectors/emitters.hpp"

#include "emitters/emission.hpp"
#include "mote/fields.hpp"
#include "mote/step.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

constexpr std::int64_t noEnd = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t mostBurstsPerStep = 1 << 16;

constexpr FieldInfo limitInfo{.min = 0, .help = "The most births in all, counting those that a full pool drops."};
constexpr FieldInfo shareInfo{
    .min = -1000, .max = 1000, .help = "The share of the source's velocity that newborns get."};
constexpr FieldInfo countInfo{.min = 0, .help = "How many at once; rounded, and drawn anew each time."};

std::optional<double> greatestCount(const Input<float>& count) {
    const auto extent = count.extent();
    return extent ? std::optional{static_cast<double>(wholeCount(extent->max[0]))} : std::nullopt;
}

std::uint64_t stillAllowed(std::optional<std::int64_t> limit, std::int64_t emitted) {
    return static_cast<std::uint64_t>(
        std::max<std::int64_t>(0, limit.value_or(noEnd) - std::max<std::int64_t>(emitted, 0)));
}

/// Numbers all the bursts of a `Burst`, through the loops, so that a step of any length finds its own at once.
class BurstSchedule {
public:
    BurstSchedule(const Burst& burst, std::optional<Time> loop)
        : m_first(authoredTime(burst.time)), m_interval(burst.cycles == 1 ? Time{1} : authoredTime(burst.interval)),
          m_loop(loop), m_perLoop(burst.cycles == 0 ? noEnd : burst.cycles) {
        if (loop) {
            m_perLoop = withinLoop(*loop - Time{1});
        }
    }

    [[nodiscard]] std::int64_t perLoop() const { return m_perLoop; }

    /// How many bursts are at or before `time`.
    [[nodiscard]] std::int64_t countUpTo(Time time) const {
        return m_loop && time > Time{} ? time / *m_loop * m_perLoop + withinLoop(time % *m_loop) : withinLoop(time);
    }

    [[nodiscard]] Time instant(std::int64_t index) const {
        return m_loop.value_or(Time{}) * (index / m_perLoop) + m_first + m_interval * (index % m_perLoop);
    }

private:
    [[nodiscard]] std::int64_t withinLoop(Time time) const {
        return time < m_first ? 0 : std::min(m_perLoop, (time - m_first) / m_interval + 1);
    }

    Time m_first;
    Time m_interval;
    std::optional<Time> m_loop;
    std::int64_t m_perLoop;
};

} // namespace

void StreamEmitter::describe(Fields& f) {
    f("rate", rate, {.min = 0, .unit = "1/s", .help = "Births a second.", .required = true});
    f("limit", limit, limitInfo);
    f("inheritVelocity", inheritVelocity, shareInfo);
    f("immediate", immediate, {.help = "Whether the first is born at the start, and not one interval later."});
    f.internal("emitted", emitted);
    f.internal("anchor", anchor);
    f.internal("dueAtAnchor", dueAtAnchor);
    f.internal("lastRate", lastRate);
    f.internal("coveredUntil", coveredUntil);
}

void StreamEmitter::plan(Plan& plan) const {
    plan.isLive = !rate.extent();
    if (const auto extent = rate.extent()) {
        if (extent->max[0] == 0 || limit == 0) {
            plan.warning = "emits nothing; give a rate, and any limit, above 0";
        } else if (plan.duration && !plan.loop && !immediate && extent->max[0] * *plan.duration < 0.9999f) {
            plan.warning =
                "emits nothing, because the duration ends before its first birth; raise the rate, or make it immediate";
        }
        plan.births = {.perSecond = extent->max[0], .atOnce = 1, .total = limit};
        if (limit && extent->min[0] > 0) {
            plan.births->until = static_cast<double>(*limit) / extent->min[0];
        }
    } else if (limit) {
        plan.births = {.atOnce = static_cast<double>(*limit), .total = limit};
    }
}

void StreamEmitter::beginStep(Step& step) const {
    const Window& window = step.window();
    const std::int64_t before = step.get(emitted);
    const double rateNow = inRange(step.get(rate));
    // Births are counted from the last change of rate, and not summed by steps, so that no error builds up.
    const auto behind = static_cast<double>(before);
    const bool emits = !window.empty() && stillAllowed(limit, before) > 0;
    const Time covered{step.get(coveredUntil)};
    // No births build up during a gap in which the emitter was disabled or its timeline had ended.
    if (emits && (rateNow != step.get(lastRate) || window.from > covered)) {
        const Time now = std::max(window.from, Time{});
        const double due = step.get(dueAtAnchor) + toSeconds(covered - Time{step.get(anchor)}) * step.get(lastRate);
        step.set(dueAtAnchor, immediate && before == 0 ? 1 : std::clamp(due, behind, behind + 1));
        step.set(anchor, now.count());
        step.set(lastRate, rateNow);
    }

    if (emits) {
        step.set(coveredUntil, window.to.count());
    }
    if (emits && rateNow > 0) {
        Births births{.origin = Time{step.get(anchor)},
                      .interval = ticksPerSecond / rateNow,
                      .offset = behind + 1 - step.get(dueAtAnchor),
                      .firstIndex = static_cast<std::uint64_t>(before),
                      .inheritVelocity = inheritVelocity};
        const double about = toSeconds(window.to - births.origin + Time{1}) * rateNow - births.offset;
        births.count = std::min(static_cast<std::uint64_t>(about > -2 ? std::min(about + 2, 0x1p62) : 0),
                                stillAllowed(limit, before));
        births.count = births.countBefore(window.to + Time{1});
        step.emit(births);
        step.set(emitted, before + static_cast<std::int64_t>(births.count));
    }
    if (stillAllowed(limit, step.get(emitted)) > 0) {
        step.expectMore();
    }
}

void Burst::describe(Fields& f) {
    FieldInfo requiredCount = countInfo;
    requiredCount.required = true;
    f("count", count, requiredCount);
    f("time", time, {.min = 0, .max = limits::seconds, .unit = "s", .help = "Of the first burst."});
    f("cycles", cycles, {.min = 0, .help = "How many bursts; 0 for no end."});
    f("interval", interval, {.min = 1e-6f, .max = limits::seconds, .unit = "s", .help = "Between bursts."});
    f("inheritVelocity", inheritVelocity, shareInfo);
}

void Burst::plan(Plan& plan) const {
    if (plan.duration && (plan.loop ? time >= *plan.duration : time > *plan.duration)) {
        plan.problem = "time is past the system's duration, so the burst would never come";
        return;
    }
    const auto most = greatestCount(count);
    plan.warning = most == 0 ? "emits nothing; give a count of 1 or more" : "";
    if (most && plan.duration && plan.loop) {
        const double perLoop =
            *most * static_cast<double>(BurstSchedule{*this, authoredTime(*plan.duration)}.perLoop());
        plan.births = {.perSecond = perLoop / *plan.duration, .atOnce = perLoop};
    } else if (most) {
        plan.births = {.perSecond = cycles == 1 ? 0 : *most / interval, .atOnce = *most};
        if (cycles > 0) {
            plan.births->total = *most * static_cast<double>(cycles);
            plan.births->until = time + static_cast<double>(cycles - 1) * interval;
        }
    }
}

void Burst::beginStep(Step& step) const {
    const Window& window = step.window();
    // Most steps come long after a single burst.
    if (cycles == 1 && !window.loop && toSeconds(window.from) > time * 1.001 + 0.001) {
        return;
    }
    const BurstSchedule schedule{*this, window.loop};
    const std::int64_t due = schedule.countUpTo(window.from);
    const std::int64_t end = std::max(due, schedule.countUpTo(window.to));
    const std::int64_t stale = window.horizon > window.from ? schedule.countUpTo(window.horizon - Time{1}) : 0;
    const std::int64_t first = std::clamp(std::max(stale, end - mostBurstsPerStep), due, end);
    if (first > due) {
        step.skip(static_cast<std::uint64_t>(first - due) * wholeCount(step.get(count)));
    }
    for (std::int64_t index = first; index < end; ++index) {
        const auto serial = static_cast<std::uint64_t>(index);
        step.emit({.count = wholeCount(step.getAt(schedule.instant(index), count, serial).as<float>()),
                   .origin = schedule.instant(index),
                   .serial = serial,
                   .inheritVelocity = inheritVelocity});
    }
    if (window.loop || end < schedule.perLoop()) {
        step.expectMore();
    }
}

void DistanceEmitter::describe(Fields& f) {
    f("spacing", spacing, {.min = 1e-3f, .unit = "px", .help = "The distance between two births.", .required = true});
    f("limit", limit, limitInfo);
    f("inheritVelocity", inheritVelocity, shareInfo);
    f.internal("emitted", emitted);
    f.internal("owed", owed);
}

void DistanceEmitter::plan(Plan& plan) const {
    plan.isLive = true;
    if (limit) {
        plan.births = {.atOnce = static_cast<double>(*limit), .total = limit};
    }
}

void DistanceEmitter::beginStep(Step& step) const {
    const Window& window = step.window();
    const Time from = std::max(window.from, Time{});
    const double travel = inRange(step.travel());
    if (window.to > from && travel > 0) {
        const double perSecond = travel / std::max(inRange(step.get(spacing) * step.scale()), 1e-3) / step.dt();
        // The 1e-9 keeps rounding from losing a birth when the distance is a whole number of spacings.
        const double due = step.get(owed) + perSecond * toSeconds(window.to - from);
        const double whole = due > 0 ? std::min(std::floor(due + 1e-9), 0x1p60) : 0;
        const std::uint64_t count = std::min(static_cast<std::uint64_t>(whole), stillAllowed(limit, step.get(emitted)));
        step.emit({.count = count,
                   .origin = from,
                   .interval = ticksPerSecond / perSecond,
                   .offset = 1 - step.get(owed),
                   .firstIndex = static_cast<std::uint64_t>(step.get(emitted)),
                   .inheritVelocity = inheritVelocity});
        step.set(emitted, step.get(emitted) + static_cast<std::int64_t>(count));
        step.set(owed, due - whole);
    }
    if (stillAllowed(limit, step.get(emitted)) > 0) {
        step.expectMore();
    }
}

void SubEmitter::describe(Fields& f) {
    f("on", on, {.help = "The parent's event: born, died, or one that its effectors raise.", .required = true});
    f("count", count, countInfo);
    f("inheritVelocity", inheritVelocity, shareInfo);
    f("surfaces", surfaces, {.help = "If there are any, it follows only the hits on these."});
    f("exceptSurfaces", exceptSurfaces, {.help = "It ignores the hits on these."});
    f("turnsToNormal", turnsToNormal, {.help = "Whether, at a hit, up is along the surface's normal."});
    if (turnsToNormal) {
        f.internal("angle", angle); // Each sprite then has an angle of its own, which takes the turn.
    }
}

void SubEmitter::plan(Plan& plan) const {
    plan.buildsOnStart = true;
    if (const auto most = greatestCount(count)) {
        plan.births = {.perEvent = *most};
        plan.warning = *most == 0 ? "emits nothing; give a count of 1 or more" : "";
    }
}

void SubEmitter::beginStep(Step& step) const {
    const std::span<const Event> events = step.parentEvents(on);
    for (std::size_t index = 0; index < events.size(); ++index) {
        const SurfaceTag& surface = events[index].surface;
        if ((!surfaces.empty() && std::ranges::count(surfaces, surface) == 0) ||
            std::ranges::count(exceptSurfaces, surface) > 0) {
            continue;
        }
        const std::uint64_t serial = events[index].particle + (std::uint64_t{events[index].serial} << 40U);
        step.emit(on, index, wholeCount(step.getAt(events[index], count, serial).as<float>()), inheritVelocity,
                  turnsToNormal);
    }
}

} // namespace mote
