#pragma once

#include "mote/numbers.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mote {

class Effector;

/// What an effector promises about long steps. From these and from who reads whom, a system works out whether it is
/// exact for any step, or must cut long ones into sub-steps.
enum class Stepping : std::uint8_t {
    approximate, ///< No promise. The default.
    integral,    ///< Exact for any step, as long as what it reads holds still.
    pointwise,   ///< Its results depend only on the present values of what it reads: no dt, no randomness, no memory.
};

/// The least and greatest values of something, component by component.
struct Extent {
    Numbers min{};
    Numbers max{};
};

/// How far an effector can enlarge each component of a value: to at most `factor * abs(value) + addend`.
struct Growth {
    float factor = 1;
    float addend = 0;
};

/// What an effector tells its system in advance. One that has a `beginStep` may emit, so unless it sets `births` (to
/// `BirthBound{}` if it never does), the system needs a capacity. The ports are resolved by now.
struct Plan {
    /// An emitter asks for at most `atOnce + perSecond * t` births in any t seconds, and `total` in all.
    struct BirthBound {
        double perSecond = 0;
        double atOnce = 0;
        std::optional<double> total{};
        double perEvent = 0;           ///< For each event of the parent's that it `Follows`.
        std::optional<double> until{}; ///< Seconds: no birth of its own comes later.
    };

    const std::optional<float> duration{}; ///< Given: the seconds that emission lasts, or that one loop does.
    const bool loop = false;               ///< Given.
    const std::size_t dimensions = 2;      ///< Given.
    const bool isLocal = false;            ///< Given: whether the system is in local space.
    /// Given: whether earlier effectors work out what it reads from what it writes, as a force does from the position.
    const bool hasFeedback = false;
    /// Given: the enabled effectors that write or modify what it reads `Before`, and itself among them, in order.
    const std::vector<const Effector*> movers{};

    std::optional<BirthBound> births{};
    std::optional<Extent> startValues{}; ///< Of what it `Sets`; this is how the longest lifetime becomes known.
    bool buildsOnStart = false; ///< It reads what it `Sets`, so that the value that newborns start from still counts.
    /// It is pointwise, does nothing but modify, uses nothing provided, and does not throw. If only drawing reads the
    /// result, it then runs when that is read.
    bool isCosmetic = false;
    /// Of what a cosmetic effector `Modifies`. If it is known for sizes, a system that is out of view is skipped
    /// sooner.
    std::optional<Growth> growth{};
    bool isLive = false;           ///< Its births depend on what the game does, so that it cannot be sampled.
    bool updateAtBirth = false;    ///< Asks for an `update` of each newborn at age 0, with a dt of 0.
    std::string problem{};         ///< Why the effector does not fit this system.
    std::string warning{};         ///< Why it would do nothing, and the cure.
    bool overwrites = false;       ///< It ignores the value of what it `Modifies`.
    bool usesParticleState = true; ///< If not, its `ParticleState` gets no column, and `RawBatch::isVarying` says so.
    std::vector<std::string> provisions{}; ///< The names under which the game must provide something.

    /// It works out for itself how the age, and what it reads `Before`, change within a step. It is then exact for any
    /// step, whatever its `Stepping`, as long as all else that it reads holds still.
    bool tracesStep = false;
    std::optional<BirthBound> events{}; ///< Of those that it raises for one particle, if it `tracesStep`.
    bool kills = false;                 ///< An exact effector that may end particles early must say so.
    float drainTime = 0; ///< Seconds for which the `History` that it writes is still drawn after a particle's death.
    float neighborRadius = 0;   ///< Pixels: how far around a place it will ask `RawBatch::neighbors`.
    bool isApproximate = false; ///< As it is set up, it cannot keep the promise of its `Stepping`.
};

} // namespace mote
