#pragma once

#include "mote/effectors/motion.hpp"

#include <span>

namespace mote {

/// The effectors whose effect on a path is known at every instant of a step, as one that watches the path sees them.
struct Movers {
    static constexpr std::size_t mostOfAKind = 2;

    const Motion* motion = nullptr;
    bool travels = false;
    std::array<const Orbit*, mostOfAKind> orbits{};
    std::array<const Wander*, mostOfAKind> wanders{};
    bool hasOffsetsBefore = false; ///< An `Orbit` or a `Wander` comes before the watcher.
    bool hasOffsetsAfter = false;
    bool hasOthers = false; ///< The list has more in it than the above, and effectors that only watch or kill.

    /// `watcher` is the object inside one of the effectors, unless it is a member of a game's own.
    Movers(std::span<const Effector* const> effectors, const void* watcher);
};

/// Sets `Plan::tracesStep` for the watcher if these are all that move its particles.
void planTracing(Plan& plan, const void* watcher);

} // namespace mote
