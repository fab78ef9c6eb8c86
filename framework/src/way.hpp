#pragma once

#include "mote/sampled_effect.hpp"

#include <span>

namespace mote::detail {

/// Between two poses, as an emitter travels: `share` runs from 0 to 1.
[[nodiscard]] Pose between(const Pose& from, const Pose& to, float share);

/// The part of a way that an instant falls in: after the first's time, and up to the second's. Outside the way, both
/// are its nearer end. The way is not empty.
[[nodiscard]] std::pair<const Waypoint&, const Waypoint&> legAt(std::span<const Waypoint> way, Time instant);
[[nodiscard]] Pose poseAt(std::span<const Waypoint> way, Time instant);

/// Throws `Error` unless all its numbers are in range.
void checkPose(const Pose& pose);

} // namespace mote::detail
