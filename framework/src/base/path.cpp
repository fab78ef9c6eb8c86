#include "base/path.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

float lerp(float from, float to, float share) {
    return share == 1 ? to : from + (to - from) * share;
}

/// The short way round, because angles that a game keeps in 0..360 jump.
float lerpAngle(float from, float to, float share) {
    return share == 1 ? to : from + std::remainder(to - from, 360.f) * share;
}

/// A flip happens at once, without shrinking through 0.
float lerpScale(float from, float to, float share) {
    return share == 0 ? from : lerp(std::copysign(from, to), to, share);
}

} // namespace

Pose between(const Pose& from, const Pose& to, float share) {
    const auto linear = [&](float a, float b) { return lerp(a, b, share); };
    const auto angle = [&](float a, float b) { return lerpAngle(a, b, share); };
    const auto scale = [&](float a, float b) { return lerpScale(a, b, share); };
    return {{linear(from.position.x, to.position.x), linear(from.position.y, to.position.y),
             linear(from.position.z, to.position.z)},
            angle(from.rotation, to.rotation),
            {scale(from.scale.x, to.scale.x), scale(from.scale.y, to.scale.y), scale(from.scale.z, to.scale.z)},
            {angle(from.tilt.x, to.tilt.x), angle(from.tilt.y, to.tilt.y)}};
}

std::pair<const Waypoint&, const Waypoint&> legAt(std::span<const Waypoint> path, Time instant) {
    const auto next = std::ranges::lower_bound(path, instant, {}, &Waypoint::time);
    if (next == path.end()) {
        return {path.back(), path.back()};
    }
    return {next == path.begin() ? *next : *(next - 1), *next};
}

Pose poseAt(std::span<const Waypoint> path, Time instant) {
    const auto [from, to] = legAt(path, instant);
    return &from == &to ? to.pose
                        : between(from.pose, to.pose,
                                  static_cast<float>(toSeconds(instant - from.time) / toSeconds(to.time - from.time)));
}

} // namespace mote::detail
