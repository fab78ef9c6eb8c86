#pragma once

#include "mote/ports.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace mote {

/// Emits steadily: at rate R the k-th particle is born at k/R. The rate may change at any time.
struct StreamEmitter {
    static constexpr auto name = "StreamEmitter";
    static constexpr auto help = "Makes particles at a steady rate.";
    static constexpr Stepping stepping = Stepping::integral;

    Input<float> rate = 10;              ///< Births a second.
    std::optional<std::int64_t> limit{}; ///< Births in all, the dropped too.
    float inheritVelocity = 0;           ///< The share of the emitter's velocity that newborns get.
    bool immediate = false;              ///< The first is born at the start, and the k-th at (k - 1)/R.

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
    static constexpr auto help = "Makes many particles at once.";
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

/// A uniform that a `CycleEmitter` sets, with one draw for each cycle.
struct Redraw {
    Writes<Numbers> parameter{};
    AnyInput value{};

    void describe(Fields& f);
};

/// Emits in cycles, each a wait and then a spell of emission, whose lengths may be random. The system needs a capacity.
///
///     CycleEmitter{.rate = 200, .duration = {0.1f, 0.3f}, .delay = {1, 4}}   // A sputtering wire.
struct CycleEmitter {
    static constexpr auto name = "CycleEmitter";
    static constexpr auto help = "Makes particles in spells, with waits between them.";

    Input<float> rate = 10;                  ///< Births a second.
    Input<float> duration = 1;               ///< Seconds of each spell.
    Input<float> delay = 0;                  ///< Seconds before each spell.
    std::int64_t cycles = 0;                 ///< 0 for no end.
    std::int64_t first = 0;                  ///< Births as the first spell begins.
    Input<float> minimum = 0;                ///< In a spell, each step begins by making up the living to this many.
    std::optional<Writes<float>> progress{}; ///< A declared uniform, which it takes from 0 to 1 through each spell.
    std::vector<Redraw> redraws{};

    State<std::int64_t> cycle{};
    State<std::int64_t> cycleStart{-1}; ///< Ticks, as is the next.
    State<std::int64_t> madeUpAt{-1};
    State<std::int64_t> emitted{};
    State<double> owed{}; ///< The fraction of a birth that the time so far has earned.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void reset(Step& step) const;
    void beginStep(Step& step) const;
};

/// Emits evenly along the way that the emitter moves. The system needs a capacity, or this a limit.
struct DistanceEmitter {
    static constexpr auto name = "DistanceEmitter";
    static constexpr auto help = "Leaves particles along the way as the emitter moves.";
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
    static constexpr auto help = "In a child: makes particles where the parent's die, hit, or raise another event.";
    static constexpr Stepping stepping = Stepping::integral;

    Follows on{event::died};
    Input<float> count = 1;    ///< Rounded. A range is drawn anew for each event.
    float inheritVelocity = 0; ///< The share of the parent particle's velocity that newborns get.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
};

} // namespace mote
