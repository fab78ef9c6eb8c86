#include "flights.hpp"

#include "step_paths.hpp"

#include <algorithm>

namespace mote {
namespace {

constexpr int mostRounds = 8;

/// How far a particle is kept from a surface, so that rounding cannot put it on the other side.
float skinAt(Vec3 point) {
    return std::max(2e-3f, 1e-6f * length(point));
}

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

Flights::Flights(const Collide& collide, const Colliders& colliders, RawBatch& batch)
    : m_collide(collide), m_colliders(colliders), m_batch(batch), m_startPosition(read3(batch, collide.startPosition)),
      m_startVelocity(read3(batch, collide.startVelocity)),
      m_origin(collide.level.empty() ? read3(batch, collide.origin) : RawColumns3{}),
      m_restitution(batch.read(collide.restitution)), m_friction(batch.read(collide.friction)),
      m_position(write3(batch, collide.position)), m_velocity(write3(batch, collide.velocity)),
      m_hits(batch.write(collide.hits)) {}

void Flights::add(std::size_t slot) {
    const float dt = m_batch.dt()[slot];
    const Vec3 start = at(m_startPosition, slot) - at(m_origin, slot);
    const Vec3 velocity = at(m_startVelocity, slot);
    m_flights[m_count] = {slot, start, velocity, (vectorAt(m_velocity, slot) - velocity) * (1 / dt), 0, dt, {}};
    m_sweeps[m_count] = {start, vectorAt(m_position, slot) - at(m_origin, slot)};
    if (++m_count == capacity) {
        finish();
    }
}

void Flights::finish() {
    for (int round = 0; m_count > 0; ++round) {
        m_colliders.sweep(std::span{m_sweeps}.first(m_count));
        std::size_t goingOn = 0;
        for (std::size_t k = 0; k < m_count; ++k) {
            Flight& flight = m_flights[k];
            Sweep& sweep = m_sweeps[k];
            if (!(sweep.fraction < 1)) {
                if (round > 0) {
                    land(flight, sweep.to, flight.velocity + flight.acceleration * flight.left);
                }
            } else if (!respond(flight, sweep)) {
                continue;
            } else if (round + 1 == mostRounds) {
                land(flight, sweep.from, flight.velocity); // Wedged, or bouncing faster than it is worth following.
            } else {
                m_flights[goingOn] = flight;
                m_sweeps[goingOn++] = sweep;
            }
        }
        m_count = goingOn;
    }
}

bool Flights::respond(Flight& flight, Sweep& sweep) {
    const Vec3 normal = sweep.normal;
    const Vec3 way = sweep.to - sweep.from;
    const Vec3 point = sweep.from + way * sweep.fraction;
    const Vec3 origin = at(m_origin, flight.slot);
    const float skin = skinAt(point) + skinAt(origin);
    // The particle only ever moves along swept ways; the parabola gives the time, and where the next one leads.
    const float approach = -dot(way, normal);
    const Vec3 safe = sweep.from + way * (approach > 0 ? std::max(0.f, sweep.fraction - skin / approach) : 0);

    const float height = std::max(0.f, dot(flight.start - point, normal));
    const float impact = timeOfImpact(height, dot(flight.velocity, normal), dot(flight.acceleration, normal),
                                      flight.left * sweep.fraction);
    const float t = impact > 0 ? std::min(impact, flight.left) : 0;
    const Vec3 reached = flight.start + (flight.velocity + flight.acceleration * (t / 2)) * t;
    flight.start = reached + normal * (skin - dot(reached - point, normal));
    flight.velocity = flight.velocity + flight.acceleration * t;
    flight.elapsed += t;
    flight.left -= t;

    const bool bounces = m_collide.response == Response::bounce;
    if (!bounces || -dot(flight.velocity, normal) > m_collide.restSpeed) {
        Occurrence occurrence{flight.elapsed, point + origin, flight.velocity, normal, serialOf(m_hits[flight.slot]++)};
        // Children start just clear of the surface, or they would start inside it half of the time.
        occurrence.position = occurrence.position + normal * skin;
        m_batch.record(m_collide.event, flight.slot, occurrence);
        if (m_collide.response == Response::die) {
            m_batch.kill(flight.slot, occurrence);
        }
    }
    if (!bounces) {
        land(flight, safe, {});
        return false;
    }
    bounce(flight, normal);
    sweep = {safe, flight.start + (flight.velocity + flight.acceleration * (flight.left / 2)) * flight.left};
    return true;
}

void Flights::bounce(Flight& flight, Vec3 normal) const {
    const float into = std::max(0.f, -dot(flight.velocity, normal));
    const float friction = std::max(0.f, m_friction[flight.slot]);
    const float rebound = into > m_collide.restSpeed ? into * std::max(0.f, m_restitution[flight.slot]) : 0;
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
    const Numbers where = position + at(m_origin, flight.slot);
    const Numbers how = velocity;
    for (std::size_t c = 0; c < 3; ++c) {
        m_position[c][flight.slot] = where[c];
        m_velocity[c][flight.slot] = how[c];
    }
}

} // namespace mote
