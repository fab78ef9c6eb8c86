// A `CycleEmitter` that keeps time as libGDX does. In each frame libGDX does one of three things: it counts down the
// wait; or adds the frame to a timer and emits; or, once the timer has reached the duration, starts the next cycle
// with what is left on the timer, and emits.

#include "emitters/cycles.hpp"

namespace mote {
namespace {

constexpr Time timerAtFirst = std::chrono::milliseconds{-1};
constexpr std::int64_t mostFramesPerStep = 256; ///< In a longer step, only the last ones emit.

class FrameRunner : Cycles {
public:
    FrameRunner(const CycleEmitter& emitter, Step& step)
        : Cycles(emitter, step), m_frame(Time::period::den / emitter.frameRate),
          m_from(std::max(stepStart(), step.window().to - mostFramesPerStep * m_frame)), m_to(step.window().to) {}

    void run() {
        enter(cycle(), cycleStart());
        for (int count = 1; !isOver(); ++count) {
            emitFirst();
            emitInCycle();
            if (m_to < m_end) {
                break;
            }
            m_step.set(m_emitter.overrun, (timerAt(m_end) - m_duration).count());
            enter(cycle() + 1, nextStart(m_end, count));
        }
        showProgress(isOver() ? 1 : shareOf(timerAt(m_to)));
    }

private:
    /// Rounded up, and at least 0.
    [[nodiscard]] Time inWholeFrames(Time time) const {
        return (std::max(time, Time{}) + m_frame - Time{1}) / m_frame * m_frame;
    }

    void enter(std::int64_t number, Time start) {
        if (!begin(number, start)) {
            return;
        }
        // A damaged snapshot could hold any overrun.
        m_timerAtStart = number > 0 ? std::clamp(Time{m_step.get(m_emitter.overrun)}, Time{}, m_frame) : timerAtFirst;
        m_wait = inWholeFrames(length(m_emitter.delay));
        m_duration = length(m_emitter.duration);
        m_start = start + (number > 0 ? m_frame : Time{}) + m_wait;
        m_end = m_start + inWholeFrames(m_duration - m_timerAtStart);
    }

    [[nodiscard]] Time timerAt(Time time) const { return m_timerAtStart + std::max(time - m_start, Time{}); }

    [[nodiscard]] double shareOf(Time timer) const {
        return std::clamp(toSeconds(timer) / toSeconds(std::max(m_duration, Time{1})), 0.0, 1.0);
    }

    /// These come before the timer has moved.
    void emitFirst() {
        if (m_step.get(m_emitter.madeUpAt) < 0 && m_start <= m_to) {
            const Time instant = std::max(m_start, stepStart());
            setUniformsForNewborns(instant, instant, 0, 0);
            emit({.count = static_cast<std::uint64_t>(m_emitter.first), .origin = instant}, m_wait > Time{});
            m_step.set(m_emitter.madeUpAt, instant.count());
        }
    }

    void emitInCycle() {
        if (const Time opening = cycleStart(); cycle() > 0 && opening >= m_from && opening < m_to) {
            emitInFrame(opening, m_timerAtStart);
        }
        for (Time frame = m_start + inWholeFrames(m_from - m_start); frame < std::min(m_end, m_to); frame += m_frame) {
            emitInFrame(frame, timerAt(frame + m_frame));
        }
    }

    /// The births are one tick into the frame, so that a step of just that frame makes them and moves them all the way.
    void emitInFrame(Time frame, Time timer) {
        const Time instant = frame + Time{1};
        setUniformsForNewborns(instant, instant, shareOf(timer), shareOf(timer));
        const auto valueOf = [&](const Input<float>& input) { return m_step.getAt(instant, input, serial())[0]; };
        const std::uint64_t due = spendFrame(frame, inRange(valueOf(m_emitter.rate)));
        emit({.count = std::max(due, lacking(valueOf(m_emitter.minimum))), .origin = instant}, m_wait > Time{});
    }

    /// The births that the frame pays for, with the time that was left over before. Only whole milliseconds are kept,
    /// and they add up while the rate is 0.
    std::uint64_t spendFrame(Time frame, double rate) {
        constexpr std::chrono::milliseconds unit{1};
        const double saved = m_step.get(m_emitter.owed);
        const double milliseconds = (saved > 0 ? std::min<double>(saved, limits::magnitude) : 0) +
                                    static_cast<double>((frame + m_frame) / unit - frame / unit);
        const double due = wholeBirths(milliseconds * rate / 1000);
        m_step.set(m_emitter.owed, due > 0 ? std::floor(milliseconds - due * 1000 / rate + 1e-9) : milliseconds);
        return static_cast<std::uint64_t>(due);
    }

    Time m_frame;
    Time m_from; ///< The frames that begin from this and before `m_to` are this step's.
    Time m_to;
    Time m_timerAtStart{};
    Time m_wait{};
    Time m_duration{};
    Time m_start{}; ///< The timer runs from this until `m_end`.
    Time m_end{};
};

} // namespace

void runCyclesInFrames(const CycleEmitter& emitter, Step& step) {
    FrameRunner{emitter, step}.run();
}

} // namespace mote
