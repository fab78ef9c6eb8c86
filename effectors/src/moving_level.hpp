#pragma once

#include "walls.hpp"

/// Colliders that the game has moved since the last step push the particles in their way.
namespace mote {

/// Returns where each particle starts from once it has been pushed, and shifts the end of its way by as much.
[[nodiscard]] RawColumns3 pushAside(const Collide& first, const Walls& walls, const RawColumns3& start);

} // namespace mote
