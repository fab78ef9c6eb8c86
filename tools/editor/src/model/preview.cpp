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
        m_stage->killAll();
        m_shots.clear();
    }
}

Handle Preview::play(std::uint64_t seed, Vec3 offset) {
    const Handle handle = m_stage->play(*m_effect, {.seed = seed, .keep = true});
    prepare(*m_stage->find(handle), offset);
    return handle;
}

void Preview::prepare(ParticleSystem& system, Vec3 offset) {
    m_diagnostics = tool::provideEmptyLevels(system);
    Pose pose = system.settings().pose;
    pose.position = pose.position + offset;
    system.teleportTo(pose);
    if (!system.settings().emitting) {
        system.restart();
    }
}

void Preview::show(const Effect& effect) {
    m_effect = effect;
    // A replay shows at once what a change to births does. Where it would stall a drag, the living play on instead.
    if (mainSystem() != nullptr && isPlaying && m_replayCost > affordableReplay) {
        guarded([&] {
            mainSystem()->redefine(effect);
            m_diagnostics = tool::provideEmptyLevels(*mainSystem());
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
        m_stage->kill(m_main);
        m_stage->trim();
        m_main = play(m_seed, m_offset);
        mainSystem()->seek(m_time);
    });
    m_replayCost = secondsSince(start);
}

void Preview::findEnd(double budget, FunctionRef<void(const ParticleSystem&)> visit) {
    guarded([&] {
        ParticleSystem copy{*m_effect, m_seed};
        prepare(copy, m_offset);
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
    if (mainSystem() != nullptr) {
        framing.include(mainSystem()->worldTransform().origin.xy().to<sf::Vector2f>());
        findEnd(0.5, [&](const ParticleSystem& copy) { framing.include(copy); });
    }
    return framing;
}

void Preview::advance(double seconds) {
    if (!isPlaying || mainSystem() == nullptr) {
        return;
    }
    const double dt = std::min(seconds, longestFrame) * speed;
    guarded([&] {
        advanceAll(dt);
        m_time += dt;
        if (mainSystem()->isFinished() && m_time >= shortestPass) {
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

void Preview::advanceAll(double seconds) {
    m_stage->update(seconds);
    std::erase_if(m_shots, [this](Handle handle) {
        ParticleSystem& shot = *m_stage->find(handle);
        if (!m_end && toSeconds(shot.age()) >= shotEmission && shot.isEmitting()) {
            shot.stop();
        }
        if (shot.isFinished()) {
            m_stage->kill(handle);
        }
        return !m_stage->alive(handle);
    });
}

void Preview::clearShots() {
    for (const Handle shot : std::exchange(m_shots, {})) {
        m_stage->kill(shot);
    }
}

std::vector<const ParticleSystem*> Preview::shots() const {
    std::vector<const ParticleSystem*> systems;
    std::ranges::transform(m_shots, std::back_inserter(systems), [this](Handle shot) { return m_stage->find(shot); });
    return systems;
}

void Preview::blast(Vec3 position) {
    guarded([&] { m_stage->addForce(Blast{position}); });
    isPlaying = true;
}

void Preview::setWind(float windSpeed) {
    m_windSpeed = windSpeed;
    m_stage->removeForce(m_wind);
    m_wind = windSpeed != 0 ? m_stage->addForce(WindZone{.velocity = {windSpeed, 0}}) : ForceHandle{};
}

void Preview::setQuality(float quality) {
    m_stage->setQuality(quality);
    replay();
}

void Preview::seek(double time) {
    const double before = std::exchange(m_time, std::clamp(time, 0.0, length()));
    clearShots();
    if (mainSystem() != nullptr && m_time >= before && m_time > 0) {
        guarded([&] { m_stage->update(m_time - before); });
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
    if (mainSystem() == nullptr) {
        return;
    }
    m_offset = m_offset + position - mainSystem()->settings().pose.position;
    if (isPlaying) {
        guarded([&] { mainSystem()->setPosition(position); });
    } else {
        replay();
    }
}

void Preview::fire(Vec3 position) {
    if (mainSystem() == nullptr) {
        return;
    }
    if (m_shots.size() == mostShots) {
        m_stage->kill(m_shots.front());
        m_shots.pop_front();
    }
    const Vec3 offset = m_offset + position - mainSystem()->settings().pose.position;
    guarded([&] { m_shots.push_back(play(m_seed + ++m_shotCount, offset)); });
    isPlaying = true;
}

Counts Preview::counts() const {
    Counts counts = system() != nullptr ? system()->counts() : Counts{};
    for (const ParticleSystem* shot : shots()) {
        counts = counts + shot->counts();
    }
    return counts;
}

} // namespace mote::editor
