#pragma once

#include "mote/effectors/motion.hpp"
#include "walls.hpp"

namespace mote {

/// Whether the particle has not moved before this step.
[[nodiscard]] bool isInFirstStep(const RawBatch& batch, std::size_t slot);

/// Follows the particles that may have hit something through their bounces, a round of sweeps at a time, so that the
/// game's physics is asked about many at once.
///
/// A particle only ever moves to the exact end of a way that has been swept and found clear, so no rounding can take it
/// through a wall.
class Flights {
public:
    /// `start` is where each particle began its step.
    Flights(const Collide& first, const Walls& walls, const RawColumns3& start);

    void add(std::size_t slot);
    /// Resolves those added so far.
    void finish();

private:
    /// The rest of one particle's step: a parabola from `start`, and the straight way that is swept next.
    struct Flight {
        std::size_t slot;
        BirthFrame frame;
        Vec3 from; ///< Known to be clear.
        Vec3 to;
        Vec3 start;
        Vec3 velocity;
        Vec3 acceleration;
        float left; ///< Seconds.
        float elapsed = 0;
        Vec3 lastContact{}; ///< The normal of the surface that it last slid on.
        int contacts = 0;
        bool isApproaching = false; ///< The way leads up to a surface that it has hit.
        bool stops = false;         ///< It ends there.
    };

    struct Contact {
        const Collide* collide = nullptr; ///< Null if the way is clear.
        float fraction = 1;
        Vec3 normal{};
    };

    static constexpr std::size_t capacity = 128;

    /// A newborn on a surface is on either side of it by rounding. This puts it outside, or on top of a segment.
    void stepOffSurface(Flight& flight) const;
    void sweep(const Collide& collide, const Colliders& colliders);
    /// These two return whether the flight goes on, with its next way set.
    bool advance(Flight& flight, const Contact& contact);
    bool depart(Flight& flight);
    void respond(Flight& flight, const Contact& contact);
    void bounce(Flight& flight, const Contact& contact) const;
    void land(const Flight& flight, Vec3 position, Vec3 velocity);
    [[nodiscard]] float restSpeed(const Collide& collide) const {
        return collide.restSpeed * m_batch.magnification().overall;
    }

    const Walls& m_walls;
    RawBatch& m_batch;
    RawColumns3 m_startPosition;
    RawColumns3 m_startVelocity;
    std::array<float*, 3> m_position;
    std::array<float*, 3> m_velocity;
    std::array<float*, 3> m_lastWeight{}; ///< `Motion`'s, as are the next two; null if it keeps none.
    RawColumns3 m_acceleration{};
    RawColumn m_damping{};
    std::size_t m_count = 0;
    std::array<Flight, capacity> m_flights;
    std::array<Contact, capacity> m_contacts;
    std::array<Sweep, capacity> m_sweeps;
};

} // namespace mote
