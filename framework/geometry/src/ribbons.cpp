// Each lane holds one point of a ribbon. A point becomes a joint unless a longer segment passes close enough to it.

#include "ribbons.hpp"

#include "grow_to.hpp"
#include "mote/detail/drawing.hpp"
#include "plane.hpp"
#include "quads.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ribbons.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "draw_lanes.hpp"
#include "joint_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

using detail::DrawSetup;
using detail::RibbonPoints;

void placeRibbonPoints(const DrawSetup& setup, const detail::DrawColumns& columns, RibbonPoints& points) {
    const ColorPacker colors{setup, columns};
    MOTE_FOR_VECTORS (i, columns.count) {
        const Chosen chosen{living(columns, i)};
        const auto keep = [&](RibbonPoints::Field field, Floats values)
                              HWY_ATTR { chosen.store(values, points[field] + points.count); };
        const JointPlacer::Placed placed = JointPlacer{setup, columns, i}.place(load(columns.position, i), 1.f);
        keep(RibbonPoints::x, placed.center.x);
        keep(RibbonPoints::y, placed.center.y);
        keep(RibbonPoints::offsetX, placed.axisOffset.x);
        keep(RibbonPoints::offsetY, placed.axisOffset.y);
        keep(RibbonPoints::halfWidth, placed.halfWidth);
        keep(RibbonPoints::zoom, placed.zoom);
        keep(RibbonPoints::color, colors.pack(i, colors.alpha(i)));
        keep(RibbonPoints::frame, frameIndices(setup, load(columns.frame, i)));
        keep(RibbonPoints::tiling, load(columns.tiling, i));
        // A snapshot may hold NaN, which cannot be sorted.
        keep(RibbonPoints::strand, max(load(columns.strands.strand, i), 0.f));
        keep(RibbonPoints::link, load(columns.strands.link, i));
        points.count += chosen.count();
    }
}

/// Makes the joints of one strand of two or more points, from `first` to `last`.
class Ribbon {
public:
    Ribbon(const DrawSetup& setup, RibbonPoints& points, std::size_t first, std::size_t last,
           detail::RibbonJoints& joints)
        : m_setup(setup), m_points(points), m_first(first), m_last(last), m_joints(joints.joints.data()),
          m_particles(joints.particles.data()),
          m_tiling(setup.isRound() ? 0 : std::round(points[RibbonPoints::tiling][first])) {}

    detail::Strip makeStrip() {
        setOffsets();
        addJoint(m_first);
        // One pass finds the points that not even their neighbours can stand in for.
        const bool needsAll = m_tiling > 0 || m_setup.tolerance <= 0;
        std::size_t from = m_first;
        for (std::size_t i = m_first + 1; i < m_last; i += lanes) {
            std::array<float, lanes> isNeeded{};
            store(needsAll ? 1.f : select(fit(at(i), at(i - 1), at(i + 1), 0.5f), 0.f, 1.f), isNeeded.data());
            for (std::size_t point = i; point < std::min(i + lanes, m_last); ++point) {
                if (isNeeded[point - i] != 0) {
                    addJointsUpTo(std::exchange(from, point), point);
                }
            }
        }
        addJointsUpTo(from, m_last);
        const auto frame = static_cast<std::size_t>(m_points[RibbonPoints::frame][m_first]);
        const bool isClosed = m_setup.band->closed;
        const bool hasAxis = m_points[RibbonPoints::halfWidth][m_first] == 0 &&
                             m_points[RibbonPoints::halfWidth][m_last] == 0 && m_joints[0].offset != Vec2{};
        return {m_joints, m_count, 1, frame, m_particles, 0, isClosed ? !hasAxis : hasCorners(), isClosed};
    }

private:
    struct Lanes {
        Points center;
        Points offset;
        Floats zoom;
        Bits color;
    };

    template <class Read>
    [[nodiscard]] HWY_INLINE Lanes lanesBy(const Read& read) const {
        return {{read(m_points[RibbonPoints::x]), read(m_points[RibbonPoints::y])},
                {read(m_points[RibbonPoints::offsetX]), read(m_points[RibbonPoints::offsetY])},
                read(m_points[RibbonPoints::zoom]),
                bitsOf(read(m_points[RibbonPoints::color]))};
    }
    /// The points from `i` on.
    [[nodiscard]] HWY_INLINE Lanes at(std::size_t i) const {
        return lanesBy([i](const float* column) HWY_ATTR { return load(column + i); });
    }
    /// One point in every lane.
    [[nodiscard]] HWY_INLINE Lanes only(std::size_t point) const {
        return lanesBy([point](const float* column) HWY_ATTR { return Floats{column[point]}; });
    }

    /// Adds each point's width to its offset, at right angles to the line between its neighbours.
    void setOffsets() {
        const float* x = m_points[RibbonPoints::x];
        const float* y = m_points[RibbonPoints::y];
        // A direction for each lane, after that of the point before them.
        std::array<float, lanes + 1> sideX{};
        std::array<float, lanes + 1> sideY{1};
        for (std::size_t i = m_first; i <= m_last; i += lanes) {
            const Floats toLast = static_cast<float>(m_last - i);
            const Points here{load(x + i), load(y + i)};
            const Points next = select(laneNumbers() < toLast, {load(x + i + 1), load(y + i + 1)}, here);
            const Mask isFirst = laneNumbers() < (i == m_first ? 1.f : 0.f);
            const Points tangent = next - select(isFirst, here, {load(x + i - 1), load(y + i - 1)});
            const Mask hasDirection = length(tangent) > shortestTangent;
            const Points side = select(hasDirection, turnedClockwise(tangent) * (1.f / length(tangent)), {0.f, 0.f});
            store(side.x, &sideX[1]);
            store(side.y, &sideY[1]);
            for (std::size_t lane = 1, end = any(!hasDirection) ? lanes : 0; lane <= end; ++lane) {
                const std::size_t source = sideX[lane] == 0 && sideY[lane] == 0 ? lane - 1 : lane;
                sideX[lane] = sideX[source];
                sideY[lane] = sideY[source];
            }
            const Floats halfWidth = load(m_points[RibbonPoints::halfWidth] + i);
            const auto widen = [&](float* offsets, const float* sides) HWY_ATTR {
                // The lanes past the last point belong to the next strand.
                store(load(offsets) + select(laneNumbers() <= toLast, load(sides) * halfWidth, 0.f), offsets);
            };
            widen(m_points[RibbonPoints::offsetX] + i, &sideX[1]);
            widen(m_points[RibbonPoints::offsetY] + i, &sideY[1]);
            sideX[0] = sideX[lanes];
            sideY[0] = sideY[lanes];
        }
    }

    [[nodiscard]] bool hasCorners() const {
        for (std::size_t i = m_first; i < m_last; i += lanes) {
            const Lanes a = at(i);
            const Lanes b = at(i + 1);
            const Floats halfWidth = quickMax(abs(load(m_points[RibbonPoints::halfWidth] + i)),
                                              abs(load(m_points[RibbonPoints::halfWidth] + i + 1)));
            if (any((laneNumbers() < static_cast<float>(m_last - i)) &
                    isCorner(b.center - a.center, b.offset - a.offset, halfWidth, m_setup.cornerTolerance))) {
                return true;
            }
        }
        return false;
    }

    /// Whether a segment from `a` to `b` can stand in for points that are `share` of the way by their count.
    [[nodiscard]] HWY_INLINE Mask fit(const Lanes& points, const Lanes& a, const Lanes& b, Floats share) const {
        const Points chord = b.center - a.center;
        const Points widening = b.offset - a.offset;
        if (m_setup.isRound()) { // It looks the same all along the band, so the nearest place serves.
            share = quickUnit(dot(points.center - a.center, chord) * inverseOrZero(dot(chord, chord)));
        }
        // Two triangles stray from a band that narrows or turns by half the change of its offset.
        const Floats stray = length(points.center - a.center - chord * share) +
                             quickMax(length(points.offset - a.offset - widening * share), length(widening) * 0.5f);
        Floats colorStray = 0.f;
        std::array colors{points.color, a.color, b.color};
        for (std::size_t channel = 0; channel < sizeof(VertexColor); ++channel) {
            const Floats drawn = lerp(toFloats(colors[1] & 0xffU), toFloats(colors[2] & 0xffU), share);
            colorStray = quickMax(colorStray, abs(toFloats(colors[0] & 0xffU) - drawn));
            colors = {shiftRight<8>(colors[0]), shiftRight<8>(colors[1]), shiftRight<8>(colors[2])};
        }
        return (stray <= m_setup.tolerance) & (colorStray <= 255 * detail::bandColorTolerance) &
               (quickMin(points.zoom, quickMin(a.zoom, b.zoom)) > 0.f);
    }

    [[nodiscard]] bool oneSegmentFits(std::size_t from, std::size_t to) const {
        const Lanes a = only(from);
        const Lanes b = only(to);
        const auto steps = static_cast<float>(to - from);
        for (std::size_t i = from + 1; i < to; i += lanes) {
            const Floats step = laneNumbers() + static_cast<float>(i - from);
            if (any((step < steps) & !fit(at(i), a, b, step / steps))) {
                return false;
            }
        }
        return true;
    }

    /// Adds the joint at `to`, after those that are needed on the way from the joint at `from`.
    void addJointsUpTo(std::size_t from, std::size_t to) { // NOLINT(misc-no-recursion): each call halves the way.
        if (to - from == 1 || oneSegmentFits(from, to)) {
            const float* zoom = m_points[RibbonPoints::zoom];
            m_joints[m_count - 1].link = zoom[from] != 0 && zoom[to] != 0 ? 0 : BandJoint::noLink;
            addJoint(to);
        } else {
            const std::size_t middle = from + (to - from) / 2;
            addJointsUpTo(from, middle);
            addJointsUpTo(middle, to);
        }
    }

    /// 0..1 through the texture. It takes every point of a tiled ribbon, in order.
    [[nodiscard]] float alongAt(std::size_t point) {
        if (m_tiling > 0) {
            // Particles from before the system was a ribbon all have the same link.
            const float* links = m_points[RibbonPoints::link];
            m_link = point > m_first && links[point] == links[point - 1] ? m_link + 1 : links[point];
            const float along = std::fmod(m_link, m_tiling) / m_tiling;
            return along > 0 ? along : 0;
        }
        // The disc's diameter gives the band a soft edge.
        return m_setup.isRound() ? 0.5f : static_cast<float>(point - m_first) / static_cast<float>(m_last - m_first);
    }

    HWY_INLINE void addJoint(std::size_t point) {
        m_particles[m_count] = m_points.particles[point];
        BandJoint& joint = m_joints[m_count++];
        joint.center = {m_points[RibbonPoints::x][point], m_points[RibbonPoints::y][point]};
        joint.offset = {m_points[RibbonPoints::offsetX][point], m_points[RibbonPoints::offsetY][point]};
        std::memcpy(static_cast<void*>(&joint.color), m_points[RibbonPoints::color] + point, sizeof(joint.color));
        joint.along = static_cast<std::uint16_t>(std::ceil(alongAt(point) * BandJoint::wholeFrame));
        joint.link = BandJoint::noLink;
    }

    const DrawSetup& m_setup;
    RibbonPoints& m_points;
    std::size_t m_first;
    std::size_t m_last;
    BandJoint* m_joints;
    std::uint32_t* m_particles;
    std::size_t m_count = 0;
    float m_tiling;
    float m_link = 0; ///< Of the last joint.
};

void writeStrands(const DrawSetup& setup, RibbonPoints& points, detail::RibbonJoints& joints,
                  detail::BandOutput& output) {
    const float* strands = points[RibbonPoints::strand];
    for (std::size_t first = 0, last = 0; first < points.count; first = ++last) {
        while (last + 1 < points.count && strands[last + 1] == strands[first]) {
            ++last;
        }
        if (last > first) {
            output.add(setup, Ribbon{setup, points, first, last, joints}.makeStrip());
        }
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::detail {

void RibbonWriter::add(const DrawSetup& setup, const DrawColumns& columns) {
    for (std::vector<float>& column : m_points.columns) {
        growTo(column, m_points.count + columns.count + 2 * columnAlignment);
    }
    MOTE_DISPATCH(placeRibbonPoints, setup, columns, m_points);
}

void RibbonWriter::write(const DrawSetup& setup, const Particles& particles, BandOutput& output) {
    if (m_points.count == 0) {
        return;
    }
    growTo(m_points.particles, m_points.count);
    std::iota(m_points.particles.data(), m_points.particles.data() + m_points.count, 0U);
    sortByStrand();
    if (setup.band->attached || setup.band->closed) {
        extendStrands(setup, particles);
    }
    growTo(m_joints.joints, m_points.count);
    growTo(m_joints.particles, m_points.count);
    MOTE_DISPATCH(writeStrands, setup, m_points, m_joints, output);
}

void RibbonWriter::sortByStrand() {
    const std::span strands{m_points[RibbonPoints::strand], m_points.count};
    if (!std::ranges::is_sorted(strands)) {
        m_order.resize(strands.size());
        std::ranges::transform(m_sorter.sort(strands), m_order.begin(), &KeySorter::Item::index);
        reorder();
    }
}

void RibbonWriter::extendStrands(const DrawSetup& setup, const Particles& particles) {
    m_heads.clear();
    if (setup.band->attached) {
        forEachRibbonHead(particles, [&](float strand, Vec3 position) { m_heads.push_back({strand, position}); });
        std::ranges::sort(m_heads, {}, &Head::strand);
    }
    m_order.clear();
    m_moved.clear();
    const float* strands = m_points[RibbonPoints::strand];
    for (std::uint32_t point = 0, first = 0; point < m_points.count; ++point) {
        m_order.push_back(point);
        if (point + 1 < m_points.count && strands[point + 1] == strands[point]) {
            continue;
        }
        const auto head = std::ranges::lower_bound(m_heads, strands[point], {}, &Head::strand);
        if (head != m_heads.end() && head->strand == strands[point]) {
            m_moved.emplace_back(m_order.size(), head->position);
            m_order.push_back(point);
        }
        if (setup.band->closed) {
            m_order.push_back(first);
        }
        first = point + 1;
    }
    reorder();
    float* links = m_points[RibbonPoints::link];
    for (std::size_t point = 1; point < m_order.size(); ++point) {
        links[point] = m_order[point] <= m_order[point - 1] ? links[point - 1] + 1 : links[point];
    }
    for (const auto& [point, position] : m_moved) {
        const Projected head = project(setup, setup.appearance.transform.point(position));
        m_points[RibbonPoints::x][point] = head.position.x;
        m_points[RibbonPoints::y][point] = head.position.y;
        m_points[RibbonPoints::zoom][point] = std::min(m_points[RibbonPoints::zoom][point], head.zoom);
    }
}

void RibbonWriter::reorder() {
    m_points.count = m_order.size();
    growTo(m_spare, m_points.count);
    for (std::uint8_t field = 0; field < RibbonPoints::fields; ++field) {
        growTo(m_points.columns[field], m_points.count + 2 * columnAlignment);
        float* column = m_points[RibbonPoints::Field{field}];
        std::ranges::transform(m_order, m_spare.begin(), [column](std::uint32_t point) { return column[point]; });
        std::copy_n(m_spare.begin(), m_points.count, column);
    }
    growTo(m_spareParticles, m_points.count);
    std::ranges::transform(m_order, m_spareParticles.begin(),
                           [&](std::uint32_t point) { return m_points.particles[point]; });
    std::swap(m_points.particles, m_spareParticles);
}

} // namespace mote::detail
#endif
