#include "emitters/emission.hpp"
#include "mote/effectors/emitters.hpp"
#include "mote/fields.hpp"
#include "mote/step.hpp"

namespace mote {
namespace {

constexpr int mostCyclesPerStep = 256;

/// Runs a `CycleEmitter` through one step. A cycle is a wait and then a period of emission.
class CycleRunner {
public:
    CycleRunner(const CycleEmitter& emitter, Step& step) : m_emitter(emitter), m_step(step) {}

    void redraw(std::int64_t cycle) {
        for (const Redraw& redraw : m_emitter.redraws) {
            m_step.set(redraw.parameter, m_step.get(redraw.value, static_cast<std::uint64_t>(cycle)));
        }
    }

    void run() {
        const Window& window = m_step.window();
        const Time first = std::max(window.from, Time{});
        const Time cycleStart{m_step.get(m_emitter.cycleStart)};
        enter(m_step.get(m_emitter.cycle), cycleStart < Time{} ? first : cycleStart);
        for (int count = 1; !isOver(); ++count) {
            emitInPeriod(std::max(first, m_start), std::min(window.to, m_end));
            if (window.to < m_end) {
                break;
            }
            // A step that spans too many cycles runs the first ones, and skips the rest of its time.
            enter(m_step.get(m_emitter.cycle) + 1, count < mostCyclesPerStep ? std::max(m_end, first) : window.to);
        }
        if (m_emitter.progress) {
            const double share = isOver() ? 1 : toSeconds(window.to - m_start) / toSeconds(m_end - m_start);
            m_step.set(*m_emitter.progress, std::max(share, 0.0));
        }
    }

    [[nodiscard]] bool isOver() const {
        return m_emitter.cycles > 0 && m_step.get(m_emitter.cycle) >= m_emitter.cycles;
    }

private:
    /// Works out the cycle's period of emission. Its random values depend only on the cycle's number, so it is safe to
    /// call this again in each step.
    void enter(std::int64_t cycle, Time start) {
        m_step.set(m_emitter.cycle, cycle);
        m_step.set(m_emitter.cycleStart, start.count());
        if (isOver()) {
            return;
        }
        const auto length = [&](const Input<float>& seconds) {
            const double drawn = inRange(m_step.get(seconds, static_cast<std::uint64_t>(cycle)));
            return authoredTime(std::min(static_cast<float>(drawn), limits::seconds));
        };
        m_start = start + length(m_emitter.delay);
        m_end = m_start + std::max(length(m_emitter.duration), Time{1});
        redraw(cycle);
    }

    void emitInPeriod(Time from, Time to) {
        if (to < from) {
            return;
        }
        setUniformsForNewborns(from, to);
        const Time madeUpAt{m_step.get(m_emitter.madeUpAt)};
        if (madeUpAt < Time{}) {
            emit({.count = static_cast<std::uint64_t>(m_emitter.first), .origin = from});
        }
        const auto serial = static_cast<std::uint64_t>(m_step.get(m_emitter.cycle));
        if (from > madeUpAt) {
            const std::uint64_t wanted = wholeCount(m_step.get(m_emitter.minimum, serial));
            emit({.count = wanted - std::min(wanted, m_step.living() + m_asked), .origin = from});
            m_step.set(m_emitter.madeUpAt, from.count());
        }
        if (const double rate = inRange(m_step.get(m_emitter.rate, serial)); rate > 0) {
            const double saved = m_step.get(m_emitter.owed);
            const double owed = std::abs(saved) < 1 ? saved : 0; // A damaged snapshot could hold any value.
            // The 1e-9 keeps rounding from losing a birth when the period is a whole number of intervals.
            const double due = owed + rate * toSeconds(to - from);
            const double whole = std::max(std::floor(due + 1e-9), 0.0);
            emit({static_cast<std::uint64_t>(whole), from, ticksPerSecond / rate, 1 - owed});
            m_step.set(m_emitter.owed, due - whole);
        }
    }

    /// Lets each newborn read the uniforms as they are at its birth, since one step may span several periods.
    void setUniformsForNewborns(Time from, Time to) {
        for (const Redraw& redraw : m_emitter.redraws) {
            const Numbers value = m_step.get(redraw.value, static_cast<std::uint64_t>(m_step.get(m_emitter.cycle)));
            m_step.setDuring(redraw.parameter, from, to, value, value);
        }
        if (m_emitter.progress) {
            const auto share = [&](Time time) { return toSeconds(time - m_start) / toSeconds(m_end - m_start); };
            m_step.setDuring(*m_emitter.progress, from, to, share(from), share(to));
        }
    }

    void emit(Births births) {
        births.firstIndex = static_cast<std::uint64_t>(m_step.get(m_emitter.emitted));
        const bool hasWaited = m_start.count() > m_step.get(m_emitter.cycleStart);
        births.strand = hasWaited ? static_cast<std::uint32_t>(m_step.get(m_emitter.cycle)) + 1 : 0;
        m_step.emit(births);
        m_step.set(m_emitter.emitted, static_cast<std::int64_t>(births.firstIndex + births.count));
        m_asked += births.count;
    }

    const CycleEmitter& m_emitter;
    Step& m_step;
    Time m_start{}; ///< The period of emission lasts from this until `m_end`.
    Time m_end{};
    std::uint64_t m_asked = 0; ///< Births asked for in this step.
};

} // namespace

void Redraw::describe(Fields& f) {
    f("parameter", parameter, {.help = "A declared uniform.", .required = true});
    f("value", value, {.help = "Usually a distribution.", .required = true});
}

void CycleEmitter::describe(Fields& f) {
    constexpr float longest = limits::seconds;
    f("rate", rate, {.min = 0, .unit = "1/s", .help = "Births a second, while it emits.", .required = true});
    f("duration", duration, {.min = 0, .max = longest, .unit = "s", .help = "The length of each period of emission."});
    f("delay", delay, {.min = 0, .max = longest, .unit = "s", .help = "The wait before each period."});
    f("cycles", cycles, {.min = 0, .help = "How many cycles; 0 for no end."});
    f("first", first, {.min = 0, .help = "Births as the first period begins."});
    f("minimum", minimum, {.min = 0, .help = "While it emits, each step tops up the living to this many."});
    f("progress", progress, {.help = "A declared uniform, to take from 0 to 1 through each period."});
    f("redraws", redraws, {.help = "Uniforms to set anew for each cycle."});
    f.internal("cycle", cycle);
    f.internal("cycleStart", cycleStart);
    f.internal("madeUpAt", madeUpAt);
    f.internal("emitted", emitted);
    f.internal("owed", owed);
}

void CycleEmitter::plan(Plan& plan) const {
    plan.isLive = true;
    const auto isZero = [](const Input<float>& input) { return input.extent() && input.extent()->max[0] == 0; };
    if (isZero(rate) && isZero(minimum) && first == 0) {
        plan.warning = "emits nothing; give a rate above 0";
    }
}

void CycleEmitter::reset(Step& step) const {
    CycleRunner{*this, step}.redraw(0);
    if (progress) {
        step.set(*progress, 0);
    }
}

void CycleEmitter::beginStep(Step& step) const {
    CycleRunner runner{*this, step};
    if (!step.window().empty()) {
        runner.run();
    }
    if (!runner.isOver()) {
        step.expectMore();
    }
}

} // namespace mote
