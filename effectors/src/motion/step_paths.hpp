// Where the particles of a batch were at any instant within the step. Included after damped_step.hpp and offsets.hpp,
// once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Paths through one step without their offsets, in space or along one axis.
///
/// Each is the path that `Motion` solves, plus a parabola that closes the gaps to where the step really ended. With
/// `Motion` alone there is no gap; without it, the parabola is exact for any constant acceleration.
template <class Value>
struct Arcs {
    struct State {
        Value position;
        Value velocity;
    };

    Value start, startVelocity, acceleration, positionGap, velocityGap;
    Floats damping, speedScale, dt;

    [[nodiscard]] HWY_INLINE State solvedAt(Floats seconds) const {
        const DampedStep step = dampedStep(damping, seconds);
        return {start + (startVelocity * step.perVelocity + acceleration * step.perAcceleration) * speedScale,
                startVelocity + (acceleration - startVelocity * step.damping) * step.perVelocity};
    }
    [[nodiscard]] HWY_INLINE Floats shareAt(Floats seconds) const { return select(dt > 0.f, seconds / dt, 1.f); }
    /// `seconds` is from 0 to `dt`.
    [[nodiscard]] HWY_INLINE State at(Floats seconds) const {
        const State solved = solvedAt(seconds);
        const Floats share = shareAt(seconds);
        return {solved.position + positionGap * share - velocityGap * (seconds * (1.f - share) * 0.5f),
                solved.velocity + velocityGap * share};
    }
};

/// The heights of the paths above a plane through `origin`.
HWY_INLINE Arcs<Floats> along(const Arcs<Vectors>& arcs, const Vectors& origin, const Vectors& normal) {
    return {dot(arcs.start - origin, normal),
            dot(arcs.startVelocity, normal),
            dot(arcs.acceleration, normal),
            dot(arcs.positionGap, normal),
            dot(arcs.velocityGap, normal),
            arcs.damping,
            arcs.speedScale,
            arcs.dt};
}

/// The lanes of a vector, for scalar code.
class LaneVectors {
public:
    HWY_INLINE explicit LaneVectors(const Vectors& vectors) { store(vectors, {m_x.data(), m_y.data(), m_z.data()}, 0); }

    [[nodiscard]] HWY_INLINE Vec3 operator[](std::size_t lane) const { return {m_x[lane], m_y[lane], m_z[lane]}; }

private:
    std::array<float, lanes> m_x, m_y, m_z;
};

class LaneOccurrences {
public:
    HWY_INLINE LaneOccurrences(Floats after, const Vectors& position, const Vectors& velocity)
        : m_position(position), m_velocity(velocity) {
        store(after, m_after.data());
    }

    [[nodiscard]] HWY_INLINE Occurrence operator[](std::size_t lane) const {
        return {m_after[lane], m_position[lane], m_velocity[lane]};
    }

private:
    std::array<float, lanes> m_after;
    LaneVectors m_position, m_velocity;
};

/// An `Index` is the first slot of a vector, or a `OneSlot`.
class StepPaths {
public:
    /// `ports` are those of the `watcher`, named as in `detail::PathPorts`.
    template <class Ports>
    StepPaths(RawBatch& batch, const void* watcher, const Ports& ports)
        : m_dt(batch.dt()), m_startPosition(read3(batch, ports.startPosition)),
          m_startVelocity(read3(batch, ports.startVelocity)), m_position(read3(batch, ports.position)),
          m_velocity(read3(batch, ports.velocity)) {
        const Movers movers{batch.effectors(), watcher};
        if (movers.motion != nullptr) {
            m_hasMotion = true;
            m_acceleration = read3(batch, movers.motion->acceleration);
            m_damping = batch.read(movers.motion->damping);
            m_speedScale = batch.read(movers.motion->speedScale);
        }
        for (std::size_t k = 0; k < Movers::mostOfAKind; ++k) {
            if (movers.orbits[k] != nullptr) {
                m_orbits[k].emplace(*movers.orbits[k], batch);
            }
            if (movers.wanders[k] != nullptr) {
                m_wanders[k].emplace(*movers.wanders[k], batch);
            }
        }
        m_seesOffsets = movers.hasOffsetsBefore;
    }

    template <class Index>
    [[nodiscard]] HWY_INLINE Arcs<Vectors> arcs(Index i) const {
        const Floats dt = load(m_dt, i);
        const Vectors none{0.f, 0.f, 0.f};
        const Vectors start = load(m_startPosition, i) - (m_seesOffsets ? offsetBeforeEnd(i, dt) : none);
        const Vectors end = load(m_position, i) - (m_seesOffsets ? offsetBeforeEnd(i, 0.f) : none);
        Arcs<Vectors> arcs{start,
                           load(m_startVelocity, i),
                           load(m_acceleration, i),
                           none,
                           none,
                           load(m_damping, i),
                           m_hasMotion ? load(m_speedScale, i) : Floats{0.f},
                           dt};
        const auto [solvedEnd, solvedVelocity] = arcs.solvedAt(dt);
        arcs.positionGap = end - solvedEnd;
        arcs.velocityGap = load(m_velocity, i) - solvedVelocity;
        return arcs;
    }

    /// Where the particles would end the step if they kept their first velocity. Each arc stays within the triangle of
    /// this point and its own two ends.
    [[nodiscard]] HWY_INLINE Vectors tangentEnd(std::size_t i) const {
        return load(m_startPosition, i) + load(m_startVelocity, i) * (load(m_speedScale, i) * load(m_dt, i));
    }

    template <class Index>
    [[nodiscard]] HWY_INLINE Vectors positionAt(Index i, const Arcs<Vectors>& arcs, Floats seconds) const {
        const Floats within = clamp(seconds, 0.f, arcs.dt);
        const Vectors position = arcs.at(within).position;
        return m_seesOffsets ? position + offsetBeforeEnd(i, arcs.dt - within) : position;
    }

    template <class Index>
    [[nodiscard]] LaneOccurrences occurrencesAt(Index i, const Arcs<Vectors>& arcs, const Floats& seconds) const {
        const Floats within = clamp(seconds, 0.f, arcs.dt);
        Vectors velocity = arcs.at(within).velocity;
        if (m_orbits[0] || m_wanders[0]) {
            // An event is given the speed scale, and then the velocity that the offsets have at the end of the step.
            velocity = velocity + (offsetVelocityBeforeEnd(i, arcs.dt - within) - offsetVelocityBeforeEnd(i, 0.f)) *
                                      inverseOrZero(load(m_speedScale, i));
        }
        return {within, positionAt(i, arcs, within), velocity};
    }

private:
    template <class Index>
    [[nodiscard]] Vectors offsetBeforeEnd(Index i, const Floats& seconds) const {
        Vectors sum{0.f, 0.f, 0.f};
        for (const std::optional<OrbitOffset>& orbit : m_orbits) {
            sum = orbit ? sum + orbit->beforeEnd(i, seconds) : sum;
        }
        for (const std::optional<WanderOffset>& wander : m_wanders) {
            sum = wander ? sum + wander->beforeEnd(i, seconds) : sum;
        }
        return sum;
    }

    /// Over the same 256th of a second as the velocity that events are given.
    template <class Index>
    [[nodiscard]] HWY_INLINE Vectors offsetVelocityBeforeEnd(Index i, Floats seconds) const {
        return (offsetBeforeEnd(i, seconds) - offsetBeforeEnd(i, seconds + 1.f / 256)) * 256.f;
    }

    RawColumn m_dt;
    RawColumns3 m_startPosition, m_startVelocity, m_position, m_velocity;
    RawColumns3 m_acceleration{};
    RawColumn m_damping{};
    RawColumn m_speedScale{nullptr, 1};
    bool m_hasMotion = false;
    bool m_seesOffsets = false; ///< The positions that the watcher reads include the offsets.
    std::array<std::optional<OrbitOffset>, Movers::mostOfAKind> m_orbits;
    std::array<std::optional<WanderOffset>, Movers::mostOfAKind> m_wanders;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
