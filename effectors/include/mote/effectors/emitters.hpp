#pragma once

#include "mote/ports.hpp"
#include "mote/surface_tag.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace mote {

struct StreamEmitter {
    static constexpr auto name = "StreamEmitter";
    static constexpr auto help =
        "Makes particles at a steady rate, which may change at any time. The k-th is born at k/rate seconds.";
    static constexpr Stepping stepping = Stepping::integral;

    Input<float> rate = 10;              ///< Births a second.
    std::optional<std::int64_t> limit{}; ///< The most births in all, counting those that a full pool drops.
    float inheritVelocity = 0;           ///< The share of the emitter's velocity that newborns get.
    bool immediate = false;              ///< The first is born at the start, and the k-th at (k - 1) / rate.

    State<std::int64_t> emitted{};
    State<std::int64_t> anchor{}; ///< Ticks: when the rate last changed.
    State<double> dueAtAnchor{};  ///< How many births were due at `anchor`, with the fraction.
    State<double> lastRate{};
    State<std::int64_t> coveredUntil{}; ///< Ticks: the end of the last window in which it could emit.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
};

struct Burst {
    static constexpr auto name = "Burst";
    static constexpr auto help =
        "Makes many particles at once, at a given time. If the system loops, it does so in each loop.";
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

/// Both lengths may be random:
///
///     CycleEmitter{.rate = 200, .duration = {0.1f, 0.3f}, .delay = {1, 4}}   // A sputtering wire.
struct CycleEmitter {
    static constexpr auto name = "CycleEmitter";
    static constexpr auto help =
        "Makes particles in cycles, each a wait and then a period of emission. The system needs a capacity.";

    Input<float> rate = 10;                  ///< Births a second.
    Input<float> duration = 1;               ///< Seconds of each period of emission.
    Input<float> delay = 0;                  ///< Seconds before each period.
    std::int64_t cycles = 0;                 ///< 0 for no end.
    std::int64_t first = 0;                  ///< Births as the first period begins.
    Input<float> minimum = 0;                ///< While it emits, each step tops up the living to this many.
    std::optional<Writes<float>> progress{}; ///< A declared uniform, which it takes from 0 to 1 through each period.
    std::vector<Redraw> redraws{};
    /// If not 0, it keeps time as libGDX does at this many frames a second, whatever the steps are: waits and periods
    /// last whole frames, a frame's births come together, and each cycle after the first opens with a frame of births.
    int frameRate = 0;

    State<std::int64_t> cycle{};
    State<std::int64_t> cycleStart{-1}; ///< Ticks.
    State<std::int64_t> madeUpAt{-1};   ///< Ticks: when the living were last topped up to `minimum`.
    State<std::int64_t> emitted{};
    State<double> owed{};          ///< The fraction of a birth that is carried on; with a `frameRate`, milliseconds.
    State<std::int64_t> overrun{}; ///< Ticks by which the last period's whole frames passed its duration.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void reset(Step& step) const;
    void beginStep(Step& step) const;
};

struct DistanceEmitter {
    static constexpr auto name = "DistanceEmitter";
    static constexpr auto help =
        "Leaves particles evenly along the emitter's path. It needs a limit, or the system a capacity.";
    static constexpr Stepping stepping = Stepping::integral;

    Input<float> spacing = 10; ///< Pixels.
    std::optional<std::int64_t> limit{};
    float inheritVelocity = 0;

    State<std::int64_t> emitted{};
    State<double> owed{}; ///< The fraction of a birth that is carried into the next step.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
};

/// For example, in a child of rockets:
///
///     SubEmitter{.on = {event::died, {"Color"}}, .count = 30}
struct SubEmitter {
    static constexpr auto name = "SubEmitter";
    static constexpr auto help = "In a child: makes particles where and when the parent's die, hit, or raise another "
                                 "event. It does so whatever the child's own timeline is doing.";
    static constexpr Stepping stepping = Stepping::integral;

    Follows on{event::died};
    Input<float> count = 1;             ///< Rounded. A range is drawn anew for each event.
    float inheritVelocity = 0;          ///< The share of the parent particle's velocity that newborns get.
    std::vector<SurfaceTag> surfaces{}; ///< If there are any, it follows only the hits on these.
    std::vector<SurfaceTag> exceptSurfaces{};
    /// At a hit, up is along the surface's normal, so that one splash serves floors and walls.
    bool turnsToNormal = false;

    Sets<float> angle = param::angle;

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void beginStep(Step& step) const;
};

} // namespace mote
