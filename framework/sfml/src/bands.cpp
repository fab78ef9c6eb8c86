#include "bands.hpp"

#include "knots.hpp"
#include "sprites.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

constexpr std::size_t mostTrailKnots = History::segments + 2;

/// Joins knots with quads that share their edges.
class BandWriter {
public:
    BandWriter(const Material& material, sf::Vertex* vertices) : m_material(material), m_next(vertices) {}

    void begin(Region frame, float tiling) {
        m_frame = frame;
        m_tiling = std::round(tiling);
        m_knots = 0;
        m_side = {0, 1};
    }

    void add(const Knot& knot) {
        const Joint joint = jointAt(knot);
        if (m_knots == 0) {
            m_previous = joint;
        } else {
            close(joint.center);
        }
        m_current = joint;
        ++m_knots;
    }

    void end() {
        if (m_knots > 1) {
            close(m_current.center);
        }
    }

    [[nodiscard]] sf::Vertex* next() const { return m_next; }

private:
    struct Joint {
        sf::Vector2f center;
        float halfWidth = 0;   ///< Across the way; 0 if an axis has set the offset.
        bool isBehind = false; ///< The camera.
        sf::Color color;
        float along = 0;
        sf::Vector2f offset;
    };

    [[nodiscard]] Joint jointAt(const Knot& knot) const {
        const Transform& transform = m_material.appearance.transform;
        const Vec3 place = transform.point(knot.position);
        const Projected center = project(m_material, place);
        const float halfWidth = knot.size.y * m_material.appearance.scale.y / 2;
        Joint joint{
            center.position, halfWidth * center.zoom, center.zoom == 0, vertexColor(m_material, knot), knot.along, {}};
        const Vec3 side = transform.vector(knot.axis);
        if (const float length = std::hypot(side.x, side.y, side.z); length > 0) {
            joint.offset = project(m_material, place + side * (halfWidth / length)).position - joint.center;
            joint.halfWidth = 0;
        }
        return joint;
    }

    /// Turns the current joint across the way from the one before it to `after`, and writes the quad up to it.
    void close(sf::Vector2f after) {
        const sf::Vector2f way = after - m_previous.center;
        if (const float length = std::sqrt(way.x * way.x + way.y * way.y); length > 1e-6f) {
            m_side = {-way.y / length, way.x / length};
        }
        m_current.offset += m_side * m_current.halfWidth;
        if (m_knots > 1 && !m_previous.isBehind && !m_current.isBehind) {
            writeSegment();
        }
        m_previous = m_current;
    }

    void writeSegment() {
        float from = m_previous.along;
        float to = m_current.along;
        if (m_material.isDisc) {
            from = to = 0.5f; // The disc's diameter gives the band a soft edge.
        } else if (m_tiling > 0) {
            from = std::fmod(static_cast<float>(m_knots - 2), m_tiling) / m_tiling;
            to = from + 1 / m_tiling;
        }
        const auto vertex = [&](const Joint& joint, float along, float across) {
            return sf::Vertex{
                joint.center + joint.offset * (2 * across - 1),
                joint.color,
                {m_frame.position.x + m_frame.size.x * along, m_frame.position.y + m_frame.size.y * across}};
        };
        const std::array corners{vertex(m_previous, from, 0), vertex(m_current, to, 0), vertex(m_current, to, 1),
                                 vertex(m_previous, from, 1)};
        m_next = writeQuad(corners, m_next);
    }

    const Material& m_material;
    sf::Vertex* m_next;
    Region m_frame;
    float m_tiling = 0;
    std::size_t m_knots = 0;
    Joint m_previous;
    Joint m_current;
    sf::Vector2f m_side;
};

/// From the tail, which is cut to the trail's exact length, to the particle. It narrows and fades towards the tail.
void addTrail(BandWriter& writer, const Knot& head, const History& history, float age) {
    if (history.newest < 0) {
        return;
    }
    const auto sample = [&](float k) { return history.points[static_cast<std::size_t>(k) % history.points.size()]; };
    const float now = std::clamp(age / history.interval, history.newest, history.newest + 1);
    const float tail = std::max(0.f, now - History::segments);
    const auto add = [&](Vec3 position, float when) {
        Knot knot = head;
        knot.position = position;
        knot.along = now > tail ? (when - tail) / (now - tail) : 1;
        knot.size.y *= knot.along;
        knot.color.a *= knot.along;
        writer.add(knot);
    };

    const float oldest = std::floor(tail);
    add(sample(oldest) + (sample(oldest + 1) - sample(oldest)) * (tail - oldest), tail);
    for (std::size_t step = 1; step <= History::segments; ++step) {
        if (const float k = oldest + static_cast<float>(step); k <= history.newest && k < now - 1e-3f) {
            add(sample(k), k);
        }
    }
    add(head.position, now);
}

} // namespace

std::size_t mostBandVertices(Style style, std::size_t particles) {
    return verticesPerQuad * particles * (style == Style::trail ? mostTrailKnots - 1 : 1);
}

std::size_t writeBands(const Material& material, const Particles& particles, sf::Vertex* vertices) {
    BandWriter writer{material, vertices};
    const float lastIndex = std::max(1.f, static_cast<float>(particles.size() - 1));
    std::size_t done = 0;
    for (std::size_t index = 0; index < particles.sliceCount(); ++index) {
        const Slice slice = particles.slice(index);
        const Knots knots{slice};
        const Material::FramePick pick = material.framePick(slice);
        const Values tiling = slice.read(param::tiling);
        const Objects<const History> histories = slice.read(param::history);
        for (std::size_t slot = 0; slot < slice.size(); ++slot) {
            if (!slice.alive(slot)) {
                continue;
            }
            if (material.style == Style::trail || done == 0) {
                writer.begin(material.frameAt(pick, slot), tiling[slot]);
            }
            Knot knot = knots[slot];
            knot.along = static_cast<float>(done++) / lastIndex;
            if (material.style == Style::trail) {
                addTrail(writer, knot, histories[slot], Particle{slice, slot}.age());
            } else {
                writer.add(knot);
            }
            if (material.style == Style::trail || done == particles.size()) {
                writer.end();
            }
        }
    }
    return static_cast<std::size_t>(writer.next() - vertices);
}

} // namespace mote::detail
