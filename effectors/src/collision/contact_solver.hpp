#pragma once

#include "collision/collide_group.hpp"
#include "mote/effectors/motion.hpp"

namespace mote {

/// The narrow phase: follows particles that may have hit something through all their bounces in one step. It sweeps
/// many particles in each round, so that the game's `query` is asked about them at once.
///
/// A particle only ever moves to the exact end of a path that has been swept and found clear, so no rounding can take
/// it through a wall.
class ContactSolver {
public:
    /// `start` is where each particle began its step.
    ContactSolver(const Collide& first, const CollideGroup& group, const RawColumns3& start);

    void add(std::size_t slot);
    /// Resolves the particles that have been added, and writes their new positions and velocities to the batch.
    void finish();

private:
    /// The rest of one particle's step, as a parabola from `start`. Its `SweptPath` is the straight piece that is swept
    /// next, and begins at a point that is known to be clear.
    struct Trajectory : SweptPath {
        Vec3 start;
        Vec3 velocity;
        Vec3 acceleration;
        float timeLeft; ///< Seconds.
        float elapsed = 0;
        Vec3 lastContact{}; ///< The normal of the surface that it last slid on.
        int contacts = 0;
        bool isApproaching = false; ///< The path leads up to a surface that the particle has hit.
        bool stops = false;         ///< The particle goes no further than that surface in this step.
    };

    struct Contact {
        const Collide* collide = nullptr; ///< Null if the path is clear.
        float fraction = 1;
        Vec3 normal{};
        SurfaceTag surface{};
        Vec3 rim{}; ///< From a ball's centre to where it touches.
    };

    static constexpr std::size_t capacity = 128;

    /// Rounding may put a particle that is born on a surface on either side. This moves it outside, or above a segment.
    void stepOffSurface(Trajectory& trajectory) const;
    /// Moves a ball out of the colliders that it reaches into, as it does when it is born there, grows, or is pushed.
    void stepClear(Trajectory& trajectory);
    void sweep(const Collide& collide, const Colliders& colliders);
    /// Acts on the result of a sweep. Returns whether the particle has another path to sweep.
    bool advance(Trajectory& trajectory, const Contact& contact);
    /// Aims the path at the end of the parabola and returns true, unless the particle stops here.
    bool aimNextPath(Trajectory& trajectory);
    void respond(Trajectory& trajectory, const Contact& contact);
    void bounce(Trajectory& trajectory, const Contact& contact) const;
    void writeBack(const Trajectory& trajectory, Vec3 position, Vec3 velocity);
    [[nodiscard]] float restSpeed(const Collide& collide, std::size_t slot) const {
        return collide.restSpeed * m_batch.magnification(slot).overall;
    }

    const CollideGroup& m_group;
    RawBatch& m_batch;
    RawColumns3 m_startPosition;
    RawColumns3 m_startVelocity;
    std::array<float*, 3> m_position;
    std::array<float*, 3> m_velocity;
    // These three are columns of the system's `Motion`. The weights are null if it makes no Verlet correction.
    std::array<float*, 3> m_lastWeight{};
    RawColumns3 m_acceleration{};
    RawColumn m_damping{};
    std::size_t m_count = 0;
    bool m_hasBalls = false; ///< Some `Collide` has a radius.
    std::array<Trajectory, capacity> m_trajectories;
    std::array<Contact, capacity> m_contacts;
    std::array<Sweep, capacity> m_sweeps;
};

} // namespace mote
