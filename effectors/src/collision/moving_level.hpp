#pragma once

#include "collision/collide_group.hpp"

/// Colliders that the game has moved since the last step push the particles in their path.
namespace mote {

/// Returns where each particle starts from once it has been pushed, and shifts the end of its path by as much.
[[nodiscard]] RawColumns3 depenetrate(const Collide& first, const CollideGroup& group, const RawColumns3& start);

} // namespace mote
