#include "step/emitter_motion.hpp"

#include "base/path.hpp"

#include <cmath>

namespace mote::detail {
namespace {

/// `rootPose` stands in for the root's own, if given.
Transform worldDuringMove(const Instance& instance, float share, const Pose* rootPose = nullptr) {
    if (instance.parent == nullptr && rootPose != nullptr) {
        return Transform::from(*rootPose);
    }
    const Transform own =
        Transform::from(instance.emitter.isMoving ? between(instance.emitter.departure, instance.settings.pose, share)
                                                  : instance.settings.pose);
    return instance.parent != nullptr ? worldDuringMove(*instance.parent, share, rootPose) * own : own;
}

bool hasPendingMove(const Instance& instance) {
    return instance.emitter.isMoving || (instance.parent != nullptr && hasPendingMove(*instance.parent));
}

} // namespace

EmitterMotion::EmitterMotion(const Instance& instance, const StepRequest& request, Time start, Time end,
                             const EmitterMotion* parent)
    : m_instance(instance), m_request(request), m_start(start), m_end(end),
      m_speed(std::max(1e-9, instance.settings.timeScale * (parent != nullptr ? parent->m_speed : 1))),
      m_isMoving(parent != nullptr ? parent->m_isMoving || (request.to > 0 && instance.emitter.isMoving)
                                   : !request.path.empty() || (request.to > 0 && hasPendingMove(instance))) {}

Time EmitterMotion::onPath(Time instant) const {
    // Counted back from the end, where the births that matter are, so that a long step loses no precision.
    return m_request.pathEnd - Time{std::llround(static_cast<double>((m_end - instant).count()) / m_speed)};
}

Transform EmitterMotion::worldAt(Time instant) const {
    if (!m_isMoving) {
        return m_instance.emitter.world;
    }
    if (!m_request.path.empty()) {
        const Pose pose = poseAt(m_request.path, onPath(instant));
        return worldDuringMove(m_instance, 0, &pose);
    }
    const double share = m_end > m_start ? toSeconds(instant - m_start) / toSeconds(m_end - m_start) : 0;
    return worldDuringMove(m_instance, static_cast<float>(m_request.from + (m_request.to - m_request.from) * share));
}

Vec3 EmitterMotion::velocityAt(Time instant) const {
    Vec3 moved = displacement();
    double seconds = toSeconds(m_end - m_start);
    if (!m_request.path.empty()) {
        const auto [from, to] = legAt(m_request.path, onPath(instant));
        moved = worldDuringMove(m_instance, 0, &to.pose).origin - worldDuringMove(m_instance, 0, &from.pose).origin;
        seconds = toSeconds(to.time - from.time) * m_speed;
    }
    return seconds > 0 ? moved * static_cast<float>(1 / seconds) : Vec3{};
}

bool EmitterMotion::movesStraight() const {
    bool isStraight = m_request.path.empty();
    for (const Instance* instance = &m_instance; instance != nullptr; instance = instance->parent) {
        Pose arrival = instance->settings.pose;
        arrival.position = instance->emitter.departure.position;
        isStraight &= !instance->emitter.isMoving || arrival == instance->emitter.departure;
    }
    return isStraight;
}

Vec3 EmitterMotion::displacement() const {
    return m_isMoving ? worldAt(m_end).origin - worldAt(m_start).origin : Vec3{};
}

} // namespace mote::detail
