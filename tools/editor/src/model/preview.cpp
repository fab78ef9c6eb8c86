#include "model/preview.hpp"

#include "mote/detail/stand_ins.hpp"

#include <algorithm>
#include <chrono>

namespace mote::editor {
namespace {

constexpr double shortestPass = 0.25;
constexpr double longestFrame = 0.1;
constexpr double affordableReplay = 0.008;
constexpr double shotEmission = 1; ///< After which a shot of an endless effect is stopped.
constexpr std::size_t mostShots = 32;

double secondsSince(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

void Preview::guarded(FunctionRef<void()> action) {
    try {
        action();
    } catch (const Error& error) {
        m_diagnostics = error.diagnostics();
        m_system.reset();
        m_shots.clear();
    }
}

ParticleSystem Preview::instance(std::uint64_t seed, Vec3 offset) {
    ParticleSystem system{*m_effect, seed};
    m_diagnostics = tool::provideEmptyLevels(system);
    Pose pose = system.settings().pose;
    pose.position = pose.position + offset;
    system.teleportTo(pose);
    if (!system.settings().emitting) {
        system.restart();
    }
    return system;
}

void Preview::show(const Effect& effect) {
    m_effect = effect;
    // A replay shows at once what a change to births does. Where it would stall a drag, the living play on instead.
    if (m_system && isPlaying && m_replayCost > affordableReplay) {
        guarded([&] {
            m_system->redefine(effect);
            m_diagnostics = tool::provideEmptyLevels(*m_system);
        });
    } else {
        replay();
    }
    if (m_end && !isPlaying) { // Playing would find the new end by itself.
        findEnd(0.05, [](const ParticleSystem&) {});
    }
}

void Preview::forget() {
    Preview fresh;
    fresh.loops = loops;
    fresh.keepsSeed = keepsSeed;
    fresh.speed = speed;

    *this = std::move(fresh);
}

void Preview::replay() {
    if (!m_effect) {
        return;
    }
    const auto start = std::chrono::steady_clock::now();
    guarded([&] {
        m_system = instance(m_seed, m_offset);
        m_system->seek(m_time);
    });
    m_replayCost = secondsSince(start);
}

void Preview::findEnd(double budget, FunctionRef<void(const ParticleSystem&)> visit) {
    guarded([&] {
        ParticleSystem copy = instance(m_seed, m_offset);
        const auto start = std::chrono::steady_clock::now();
        double time = 0;
        // Steps grow, so that both a flash and a slow plume are seen.
        for (double step = 0.05; time < span && !copy.isFinished() && secondsSince(start) < budget; step *= 1.1) {
            copy.update(step);
            visit(copy);
            time += step;
        }
        m_end = copy.isFinished() ? std::optional{std::max({time, shortestPass, m_time})} : std::nullopt;
    });
}

tool::Framing Preview::survey() {
    tool::Framing framing;
    if (m_system) {
        framing.include(m_system->worldTransform().origin.xy().to<sf::Vector2f>());
        findEnd(0.5, [&](const ParticleSystem& copy) { framing.include(copy); });
    }
    return framing;
}

void Preview::advance(double seconds) {
    if (!isPlaying || !m_system) {
        return;
    }
    const double dt = std::min(seconds, longestFrame) * speed;
    guarded([&] {
        advanceShots(dt);
        m_system->update(dt);
        m_time += dt;
        if (m_system->isFinished() && m_time >= shortestPass) {
            m_end = m_time;
            endPass();
        } else if (m_end && m_time > *m_end) {
            m_end.reset();
        }
        m_reach += m_time > m_reach ? span : 0;
    });
}

void Preview::endPass() {
    if (!loops) {
        isPlaying = !m_shots.empty();
        return;
    }
    m_seed += keepsSeed ? 0U : 1U;
    m_time = 0;
    replay();
}

void Preview::advanceShots(double seconds) {
    for (ParticleSystem& shot : m_shots) {
        const bool wasYoung = toSeconds(shot.age()) < shotEmission;
        shot.update(seconds);
        if (!m_end && wasYoung && toSeconds(shot.age()) >= shotEmission) {
            shot.stop();
        }
    }
    m_shots.remove_if([](const ParticleSystem& shot) { return shot.isFinished(); });
}

void Preview::seek(double time) {
    const double before = std::exchange(m_time, std::clamp(time, 0.0, length()));
    m_shots.clear();
    if (m_system && m_time >= before && m_time > 0) {
        guarded([&] { m_system->update(m_time - before); });
    } else {
        replay();
    }
}

void Preview::rewind() {
    m_reach = span;
    seek(0);
}

void Preview::step(int frames) {
    isPlaying = false;
    seek(m_time + frames * frame);
}

void Preview::setSeed(std::uint64_t seed) {
    m_seed = seed;
    replay();
}

void Preview::moveEmitter(Vec3 position) {
    if (!m_system) {
        return;
    }
    m_offset = m_offset + position - m_system->settings().pose.position;
    if (isPlaying) {
        guarded([&] { m_system->setPosition(position); });
    } else {
        replay();
    }
}

void Preview::fire(Vec3 position) {
    if (!m_system) {
        return;
    }
    if (m_shots.size() == mostShots) {
        m_shots.pop_front();
    }
    const Vec3 offset = m_offset + position - m_system->settings().pose.position;
    guarded([&] { m_shots.push_back(instance(m_seed + ++m_shotCount, offset)); });
    isPlaying = true;
}

Counts Preview::counts() const {
    Counts counts = m_system ? m_system->counts() : Counts{};
    for (const ParticleSystem& shot : m_shots) {
        counts = counts + shot.counts();
    }
    return counts;
}

} // namespace mote::editor
