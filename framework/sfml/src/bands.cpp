#include "bands.hpp"

#include "knots.hpp"
#include "sprites.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

constexpr std::size_t mostTrailJoints = History::segments + 2;

/// Makes the joints of one particle.
class Joiner {
public:
    Joiner(const Material& material, const Knot& knot)
        : m_material(material), m_shade(material, knot), m_halfWidth(knot.size.y * material.appearance.scale.y / 2) {
        if (knot.axis != Vec3{}) {
            const Vec3 side = material.appearance.transform.vector(knot.axis);
            const float length = std::hypot(side.x, side.y, side.z);
            m_side = length > 0 ? std::optional{side * (1 / length)} : std::nullopt;
        }
    }

    /// `share` multiplies the width and the alpha.
    [[nodiscard]] Joint at(Vec3 position, float along, float share) const {
        const Transform& transform = m_material.appearance.transform;
        const Vec3 place =
            transform.x * position.x + transform.y * position.y + transform.z * position.z + transform.origin;
        const auto [center, zoom] = project(m_material, place);
        const float halfWidth = m_halfWidth * share;
        const sf::Vector2f offset =
            m_side ? project(m_material, place + *m_side * halfWidth).position - center : sf::Vector2f{};
        return {center, offset, m_side ? 0 : halfWidth * zoom, along, m_shade.faded(share), zoom == 0};
    }

private:
    const Material& m_material;
    Shade m_shade;
    float m_halfWidth;
    std::optional<Vec3> m_side;
};

/// Joins joints with quads that share their edges.
class Band {
public:
    Band(const Material& material, Region frame, float tiling)
        : m_isDisc(material.isDisc), m_frame(frame), m_tiling(std::round(tiling)) {}

    /// Turns each of the joints but the first and the last across the way from the one before it to the one after.
    void turn(std::span<Joint> joints) {
        for (std::size_t k = 1; k + 1 < joints.size(); ++k) {
            const sf::Vector2f way = joints[k + 1].center - joints[k - 1].center;
            if (const float square = way.x * way.x + way.y * way.y; square > 1e-12f) {
                m_side = sf::Vector2f{-way.y, way.x} * (1 / std::sqrt(square));
            }
            joints[k].offset += m_side * joints[k].halfWidth;
        }
    }

    /// Writes the quads between turned joints, and returns the next vertex.
    sf::Vertex* write(std::span<const Joint> joints, sf::Vertex* next) {
        const float top = m_frame.position.y;
        const float bottom = top + m_frame.size.y;
        for (std::size_t k = 1; k < joints.size(); ++k) {
            const Joint& a = joints[k - 1];
            const Joint& b = joints[k];
            if (!a.isBehind && !b.isBehind) {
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
    sf::Vector2f m_side{0, 1};
};

/// With room for a copy of each end, which stands for the neighbour that it lacks.
using TrailJoints = std::array<Joint, mostTrailJoints + 2>;

/// From the tail, which is cut to the trail's exact length, to the particle. It narrows and fades towards the tail.
std::span<Joint> followTrail(const Joiner& joiner, Vec3 head, const History& history, float age, TrailJoints& joints) {
    const float now = std::clamp(age / history.interval, history.newest, history.newest + 1);
    const float tail = std::max(0.f, now - History::segments);
    const float oldest = std::floor(tail);
    const float perSample = now > tail ? 1 / (now - tail) : 0;
    const auto sample = [&, first = static_cast<std::uint32_t>(oldest)](std::uint32_t step) {
        return history.points[(first + step) % history.points.size()];
    };

    std::size_t count = 1;
    const float start = now > tail ? 0 : 1;
    joints[count++] = joiner.at(sample(0) + (sample(1) - sample(0)) * (tail - oldest), start, start);
    for (std::uint32_t step = 1; step <= History::segments; ++step) {
        if (const float k = oldest + static_cast<float>(step); k <= history.newest && k < now - 1e-3f) {
            joints[count++] = joiner.at(sample(step), (k - tail) * perSample, (k - tail) * perSample);
        }
    }
    joints[count++] = joiner.at(head, 1, 1);
    for (std::size_t k = 1; k < count; ++k) {
        joints[k].link = oldest + static_cast<float>(k - 1);
    }
    joints[0].center = joints[1].center;
    joints[count].center = joints[count - 1].center;
    return std::span{joints}.first(count + 1);
}

sf::Vertex* writeTrails(const Material& material, const Slice& slice, sf::Vertex* next) {
    const Knots knots{slice};
    const Material::FramePick pick = material.framePick(slice);
    const RawColumn tiling = slice.read(param::tiling);
    const ObjectColumn<const History> histories = slice.read(param::history);
    TrailJoints storage;
    for (std::size_t slot = 0; slot < slice.size(); ++slot) {
        if (slice.alive(slot) && histories[slot].newest >= 0) {
            const Knot knot = knots[slot];
            const std::span joints =
                followTrail({material, knot}, knot.position, histories[slot], Particle{slice, slot}.age(), storage);
            Band band{material, material.frameAt(pick, slot), tiling[slot]};
            band.turn(joints);
            next = band.write(joints.subspan(1, joints.size() - 2), next);
        }
    }
    return next;
}

} // namespace

std::size_t mostBandVertices(Style style, std::size_t particles) {
    return verticesPerQuad * particles * (style == Style::trail ? mostTrailJoints - 1 : 1);
}

std::size_t BandWriter::write(const Material& material, const Particles& particles, sf::Vertex* vertices) {
    sf::Vertex* next = vertices;
    m_points.clear();
    for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index, [&](const Slice& slice) {
            if (material.style == Style::trail) {
                next = writeTrails(material, slice, next);
            } else {
                addRibbonPoints(material, slice);
            }
        });
    }
    if (!std::ranges::is_sorted(m_points, {}, &RibbonPoint::strand)) {
        std::ranges::sort(m_points, {}, [](const RibbonPoint& point) { return std::pair{point.strand, point.order}; });
    }
    for (auto first = m_points.begin(); first != m_points.end();) {
        const auto end = std::find_if(first + 1, m_points.end(),
                                      [&](const RibbonPoint& point) { return point.strand != first->strand; });
        next = writeStrand(material, {std::exchange(first, end), end}, next);
    }
    return static_cast<std::size_t>(next - vertices);
}

void BandWriter::addRibbonPoints(const Material& material, const Slice& slice) {
    const Knots knots{slice};
    const Material::FramePick pick = material.framePick(slice);
    const RawColumn tiling = slice.read(param::tiling);
    const auto [strands, links] = slice.strands();
    for (std::size_t slot = 0; slot < slice.size(); ++slot) {
        if (slice.alive(slot)) {
            const Knot knot = knots[slot];
            Joint joint = Joiner{material, knot}.at(knot.position, 0, 1);
            joint.link = links[slot];
            const float strand = strands[slot] >= 0 ? strands[slot] : 0; // A snapshot may hold what cannot be sorted.
            m_points.push_back({strand, m_points.size(), joint, material.frameAt(pick, slot), tiling[slot]});
        }
    }
}

sf::Vertex* BandWriter::writeStrand(const Material& material, std::span<const RibbonPoint> points, sf::Vertex* next) {
    // A copy of each end stands for the neighbour that it lacks.
    m_joints.assign(1, points.front().joint);
    for (std::size_t k = 0; k < points.size(); ++k) {
        Joint& joint = m_joints.emplace_back(points[k].joint);
        joint.along = static_cast<float>(k) / std::max(1.f, static_cast<float>(points.size() - 1));
        // Particles from before the system was a ribbon have no count.
        joint.link = k > 0 && joint.link == points[k - 1].joint.link ? m_joints[k].link + 1 : joint.link;
    }
    m_joints.push_back(points.back().joint);
    Band band{material, points.front().frame, points.front().tiling};
    band.turn(m_joints);
    return band.write(std::span{m_joints}.subspan(1, points.size()), next);
}

} // namespace mote::detail
