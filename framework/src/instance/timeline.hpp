#pragma once

#include "mote/step.hpp"

#include <algorithm>
#include <optional>

namespace mote::detail {

/// Scales steps, and carries the fractions of a tick so that no time is lost.
struct TimeScaler {
    double carry = 0;

    Time operator()(Time dt, float scale) {
        if (scale == 1) {
            return dt;
        }
        const double ticks = static_cast<double>(dt.count()) * scale + carry;
        const Time whole{static_cast<std::int64_t>(ticks)};
        carry = ticks - static_cast<double>(whole.count());
        return whole;
    }
};

/// When a system's emitters run.
struct Timeline {
    enum class Mode : std::uint8_t { waiting, running, stopped };

    Time position{};        ///< Negative during the delay. Stands still unless running.
    Time elapsed{};         ///< Like `position`, but it runs on while stopped.
    std::uint32_t pass = 0; ///< Counts the rewinds, so that each has its own particles.
    Mode mode = Mode::running;
    bool untouched = true; ///< The next window includes its start, for what happens at time 0.

    void rewind(Time delay) {
        position = elapsed = -delay;
        untouched = true;
    }

    /// Moves on, and gives an empty `window` the stretch in which emitters may emit.
    void advance(Time dt, const std::optional<Time>& duration, bool loop, Window& window) {
        window.from = window.to = std::max(position - Time{untouched ? 1 : 0}, Time{-1});
        if (loop) {
            window.loop = duration;
        }
        if (mode != Mode::waiting) {
            elapsed += dt;
        }
        if (mode == Mode::running) {
            position += dt;
            window.to = duration && !loop ? std::min(position, *duration) : position;
            untouched = false;
        }
    }

    /// As it was `dt` before the end of the last `advance`.
    [[nodiscard]] Timeline earlier(Time dt) const {
        Timeline past = *this;
        past.elapsed -= mode != Mode::waiting ? dt : Time{};
        past.position -= mode == Mode::running ? dt : Time{};
        return past;
    }

    [[nodiscard]] bool hasEnded(std::optional<Time> duration, bool loop) const {
        return duration && !loop && position >= *duration;
    }

    [[nodiscard]] float progress(std::optional<Time> duration, bool loop) const {
        if (!duration || position <= Time{}) {
            return 0;
        }
        const Time through = loop ? position % *duration : std::min(position, *duration);
        return static_cast<float>(toSeconds(through) / toSeconds(*duration));
    }
};

} // namespace mote::detail
