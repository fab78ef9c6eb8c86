#include "lifecycle.hpp"
#include "mote/math.hpp"

#include <Eigen/Geometry>

#include <cmath>

namespace mote {
namespace {

using Box = Eigen::AlignedBox3f;

void extend(Box& box, Vec3 center, Vec3 reach) {
    box.extend((center - reach).to<Eigen::Vector3f>()).extend((center + reach).to<Eigen::Vector3f>());
}

void extendByParticles(Box& box, const detail::Node& node) {
    const Particles particles = detail::NodeAccess::particles(node);
    const Transform toWorld = particles.appearance().transform;
    const bool is3d = node.program->dimensions == 3;
    const bool isBand = node.style() == Style::ribbon || node.style() == Style::trail;
    for (const Particle particle : particles) {
        const Sprite sprite = particle.sprite();
        const float halfWidth = std::abs(sprite.size.x) / 2;
        const float halfHeight = std::abs(sprite.size.y) / 2;
        if (is3d || isBand || node.style() == Style::oriented) { // It may be turned any way.
            const float radius = isBand ? halfHeight : std::hypot(halfWidth, halfHeight);
            const Vec3 reach{radius, radius, is3d ? radius : 0};
            extend(box, sprite.center, reach);
            if (node.style() == Style::trail) {
                const History history = particle.get(param::history);
                const auto recorded =
                    static_cast<std::size_t>(std::min<float>(history.newest + 1, history.points.size()));
                for (const Vec3 point : std::span{history.points}.first(recorded)) {
                    extend(box, toWorld.point(point), reach);
                }
            }
        } else {
            const float cos = std::abs(math::cosDegrees(sprite.angle));
            const float sin = std::abs(math::sinDegrees(sprite.angle));
            extend(box, sprite.center, {cos * halfWidth + sin * halfHeight, sin * halfWidth + cos * halfHeight});
        }
    }
}

void extendByTree(Box& box, const detail::Node& node) {
    if (!node.settings.enabled) {
        return;
    }
    if (const auto& given = node.settings.bounds) {
        const Box own{given->min.to<Eigen::Vector3f>(), given->max.to<Eigen::Vector3f>()};
        for (int corner = 0; corner < 8; ++corner) {
            extend(box, node.world.point(Vec3::from(own.corner(static_cast<Box::CornerType>(corner)))), {});
        }
        return;
    }
    if (node.ring.living() > 0) {
        extendByParticles(box, node);
    }
    for (const auto& child : node.children) {
        extendByTree(box, detail::nodeOf(child));
    }
}

} // namespace

std::optional<Bounds> ParticleSystem::bounds() const {
    detail::prepareToLook(*m_node);
    Box box;
    extendByTree(box, *m_node);
    return box.isEmpty() ? std::nullopt : std::optional{Bounds{Vec3::from(box.min()), Vec3::from(box.max())}};
}

} // namespace mote
