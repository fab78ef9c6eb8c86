// Each lane follows one trail. A trail has a point for each sample of its history, and keeps every nth as a joint.

#include "trails.hpp"

#include "plane.hpp"

#include <hwy/cache_control.h>

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trails.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "draw_lanes.hpp"
#include "joint_lanes.hpp"
#include "record_writer.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

using detail::DrawColumns;
using detail::DrawSetup;
using detail::mostTrailJoints;

using JointWriter = RecordWriter<sizeof(BandJoint) / sizeof(float)>;

HWY_INLINE Floats roundedDown(Floats x) {
    return hn::Floor(x.raw);
}
HWY_INLINE Floats roundedUp(Floats x) {
    return hn::Ceil(x.raw);
}
/// Of whole numbers.
HWY_INLINE Floats modulo(Floats x, Floats period) {
    return x - roundedDown(x / period) * period;
}
HWY_INLINE std::size_t largest(Floats wholeNumbers) {
    return static_cast<std::size_t>(hn::GetLane(hn::MaxOfLanes(FloatTag{}, wholeNumbers.raw)));
}

/// The histories of a vector of particles.
class Histories {
public:
    HWY_INLINE Histories(const DrawColumns& columns, std::size_t i) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            m_each[lane] = columns.history[std::min(i + lane, columns.count - 1)];
            m_interval[lane] = m_each[lane]->interval;
            m_newest[lane] = m_each[lane]->newest;
        }
    }

    [[nodiscard]] HWY_INLINE Floats interval() const { return load(m_interval.data()); }
    [[nodiscard]] HWY_INLINE Floats newest() const { return load(m_newest.data()); }

    /// Copies each lane's samples from its `oldest` on, for `sample`. This is quicker than gathering them.
    HWY_INLINE void unroll(Floats oldest, bool needsDepth) {
        std::array<float, lanes> firsts{};
        store(clamp(modulo(oldest, static_cast<float>(samples)), 0.f, samples - 1.f), firsts.data());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::array<Vec3, samples>& points = m_each[lane]->points;
            const std::uint8_t* places = &ringPlaces[static_cast<std::size_t>(static_cast<int>(firsts[lane]))];
            for (std::size_t step = 0; step < samples; ++step) {
                std::memcpy(&m_xy[2 * (step * lanes + lane)], &points[places[step]], sizeof(Vec2));
            }
            for (std::size_t step = 0; needsDepth && step < samples; ++step) {
                m_z[step * lanes + lane] = points[places[step]].z;
            }
        }
        m_hasDepth = needsDepth;
    }

    [[nodiscard]] HWY_INLINE Vectors sample(std::size_t step) const {
        Vectors position{0.f, 0.f, m_hasDepth ? load(&m_z[step * lanes]) : 0.f};
        hn::LoadInterleaved2(FloatTag{}, &m_xy[2 * step * lanes], position.x.raw, position.y.raw);
        return position;
    }

private:
    static constexpr std::size_t samples = std::tuple_size_v<decltype(History::points)>;
    /// The indices of the samples, twice over.
    static constexpr auto ringPlaces = [] {
        std::array<std::uint8_t, 2 * samples> places{};
        for (std::size_t place = 0; place < places.size(); ++place) {
            places[place] = static_cast<std::uint8_t>(place % samples);
        }
        return places;
    }();

    std::array<const History*, lanes> m_each;
    std::array<float, lanes> m_interval, m_newest;
    alignas(32) std::array<float, 2 * samples * lanes> m_xy;
    std::array<float, samples * lanes> m_z;
    bool m_hasDepth = false;
};

/// When the points of trails were passed, counted in samples. Point 0 is the tail, which is cut to the exact length.
struct TrailTimes {
    HWY_INLINE TrailTimes(const Histories& histories, Floats age, Floats sinceDeath)
        : now(clamp(age / histories.interval(), histories.newest(), histories.newest() + 1.f)),
          drained(now + select(sinceDeath > 0.f, sinceDeath / histories.interval(), 0.f)),
          tail(min(max(drained - static_cast<float>(History::segments), 0.f), now)), oldest(roundedDown(tail)),
          head(clamp(roundedUp(now - 1e-3f) - oldest, 1.f, mostTrailJoints - 1.f)),
          fadePerSample(inverseOrZero(drained - tail)) {}

    [[nodiscard]] HWY_INLINE Floats of(Floats point) const {
        return select(point < head, quickMax(oldest + point, tail), now);
    }
    /// From 0 at the tail to 1 at a living particle. It multiplies the width and the alpha.
    [[nodiscard]] HWY_INLINE Floats fade(Floats point) const { return 1.f - (drained - of(point)) * fadePerSample; }

    Floats now;     ///< When the particle is where it is, or where it died.
    Floats drained; ///< The present, which for the dead is after that.
    Floats tail;
    Floats oldest; ///< The last sample that is not after the tail.
    Floats head;   ///< The point that is the particle. Later ones repeat it.
    Floats fadePerSample;
};

/// The trails of one vector of particles.
class Trails {
public:
    /// Scratch memory for joint 0 of each lane, then joint 1 of each, and so on.
    using Joints = std::array<BandJoint, mostTrailJoints * lanes>;

    HWY_INLINE Trails(const DrawSetup& setup, const DrawColumns& columns, std::size_t i, Joints& joints)
        : m_histories(columns, i), m_times(m_histories, load(columns.age, i), load(columns.sinceDeath, i)),
          m_tiling(setup.isRound() ? 0.f : Floats{hn::Round(load(columns.tiling, i).raw)}), m_joints(joints),
          m_setup(setup), m_columns(columns), m_colors(setup, columns), m_i(i),
          m_pointCount(largest(m_times.head) + 1) {}

    /// Counts the living in `particle`.
    HWY_INLINE void write(std::uint32_t& particle, detail::BandOutput& output) {
        placePoints();
        const Changes changes = setOffsets();
        const Floats segments = roundedUp(m_times.head / strideFor(changes));
        const Mask isDrawn = living(m_columns, m_i) & (m_histories.newest() >= 0.f);
        const Floats jointCounts = select(isDrawn, segments + 1.f, 0.f);
        for (std::size_t joint = 0, count = largest(jointCounts); joint < count; ++joint) {
            const Floats point = round(static_cast<float>(joint) * (m_times.head / segments));
            makeJoints(min(point, m_times.head), JointWriter{&m_joints[joint * lanes].center.x});
        }

        std::array<float, lanes> counts{};
        std::array<float, lanes> frames{};
        std::array<float, lanes> corners{};
        store(jointCounts, counts.data());
        store(frameIndices(m_setup, load(m_columns.frame, m_i)), frames.data());
        store(changes.corners, corners.data());
        for (std::size_t lane = 0; lane < lanes && m_i + lane < m_columns.count; ++lane) {
            output.add(m_setup, {&m_joints[lane], static_cast<std::size_t>(counts[lane]), lanes,
                                 static_cast<std::size_t>(frames[lane]), nullptr, particle, corners[lane] > 0});
            particle += m_columns.alive(m_i + lane) ? 1U : 0U;
        }
    }

private:
    /// A value for each point of each lane.
    struct Table {
        [[nodiscard]] HWY_INLINE Floats at(std::size_t point) const { return load(&values[point * lanes]); }
        [[nodiscard]] HWY_INLINE Floats at(Floats points) const {
            return gather(values.data(), roundToBits(points * static_cast<float>(lanes) + laneNumbers()));
        }
        HWY_INLINE void set(std::size_t point, Floats value) { store(value, &values[point * lanes]); }

        alignas(32) std::array<float, mostTrailJoints * lanes> values;
    };

    /// The most that a trail changes from one point to the next. Lengths are on screen.
    struct Changes {
        Floats bend;    ///< Of its velocity, as far as that moves what is seen.
        Floats offset;  ///< Squared.
        Floats pace;    ///< Of its velocity, as a share of its speed.
        Floats corners; ///< 1 if it has any, or 0.
    };

    HWY_INLINE void placePoints() {
        const JointPlacer placer{m_setup, m_columns, m_i};
        m_histories.unroll(m_times.oldest, placer.isTransformed());
        const Vectors head = load(m_columns.position, m_i);
        for (std::size_t point = 0; point < m_pointCount; ++point) {
            Vectors position = m_histories.sample(point);
            if (point == 0) {
                const Floats cut = m_times.tail - m_times.oldest;
                position = position + (m_histories.sample(1) - position) * cut;
            }
            const Floats number = static_cast<float>(point);
            const Mask isPast = number < m_times.head;
            const auto [center, axisOffset, halfWidth, zoom] =
                placer.place({select(isPast, position.x, head.x), select(isPast, position.y, head.y),
                              select(isPast, position.z, head.z)},
                             m_times.fade(number));
            m_x.set(point, center.x);
            m_y.set(point, center.y);
            m_offsetX.set(point, axisOffset.x);
            m_offsetY.set(point, axisOffset.y);
            m_halfWidth.set(point, halfWidth);
            m_zoom.set(point, zoom);
            m_leastZoom = quickMin(m_leastZoom, zoom);
        }
    }

    /// Adds each point's width to its offset, at right angles to the line between its neighbours.
    HWY_INLINE Changes setOffsets() {
        Changes most{0.f, 0.f, 0.f, 0.f};
        Points side{0.f, 1.f};
        Points before{0.f, 0.f}; // The step that leads to the point.
        Points lastOffset{0.f, 0.f};
        Floats timeBefore = 0.f;
        for (std::size_t point = 0; point < m_pointCount; ++point) {
            const std::size_t next = std::min(point + 1, m_pointCount - 1);
            const Points after{m_x.at(next) - m_x.at(point), m_y.at(next) - m_y.at(point)};
            const Floats timeAfter = m_times.of(static_cast<float>(next)) - m_times.of(static_cast<float>(point));
            const Points tangent = before + after;
            const Floats tangentLength = length(tangent);
            const Floats inverse = 1.f / quickMax(tangentLength, shortestTangent);
            side = select(tangentLength > shortestTangent, turnedClockwise(tangent) * inverse, side);
            const Points offset = Points{m_offsetX.at(point), m_offsetY.at(point)} + side * m_halfWidth.at(point);
            m_offsetX.set(point, offset.x);
            m_offsetY.set(point, offset.y);

            // The change of velocity, which counts for less beside the short step at either end.
            const Points kink = (after * timeBefore - before * timeAfter) * 2.f;
            const Floats whole = length(kink);
            // A disc looks the same all along the band, so only the part across it shows.
            const Floats seen = m_setup.isRound() ? abs(dot(kink, side)) : whole;
            // The two times add up to between 1 and 2, where the factor is at least 1 over their sum.
            most.bend = quickMax(most.bend, seen * (1.5f - (timeBefore + timeAfter) * 0.5f));
            most.pace = quickMax(most.pace, whole * inverse);
            most.offset = point > 0 ? quickMax(most.offset, dot(offset - lastOffset, offset - lastOffset)) : 0.f;
            most.corners = select(isCorner(before, offset - lastOffset, m_halfWidth.at(point), m_setup.cornerTolerance),
                                  1.f, most.corners);
            before = after;
            timeBefore = timeAfter;
            lastOffset = offset;
        }
        return most;
    }

    /// How many steps from point to point a segment may span. Over n of them, a chord strays from the path by at most
    /// bend n^2 / 8, and two triangles from a band that narrows or turns by offset n / 2.
    [[nodiscard]] HWY_INLINE Floats strideFor(const Changes& most) const {
        const float tolerance = m_setup.tolerance;
        const Floats byShape = 4 * tolerance / (sqrt(most.offset) + sqrt(most.offset + most.bend * (2 * tolerance)));
        const Floats byColor = sqrt(8 * detail::bandColorTolerance / (most.pace * m_times.fadePerSample));
        // An alpha above 1 fades unevenly.
        const Mask needsAll =
            (m_tiling > 0.f) | (m_leastZoom <= 0.f) | (m_colors.alpha(m_i) > 1.f) | (most.corners > 0.f);
        return select(needsAll, 1.f, roundedDown(clamp(min(byColor, byShape), 1.f, mostTrailJoints - 1.f)));
    }

    HWY_INLINE void makeJoints(Floats point, JointWriter joints) const {
        const Floats fade = select(point > 0.f, m_times.fade(point), 0.f);
        Floats along = 0.5f; // The disc's diameter gives the band a soft edge.
        if (!m_setup.isRound()) {
            along = select(m_tiling > 0.f, modulo(m_times.oldest + point, m_tiling) / m_tiling, fade);
        }
        Mask isLinked = point < m_times.head;
        if (any(m_leastZoom <= 0.f)) {
            isLinked = isLinked & (m_zoom.at(point) > 0.f) & (m_zoom.at(min(point + 1.f, m_times.head)) > 0.f);
        }
        joints.set({m_x.at(point), m_y.at(point), m_offsetX.at(point), m_offsetY.at(point),
                    m_colors.pack(m_i, m_colors.alpha(m_i) * fade), alongAndLink(along, isLinked)});
    }

    Histories m_histories;
    TrailTimes m_times;
    Floats m_tiling;
    Floats m_leastZoom = 1.f;
    Table m_x, m_y, m_offsetX, m_offsetY, m_halfWidth, m_zoom;
    Joints& m_joints;
    const DrawSetup& m_setup;
    const DrawColumns& m_columns;
    ColorPacker m_colors;
    std::size_t m_i;
    std::size_t m_pointCount; ///< Of the longest trail.
};

std::uint32_t writeAllTrails(const DrawSetup& setup, const DrawColumns& columns, std::uint32_t particle,
                             detail::BandOutput& output) {
    Trails::Joints joints;
    MOTE_FOR_VECTORS (i, columns.count) {
        if (any(living(columns, i))) {
            Trails{setup, columns, i, joints}.write(particle, output);
        }
    }
    return particle;
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::uint32_t mote::detail::writeTrails(const DrawSetup& setup, const DrawColumns& columns, std::uint32_t first,
                                        BandOutput& output) {
    MOTE_DISPATCH(writeAllTrails, setup, columns, first, output);
}
#endif
