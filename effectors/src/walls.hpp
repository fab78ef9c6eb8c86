#pragma once

#include "mote/effectors/collide.hpp"
#include "mote/pose.hpp"
#include "vectors.hpp"

namespace mote {

/// From a system's coordinates to those of its emitter at one particle's birth.
struct BirthFrame {
    Vec3 origin{};
    Transform inverse{};   ///< Of the axes.
    bool isTurned = false; ///< Or scaled; if not, `inverse` is the identity.

    [[nodiscard]] Vec3 toEmitter(Vec3 point) const {
        return isTurned ? inverse.vector(point - origin) : point - origin;
    }
    [[nodiscard]] Vec3 normalFromEmitter(Vec3 normal) const {
        return !isTurned ? normal
                         : normalized({dot(inverse.x, normal), dot(inverse.y, normal), dot(inverse.z, normal)});
    }
};

/// All the `Collide`s of a system, which the first of them sweeps together.
class Walls {
public:
    Walls(const Collide& running, RawBatch& batch) : m_running(running), m_batch(batch) {
        for (const Effector* effector : batch.effectors()) {
            if (const auto* collide = effector->as<Collide>()) {
                m_first = m_first != nullptr ? m_first : collide;
                m_isAlone = m_isAlone && collide != &running;
            }
        }
        if (isItsTurn()) {
            readFrames();
        }
    }

    /// Whether the running one is to do the work.
    [[nodiscard]] bool isItsTurn() const noexcept { return m_isAlone || m_first == &m_running; }

    /// Calls `visit(collide, colliders)`. Throws `Error` for a level that the game has not provided.
    template <class Visit>
    void forEach(const Visit& visit) const {
        const auto visitOne = [&](const Collide& collide) {
            visit(collide, collide.level.empty() ? collide.colliders : m_batch.provided<Colliders>(collide.level));
        };
        if (m_isAlone) {
            visitOne(m_running);
            return;
        }
        for (const Effector* effector : m_batch.effectors()) {
            if (const auto* collide = effector->as<Collide>()) {
                visitOne(*collide);
            }
        }
    }

    /// For the effect's own colliders; the identity if it has none.
    [[nodiscard]] BirthFrame frameOf(std::size_t slot) const;
    /// One way against all but the game's `query`.
    [[nodiscard]] Sweep sweepShapes(const BirthFrame& frame, Vec3 from, Vec3 to) const;
    /// Raises a hit, and ends the particle if that is the response.
    void raiseHit(const Collide& collide, std::size_t slot, Occurrence occurrence) const;
    [[nodiscard]] RawBatch& batch() const noexcept { return m_batch; }

private:
    void readFrames();

    const Collide& m_running;
    RawBatch& m_batch;
    const Collide* m_first = nullptr;
    bool m_isAlone = true; ///< It is part of a game's own effector, and so not in the list.
    RawColumns3 m_origin{};
    RawColumns3 m_axisX{{{nullptr, 1}, {}, {}}};
    RawColumns3 m_axisY{{{}, {nullptr, 1}, {}}};
    RawColumn m_handedness{nullptr, 1};
};

} // namespace mote
