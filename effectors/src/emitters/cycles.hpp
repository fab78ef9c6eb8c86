#pragma once

#include "emitters/emission.hpp"
#include "mote/effectors/emitters.hpp"
#include "mote/step.hpp"

namespace mote {

/// A `CycleEmitter` during one step, however it keeps time. A cycle is a wait and then a period of emission.
class Cycles {
public:
    Cycles(const CycleEmitter& emitter, Step& step) : m_emitter(emitter), m_step(step) {}

    void redraw(std::int64_t number) {
        for (const Redraw& redraw : m_emitter.redraws) {
            m_step.set(redraw.parameter, m_step.get(redraw.value, static_cast<std::uint64_t>(number)));
        }
    }

    [[nodiscard]] bool isOver() const { return m_emitter.cycles > 0 && cycle() >= m_emitter.cycles; }

protected:
    [[nodiscard]] std::int64_t cycle() const { return m_step.get(m_emitter.cycle); }
    [[nodiscard]] std::uint64_t serial() const { return static_cast<std::uint64_t>(cycle()); }
    [[nodiscard]] Time stepStart() const { return std::max(m_step.window().from, Time{}); }

    [[nodiscard]] Time cycleStart() const {
        const Time saved{m_step.get(m_emitter.cycleStart)};
        return saved < Time{} ? stepStart() : saved;
    }

    /// When the cycle begins that follows the step's `count`-th, which ended at `end`. A step that spans too many runs
    /// the first ones, and skips the rest of its time.
    [[nodiscard]] Time nextStart(Time end, int count) const {
        constexpr int mostCyclesPerStep = 256;
        return count < mostCyclesPerStep ? std::max(end, stepStart()) : m_step.window().to;
    }

    /// False if there is no such cycle. A cycle's random values depend only on its number, so it is safe to begin it
    /// again in each step.
    bool begin(std::int64_t number, Time start) {
        m_step.set(m_emitter.cycle, number);
        m_step.set(m_emitter.cycleStart, start.count());
        if (!isOver()) {
            redraw(number);
        }
        return !isOver();
    }

    /// This cycle's draw of a wait or a duration.
    [[nodiscard]] Time length(const Input<float>& seconds) const {
        return authoredTime(std::min(static_cast<float>(inRange(m_step.get(seconds, serial()))), limits::seconds));
    }

    void showProgress(double share) {
        if (m_emitter.progress) {
            m_step.set(*m_emitter.progress, std::clamp(share, 0.0, 1.0));
        }
    }

    /// Lets each newborn read the uniforms as they are at its birth, since one step may span several periods.
    void setUniformsForNewborns(Time from, Time to, double firstShare, double lastShare) {
        for (const Redraw& redraw : m_emitter.redraws) {
            const Numbers value = m_step.get(redraw.value, serial());
            m_step.setDuring(redraw.parameter, from, to, value, value);
        }
        if (m_emitter.progress) {
            m_step.setDuring(*m_emitter.progress, from, to, firstShare, lastShare);
        }
    }

    /// The margin keeps rounding from losing a birth when the time is a whole number of intervals.
    [[nodiscard]] static double wholeBirths(double due) { return std::max(std::floor(due + 1e-9), 0.0); }

    /// How many births would bring the living up to `minimum`.
    [[nodiscard]] std::uint64_t lacking(float minimum) const {
        const std::uint64_t wanted = wholeCount(minimum);
        return wanted - std::min(wanted, m_step.living() + m_asked);
    }

    /// A ribbon breaks at a wait.
    void emit(Births births, bool hasWaited) {
        births.firstIndex = static_cast<std::uint64_t>(m_step.get(m_emitter.emitted));
        births.strand = hasWaited ? static_cast<std::uint32_t>(cycle()) + 1 : 0;
        m_step.emit(births);
        m_step.set(m_emitter.emitted, static_cast<std::int64_t>(births.firstIndex + births.count));
        m_asked += births.count;
    }

    const CycleEmitter& m_emitter;
    Step& m_step;

private:
    std::uint64_t m_asked = 0; ///< Births asked for in this step.
};

/// Runs an emitter that has a `frameRate` through one step.
void runCyclesInFrames(const CycleEmitter& emitter, Step& step);

} // namespace mote
