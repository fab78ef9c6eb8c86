#pragma once

#include "mote/pose.hpp"
#include "mote/time.hpp"

namespace mote::detail {

/// Where a moving emitter was at the end of an update. Two waypoints with the same time are a teleport.
struct Waypoint {
    Time time;
    Pose pose;
};

} // namespace mote::detail
