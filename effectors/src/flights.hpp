#pragma once

#include "mote/effectors/collide.hpp"
#include "vectors.hpp"

namespace mote {

/// Follows the particles that may have hit something through their bounces, a round of sweeps at a time, so that the
/// game's physics is asked about many at once.
class Flights {
public:
    Flights(const Collide& collide, const Colliders& colliders, RawBatch& batch);

    void add(std::size_t slot);
    /// Resolves those added so far.
    void finish();

private:
    /// The rest of one particle's step: a parabola from `start`, in the colliders' coordinates.
    struct Flight {
        std::size_t slot;
        Vec3 start;
        Vec3 velocity;
        Vec3 acceleration;
        float elapsed; ///< Seconds.
        float left;
        Vec3 lastContact; ///< The normal of the surface that it last slid on.
    };

    static constexpr std::size_t capacity = 256;

    /// Returns whether the flight goes on, with its next sweep set.
    bool respond(Flight& flight, Sweep& sweep);
    void bounce(Flight& flight, Vec3 normal) const;
    void land(const Flight& flight, Vec3 position, Vec3 velocity);

    const Collide& m_collide;
    const Colliders& m_colliders;
    RawBatch& m_batch;
    RawColumns3 m_startPosition;
    RawColumns3 m_startVelocity;
    RawColumns3 m_origin;
    RawColumn m_restitution;
    RawColumn m_friction;
    std::array<float*, 3> m_position;
    std::array<float*, 3> m_velocity;
    float* m_hits;
    std::size_t m_count = 0;
    std::array<Flight, capacity> m_flights;
    std::array<Sweep, capacity> m_sweeps;
};

} // namespace mote
