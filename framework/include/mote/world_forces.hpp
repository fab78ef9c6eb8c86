#pragma once

#include "mote/vector.hpp"

#include <cstdint>
#include <limits>
#include <variant>

/// What a game adds to a `Manager`, for the particles of all its effects to feel. Places are in the world, and times in
/// the manager's seconds. `param::mass` divides each force, and `Settings::worldForceScale` multiplies it.
/// It acts on a particle's own path, without offsets such as `Orbit`'s.
namespace mote {

/// Throws particles away from a point. It falls evenly to nothing at its radius, and leaves one at the very point
/// alone.
struct Blast {
    Vec3 center{};
    float radius = 200;    ///< Pixels.
    float speed = 600;     ///< Pixels a second that it gives a particle at its centre, in all. Negative sucks in.
    float duration = 0.1f; ///< Seconds, after which it goes by itself.
};

/// Drags the particles in a box towards the speed of the wind. It leaves their motion across the wind alone.
/// With no velocity, it brakes them in every direction, as still water does.
struct WindZone {
    Bounds area{{-1e9f, -1e9f}, {1e9f, 1e9f}}; ///< With no depth, it is there at any z.
    Vec3 velocity{200, 0};                     ///< Pixels a second.
    float drag = 2;                            ///< Per second.
    float duration = std::numeric_limits<float>::infinity();
};

/// Spins particles around a point, in the plane of x and y. It falls evenly to nothing at its radius.
struct Whirl {
    Vec3 center{};
    float radius = 200;   ///< Pixels.
    float strength = 800; ///< Pixels a second squared, clockwise on screen.
    float pull = 0;       ///< Pixels a second squared, towards the centre.
    float duration = std::numeric_limits<float>::infinity();
};

using WorldForce = std::variant<Blast, WindZone, Whirl>;

/// Names a force of a manager's. Once that has gone the handle is stale, and controls nothing.
struct ForceHandle {
    std::uint64_t serial = 0; ///< 0 in a handle that never named anything.

    friend constexpr bool operator==(ForceHandle, ForceHandle) = default;
};

} // namespace mote
