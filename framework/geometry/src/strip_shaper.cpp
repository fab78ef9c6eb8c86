#include "strip_shaper.hpp"

#include "mote/math.hpp"
#include "plane.hpp"

#include <algorithm>
#include <optional>

namespace mote::detail {
namespace {

/// One edge of a band. On the inside of a sharp turn it runs backwards, and loops over itself.
class FoldedEdge {
public:
    FoldedEdge(std::span<Vec2> points, std::span<const Vec2> directions, bool isClosed)
        : m_points(points), m_directions(directions), m_isClosed(isClosed) {}

    /// Draws each loop together into one point, so that the band covers nothing twice there.
    void unfold() {
        for (std::size_t first = 0; first < m_directions.size(); ++first) {
            std::size_t last = first;
            while (last < m_directions.size() && runsBackwards(m_points[last], m_points[last + 1], last)) {
                ++last;
            }
            if (last > first) {
                const std::optional<Loop> closed = loopAround(first, last);
                const Loop loop = closed ? *closed : openLoopAround(first, last);
                std::ranges::fill(m_points.subspan(loop.first, loop.last - loop.first + 1), loop.knot);
                first = loop.last - 1;
            }
        }
    }

private:
    /// The points that become `knot`.
    struct Loop {
        std::size_t first;
        std::size_t last;
        Vec2 knot;
    };

    [[nodiscard]] bool runsBackwards(Vec2 from, Vec2 to, std::size_t segment) const {
        return plane::dot(to - from, m_directions[segment]) < -1e-3f;
    }

    [[nodiscard]] std::optional<Vec2> crossingOf(std::size_t a, std::size_t b) const {
        constexpr float slack = 1e-3f;
        const Vec2 alongA = m_points[a + 1] - m_points[a];
        const Vec2 alongB = m_points[b + 1] - m_points[b];
        const Vec2 between = m_points[b] - m_points[a];
        const float area = plane::cross(alongA, alongB);
        const auto isWithin = [&](float part) { return std::abs(part - area / 2) < std::abs(area) * (0.5f + slack); };
        return isWithin(plane::cross(between, alongB)) && isWithin(plane::cross(between, alongA))
                   ? std::optional{m_points[a] + alongA * (plane::cross(between, alongB) / area)}
                   : std::nullopt;
    }

    /// Finds where a segment before the point `first` crosses one after the point `last`, the nearest first.
    [[nodiscard]] std::optional<Loop> loopAround(std::size_t first, std::size_t last) const {
        constexpr std::size_t farthest = 32;
        const std::size_t mostBefore = std::min(first, farthest);
        const std::size_t mostAfter = std::min(m_directions.size() - last, farthest);
        for (std::size_t both = 0; both + 1 < mostBefore + mostAfter; ++both) {
            for (std::size_t before = both < mostAfter ? 0 : both - mostAfter + 1;
                 before < std::min(both + 1, mostBefore); ++before) {
                if (const std::optional<Vec2> knot = crossingOf(first - before - 1, last + both - before)) {
                    return Loop{first - before, last + both - before, *knot};
                }
            }
        }
        return std::nullopt;
    }

    /// For a loop that an end of the band cuts open, or that is very long.
    [[nodiscard]] Loop openLoopAround(std::size_t first, std::size_t last) const {
        Loop loop{first, last, {}};
        for (const Vec2 point : m_points.subspan(first, last - first + 1)) {
            loop.knot = loop.knot + point * (1 / static_cast<float>(last - first + 1));
        }
        // Where a closed band meets itself, both its ends keep their common corner.
        if (const bool isAtHead = last == m_directions.size(); m_isClosed && (first == 0) != isAtHead) {
            loop.knot = m_points[isAtHead ? last : first];
        }
        while (loop.first > 0 && runsBackwards(m_points[loop.first - 1], loop.knot, loop.first - 1)) {
            --loop.first;
        }
        while (loop.last < m_directions.size() && runsBackwards(loop.knot, m_points[loop.last + 1], loop.last)) {
            ++loop.last;
        }
        return loop;
    }

    std::span<Vec2> m_points;
    std::span<const Vec2> m_directions;
    bool m_isClosed;
};

/// A cut across an end, both in half widths.
struct EndCut {
    float distance;
    float width;
};

/// `share` goes from 0 at the last joint to 1 at the tip.
EndCut cutOf(Band::End end, float share) {
    return end == Band::End::pointed ? EndCut{2 * share, 1 - share}
                                     : EndCut{math::sinDegrees(90 * share), math::cosDegrees(90 * share)};
}

BandJoint between(const BandJoint& a, const BandJoint& b, float share) {
    const auto mix = [share]<class Whole>(Whole from, Whole to) {
        return static_cast<Whole>(std::ceil(std::lerp(static_cast<float>(from), static_cast<float>(to), share)));
    };
    return {
        a.center + (b.center - a.center) * share,
        a.offset + (b.offset - a.offset) * share,
        {mix(a.color.r, b.color.r), mix(a.color.g, b.color.g), mix(a.color.b, b.color.b), mix(a.color.a, b.color.a)},
        mix(a.along, a.alongAtEnd(b)),
        a.link};
}

} // namespace

Strip StripShaper::shape(const DrawSetup& setup, const Strip& strip, bool isShaded) {
    m_joints.clear();
    m_sources.clear();
    for (std::size_t index = 0; index < strip.count; ++index) {
        m_joints.push_back(strip.joints[index * strip.stride]);
        m_sources.push_back({strip.particles != nullptr ? strip.particles[index] : strip.particle, 0});
    }
    // One that passes behind the camera is in pieces.
    if (std::ranges::count(m_joints, BandJoint::noLink, &BandJoint::link) == 1) {
        findDirections();
        if (strip.hasCorners) {
            mitre(strip.isClosed);
            unfold(strip.isClosed);
        }
        if (!strip.isClosed) {
            addEnd(setup, setup.band->head, m_joints.size() - 1);
            addEnd(setup, setup.band->tail, 0);
        }
    }
    if (isShaded) {
        splitTapers(setup.cornerTolerance);
    }
    measure();
    return {m_joints.data(), m_joints.size(), 1, strip.frame, nullptr, 0, false};
}

void StripShaper::findDirections() {
    m_directions.resize(m_joints.size() - 1);
    // A segment that is next to nothing beside the band's width takes the direction of a neighbour.
    Vec2 direction{1, 0};
    const auto follow = [&](std::size_t segment) {
        const Vec2 step = m_joints[segment + 1].center - m_joints[segment].center;
        if (plane::length(step) > plane::length(m_joints[segment].offset) / 200) {
            direction = plane::directionOr(step, direction);
        }
    };
    for (std::size_t segment = m_directions.size(); segment-- > 0;) {
        follow(segment);
    }
    for (std::size_t segment = 0; segment < m_directions.size(); ++segment) {
        follow(segment);
        m_directions[segment] = direction;
    }
}

void StripShaper::mitre(bool isClosed) {
    // A negative width mirrors the texture. The joints tell that by the side to which most of them point.
    float sense = 0;
    for (std::size_t segment = 0; segment < m_directions.size(); ++segment) {
        sense += plane::cross(m_directions[segment], m_joints[segment].offset + m_joints[segment + 1].offset);
    }
    const std::size_t last = m_directions.size();
    for (std::size_t index = 0; index <= last; ++index) {
        const Vec2 before = m_directions[index > 0 ? index - 1 : (isClosed ? last - 1 : 0)];
        const Vec2 after = m_directions[index < last ? index : (isClosed ? 0 : last - 1)];
        // A corner keeps the band's width unless it turns by over 120 degrees, and would then be a spike.
        const float stretch = 2 / std::max(plane::length(before + after), 1.f);
        Vec2& offset = m_joints[index].offset;
        offset = plane::turnedClockwise(plane::directionOr(before + after, before)) *
                 std::copysign(stretch * plane::length(offset), sense);
    }
}

void StripShaper::unfold(bool isClosed) {
    auto& [top, bottom] = m_edges;
    top.clear();
    bottom.clear();
    for (const BandJoint& joint : m_joints) {
        top.push_back(joint.center - joint.offset);
        bottom.push_back(joint.center + joint.offset);
    }
    FoldedEdge{top, m_directions, isClosed}.unfold();
    FoldedEdge{bottom, m_directions, isClosed}.unfold();
    for (std::size_t index = 0; index < m_joints.size(); ++index) {
        m_joints[index].center = (top[index] + bottom[index]) * 0.5f;
        m_joints[index].offset = (bottom[index] - top[index]) * 0.5f;
    }
}

void StripShaper::addEnd(const DrawSetup& setup, Band::End end, std::size_t index) {
    BandJoint last = m_joints[index];
    if (end == Band::End::flat || last.offset == Vec2{}) {
        return;
    }
    const bool isHead = index > 0;
    const Vec2 outwards = isHead ? m_directions.back() : m_directions.front() * -1;
    const Vec2 square = plane::turnedClockwise(last.offset);
    const Vec2 reach = square * std::copysign(1.f, plane::dot(square, outwards));
    // The end shows the texture's last column all along. After the first joint, 0 would mean a whole repeat.
    last.along = isHead ? m_joints[index - 1].alongAtEnd(last) : std::max<std::uint16_t>(last.along, 1);
    last.link = 0;
    m_joints[index] = last;
    // A round texture has a round end in it. Any other end narrows in many steps, since each quad shears the texture by
    // as much as it narrows.
    const bool showsHalfFrame = setup.isRound() && end == Band::End::round;
    const int steps = showsHalfFrame ? 1 : 16;
    for (int step = 1; step <= steps; ++step) {
        const auto [distance, width] = cutOf(end, static_cast<float>(step) / static_cast<float>(steps));
        BandJoint joint = last;
        joint.center = last.center + reach * distance;
        if (showsHalfFrame) {
            joint.along = isHead ? BandJoint::wholeFrame : 0;
        } else {
            joint.offset = last.offset * width;
        }
        m_joints.insert(isHead ? m_joints.end() : m_joints.begin(), joint);
        m_sources.insert(isHead ? m_sources.end() : m_sources.begin(), isHead ? m_sources.back() : m_sources.front());
    }
    m_joints.back().link = BandJoint::noLink;
}

void StripShaper::splitTapers(float tolerance) {
    constexpr float mostPieces = 8;
    std::swap(m_joints, m_whole);
    std::swap(m_sources, m_wholeSources);
    m_joints.clear();
    m_sources.clear();
    for (std::size_t index = 0; index < m_whole.size(); ++index) {
        const BandJoint& joint = m_whole[index];
        m_joints.push_back(joint);
        m_sources.push_back(m_wholeSources[index]);
        // Between two particles a material's amounts change too, and those cannot be split.
        if (joint.link == BandJoint::noLink || m_wholeSources[index].particle != m_wholeSources[index + 1].particle) {
            continue;
        }
        const BandJoint& next = m_whole[index + 1];
        const float narrowing = std::abs(plane::length(next.offset) - plane::length(joint.offset));
        const auto pieces = static_cast<int>(std::min(mostPieces, std::ceil(4 * narrowing / tolerance)));
        for (int piece = 1; piece < pieces; ++piece) {
            m_joints.push_back(between(joint, next, static_cast<float>(piece) / static_cast<float>(pieces)));
            m_sources.push_back(m_wholeSources[index]);
        }
    }
}

void StripShaper::measure() {
    for (std::size_t index = 1; index < m_joints.size(); ++index) {
        m_sources[index].along =
            m_sources[index - 1].along + plane::length(m_joints[index].center - m_joints[index - 1].center);
    }
    const float whole = std::max(m_sources.back().along, plane::shortestTangent);
    for (RecordSource& source : m_sources) {
        source.along /= whole;
    }
}

} // namespace mote::detail
