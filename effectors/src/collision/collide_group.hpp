#pragma once

#include "collision/sweeps.hpp"
#include "common/columns.hpp"
#include "mote/effectors/collide.hpp"
#include "mote/pose.hpp"

namespace mote {

/// Maps between a system's coordinates and those that its emitter had at one particle's birth.
struct BirthFrame {
    Vec3 origin{};
    Transform inverse{};   ///< The inverse of the emitter's axes.
    bool isTurned = false; ///< Whether the emitter is turned or scaled. If not, `inverse` is the identity.

    [[nodiscard]] Vec3 toEmitter(Vec3 point) const {
        return isTurned ? inverse.vector(point - origin) : point - origin;
    }
    [[nodiscard]] Vec3 vectorFromEmitter(Vec3 vector) const {
        return isTurned ? inverse.inverse().vector(vector) : vector;
    }
    [[nodiscard]] Vec3 normalFromEmitter(Vec3 normal) const {
        return !isTurned ? normal
                         : normalized({dot(inverse.x, normal), dot(inverse.y, normal), dot(inverse.z, normal)});
    }
};

/// A straight piece of one particle's movement, in the system's coordinates.
struct SweptPath {
    BirthFrame frame;
    Vec3 from;
    Vec3 to;
    std::size_t slot;
};

/// A `Collide` as one batch meets it.
struct Obstacles {
    const Collide& collide;
    const Colliders& colliders;
    RawColumn radius{};
    float radiusScale = 1; ///< To the coordinates of the colliders.

    [[nodiscard]] bool followsEmitter() const noexcept { return collide.level.empty(); }
    [[nodiscard]] float radiusAt(std::size_t slot) const {
        return radius[slot] > 0 ? std::min(radius[slot] * radiusScale, limits::magnitude) : 0;
    }
    /// A path in the coordinates of the colliders: the emitter's for an effect's own, and the world's for a level.
    [[nodiscard]] Sweep sweepOf(const SweptPath& path) const {
        return {.from = followsEmitter() ? path.frame.toEmitter(path.from) : path.from,
                .to = followsEmitter() ? path.frame.toEmitter(path.to) : path.to,
                .radius = radiusAt(path.slot),
                .layers = collide.layers};
    }
    /// A result of that, back in the system's coordinates.
    [[nodiscard]] Sweep hitOf(const SweptPath& path, const Sweep& sweep) const {
        return {path.from, path.to, sweep.fraction,
                followsEmitter() ? path.frame.normalFromEmitter(sweep.normal) : sweep.normal, sweep.surface};
    }
    /// With the game's `query`.
    void sweep(std::span<Sweep> sweeps, const LevelChanges* except = nullptr) const {
        sweepAgainstShapes(colliders, sweeps, except);
        if (colliders.query) {
            colliders.query(sweeps);
        }
    }
};

/// All the `Collide`s of a system. The first one's `update` does the work for all, so that the earliest contact wins.
class CollideGroup {
public:
    CollideGroup(const Collide& running, RawBatch& batch) : m_running(running), m_batch(batch) {
        for (const Effector* effector : batch.effectors()) {
            if (const auto* collide = effector->as<Collide>()) {
                m_first = m_first != nullptr ? m_first : collide;
                m_isNested = m_isNested && collide != &running;
            }
        }
        if (isLeader()) {
            followColliders();
            readFrames();
        }
    }

    /// Whether the `Collide` that is being updated is the one that does the work.
    [[nodiscard]] bool isLeader() const noexcept { return m_isNested || m_first == &m_running; }

    /// Calls `visit(collide, colliders)` for each. Throws `Error` for a level that the game has not provided.
    template <class Visit>
    void forEach(const Visit& visit) const {
        const auto visitOne = [&](const Collide& collide) {
            visit(collide, collide.level.empty() ? collide.colliders : m_batch.provided<Colliders>(collide.level));
        };
        if (m_isNested) {
            visitOne(m_running);
            return;
        }
        for (const Effector* effector : m_batch.effectors()) {
            if (const auto* collide = effector->as<Collide>()) {
                visitOne(*collide);
            }
        }
    }

    /// The frame of the effect's own colliders for one particle. It is the identity if the effect has none.
    [[nodiscard]] BirthFrame frameOf(std::size_t slot) const;
    [[nodiscard]] Obstacles obstaclesOf(const Collide& collide, const Colliders& colliders) const;
    /// The first hit of one path on any collider, as a point, and without asking the game's `query`.
    [[nodiscard]] Sweep sweepShapes(const SweptPath& path) const;
    /// Raises a hit, and ends the particle if that is the response.
    void raiseHit(const Collide& collide, std::size_t slot, Occurrence occurrence) const;
    [[nodiscard]] RawBatch& batch() const noexcept { return m_batch; }

private:
    void followColliders() const;
    void readFrames();

    const Collide& m_running;
    RawBatch& m_batch;
    const Collide* m_first = nullptr;
    bool m_isNested = true; ///< The running one is a member of a game's own effector, and so works alone.
    RawColumns3 m_origin{};
    RawColumns3 m_axisX = unitXColumns;
    RawColumns3 m_axisY = unitYColumns;
    RawColumn m_handedness{nullptr, 1};
};

} // namespace mote
