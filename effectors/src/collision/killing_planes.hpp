#pragma once

#include "collision/collide_group.hpp"

namespace mote {

/// Whether all that it does is to kill points at planes of the effect's own.
[[nodiscard]] bool hasOnlyKillingPlanes(const Collide& collide);

/// Does the work of a group in which every `Collide` is such a one. It leaves the paths as they are, so that later
/// effectors can still trace them up to the deaths.
void killAtPlanes(const Collide& first, const CollideGroup& group);

} // namespace mote
