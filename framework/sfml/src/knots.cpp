#include "knots.hpp"

#include "mote/math.hpp"
#include "sprites.hpp"

#include <Eigen/Geometry>

namespace mote::detail {
namespace {

template <class T>
std::array<RawColumn, componentCount<T>> readAll(const Slice& slice, Param<T> parameter) {
    std::array<RawColumn, componentCount<T>> components;
    for (std::size_t c = 0; c < components.size(); ++c) {
        components[c] = slice.read(parameter, c);
    }
    return components;
}

Vec3 vectorAt(const std::array<RawColumn, 3>& vectors, std::size_t slot) {
    return {vectors[0][slot], vectors[1][slot], vectors[2][slot]};
}

/// The unit vectors along a sprite's width and down its height. The normal wins over the axis; with no normal, it turns
/// about its axis to face the viewer.
std::pair<Vec3, Vec3> spriteAxes(Vec3 axis, Vec3 normal, Vec3 toViewer) {
    const Eigen::Vector3f up = (axis != Vec3{} ? axis : Vec3{0, -1, 0}).to<Eigen::Vector3f>().normalized();
    const Eigen::Vector3f front = (normal != Vec3{} ? normal : toViewer).to<Eigen::Vector3f>().normalized();
    const Eigen::Vector3f across = up.cross(front);
    const Eigen::Vector3f right = across.norm() > 1e-4f ? across.normalized() : front.unitOrthogonal();
    return {Vec3::from(right), Vec3::from(normal != Vec3{} ? right.cross(front) : Eigen::Vector3f{-up})};
}

} // namespace

Knots::Knots(const Slice& slice)
    : m_position(readAll(slice, param::position)), m_axis(readAll(slice, param::axis)),
      m_color(readAll(slice, param::color)), m_scale(readAll(slice, param::scale)), m_size(slice.read(param::size)),
      m_additive(slice.read(param::additive)) {}

Knot Knots::operator[](std::size_t slot) const {
    return {vectorAt(m_position, slot),
            {m_size[slot] * m_scale[0][slot], m_size[slot] * m_scale[1][slot]},
            vectorAt(m_axis, slot),
            {m_color[0][slot], m_color[1][slot], m_color[2][slot], m_color[3][slot]},
            m_additive[slot]};
}

Shade::Shade(const Material& material, const Knot& knot) : m_leastFull(material.premultiplyColor ? 0 : 255) {
    const auto unit = [](float x) { return x > 0 ? std::min(x, 1.f) : 0; };
    const Color tinted = knot.color * material.appearance.tint;
    m_color = {unit(tinted.r), unit(tinted.g), unit(tinted.b), tinted.a > 0 ? tinted.a : 0};
    m_cover = material.mixesAdditive ? 1 - std::max(unit(knot.additive), material.additive) : 1;
}

std::size_t writeOriented(const Material& material, const Slice& slice, sf::Vertex* vertices, Sort sort, float* keys) {
    const Transform& transform = material.appearance.transform;
    const Knots knots{slice};
    const auto normals = readAll(slice, param::normal);
    const RawColumn angles = slice.read(param::angle);
    const Material::FramePick pick = material.framePick(slice);
    sf::Vertex* next = vertices;
    for (std::size_t slot = 0; slot < slice.size(); ++slot) {
        if (!slice.alive(slot)) {
            continue;
        }
        const Knot knot = knots[slot];
        const Region frame = material.frameAt(pick, slot);
        const Vec3 center = transform.point(knot.position);
        const auto [right, down] = spriteAxes(transform.vector(knot.axis), transform.vector(vectorAt(normals, slot)),
                                              material.camera != nullptr ? center * -1 : Vec3{0, 0, -1});
        const float cos = math::cosDegrees(angles[slot]);
        const float sin = math::sinDegrees(angles[slot]);
        const float aspect = material.keepAspect ? material.aspectOf(frame) : 1;
        const Vec3 width = (right * cos + down * sin) * (knot.size.x * material.appearance.scale.x);
        const Vec3 height = (down * cos - right * sin) * (knot.size.y * material.appearance.scale.y * aspect);

        const std::uint32_t color = Shade{material, knot}.faded(1);
        bool isBehind = false;
        const auto corner = [&](float u, float v) {
            const Projected point = project(material, center + width * (u - 0.5f) + height * (v - 0.5f));
            isBehind |= point.zoom == 0;
            return Corner{
                point.position, color, {frame.position.x + u * frame.size.x, frame.position.y + v * frame.size.y}};
        };
        std::array corners{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
        if (isBehind) {
            corners.fill(corners[0]);
        }
        next = writeQuad(corners, next);
        if (keys != nullptr) {
            *keys++ = sort == Sort::topFirst ? project(material, center).position.y : -center.z;
        }
    }
    return static_cast<std::size_t>(next - vertices) / verticesPerQuad;
}

} // namespace mote::detail
