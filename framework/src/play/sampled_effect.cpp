#include "mote/sampled_effect.hpp"

#include "base/path.hpp"
#include "compile/compiled_effect.hpp"
#include "definition/field_survey.hpp"
#include "play/changes.hpp"
#include "play/system_pool.hpp"
#include "step/driver.hpp"
#include "step/lifecycle.hpp"

#include <algorithm>

namespace mote {
namespace {

constexpr std::size_t mostWaypoints = 1U << 16U;

/// How long things last in one system of an effect, with its descendants. All but `reach` are in the parent's seconds.
struct Horizons {
    double reach = 0;      ///< In its own seconds: the longest life, summed down the chain of sub-emitters.
    double afterglow = 0;  ///< From any birth, until nothing more can come of it.
    double poseMemory = 0; ///< The afterglow of the births that remember the pose.
    double end = 0;        ///< From the start, until the last particle is sure to have died.
};

Horizons horizonsOf(const Definition& definition, const detail::ProgramTree& programs) {
    const auto inParentsSeconds = [](const Definition& system, double seconds) {
        return system.settings.timeScale > 0 ? seconds / system.settings.timeScale : detail::forever;
    };
    const detail::Program& program = *programs.program;
    Horizons all;
    bool isFollowed = false;
    for (std::size_t index = 0; index < definition.children.size(); ++index) {
        const Definition& child = definition.children[index];
        const Horizons inner = horizonsOf(child, programs.children[index]);
        const bool follows = programs.children[index].program->followsParent();
        isFollowed |= follows;
        all = {std::max(all.reach, follows ? inParentsSeconds(child, inner.reach) : 0),
               std::max(all.afterglow, inner.afterglow), std::max(all.poseMemory, inner.poseMemory),
               std::max(all.end, child.settings.enabled ? inner.end : 0)};
    }
    const Settings& settings = definition.settings;
    const double reach = std::max(0.0, program.longestLife) + std::max(all.reach, toSeconds(program.drainTime));
    const double own = program.capacity > 0 ? reach : 0;
    const double afterglow = std::max(all.afterglow, own);
    const double poseMemory = std::max(all.poseMemory, settings.space == Space::world || isFollowed ? own : 0);
    const double end = std::max(all.end, program.lastBirth ? *program.lastBirth + reach : 0);
    return {reach, afterglow > 0 ? inParentsSeconds(definition, afterglow) : 0,
            poseMemory > 0 ? inParentsSeconds(definition, poseMemory) : 0,
            inParentsSeconds(definition, settings.delay + end) - settings.prewarm};
}

Horizons horizonsOf(const Effect& effect) {
    return horizonsOf(effect.definition(), detail::compiledOf(effect).programs);
}

} // namespace

SampledEffect::SampledEffect(Effect effect, std::uint64_t seed)
    : m_effect(std::move(effect)), m_seed(seed), m_pose(m_effect.definition().settings.pose), m_destination(m_pose),
      m_tint(m_effect.definition().settings.tint) {
    if (Diagnostics problems = problemsOf(m_effect); !problems.empty()) {
        throw Error{std::move(problems)};
    }
}

Diagnostics SampledEffect::problemsOf(const Effect& effect) {
    Diagnostics problems;
    detail::forEachProgram(detail::compiledOf(effect).programs, [&](const detail::Program& program) {
        for (const std::string& cause : program.againstSampling) {
            problems.push_back({"cannot be sampled: " + cause, program.path});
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
    if (!m_path.empty()) {
        const bool wasResting = m_destination == m_pose;
        m_pose = detail::poseAt(m_path, time);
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
    const double memory = horizonsOf(m_effect).poseMemory;
    if (memory == 0 || until == Time{}) {
        m_path.clear();
        m_pose = to;
        return;
    }
    // What lay ahead after a seek back is now another path, and what lies far behind has no particles left.
    std::erase_if(m_path, [&](const detail::Waypoint& waypoint) { return waypoint.time > m_time; });
    const auto needed = std::ranges::find_if(
        m_path, [&](const detail::Waypoint& w) { return toSeconds(m_time - w.time) <= memory * 1.001; });
    m_path.erase(m_path.begin(), needed == m_path.begin() ? needed : needed - 1);
    if (m_path.size() >= mostWaypoints) {
        throw Error{
            Diagnostic{"cannot be sampled further: its particles outlive " + std::to_string(mostWaypoints) + " moves",
                       m_effect.name()}};
    }
    if (m_path.empty() || m_path.back().time < m_time) {
        m_path.push_back({m_time, m_pose});
    }
    m_path.push_back({until, to});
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

void SampledEffect::aimAt(Vec3 point) {
    detail::checkRange("the target", point);
    m_aim = point;
}

void SampledEffect::shiftOrigin(Vec3 offset) {
    detail::checkPose({m_pose.position + offset});
    for (Pose* pose : {&m_pose, &m_destination}) {
        pose->position = pose->position + offset;
    }
    if (m_aim) {
        m_aim = *m_aim + offset;
    }
    for (detail::Waypoint& waypoint : m_path) {
        waypoint.pose.position = waypoint.pose.position + offset;
    }
}

void SampledEffect::setTint(Color tint) {
    detail::checkRange("tint", tint);
    m_tint = tint;
}

void SampledEffect::setQuality(float quality) {
    detail::checkQuality(quality);
    m_quality = quality;
}

void SampledEffect::stop() noexcept {
    m_stop = m_stop.value_or(m_time);
}

bool SampledEffect::isFinished() const {
    const Horizons horizons = horizonsOf(m_effect);
    return toSeconds(m_time) >= horizons.end || (m_stop && toSeconds(m_time - *m_stop) >= horizons.afterglow);
}

void SampledEffect::redefine(const Effect& effect) {
    if (Diagnostics problems = problemsOf(effect); !problems.empty()) {
        throw Error{std::move(problems)};
    }
    m_effect = effect;
}

struct Sampler::Scratch {
    detail::SystemPool pool;
    detail::SystemPool::Loan current;
};

Sampler::Sampler() : m_scratch(std::make_unique<Scratch>()) {}
Sampler::Sampler(Sampler&&) noexcept = default;
Sampler& Sampler::operator=(Sampler&&) noexcept = default;
Sampler::~Sampler() = default;

const ParticleSystem& Sampler::sample(const SampledEffect& effect) {
    if (m_scratch->current.system) {
        detail::SystemPool::giveBack(std::move(m_scratch->current));
    }
    m_scratch->current = m_scratch->pool.take(effect.m_effect, effect.m_seed);
    ParticleSystem& system = *m_scratch->current.system;
    system.setTint(effect.m_tint);
    detail::SystemAccess::of(system).instance.quality = effect.m_quality;
    if (effect.m_aim) {
        detail::aimTree(detail::SystemAccess::of(system).instance, *effect.m_aim);
    }
    system.teleportTo(effect.m_path.empty() ? effect.m_pose : effect.m_path.front().pose);

    detail::requireValid(detail::SystemAccess::of(system));
    detail::Instance& root = detail::SystemAccess::of(system).instance;
    detail::leap(root, effect.m_stop.value_or(effect.m_time), effect.m_path);
    if (effect.m_stop) {
        detail::stopTree(root);
        detail::leap(root, effect.m_time - *effect.m_stop, effect.m_path);
    }
    system.teleportTo(effect.m_pose);
    return system;
}

} // namespace mote
