#include "bands.hpp"

#include "quads.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace mote::detail {
namespace {

constexpr std::size_t mostTrailJoints = History::segments + 2;

/// The columns of a slice that decide how a band looks.
struct BandColumns {
    BandColumns(const DrawSetup& setup, const Slice& slice)
        : position(slice, param::position), axis(slice, param::axis), color(slice, param::color),
          size(slice.read(param::size)), scaleY(slice.read(param::scale, 1)), additive(slice.read(param::additive)),
          tiling(slice.read(param::tiling)), frame(setup.framePick(slice)) {}

    Columns<Vec3> position;
    Columns<Vec3> axis;
    Columns<Color> color;
    RawColumn size;
    RawColumn scaleY;
    RawColumn additive;
    RawColumn tiling;
    DrawSetup::FramePick frame;
};

/// Makes joints with one particle's width and colour.
class JointMaker {
public:
    JointMaker(const DrawSetup& setup, const BandColumns& columns, std::size_t index)
        : m_setup(setup), m_halfWidth(columns.size[index] * columns.scaleY[index] * setup.appearance.scale.y / 2),
          m_leastFactor(setup.premultiplyColor ? 0 : 255) {
        const auto unit = [](float x) { return x > 0 ? std::min(x, 1.f) : 0; };
        const Color tinted = columns.color[index] * setup.appearance.tint;
        m_color = {unit(tinted.r), unit(tinted.g), unit(tinted.b), tinted.a > 0 ? tinted.a : 0};
        m_opacity = setup.mixesAdditive ? 1 - std::max(unit(columns.additive[index]), setup.leastAdditive) : 1;
        if (const Vec3 axis = columns.axis[index]; axis != Vec3{}) {
            const Vec3 side = setup.appearance.transform.vector(axis);
            const float length = std::hypot(side.x, side.y, side.z);
            m_side = length > 0 ? std::optional{side * (1 / length)} : std::nullopt;
        }
    }

    /// The joint at a position in the system's coordinates. `fade` multiplies its width and its alpha.
    [[nodiscard]] Joint at(Vec3 position, float along, float fade) const {
        const Transform& transform = m_setup.appearance.transform;
        const Vec3 point =
            transform.x * position.x + transform.y * position.y + transform.z * position.z + transform.origin;
        const auto [center, zoom] = project(m_setup, point);
        const float halfWidth = m_halfWidth * fade;
        const Vec2 offset = m_side ? project(m_setup, point + *m_side * halfWidth).position - center : Vec2{};
        return {center, offset, m_side ? 0 : halfWidth * zoom, along, fadedColor(fade), zoom == 0};
    }

private:
    [[nodiscard]] std::uint32_t fadedColor(float fade) const {
        // Adding 2^23 leaves the nearest whole number in the low bits of the float.
        const auto byte = [](float value) { return std::bit_cast<std::uint32_t>(value + 0x1p23f) & 0xffU; };
        const float alpha = std::min(m_color.a * fade, 1.f) * 255;
        const float factor = std::max(alpha, m_leastFactor);
        return byte(m_color.r * factor) | byte(m_color.g * factor) << 8U | byte(m_color.b * factor) << 16U |
               byte(alpha * m_opacity) << 24U;
    }

    const DrawSetup& m_setup;
    float m_halfWidth;
    float m_leastFactor; ///< 255 keeps the colour from being multiplied by its alpha.
    Color m_color;
    float m_opacity;            ///< 1 for normal blending, down to 0 for additive.
    std::optional<Vec3> m_side; ///< The unit vector across the band, if `param::axis` gives one.
};

/// Joins joints with quads that share their edges.
class Band {
public:
    Band(const DrawSetup& setup, Region frame, float tiling)
        : m_isDisc(setup.isDisc), m_frame(frame), m_tiling(std::round(tiling)) {}

    /// Sets the offset of each joint but the first and the last, at right angles to the line between its neighbours.
    void setOffsets(std::span<Joint> joints) {
        for (std::size_t k = 1; k + 1 < joints.size(); ++k) {
            const Vec2 tangent = joints[k + 1].center - joints[k - 1].center;
            if (const float square = tangent.x * tangent.x + tangent.y * tangent.y; square > 1e-12f) {
                m_side = Vec2{-tangent.y, tangent.x} * (1 / std::sqrt(square));
            }
            joints[k].offset = joints[k].offset + m_side * joints[k].halfWidth;
        }
    }

    /// Writes the quads between joints that have their offsets, and returns the next vertex.
    Vertex* write(std::span<const Joint> joints, Vertex* next) {
        const float top = m_frame.position.y;
        const float bottom = top + m_frame.size.y;
        for (std::size_t k = 1; k < joints.size(); ++k) {
            const Joint& a = joints[k - 1];
            const Joint& b = joints[k];
            if (!a.isBehindCamera && !b.isBehindCamera) {
                const auto [left, right] = textureSpan(a, b);
                next = writeQuad({{{a.center - a.offset, a.color, {left, top}},
                                   {b.center - b.offset, b.color, {right, top}},
                                   {b.center + b.offset, b.color, {right, bottom}},
                                   {a.center + a.offset, a.color, {left, bottom}}}},
                                 next);
            }
        }
        return next;
    }

private:
    [[nodiscard]] std::pair<float, float> textureSpan(const Joint& a, const Joint& b) const {
        float from = a.along;
        float to = b.along;
        if (m_isDisc) {
            from = to = 0.5f; // The disc's diameter gives the band a soft edge.
        } else if (m_tiling > 0) {
            from = std::fmod(a.link, m_tiling) / m_tiling;
            to = from + 1 / m_tiling;
        }
        return {m_frame.position.x + m_frame.size.x * from, m_frame.position.x + m_frame.size.x * to};
    }

    bool m_isDisc;
    Region m_frame;
    float m_tiling;
    Vec2 m_side{0, 1};
};

/// The joints of one trail, with room for a copy of each end to stand for the neighbour that the end lacks.
using TrailJoints = std::array<Joint, mostTrailJoints + 2>;

/// Makes a trail's joints, from the tail to the particle. The tail is cut to the exact length, narrowed and faded.
std::span<Joint> followTrail(const JointMaker& maker, Vec3 head, const History& history, float age,
                             TrailJoints& joints) {
    const float now = std::clamp(age / history.interval, history.newest, history.newest + 1);
    const float tail = std::max(0.f, now - History::segments);
    const float oldest = std::floor(tail);
    const float perSample = now > tail ? 1 / (now - tail) : 0;
    const auto sample = [&, first = static_cast<std::uint32_t>(oldest)](std::uint32_t step) {
        return history.points[(first + step) % history.points.size()];
    };

    std::size_t count = 1;
    const float start = now > tail ? 0 : 1;
    joints[count++] = maker.at(sample(0) + (sample(1) - sample(0)) * (tail - oldest), start, start);
    for (std::uint32_t step = 1; step <= History::segments; ++step) {
        if (const float k = oldest + static_cast<float>(step); k <= history.newest && k < now - 1e-3f) {
            joints[count++] = maker.at(sample(step), (k - tail) * perSample, (k - tail) * perSample);
        }
    }
    joints[count++] = maker.at(head, 1, 1);
    for (std::size_t k = 1; k < count; ++k) {
        joints[k].link = oldest + static_cast<float>(k - 1);
    }
    joints[0].center = joints[1].center;
    joints[count].center = joints[count - 1].center;
    return std::span{joints}.first(count + 1);
}

Vertex* writeTrails(const DrawSetup& setup, const Slice& slice, Vertex* next) {
    const BandColumns columns{setup, slice};
    const ObjectColumn<const History> histories = slice.read(param::history);
    TrailJoints storage;
    for (std::size_t index = 0; index < slice.size(); ++index) {
        if (slice.alive(index) && histories[index].newest >= 0) {
            const std::span joints = followTrail({setup, columns, index}, columns.position[index], histories[index],
                                                 Particle{slice, index}.age(), storage);
            Band band{setup, setup.frameAt(columns.frame, index), columns.tiling[index]};
            band.setOffsets(joints);
            next = band.write(joints.subspan(1, joints.size() - 2), next);
        }
    }
    return next;
}

} // namespace

std::size_t mostBandVertices(Style style, std::size_t particles) {
    return verticesPerQuad * particles * (style == Style::trail ? mostTrailJoints - 1 : 1);
}

std::size_t BandWriter::write(const DrawSetup& setup, const Particles& particles, Vertex* vertices) {
    Vertex* next = vertices;
    m_points.clear();
    for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index, [&](const Slice& slice) {
            if (setup.style == Style::trail) {
                next = writeTrails(setup, slice, next);
            } else {
                addRibbonPoints(setup, slice);
            }
        });
    }
    if (!std::ranges::is_sorted(m_points, {}, &RibbonPoint::strand)) {
        std::ranges::sort(m_points, {},
                          [](const RibbonPoint& point) { return std::pair{point.strand, point.birthOrder}; });
    }
    for (auto first = m_points.begin(); first != m_points.end();) {
        const auto end = std::find_if(first + 1, m_points.end(),
                                      [&](const RibbonPoint& point) { return point.strand != first->strand; });
        next = writeStrand(setup, {std::exchange(first, end), end}, next);
    }
    return static_cast<std::size_t>(next - vertices);
}

void BandWriter::addRibbonPoints(const DrawSetup& setup, const Slice& slice) {
    const BandColumns columns{setup, slice};
    const auto [strands, links] = slice.strands();
    for (std::size_t index = 0; index < slice.size(); ++index) {
        if (slice.alive(index)) {
            Joint joint = JointMaker{setup, columns, index}.at(columns.position[index], 0, 1);
            joint.link = links[index];
            const float strand =
                strands[index] >= 0 ? strands[index] : 0; // A snapshot may hold NaN, which cannot be sorted.
            m_points.push_back(
                {strand, m_points.size(), joint, setup.frameAt(columns.frame, index), columns.tiling[index]});
        }
    }
}

Vertex* BandWriter::writeStrand(const DrawSetup& setup, std::span<const RibbonPoint> points, Vertex* next) {
    // A copy of each end stands for the neighbour that it lacks.
    m_joints.assign(1, points.front().joint);
    for (std::size_t k = 0; k < points.size(); ++k) {
        Joint& joint = m_joints.emplace_back(points[k].joint);
        joint.along = static_cast<float>(k) / std::max(1.f, static_cast<float>(points.size() - 1));
        // Particles from before the system was a ribbon all have the same link.
        joint.link = k > 0 && joint.link == points[k - 1].joint.link ? m_joints[k].link + 1 : joint.link;
    }
    m_joints.push_back(points.back().joint);
    Band band{setup, points.front().frame, points.front().tiling};
    band.setOffsets(m_joints);
    return band.write(std::span{m_joints}.subspan(1, points.size()), next);
}

} // namespace mote::detail
