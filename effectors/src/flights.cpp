#include "flights.hpp"

#include "sweeps.hpp"

#include <algorithm>

namespace mote {
namespace {

constexpr int mostContacts = 8;

/// When the height `height + speed * t + acceleration * t^2 / 2` falls to 0, if it does.
float timeOfImpact(float height, float speed, float acceleration, float otherwise) {
    const float discriminant = speed * speed - 2 * acceleration * height;
    if (discriminant < 0) {
        return otherwise;
    }
    // Each form avoids a difference of near equals.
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

Vec3 vectorAt(const std::array<float*, 3>& columns, std::size_t slot) {
    return {columns[0][slot], columns[1][slot], columns[2][slot]};
}

} // namespace

bool isInFirstStep(const RawBatch& batch, std::size_t slot) {
    return batch.areNewborn() || toSeconds(batch.exactAge(slot)) <= batch.dt()[slot] + 1e-6;
}

Flights::Flights(const Collide& first, const Walls& walls, const RawColumns3& start)
    : m_walls(walls), m_batch(walls.batch()), m_startPosition(start),
      m_startVelocity(read3(m_batch, first.startVelocity)), m_position(write3(m_batch, first.position)),
      m_velocity(write3(m_batch, first.velocity)) {
    for (const Effector* effector : m_batch.effectors()) {
        if (const auto* motion = effector->as<Motion>(); motion != nullptr && RawBatch::isVarying(motion->lastWeight)) {
            m_lastWeight = write3(m_batch, motion->lastWeight);
            m_acceleration = read3(m_batch, motion->lastAcceleration);
            m_damping = m_batch.read(motion->damping);
        }
    }
}

void Flights::add(std::size_t slot) {
    const float dt = m_batch.dt()[slot];
    const Vec3 start = at(m_startPosition, slot);
    // Where `Motion` has corrected the velocity first, the way began with that.
    const bool wasCorrected = m_lastWeight[0] != nullptr && m_damping[slot] == 0;
    const Vec3 velocity =
        wasCorrected ? vectorAt(m_velocity, slot) - at(m_acceleration, slot) * dt : at(m_startVelocity, slot);
    const Vec3 acceleration = (vectorAt(m_velocity, slot) - velocity) * (1 / dt);
    m_flights[m_count] = {slot,     m_walls.frameOf(slot), start, vectorAt(m_position, slot), start,
                          velocity, acceleration,          dt};
    if (isInFirstStep(m_batch, slot)) {
        stepOffSurface(m_flights[m_count]);
    }
    if (++m_count == capacity) {
        finish();
    }
}

void Flights::finish() {
    while (m_count > 0) {
        std::fill_n(m_contacts.begin(), m_count, Contact{});
        m_walls.forEach([this](const Collide& collide, const Colliders& colliders) { sweep(collide, colliders); });
        std::size_t goingOn = 0;
        for (std::size_t k = 0; k < m_count; ++k) {
            if (advance(m_flights[k], m_contacts[k])) {
                m_flights[goingOn++] = m_flights[k];
            }
        }
        m_count = goingOn;
    }
}

void Flights::stepOffSurface(Flight& flight) const {
    const float skin = std::max(skinAt(flight.from), skinAt(flight.frame.origin));
    for (const Vec3 outward : {Vec3{0, -1}, Vec3{0, 1}, Vec3{-1, 0}, Vec3{1, 0}, Vec3{0, 0, -1}, Vec3{0, 0, 1}}) {
        const Vec3 reach = outward * (skin / 2);
        const Sweep probe = m_walls.sweepShapes(flight.frame, flight.from + reach, flight.from - reach);
        if (probe.fraction < 1) {
            flight.start = flight.from = flight.from + probe.normal * skin;
            return;
        }
    }
}

void Flights::sweep(const Collide& collide, const Colliders& colliders) {
    const bool areOwn = collide.level.empty();
    for (std::size_t k = 0; k < m_count; ++k) {
        const Flight& flight = m_flights[k];
        m_sweeps[k] = areOwn ? Sweep{flight.frame.toEmitter(flight.from), flight.frame.toEmitter(flight.to)}
                             : Sweep{flight.from, flight.to};
    }
    colliders.sweep(std::span{m_sweeps}.first(m_count));
    for (std::size_t k = 0; k < m_count; ++k) {
        if (const Sweep& swept = m_sweeps[k]; swept.fraction < m_contacts[k].fraction) {
            m_contacts[k] = {&collide, swept.fraction,
                             areOwn ? m_flights[k].frame.normalFromEmitter(swept.normal) : swept.normal};
        }
    }
}

bool Flights::advance(Flight& flight, const Contact& contact) {
    if (std::exchange(flight.isApproaching, false)) {
        flight.from = contact.collide == nullptr ? flight.to : flight.from;
        return depart(flight);
    }
    if (contact.collide == nullptr) {
        if (flight.contacts > 0) {
            land(flight, flight.to, flight.velocity + flight.acceleration * flight.left);
        }
        return false;
    }
    respond(flight, contact);
    return flight.isApproaching || depart(flight);
}

bool Flights::depart(Flight& flight) {
    if (flight.stops) {
        land(flight, flight.from, flight.velocity);
        return false;
    }
    flight.to = flight.start + (flight.velocity + flight.acceleration * (flight.left / 2)) * flight.left;
    return true;
}

void Flights::respond(Flight& flight, const Contact& contact) {
    const Collide& collide = *contact.collide;
    const Vec3 normal = contact.normal;
    const Vec3 way = flight.to - flight.from;
    const Vec3 point = flight.from + way * contact.fraction;
    const float skin = std::max(skinAt(point), skinAt(flight.frame.origin));
    const float approach = -dot(way, normal);
    flight.isApproaching = approach * contact.fraction > 1.5f * skin;
    if (flight.isApproaching) {
        flight.to = flight.from + way * (contact.fraction - skin / approach);
    }

    // The parabola gives the time of the hit, and where the next way leads.
    const float height = std::max(0.f, dot(flight.start - point, normal));
    const float impact = timeOfImpact(height, dot(flight.velocity, normal), dot(flight.acceleration, normal),
                                      flight.left * contact.fraction);
    const float t = impact > 0 ? std::min(impact, flight.left) : 0;
    const Vec3 reached = flight.start + (flight.velocity + flight.acceleration * (t / 2)) * t;
    flight.start = reached + normal * (skin - dot(reached - point, normal));
    flight.velocity = flight.velocity + flight.acceleration * t;
    flight.elapsed += t;
    flight.left -= t;

    const bool bounces = collide.response == Response::bounce;
    if (!bounces || -dot(flight.velocity, normal) > restSpeed(collide)) {
        // Children start just clear of the surface, or they would start inside it half of the time.
        m_walls.raiseHit(collide, flight.slot, {flight.elapsed, point + normal * skin, flight.velocity, normal});
    }
    if (bounces) {
        bounce(flight, contact);
    } else {
        flight.velocity = {};
    }
    // After so many it is wedged, or bounces faster than is worth following.
    flight.stops = ++flight.contacts == mostContacts || !bounces;
}

void Flights::bounce(Flight& flight, const Contact& contact) const {
    const Collide& collide = *contact.collide;
    const Vec3 normal = contact.normal;
    const float into = std::max(0.f, -dot(flight.velocity, normal));
    const float friction = std::max(0.f, m_batch.read(collide.friction)[flight.slot]);
    const float rebound =
        into > restSpeed(collide) ? into * std::max(0.f, m_batch.read(collide.restitution)[flight.slot]) : 0;
    const Vec3 along = slowed(flight.velocity - normal * dot(flight.velocity, normal), friction * (into + rebound));
    flight.velocity = along + normal * rebound;

    const float pressure = -dot(flight.acceleration, normal);
    if (rebound > 0 || pressure <= 0 || flight.left <= 0) {
        return;
    }
    // It slides: the surface takes the pressure, and friction what it can of the rest.
    const Vec3 free = along + (flight.acceleration + normal * pressure) * flight.left;
    Vec3 end = slowed(free, friction * pressure * flight.left);
    if (dot(end, flight.lastContact) < 0) { // Into the surface that it has just left: they form a groove.
        const Vec3 blocked = normalized(flight.lastContact - normal * dot(flight.lastContact, normal));
        end = end - blocked * dot(end, blocked);
        flight.velocity = along - blocked * dot(along, blocked);
    }
    flight.acceleration = (end - flight.velocity) * (1 / flight.left);
    flight.lastContact = normal;
}

void Flights::land(const Flight& flight, Vec3 position, Vec3 velocity) {
    const Numbers where = position;
    const Numbers how = velocity;
    for (std::size_t c = 0; c < 3; ++c) {
        m_position[c][flight.slot] = where[c];
        m_velocity[c][flight.slot] = how[c];
        if (m_lastWeight[c] != nullptr) {
            // Motion's correction must do the work of the way that was made, or bounces would gain energy.
            const float dt = m_batch.dt()[flight.slot];
            const float way = where[c] - m_startPosition[c][flight.slot];
            m_lastWeight[c][flight.slot] = how[c] != 0 ? std::clamp(way / (2 * how[c]), -dt, dt) : 0;
        }
    }
}

} // namespace mote
