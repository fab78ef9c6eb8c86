#include "collision/collide_group.hpp"

#include "collision/level_index.hpp"

namespace mote {

void CollideGroup::followColliders() const {
    forEach([](const Collide& collide, const Colliders& colliders) {
        if (!collide.level.empty()) {
            colliders.cache.index().follow(colliders);
        } else if (ColliderGrid::isWorthIt(colliders)) {
            colliders.cache.index().followOnce(colliders);
        }
    });
}

Obstacles CollideGroup::obstaclesOf(const Collide& collide, const Colliders& colliders) const {
    // A batch that has a level is one system's.
    return {collide, colliders, m_batch.read(collide.radius),
            collide.level.empty() ? 1 : m_batch.magnification().overall};
}

void CollideGroup::readFrames() {
    forEach([&](const Collide& collide, const Colliders& /*colliders*/) {
        if (collide.level.empty()) {
            m_origin = read3(m_batch, collide.origin);
            m_axisX = read3(m_batch, collide.axisX);
            m_axisY = read3(m_batch, collide.axisY);
            m_handedness = m_batch.read(collide.handedness);
        }
    });
}

BirthFrame CollideGroup::frameOf(std::size_t slot) const {
    const Vec3 x = at(m_axisX, slot);
    const Vec3 y = at(m_axisY, slot);
    if (x == Vec3{1, 0, 0} && y == Vec3{0, 1, 0} && m_handedness[slot] == 1) {
        return {at(m_origin, slot)};
    }
    const Vec3 normal = cross(x, y);
    const float scale = std::sqrt(length(normal));
    const Vec3 z = normal * (scale > 0 ? m_handedness[slot] / scale : 0);
    return {at(m_origin, slot), Transform{x, y, z}.inverse(), true};
}

Sweep CollideGroup::sweepShapes(const SweptPath& path) const {
    Sweep first{path.from, path.to};
    forEach([&](const Collide& collide, const Colliders& colliders) {
        const Obstacles obstacles{collide, colliders};
        Sweep sweep = obstacles.sweepOf(path);
        sweepAgainstShapes(colliders, {&sweep, 1});
        first = sweep.fraction < first.fraction ? obstacles.hitOf(path, sweep) : first;
    });
    return first;
}

void CollideGroup::raiseHit(const Collide& collide, std::size_t slot, Occurrence occurrence) const {
    occurrence.serial = serialOf(m_batch.write(collide.hits)[slot]++);
    m_batch.record(collide.event, slot, occurrence);
    if (collide.response == Response::die) {
        m_batch.kill(slot, occurrence);
    }
}

} // namespace mote
