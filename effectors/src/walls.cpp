#include "walls.hpp"

#include "step_paths.hpp"
#include "sweeps.hpp"

namespace mote {

BirthFrame Walls::frameOf(std::size_t slot) const {
    const Collide* own = nullptr;
    forEach(
        [&](const Collide& collide, const Colliders& /*colliders*/) { own = collide.level.empty() ? &collide : own; });
    if (own == nullptr) {
        return {};
    }
    const Vec3 x = at(read3(m_batch, own->axisX), slot);
    const Vec3 y = at(read3(m_batch, own->axisY), slot);
    const Vec3 normal = cross(x, y);
    const float scale = std::sqrt(length(normal));
    const Vec3 z = normal * (scale > 0 ? m_batch.read(own->handedness)[slot] / scale : 0);
    return {at(read3(m_batch, own->origin), slot), Transform{x, y, z}.inverse()};
}

Sweep Walls::sweepShapes(const BirthFrame& frame, Vec3 from, Vec3 to) const {
    Sweep first{from, to};
    forEach([&](const Collide& collide, const Colliders& colliders) {
        const BirthFrame own = collide.level.empty() ? frame : BirthFrame{};
        Sweep sweep{own.toEmitter(from), own.toEmitter(to)};
        sweepAgainstShapes(colliders, {&sweep, 1});
        if (sweep.fraction < first.fraction) {
            first = {from, to, sweep.fraction, own.normalFromEmitter(sweep.normal)};
        }
    });
    return first;
}

void Walls::raiseHit(const Collide& collide, std::size_t slot, Occurrence occurrence) const {
    occurrence.serial = serialOf(m_batch.write(collide.hits)[slot]++);
    m_batch.record(collide.event, slot, occurrence);
    if (collide.response == Response::die) {
        m_batch.kill(slot, occurrence);
    }
}

} // namespace mote
