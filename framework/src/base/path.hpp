#pragma once

#include "mote/detail/waypoint.hpp"

#include <span>

/// The poses that an emitter passes through as it travels.
namespace mote::detail {

/// `share` runs from 0, at `from`, to 1.
[[nodiscard]] Pose between(const Pose& from, const Pose& to, float share);

/// The two waypoints that an instant falls between: after the first's time, and up to the second's. Outside the path,
/// both are its nearer end. The path is not empty.
[[nodiscard]] std::pair<const Waypoint&, const Waypoint&> legAt(std::span<const Waypoint> path, Time instant);
[[nodiscard]] Pose poseAt(std::span<const Waypoint> path, Time instant);

} // namespace mote::detail
