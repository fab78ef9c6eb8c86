// A particle that dies at its first contact with a plane needs no chain of sweeps: its height above the plane is a
// curve with one turn at most, and the first root of that curve is exact for a step of any length.

#include "collision/killing_planes.hpp"

#include "collision/sweeps.hpp"
#include "motion/movers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/killing_planes.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "collision/swept_boxes.hpp"
#include "common/repeating.hpp"
#include "motion/damped_step.hpp"
#include "motion/offsets.hpp"
#include "motion/step_paths.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

constexpr float noHit = std::numeric_limits<float>::infinity();

/// When the heights reach 0 between `early` and `late`, in the lanes that are `open`. It is Newton's method, with
/// bisection where that would leave the bracket. A lane that has converged keeps its result, whatever the others do.
HWY_INLINE Floats rootBetween(const Arcs<Floats>& heights, Floats early, Floats late, Mask open) {
    constexpr int mostRounds = 48;
    Floats seconds = early;
    for (int round = 0; round < mostRounds && any(open); ++round) {
        const auto [height, velocity] = heights.at(seconds);
        const Floats share = heights.shareAt(seconds);
        const Floats slope = (velocity - heights.velocityGap * share) * heights.speedScale +
                             heights.positionGap / heights.dt + heights.velocityGap * (share - 0.5f);
        early = select(height > 0.f, seconds, early);
        late = select(height > 0.f, late, seconds);
        const Floats guess = seconds - height / slope;
        const Floats next = select((slope < 0.f) & (guess >= early) & (guess <= late), guess, (early + late) * 0.5f);
        const Mask hasConverged = abs(next - seconds) <= 1e-7f + next * 1e-6f;
        seconds = select(open, next, seconds);
        open = open & !hasConverged;
    }
    return seconds;
}

/// When the heights first fall to 0, or `noHit`. One that is less than `margin` below 0 counts as on the plane.
HWY_INLINE Floats timeOfFall(const Arcs<Floats>& heights, Floats margin, Mask isCandidate) {
    const auto [end, endVelocity] = heights.at(heights.dt);
    const Floats startVelocity = heights.startVelocity;
    const Mask turns = isCandidate & (startVelocity * endVelocity < 0.f);
    Floats turn = heights.dt;
    Floats middle = end;
    if (any(turns)) {
        const Floats share = startVelocity / (startVelocity - endVelocity);
        turn = select(turns, timeOfVelocityShare(heights.damping, heights.dt, share), turn);
        middle = select(turns, heights.at(turn).position, middle);
    }
    const Mask fallsFirst = (heights.start >= -margin) & (middle <= 0.f) & (middle < heights.start);
    const Mask fallsLast = (middle >= -margin) & (end <= 0.f) & (end < middle);
    const Mask falls = isCandidate & (fallsFirst | fallsLast);
    return select(
        falls, rootBetween(heights, select(fallsFirst, 0.f, turn), select(fallsFirst, turn, heights.dt), falls), noHit);
}

/// `skinAt` for a vector of points.
HWY_INLINE Floats skinsAt(const Vectors& points) {
    return max(length(points) * skinPerPixel, thinnestSkin);
}

/// The broad phase: true wherever a path may reach the plane. `ends` holds its end and that of its first tangent.
HWY_INLINE Mask mayReach(const Colliders::Plane& plane, const SweptBoxes& ends) {
    const Vectors point{plane.point.x, plane.point.y, plane.point.z};
    const Vectors up{plane.normal.x, plane.normal.y, plane.normal.z};
    return min(dot(ends.from - point, up), dot(ends.to - point, up)) <=
           (ends.slack + skinPerPixel * mote::length(plane.point)) * mote::length(plane.normal);
}

/// Each particle's first hit on the planes of any `Collide`.
class FirstHits {
public:
    FirstHits(const Collide& first, const CollideGroup& group)
        : m_group(group), m_batch(group.batch()), m_paths(m_batch, &first, first), m_frames(first, m_batch),
          m_end(read3(m_batch, first.position)), m_seconds(m_batch.scratch()), m_owner(m_batch.scratch()),
          m_plane(m_batch.scratch()), m_normal{m_batch.scratch(), m_batch.scratch(), m_batch.scratch()} {
        MOTE_FOR_VECTORS (i, m_batch.size()) {
            store(noHit, m_seconds + i);
        }
    }

    /// `number` tells the `Collide` from the others. Returns whether it is hit.
    bool find(const Collide& collide, float number) {
        bool isHit = false;
        MOTE_FOR_VECTORS (i, m_batch.size()) {
            const SweptBoxes ends = m_frames.toEmitter(load(m_end, i), m_paths.tangentEnd(i), i);
            const Mask moves = (load(m_batch.normalizedAge() + i) < 1.f) & (load(m_batch.dt(), i) > 0.f);
            for (float index = 0; const Colliders::Plane& plane : collide.colliders.planes) {
                if (const Mask isCandidate = moves & mayReach(plane, ends);
                    any(isCandidate) && (plane.layers & collide.layers) != 0) {
                    isHit = keepEarlier(plane, {number, index}, isCandidate, i) || isHit;
                }
                ++index;
            }
        }
        return isHit;
    }

    void raise(const Collide& collide, float number) const {
        MOTE_FOR_VECTORS (i, m_batch.size()) {
            if (!any(load(m_seconds + i) < noHit)) {
                continue;
            }
            const LaneOccurrences occurrences = m_paths.occurrencesAt(i, m_paths.arcs(i), load(m_seconds + i));
            const LaneVectors origins{m_frames.origin(i)};
            for (std::size_t slot = i; slot < std::min(i + lanes, m_batch.size()); ++slot) {
                if (m_seconds[slot] < noHit && m_owner[slot] == number) {
                    // The hit is reported just clear of the surface, so that a sub-emitter's particles start outside.
                    Occurrence hit = occurrences[slot - i];
                    hit.normal = {m_normal[0][slot], m_normal[1][slot], m_normal[2][slot]};
                    hit.surface = collide.colliders.planes[static_cast<std::size_t>(m_plane[slot])].surface;
                    hit.position =
                        hit.position + hit.normal * std::max(skinAt(hit.position), skinAt(origins[slot - i]));
                    m_group.raiseHit(collide, slot, hit);
                }
            }
        }
    }

private:
    /// `numbers` are those of the `Collide` and of the plane.
    bool keepEarlier(const Colliders::Plane& plane, std::array<float, 2> numbers, const Mask& isCandidate,
                     std::size_t i) {
        const auto [point, normal] = m_frames.fromEmitter(plane, i);
        const Arcs<Vectors> arcs = m_paths.arcs(i);
        // Rounding may put a particle that is born on the plane on either side of it.
        const Floats margin = max(skinsAt(arcs.start), skinsAt(m_frames.origin(i))) * 0.5f;
        const Floats seconds = timeOfFall(along(arcs, point, normal), margin, isCandidate);
        const Mask isEarlier = seconds < load(m_seconds + i);
        keep(isEarlier, seconds, m_seconds + i);
        keep(isEarlier, numbers[0], m_owner + i);
        keep(isEarlier, numbers[1], m_plane + i);
        keep(isEarlier, normal.x, m_normal[0] + i);
        keep(isEarlier, normal.y, m_normal[1] + i);
        keep(isEarlier, normal.z, m_normal[2] + i);
        return any(isEarlier);
    }

    HWY_INLINE static void keep(Mask where, Floats value, float* to) { store(select(where, value, load(to)), to); }

    const CollideGroup& m_group;
    RawBatch& m_batch;
    StepPaths m_paths;
    BirthFrames m_frames;
    RawColumns3 m_end;
    float* m_seconds; ///< Into the step.
    float* m_owner;   ///< The number of the `Collide`.
    float* m_plane;   ///< An index into its planes.
    std::array<float*, 3> m_normal;
};

void runKillingPlanes(const Collide& first, const CollideGroup& group) {
    FirstHits hits{first, group};
    bool isAnyHit = false;
    float number = 0;
    group.forEach([&](const Collide& collide, const Colliders& /*own*/) { isAnyHit |= hits.find(collide, number++); });
    if (isAnyHit) {
        number = 0;
        group.forEach([&](const Collide& collide, const Colliders& /*own*/) { hits.raise(collide, number++); });
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

bool hasOnlyKillingPlanes(const Collide& collide) {
    const Colliders& own = collide.colliders;
    return collide.response == Response::die && collide.radius.isAlways(0) && !own.planes.empty() &&
           own.segments.empty() && own.boxes.empty() && own.circles.empty() && own.tiles.solid.empty();
}

void killAtPlanes(const Collide& first, const CollideGroup& group) {
    MOTE_DISPATCH(runKillingPlanes, first, group);
}

} // namespace mote
#endif
