#include "mote/math.hpp"
#include "play/particles_access.hpp"
#include "play/system.hpp"

#include <Eigen/Geometry>

#include <cmath>

namespace mote {
namespace {

using Box = Eigen::AlignedBox3f;

void extend(Box& box, Vec3 center, Vec3 reach) {
    box.extend((center - reach).to<Eigen::Vector3f>()).extend((center + reach).to<Eigen::Vector3f>());
}

void extendByParticles(Box& box, const detail::Instance& instance) {
    const Particles particles = detail::ParticlesAccess::of(instance);
    const Transform toWorld = particles.appearance().transform;
    const bool is3d = instance.program->dimensions == 3;
    const bool isBand = instance.style() == Style::ribbon || instance.style() == Style::trail;
    for (const Particle particle : particles) {
        const Sprite sprite = particle.sprite();
        const float halfWidth = std::abs(sprite.size.x) / 2;
        const float halfHeight = std::abs(sprite.size.y) / 2;
        if (is3d || isBand || instance.style() == Style::oriented) { // It may be turned any way.
            const float radius = isBand ? halfHeight : std::hypot(halfWidth, halfHeight);
            const Vec3 reach{radius, radius, is3d ? radius : 0};
            extend(box, sprite.center, reach);
            if (instance.style() == Style::trail) {
                const History history = particle.get(param::history);
                for (const Vec3 point : std::span{history.points}.first(history.recordedCount())) {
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

void extendByTree(Box& box, const detail::Instance& instance) {
    if (!instance.settings.enabled) {
        return;
    }
    if (const auto& given = instance.settings.bounds) {
        const Box own{given->min.to<Eigen::Vector3f>(), given->max.to<Eigen::Vector3f>()};
        for (int corner = 0; corner < 8; ++corner) {
            extend(box, instance.emitter.world.point(Vec3::from(own.corner(static_cast<Box::CornerType>(corner)))), {});
        }
        return;
    }
    if (instance.ring.living() > 0) {
        extendByParticles(box, instance);
    }
    for (const detail::Instance* child : instance.children) {
        extendByTree(box, *child);
    }
}

} // namespace

std::optional<Bounds> ParticleSystem::bounds() const {
    Box box;
    extendByTree(box, m_system->shown());
    return box.isEmpty() ? std::nullopt : std::optional{Bounds{Vec3::from(box.min()), Vec3::from(box.max())}};
}

} // namespace mote
