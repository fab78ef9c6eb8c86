#pragma once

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
};

/// Calls `test` with a `Sweep` for each path, in the coordinates of `collide`'s colliders: the emitter's for an
/// effect's own, and the world's for a level. Then calls `onHit(index, fraction, normal)` for each path that has hit,
/// with the normal in the system's coordinates. `scratch` is at least as long as `paths`.
template <std::derived_from<SweptPath> AnyPath, class Test, class OnHit>
void sweepPaths(const Collide& collide, std::span<const AnyPath> paths, std::span<Sweep> scratch, const Test& test,
                const OnHit& onHit) {
    const bool followsEmitter = collide.level.empty();
    for (std::size_t k = 0; k < paths.size(); ++k) {
        const SweptPath& path = paths[k];
        scratch[k] = followsEmitter ? Sweep{path.frame.toEmitter(path.from), path.frame.toEmitter(path.to)}
                                    : Sweep{path.from, path.to};
    }
    test(scratch.first(paths.size()));
    for (std::size_t k = 0; k < paths.size(); ++k) {
        if (const Sweep& sweep = scratch[k]; sweep.fraction < 1) {
            onHit(k, sweep.fraction, followsEmitter ? paths[k].frame.normalFromEmitter(sweep.normal) : sweep.normal);
        }
    }
}

/// `sweepPaths` for one path. The result is in the system's coordinates.
template <class Test>
[[nodiscard]] Sweep sweepPath(const Collide& collide, const SweptPath& path, const Test& test) {
    Sweep scratch;
    Sweep result{path.from, path.to};
    sweepPaths<SweptPath>(
        collide, {&path, 1}, {&scratch, 1}, test,
        [&](std::size_t /*index*/, float fraction, Vec3 normal) { result = {path.from, path.to, fraction, normal}; });
    return result;
}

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
    /// The first hit of one path on any collider, without asking the game's `query`.
    [[nodiscard]] Sweep sweepShapes(const SweptPath& path) const;
    /// Raises a hit, and ends the particle if that is the response.
    void raiseHit(const Collide& collide, std::size_t slot, Occurrence occurrence) const;
    [[nodiscard]] RawBatch& batch() const noexcept { return m_batch; }

private:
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
