#pragma once

#include "mote/ports.hpp"

#include <cstdint>
#include <optional>

namespace mote {

/// Emits steadily: at rate R the k-th particle is born at k/R. The rate may change at any time.
struct StreamEmitter {
    static constexpr auto name = "StreamEmitter";
    static constexpr Stepping stepping = Stepping::integral;

    Input<float> rate = 10;              ///< Births a second.
    std::optional<std::int64_t> limit{}; ///< Births in all, the dropped too.
    float inheritVelocity = 0;           ///< The share of the emitter's velocity that newborns get.

    State<std::int64_t> emitted{};
    State<std::int64_t> anchor{}; ///< Ticks: when the rate last changed.
    State<double> dueAtAnchor{};  ///< Births, with their fraction.
    State<double> lastRate{};
    State<std::int64_t> coveredUntil{}; ///< Ticks: the end of the last window in which it could emit.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
};

/// Emits many at once, at a time in the duration; in each loop, if the system loops.
struct Burst {
    static constexpr auto name = "Burst";
    static constexpr Stepping stepping = Stepping::integral;

    Input<float> count = 10; ///< Rounded. A range is drawn anew for each burst.
    float time = 0;          ///< Seconds.
    std::int64_t cycles = 1; ///< How many bursts; 0 for no end.
    float interval = 1;      ///< Seconds between them.
    float inheritVelocity = 0;

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
};

/// Emits evenly along the way that the emitter moves. The system needs a capacity, or this a limit.
struct DistanceEmitter {
    static constexpr auto name = "DistanceEmitter";
    static constexpr Stepping stepping = Stepping::integral;

    Input<float> spacing = 10; ///< Pixels.
    std::optional<std::int64_t> limit{};
    float inheritVelocity = 0;

    State<std::int64_t> emitted{};
    State<double> owed{}; ///< The fraction of a birth that the way so far has earned.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
};

/// In a child: emits where and when a particle of the parent raises an event, whatever the timeline is doing.
///
///     SubEmitter{.on = {event::died, {"Color"}}, .count = 30}
struct SubEmitter {
    static constexpr auto name = "SubEmitter";
    static constexpr Stepping stepping = Stepping::integral;

    Follows on{event::died};
    Input<float> count = 1;    ///< Rounded. A range is drawn anew for each event.
    float inheritVelocity = 0; ///< The share of the parent particle's velocity that newborns get.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
};

} // namespace mote
