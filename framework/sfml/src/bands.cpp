#include "bands.hpp"

#include "knots.hpp"
#include "sprites.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

constexpr std::size_t mostTrailJoints = History::segments + 2;

/// Where two quads of a band meet, on screen.
struct Joint {
    sf::Vector2f center;
    sf::Vector2f offset; ///< To its edge.
    float halfWidth = 0; ///< Across the way; 0 if an axis has set the offset.
    float along = 0;     ///< 0..1 through the texture, if that is stretched.
    std::uint32_t color = 0;
    bool isBehind = false; ///< The camera.
};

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
        for (std::size_t k = 1; k < joints.size(); ++k, ++m_segments) {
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
            from = std::fmod(static_cast<float>(m_segments), m_tiling) / m_tiling;
            to = from + 1 / m_tiling;
        }
        return {m_frame.position.x + m_frame.size.x * from, m_frame.position.x + m_frame.size.x * to};
    }

    bool m_isDisc;
    Region m_frame;
    float m_tiling;
    std::size_t m_segments = 0;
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

/// One band through all the particles, which it takes one at a time.
class Ribbon {
public:
    Ribbon(const Material& material, std::size_t particles, sf::Vertex* vertices)
        : m_material(material), m_particles(particles), m_next(vertices) {}

    /// Returns the next vertex.
    sf::Vertex* add(const Slice& slice) {
        const Knots knots{slice};
        for (std::size_t slot = 0; slot < slice.size(); ++slot) {
            if (!slice.alive(slot)) {
                continue;
            }
            const Knot knot = knots[slot];
            const float along = static_cast<float>(m_added) / std::max(1.f, static_cast<float>(m_particles - 1));
            const Joint joint = Joiner{m_material, knot}.at(knot.position, along, 1);
            if (m_added++ == 0) {
                m_band.emplace(m_material, m_material.frameAt(m_material.framePick(slice), slot),
                               slice.read(param::tiling)[slot]);
                m_last.fill(joint);
            } else {
                advance(joint, m_added > 2);
            }
            if (m_added == m_particles && m_particles > 1) {
                advance(joint, true);
            }
        }
        return m_next;
    }

private:
    /// The joint before it can now be turned.
    void advance(const Joint& joint, bool hasQuad) {
        m_last = {m_last[1], m_last[2], joint};
        m_band->turn(m_last);
        m_next = hasQuad ? m_band->write(std::span{m_last}.first(2), m_next) : m_next;
    }

    const Material& m_material;
    std::size_t m_particles;
    sf::Vertex* m_next;
    std::size_t m_added = 0;
    std::optional<Band> m_band;
    std::array<Joint, 3> m_last;
};

} // namespace

std::size_t mostBandVertices(Style style, std::size_t particles) {
    return verticesPerQuad * particles * (style == Style::trail ? mostTrailJoints - 1 : 1);
}

std::size_t writeBands(const Material& material, const Particles& particles, sf::Vertex* vertices) {
    Ribbon ribbon{material, particles.size(), vertices};
    sf::Vertex* next = vertices;
    for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index, [&](const Slice& slice) {
            next = material.style == Style::trail ? writeTrails(material, slice, next) : ribbon.add(slice);
        });
    }
    return static_cast<std::size_t>(next - vertices);
}

} // namespace mote::detail
