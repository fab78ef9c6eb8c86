#include "kernels/vector_math.hpp"
#include "mote/detail/drawing.hpp"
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

Vec3 ball(float radius, const detail::Instance& instance) {
    return {radius, radius, instance.program->dimensions == 3 ? radius : 0};
}

void extendBySprites(Box& box, const detail::Instance& instance) {
    for (const Particle particle : detail::ParticlesAccess::of(instance)) {
        const Sprite sprite = particle.sprite();
        const float halfWidth = std::abs(sprite.size.x) / 2;
        const float halfHeight = std::abs(sprite.size.y) / 2;
        if (instance.program->dimensions == 3 || instance.style() == Style::oriented) { // It may be turned any way.
            extend(box, sprite.center, ball(std::hypot(halfWidth, halfHeight), instance));
        } else {
            const float cos = std::abs(math::cosDegrees(sprite.angle));
            const float sin = std::abs(math::sinDegrees(sprite.angle));
            extend(box, sprite.center, {cos * halfWidth + sin * halfHeight, sin * halfWidth + cos * halfHeight});
        }
    }
}

/// A sharp corner or a pointed end reaches a whole width from its point.
void extendByBands(Box& box, const detail::Instance& instance) {
    const Particles particles = detail::ParticlesAccess::of(instance);
    const Appearance appearance = particles.appearance();
    const Band& band = instance.band();
    const auto add = [&](Vec3 point, float reach) {
        extend(box, appearance.transform.point(point), ball(reach, instance));
    };
    const auto addHistory = [&](const History& history, float width) {
        for (const Vec3 point : std::span{history.points}.first(history.recordedCount())) {
            add(point, width);
        }
    };
    // A fork leaves the first three quarters of its beam at up to 45 degrees, so it ends in a ball beyond its start.
    const auto addForks = [&](Vec3 from, Vec3 to, float reach) {
        const float radius = 0.75f * band.forkLength;
        const float span = length(appearance.transform.vector(to - from));
        for (const float start : {0.f, 0.75f}) {
            add(from + (to - from) * (start + 0.5f * band.forkLength), reach + radius * span);
        }
    };
    float widest = 0;
    for (const Particle particle : particles) {
        float reach = std::abs(particle.sprite().size.y);
        widest = std::max(widest, reach);
        if (instance.style() == Style::trail) {
            addHistory(particle.get(param::history), reach);
        } else if (instance.style() == Style::beam) {
            const Vec3 target = detail::emitterFrameOf(particles).point(particle.get(param::target));
            reach += band.jitter * std::abs(appearance.scale.y) * (band.forks > 0 ? 1 + std::sqrt(band.forkLength) : 1);
            add(target, reach);
            if (band.forks > 0) {
                addForks(particle.get(param::position), target, reach);
            }
        }
        add(particle.get(param::position), reach);
    }
    for (const detail::SpentTrail& trail : instance.spentTrails) {
        const float width = std::abs(trail.width() * appearance.scale.y);
        addHistory(trail.history, width);
        add(trail.position(), width);
    }
    if (band.attached) {
        detail::forEachRibbonHead(particles, [&](float /*strand*/, Vec3 head) { add(head, widest); });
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
    if (instance.hasAnythingToDraw()) {
        isBand(instance.style()) ? extendByBands(box, instance) : extendBySprites(box, instance);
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
