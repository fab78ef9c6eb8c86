#pragma once

#include "collision/sweeps.hpp"

/// What `sweepPoint` does, for a particle that has a radius.
namespace mote {

void sweepBall(const Colliders::Plane& plane, Sweep& sweep);
void sweepBall(const Colliders::Segment& segment, Sweep& sweep);
void sweepBall(const Colliders::Box& box, Sweep& sweep);
void sweepBall(const Colliders::Circle& circle, Sweep& sweep);
void sweepBall(const Colliders::Tiles& tiles, Sweep& sweep);

/// The shortest move that takes a ball, at the start of its path, out of the collider that it reaches deepest into; 0
/// if it is clear. One that holds its centre does not count, nor a one-way one unless the ball is above it and not
/// rising. The colliders' index has followed them.
[[nodiscard]] Vec3 wayOut(const Colliders& colliders, const Sweep& ball);

/// A one-way collider meets only one point of a ball. This leads from the centre to it, and is 0 for other colliders.
template <class Collider>
[[nodiscard]] Vec3 footOn(const Collider& collider, float radius) {
    if constexpr (std::same_as<Collider, Colliders::Segment>) {
        return collider.oneWay ? upOf(collider) * -radius : Vec3{};
    } else if constexpr (std::same_as<Collider, Colliders::Box>) {
        return {0, collider.oneWay ? radius : 0};
    } else {
        return {};
    }
}

} // namespace mote
