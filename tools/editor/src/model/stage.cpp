#include "model/stage.hpp"

#include "model/stopwatch.hpp"
#include "mote/detail/capacities.hpp"
#include "mote/detail/stand_ins.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mote::editor {

std::size_t particlesNeededBy(const Effect& effect) {
    const std::vector<std::size_t> capacities = detail::capacitiesOf(effect);
    return std::accumulate(capacities.begin(), capacities.end(), std::size_t{0});
}

Effect withinCapacity(const Effect& effect, std::size_t particles) {
    if (particlesNeededBy(effect) <= particles) {
        return effect;
    }
    // The small pools keep their size, and the others share what is left.
    const std::vector<std::size_t> capacities = detail::capacitiesOf(effect);
    std::vector<std::size_t> sorted = capacities;
    std::ranges::sort(sorted);
    std::size_t share = 0;
    for (std::size_t index = 0; index < sorted.size(); ++index) {
        share = particles / (sorted.size() - index);
        particles -= std::min(share, sorted[index]);
    }
    Definition root = effect.definition();
    auto capacity = capacities.begin();
    forEachSystem(root, [&](Definition& system) {
        const std::size_t own = *capacity++;
        system.settings.capacity = own > 0 ? std::optional{std::clamp<std::size_t>(share, 1, own)} : std::nullopt;
        system.settings.overflow = own > share ? Overflow::dropNewborn : system.settings.overflow;
    });
    return Effect{std::move(root)};
}

std::size_t affordableParticlesOf(const Effect& effect) {
    constexpr std::size_t few = 4000;
    constexpr double quickStep = 0.04; // Real seconds, as are the next two.
    constexpr double quickStart = 0.3;
    constexpr double trial = 0.015;
    if (particlesNeededBy(effect) <= 2 * few) {
        return mostPreviewedParticles;
    }
    const Effect small = withinCapacity(effect, few);
    const Stopwatch whole;
    ParticleSystem copy{small};
    prepareToPlay(copy, {});
    double affordable = std::min<double>(mostPreviewedParticles, few * quickStart / whole.seconds());
    const auto timeStep = [&] {
        const Stopwatch step;
        copy.update(1.0 / 60);
        return step.seconds();
    };
    const Stopwatch running;
    for (int leap = 0; leap < 7 && running.seconds() < trial; ++leap) {
        // The quicker of two, since anything may have held one up.
        const double seconds = std::min(timeStep(), timeStep());
        if (const auto living = static_cast<double>(copy.counts().living); 4 * living > few) {
            affordable = std::min(affordable, living * quickStep / seconds);
            break;
        }
        copy.update(std::ldexp(0.05, leap));
    }
    return std::max(few, static_cast<std::size_t>(affordable));
}

Diagnostics prepareToPlay(ParticleSystem& system, Vec3 offset) {
    Diagnostics warnings = tool::provideEmptyLevels(system);
    if (offset != Vec3{}) {
        Pose pose = system.settings().pose;
        pose.position = pose.position + offset;
        system.teleportTo(pose);
    }
    if (!system.settings().emitting) {
        system.restart();
    }
    return warnings;
}

Stage::Stage(const Effect& effect, std::uint64_t seed, Vec3 offset, float quality) {
    m_manager->setQuality(quality);
    m_play = m_manager->play(effect, {.seed = seed, .keep = true});
    m_warnings = prepareToPlay(system(), offset);
}

void Stage::update(double seconds) {
    m_manager->update(seconds);
    m_time += seconds;
}

bool Stage::approach(double time, double budget) {
    // The slices are on a fixed grid, so that the result does not depend on how fast the machine is.
    constexpr double slicesPerSecond = 16;
    const Stopwatch watch;
    do {
        const double next = (std::floor(m_time * slicesPerSecond) + 1) / slicesPerSecond;
        m_time = system().isExact() ? time : std::min(time, next);
        system().seek(m_time);
    } while (m_time < time && watch.seconds() < budget);
    return m_time >= time;
}

void Stage::redefine(const Effect& effect) {
    system().redefine(effect);
    m_warnings = tool::provideEmptyLevels(system());
}

void Stage::setWind(float speed) {
    m_manager->removeForce(m_wind);
    m_wind = speed != 0 ? m_manager->addForce(WindZone{.velocity = {speed, 0}}) : ForceHandle{};
}

} // namespace mote::editor
