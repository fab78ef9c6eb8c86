#include "emitters/cycles.hpp"
#include "mote/fields.hpp"

namespace mote {
namespace {

/// Runs a `CycleEmitter` that has no frame rate through one step.
class CycleRunner : Cycles {
public:
    using Cycles::Cycles;

    void run() {
        const Window& window = m_step.window();
        enter(cycle(), cycleStart());
        for (int count = 1; !isOver(); ++count) {
            emitInPeriod(std::max(stepStart(), m_start), std::min(window.to, m_end));
            if (window.to < m_end) {
                break;
            }
            enter(cycle() + 1, nextStart(m_end, count));
        }
        showProgress(isOver() ? 1 : shareAt(window.to));
    }

private:
    /// Works out the cycle's period of emission.
    void enter(std::int64_t number, Time start) {
        if (begin(number, start)) {
            m_start = start + length(m_emitter.delay);
            m_end = m_start + std::max(length(m_emitter.duration), Time{1});
        }
    }

    [[nodiscard]] double shareAt(Time time) const { return toSeconds(time - m_start) / toSeconds(m_end - m_start); }

    void emitInPeriod(Time from, Time to) {
        if (to < from) {
            return;
        }
        const bool hasWaited = m_start > cycleStart();
        setUniformsForNewborns(from, to, shareAt(from), shareAt(to));
        const Time madeUpAt{m_step.get(m_emitter.madeUpAt)};
        if (madeUpAt < Time{}) {
            emit({.count = static_cast<std::uint64_t>(m_emitter.first), .origin = from}, hasWaited);
        }
        if (from > madeUpAt) {
            emit({.count = lacking(m_step.get(m_emitter.minimum, serial())), .origin = from}, hasWaited);
            m_step.set(m_emitter.madeUpAt, from.count());
        }
        if (const double rate = inRange(m_step.get(m_emitter.rate, serial())); rate > 0) {
            const double saved = m_step.get(m_emitter.owed);
            const double owed = std::abs(saved) < 1 ? saved : 0; // A damaged snapshot could hold any value.
            const double due = owed + rate * toSeconds(to - from);
            const double whole = wholeBirths(due);
            emit({static_cast<std::uint64_t>(whole), from, ticksPerSecond / rate, 1 - owed}, hasWaited);
            m_step.set(m_emitter.owed, due - whole);
        }
    }

    Time m_start{}; ///< The period of emission lasts from this until `m_end`.
    Time m_end{};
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
    f("frameRate", frameRate,
      {.min = 0,
       .max = 1000,
       .unit = "1/s",
       .help = "If not 0, it works in whole frames at this rate, as libGDX does."});
    f.internal("cycle", cycle);
    f.internal("cycleStart", cycleStart);
    f.internal("madeUpAt", madeUpAt);
    f.internal("emitted", emitted);
    f.internal("owed", owed);
    f.internal("overrun", overrun);
}

void CycleEmitter::plan(Plan& plan) const {
    plan.isLive = true;
    const auto isZero = [](const Input<float>& input) { return input.extent() && input.extent()->max[0] == 0; };
    if (isZero(rate) && isZero(minimum) && first == 0) {
        plan.warning = "emits nothing; give a rate above 0";
    }
}

void CycleEmitter::reset(Step& step) const {
    Cycles{*this, step}.redraw(0);
    if (progress) {
        step.set(*progress, 0);
    }
}

void CycleEmitter::beginStep(Step& step) const {
    if (!step.window().empty()) {
        frameRate > 0 ? runCyclesInFrames(*this, step) : CycleRunner{*this, step}.run();
    }
    if (!Cycles{*this, step}.isOver()) {
        step.expectMore();
    }
}

} // namespace mote
