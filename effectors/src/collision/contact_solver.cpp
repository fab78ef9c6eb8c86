#include "collision/contact_solver.hpp"

#include "collision/ball_sweeps.hpp"

#include <algorithm>

namespace mote {
namespace {

constexpr int mostContacts = 8;

/// When the height `height + speed * t + acceleration * t^2 / 2` falls to 0, or `otherwise` if it never does.
float timeOfImpact(float height, float speed, float acceleration, float otherwise) {
    const float discriminant = speed * speed - 2 * acceleration * height;
    if (discriminant < 0) {
        return otherwise;
    }
    // Each of the two forms avoids subtracting nearly equal numbers.
    const float root = std::sqrt(discriminant);
    if (speed <= 0) {
        return root - speed > 0 ? 2 * height / (root - speed) : 0;
    }
    return acceleration < 0 ? (speed + root) / -acceleration : otherwise;
}

Vec3 slowed(Vec3 velocity, float loss) {
    const float speed = length(velocity);
    return speed > loss ? velocity * (1 - loss / speed) : Vec3{};
}

/// Whether the particle has not moved before this step.
bool isInFirstStep(const RawBatch& batch, std::size_t slot) {
    return batch.areNewborn() || toSeconds(batch.exactAge(slot)) <= batch.dt()[slot] + 1e-6;
}

} // namespace

ContactSolver::ContactSolver(const Collide& first, const CollideGroup& group, const RawColumns3& start)
    : m_group(group), m_batch(group.batch()), m_startPosition(start),
      m_startVelocity(read3(m_batch, first.startVelocity)), m_position(write3(m_batch, first.position)),
      m_velocity(write3(m_batch, first.velocity)) {
    group.forEach(
        [this](const Collide& collide, const Colliders& /*colliders*/) { m_hasBalls |= !collide.radius.isAlways(0); });
    for (const Effector* effector : m_batch.effectors()) {
        if (const auto* motion = effector->as<Motion>(); motion != nullptr && RawBatch::isVarying(motion->lastWeight)) {
            m_lastWeight = write3(m_batch, motion->lastWeight);
            m_acceleration = read3(m_batch, motion->lastAcceleration);
            m_damping = m_batch.read(motion->damping);
        }
    }
}

void ContactSolver::add(std::size_t slot) {
    const float dt = m_batch.dt()[slot];
    const Vec3 start = at(m_startPosition, slot);
    // `Motion` may have corrected the velocity before it moved the particle. The path then began with the corrected
    // one.
    const bool wasCorrected = m_lastWeight[0] != nullptr && m_damping[slot] == 0;
    const Vec3 velocity =
        wasCorrected ? vectorAt(m_velocity, slot) - at(m_acceleration, slot) * dt : at(m_startVelocity, slot);
    const Vec3 acceleration = (vectorAt(m_velocity, slot) - velocity) * (1 / dt);
    m_trajectories[m_count] = {
        {m_group.frameOf(slot), start, vectorAt(m_position, slot), slot}, start, velocity, acceleration, dt};
    if (isInFirstStep(m_batch, slot)) {
        stepOffSurface(m_trajectories[m_count]);
    }
    if (m_hasBalls) {
        stepClear(m_trajectories[m_count]);
    }
    if (++m_count == capacity) {
        finish();
    }
}

void ContactSolver::finish() {
    while (m_count > 0) {
        std::fill_n(m_contacts.begin(), m_count, Contact{});
        m_group.forEach([this](const Collide& collide, const Colliders& colliders) { sweep(collide, colliders); });
        std::size_t unfinished = 0;
        for (std::size_t k = 0; k < m_count; ++k) {
            if (advance(m_trajectories[k], m_contacts[k])) {
                m_trajectories[unfinished++] = m_trajectories[k];
            }
        }
        m_count = unfinished;
    }
}

void ContactSolver::stepOffSurface(Trajectory& trajectory) const {
    const float skin = std::max(skinAt(trajectory.from), skinAt(trajectory.frame.origin));
    for (const Vec3 outward : {Vec3{0, -1}, Vec3{0, 1}, Vec3{-1, 0}, Vec3{1, 0}, Vec3{0, 0, -1}, Vec3{0, 0, 1}}) {
        const Vec3 reach = outward * (skin / 2);
        const Sweep probe =
            m_group.sweepShapes({trajectory.frame, trajectory.from + reach, trajectory.from - reach, trajectory.slot});
        if (probe.fraction < 1) {
            trajectory.start = trajectory.from = trajectory.from + probe.normal * skin;
            return;
        }
    }
}

void ContactSolver::stepClear(Trajectory& trajectory) {
    constexpr int mostRounds = 3; // Enough for a corner.
    for (int round = 0; round < mostRounds; ++round) {
        Vec3 way;
        m_group.forEach([&](const Collide& collide, const Colliders& colliders) {
            const Obstacles obstacles = m_group.obstaclesOf(collide, colliders);
            if (const Sweep ball = obstacles.sweepOf(trajectory); ball.radius > 0 && way == Vec3{}) {
                way = wayOut(colliders, ball);
                way = obstacles.followsEmitter() ? trajectory.frame.vectorFromEmitter(way) : way;
            }
        });
        if (way == Vec3{} ||
            m_group.sweepShapes({trajectory.frame, trajectory.from, trajectory.from + way, trajectory.slot}).fraction <
                1) {
            return;
        }
        trajectory.start = trajectory.from = trajectory.from + way;
        trajectory.to = trajectory.to + way;
        storeAt(m_position, trajectory.slot, trajectory.to);
    }
}

void ContactSolver::sweep(const Collide& collide, const Colliders& colliders) {
    const Obstacles obstacles = m_group.obstaclesOf(collide, colliders);
    for (std::size_t k = 0; k < m_count; ++k) {
        m_sweeps[k] = obstacles.sweepOf(m_trajectories[k]);
    }
    obstacles.sweep(std::span{m_sweeps}.first(m_count));
    for (std::size_t k = 0; k < m_count; ++k) {
        if (m_sweeps[k].fraction < m_contacts[k].fraction) {
            const Sweep hit = obstacles.hitOf(m_trajectories[k], m_sweeps[k]);
            const Vec3 rim = m_sweeps[k].normal * -m_sweeps[k].radius;
            m_contacts[k] = {&collide, hit.fraction, hit.normal, hit.surface,
                             obstacles.followsEmitter() && m_hasBalls ? m_trajectories[k].frame.vectorFromEmitter(rim)
                                                                      : rim};
        }
    }
}

bool ContactSolver::advance(Trajectory& trajectory, const Contact& contact) {
    if (std::exchange(trajectory.isApproaching, false)) {
        trajectory.from = contact.collide == nullptr ? trajectory.to : trajectory.from;
        return aimNextPath(trajectory);
    }
    if (contact.collide == nullptr) {
        if (trajectory.contacts > 0) {
            writeBack(trajectory, trajectory.to, trajectory.velocity + trajectory.acceleration * trajectory.timeLeft);
        }
        return false;
    }
    respond(trajectory, contact);
    return trajectory.isApproaching || aimNextPath(trajectory);
}

bool ContactSolver::aimNextPath(Trajectory& trajectory) {
    if (trajectory.stops) {
        writeBack(trajectory, trajectory.from, trajectory.velocity);
        return false;
    }
    trajectory.to = trajectory.start +
                    (trajectory.velocity + trajectory.acceleration * (trajectory.timeLeft / 2)) * trajectory.timeLeft;
    return true;
}

void ContactSolver::respond(Trajectory& trajectory, const Contact& contact) {
    const Collide& collide = *contact.collide;
    const Vec3 normal = contact.normal;
    const Vec3 displacement = trajectory.to - trajectory.from;
    const Vec3 point = trajectory.from + displacement * contact.fraction;
    const float skin = std::max(skinAt(point), skinAt(trajectory.frame.origin));
    const float approach = -dot(displacement, normal);
    trajectory.isApproaching = approach * contact.fraction > 1.5f * skin;
    if (trajectory.isApproaching) {
        trajectory.to = trajectory.from + displacement * (contact.fraction - skin / approach);
    }

    // The parabola gives the time of the hit, and where the next path leads.
    const float height = std::max(0.f, dot(trajectory.start - point, normal));
    const float impact = timeOfImpact(height, dot(trajectory.velocity, normal), dot(trajectory.acceleration, normal),
                                      trajectory.timeLeft * contact.fraction);
    const float t = impact > 0 ? std::min(impact, trajectory.timeLeft) : 0;
    const Vec3 reached = trajectory.start + (trajectory.velocity + trajectory.acceleration * (t / 2)) * t;
    trajectory.start = reached + normal * (skin - dot(reached - point, normal));
    trajectory.velocity = trajectory.velocity + trajectory.acceleration * t;
    trajectory.elapsed += t;
    trajectory.timeLeft -= t;

    const bool bounces = collide.response == Response::bounce;
    if (!bounces || -dot(trajectory.velocity, normal) > restSpeed(collide, trajectory.slot)) {
        // The hit is reported just clear of the surface, or half of a sub-emitter's particles would start inside.
        m_group.raiseHit(
            collide, trajectory.slot,
            {trajectory.elapsed, point + normal * skin + contact.rim, trajectory.velocity, normal, 0, contact.surface});
    }
    if (bounces) {
        bounce(trajectory, contact);
    } else {
        trajectory.velocity = {};
    }
    // A particle with this many contacts in one step is wedged, or bounces too fast to be worth following.
    trajectory.stops = ++trajectory.contacts == mostContacts || !bounces;
}

void ContactSolver::bounce(Trajectory& trajectory, const Contact& contact) const {
    const Collide& collide = *contact.collide;
    const Vec3 normal = contact.normal;
    const float into = std::max(0.f, -dot(trajectory.velocity, normal));
    const float friction = std::max(0.f, m_batch.read(collide.friction)[trajectory.slot]);
    const float rebound = into > restSpeed(collide, trajectory.slot)
                              ? into * std::max(0.f, m_batch.read(collide.restitution)[trajectory.slot])
                              : 0;
    const Vec3 along =
        slowed(trajectory.velocity - normal * dot(trajectory.velocity, normal), friction * (into + rebound));
    trajectory.velocity = along + normal * rebound;

    const float pressure = -dot(trajectory.acceleration, normal);
    if (rebound > 0 || pressure <= 0 || trajectory.timeLeft <= 0) {
        return;
    }
    // The particle slides. The surface cancels the acceleration into it, and friction slows the motion along it.
    const Vec3 free = along + (trajectory.acceleration + normal * pressure) * trajectory.timeLeft;
    Vec3 end = slowed(free, friction * pressure * trajectory.timeLeft);
    if (dot(end, trajectory.lastContact) < 0) { // It would slide into the previous surface: the two form a groove.
        const Vec3 blocked = normalized(trajectory.lastContact - normal * dot(trajectory.lastContact, normal));
        end = end - blocked * dot(end, blocked);
        trajectory.velocity = along - blocked * dot(along, blocked);
    }
    trajectory.acceleration = (end - trajectory.velocity) * (1 / trajectory.timeLeft);
    trajectory.lastContact = normal;
}

void ContactSolver::writeBack(const Trajectory& trajectory, Vec3 position, Vec3 velocity) {
    const Numbers where = position;
    const Numbers how = velocity;
    for (std::size_t c = 0; c < 3; ++c) {
        m_position[c][trajectory.slot] = where[c];
        m_velocity[c][trajectory.slot] = how[c];
        if (m_lastWeight[c] != nullptr) {
            // `Motion`'s next correction must match the real displacement, or bounces would gain energy.
            const float dt = m_batch.dt()[trajectory.slot];
            const float moved = where[c] - m_startPosition[c][trajectory.slot];
            m_lastWeight[c][trajectory.slot] = how[c] != 0 ? std::clamp(moved / (2 * how[c]), -dt, dt) : 0;
        }
    }
}

} // namespace mote
