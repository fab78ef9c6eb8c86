#include "mote/sampled_effect.hpp"

#include "driver.hpp"
#include "inspector.hpp"
#include "instance_pool.hpp"
#include "lifecycle.hpp"
#include "stepper.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::Node;
using detail::nodeOf;

constexpr std::size_t mostWaypoints = 1U << 16U;

double inParentsSeconds(const Node& node, double seconds) {
    return node.settings.timeScale > 0 ? seconds / node.settings.timeScale : detail::forever;
}

/// How long after a birth anything can come of it, in the parent's seconds; 0 if no particle remembers the pose.
double afterglowOf(const Node& node, bool ofPoseOnly) {
    const bool counts = node.program->capacity > 0 &&
                        (!ofPoseOnly || node.settings.space == Space::world || node.program->followedEvents != 0);
    double memory = counts ? detail::reachOfBirths(node, false) : 0;
    for (const auto& child : node.children) {
        memory = std::max(memory, afterglowOf(nodeOf(child), ofPoseOnly));
    }
    return memory > 0 ? inParentsSeconds(node, memory) : 0;
}

/// When the last particle is sure to have died, in the parent's seconds.
double endOf(const Node& node) {
    const detail::Program& program = *node.program;
    double end = program.lastBirth ? *program.lastBirth + detail::reachOfBirths(node, false) : 0;
    for (const auto& child : node.children) {
        end = std::max(end, nodeOf(child).settings.enabled ? endOf(nodeOf(child)) : 0);
    }
    return inParentsSeconds(node, node.settings.delay + end) - node.settings.prewarm;
}

} // namespace

SampledEffect::SampledEffect(Effect effect, std::uint64_t seed)
    : m_effect(std::move(effect)), m_seed(seed), m_pose(nodeOf(m_effect).settings.pose), m_destination(m_pose),
      m_tint(nodeOf(m_effect).settings.tint) {
    if (Diagnostics problems = problemsOf(m_effect); !problems.empty()) {
        throw Error{std::move(problems)};
    }
}

Diagnostics SampledEffect::problemsOf(const Effect& effect) {
    Diagnostics problems;
    detail::forEachNode(nodeOf(effect), [&](const Node& node) {
        for (const std::string& cause : node.program->againstSampling) {
            problems.push_back({"cannot be sampled: " + cause, node.path()});
        }
    });
    return problems;
}

void SampledEffect::seek(Duration age) {
    const Time time = age.time();
    m_time = time;
    if (m_stop > time) {
        m_stop.reset();
    }
    if (!m_way.empty()) {
        const bool wasResting = m_destination == m_pose;
        m_pose = detail::poseAt(m_way, time);
        m_destination = wasResting ? m_pose : m_destination;
    }
}

void SampledEffect::update(Duration dt) {
    const Duration end = m_time + dt.time();
    m_isPlaced = true;
    if (end.time() > m_time && m_destination != m_pose) {
        travel(end.time(), m_destination);
    }
    seek(end);
}

void SampledEffect::travel(Time until, const Pose& to) {
    const double memory = afterglowOf(nodeOf(m_effect), true);
    if (memory == 0 || until == Time{}) {
        m_way.clear();
        m_pose = to;
        return;
    }
    // What lay ahead after a seek back is now another way, and what lies far behind has no particles left.
    std::erase_if(m_way, [&](const detail::Waypoint& waypoint) { return waypoint.time > m_time; });
    const auto needed = std::ranges::find_if(
        m_way, [&](const detail::Waypoint& w) { return toSeconds(m_time - w.time) <= memory * 1.001; });
    m_way.erase(m_way.begin(), needed == m_way.begin() ? needed : needed - 1);
    if (m_way.size() >= mostWaypoints) {
        throw Error{
            Diagnostic{"cannot be sampled further: its particles outlive " + std::to_string(mostWaypoints) + " moves",
                       m_effect.name()}};
    }
    if (m_way.empty() || m_way.back().time < m_time) {
        m_way.push_back({m_time, m_pose});
    }
    m_way.push_back({until, to});
    m_pose = to;
}

void SampledEffect::moveTo(const Pose& pose) {
    detail::checkPose(pose);
    m_pose = m_isPlaced ? m_pose : pose;
    m_destination = pose;
}

void SampledEffect::teleportTo(const Pose& pose) {
    detail::checkPose(pose);
    travel(m_time, pose);
    m_isPlaced = true;
    m_destination = pose;
}

void SampledEffect::shiftOrigin(Vec3 offset) {
    detail::checkPose({m_pose.position + offset});
    for (Pose* pose : {&m_pose, &m_destination}) {
        pose->position = pose->position + offset;
    }
    for (detail::Waypoint& waypoint : m_way) {
        waypoint.pose.position = waypoint.pose.position + offset;
    }
}

void SampledEffect::setTint(Color tint) {
    detail::checkRange("tint", tint);
    m_tint = tint;
}

void SampledEffect::stop() noexcept {
    m_stop = m_stop.value_or(m_time);
}

bool SampledEffect::isFinished() const {
    const Node& root = nodeOf(m_effect);
    return toSeconds(m_time) >= endOf(root) || (m_stop && toSeconds(m_time - *m_stop) >= afterglowOf(root, false));
}

void SampledEffect::redefine(const Effect& effect) {
    if (Diagnostics problems = problemsOf(effect); !problems.empty()) {
        throw Error{std::move(problems)};
    }
    m_effect = effect;
}

struct Sampler::Scratch {
    detail::InstancePool pool;
    detail::InstancePool::Instance current;
};

Sampler::Sampler() : m_scratch(std::make_unique<Scratch>()) {}
Sampler::Sampler(Sampler&&) noexcept = default;
Sampler& Sampler::operator=(Sampler&&) noexcept = default;
Sampler::~Sampler() = default;

const ParticleSystem& Sampler::sample(const SampledEffect& effect) {
    if (m_scratch->current.system) {
        detail::InstancePool::giveBack(std::move(m_scratch->current));
    }
    m_scratch->current = m_scratch->pool.take(effect.m_effect);
    ParticleSystem& system = *m_scratch->current.system;
    system.reset(effect.m_seed);
    system.setTint(effect.m_tint);
    system.teleportTo(effect.m_way.empty() ? effect.m_pose : effect.m_way.front().pose);

    Node& root = detail::NodeAccess::node(system);
    detail::leap(root, effect.m_stop.value_or(effect.m_time), effect.m_way);
    if (effect.m_stop) {
        detail::stopTree(root);
        detail::leap(root, effect.m_time - *effect.m_stop, effect.m_way);
    }
    system.teleportTo(effect.m_pose);
    return system;
}

} // namespace mote
