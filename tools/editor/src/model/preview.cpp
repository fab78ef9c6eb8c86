#include "model/preview.hpp"

#include "model/stopwatch.hpp"
#include "mote/effectors/emitters.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

constexpr double shortestPass = 0.25;
constexpr double longestFrame = 0.1;
constexpr double shotEmission = 1; ///< After which a shot of an endless effect is stopped.
constexpr std::size_t mostShots = 32;

// Real seconds.
constexpr double replayAtOnce = 0.01;
constexpr double replayEachFrame = 0.02;
constexpr double affordableStart = 0.03;
constexpr double restAfterEdit = 0.2;
constexpr double longestChase = 3;

std::ptrdiff_t countEffectors(const Effect& effect, bool (*counts)(const Effector&)) {
    std::ptrdiff_t count = 0;
    forEachSystem(effect.definition(), [&](const Definition& system) {
        count += std::ranges::count_if(
            system.effectors, [&](const Definition::Entry& entry) { return entry.enabled && counts(entry.effector); });
    });
    return count;
}

std::ptrdiff_t burstsIn(const Effect& effect) {
    return countEffectors(effect, [](const Effector& effector) { return effector.as<Burst>() != nullptr; });
}

} // namespace

void Preview::guarded(FunctionRef<void()> action) {
    try {
        action();
    } catch (const Error& error) {
        m_diagnostics = error.diagnostics();
        m_shown.reset();
        m_replay.reset();
        m_shots.clear();
    }
}

void Preview::show(const Effect& effect) {
    // A new burst would otherwise be long past.
    if (isPlaying && m_effect && burstsIn(effect) > burstsIn(*m_effect)) {
        m_time = 0;
    }
    m_effect = effect;
    m_sinceEdit = 0;
    guarded([&] {
        if (const std::pair size{particlesNeededBy(effect),
                                 countEffectors(effect, [](const Effector&) { return true; })};
            std::exchange(m_sizedFor, size) != size) {
            m_room = affordableParticlesOf(effect);
        }
        m_room = std::max(m_room, m_grantedRoom);
        m_played = withinCapacity(effect, m_room);
        // Even the start of a replay can be slow, as with a prewarm. Then it waits until the edits rest.
        m_owesReplay = m_shown && m_startCost * static_cast<double>(particlesNeededBy(*m_played)) > affordableStart;
        m_owesReplay ? m_replay.reset() : replay();
        if (m_shown && (m_owesReplay || m_replay)) {
            m_shown->redefine(*m_played);
            m_diagnostics = m_shown->warnings();
        }
    });
}

void Preview::makeRoomForAll() {
    if (m_effect) {
        m_grantedRoom = particlesNeededBy(*m_effect);
        show(*m_effect);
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
    if (!m_played) {
        return;
    }
    m_owesReplay = false;
    m_chased = 0;
    guarded([&] {
        const Stopwatch watch;
        m_replay.emplace(*m_played, m_seed, m_offset, m_quality);
        m_replay->setWind(m_windSpeed);
        continueReplay(0);
        // Small effects are all overhead, which says nothing of large ones.
        m_startCost = watch.seconds() / static_cast<double>(particlesNeededBy(*m_played) + 1000);
        continueReplay(m_shown ? replayAtOnce : 2 * replayEachFrame);
    });
}

void Preview::continueReplay(double budget) {
    if (m_replay && m_replay->approach(m_time, budget)) {
        m_shown = std::exchange(m_replay, std::nullopt);
        m_diagnostics = m_shown->warnings();
    } else if (!m_replay && m_shown && m_shown->time() < m_time) {
        m_shown->approach(m_time, budget);
    }
}

std::optional<double> Preview::replayTime() const {
    if (m_replay || m_owesReplay) {
        return m_replay ? m_replay->time() : 0;
    }
    return m_shown && m_shown->time() < m_time ? std::optional{m_shown->time()} : std::nullopt;
}

void Preview::findEnd(const Survey& survey) {
    m_end = survey.end ? std::optional{std::max({*survey.end, shortestPass, m_time})} : std::nullopt;
}

tool::Framing Preview::survey() {
    Survey found;
    if (m_shown) {
        guarded([&] { found = surveyOf(*m_played, m_seed, m_offset, 0.15); });
        findEnd(found);
    }
    return std::move(found.framing);
}

void Preview::followEdits(double seconds) {
    if (m_sinceEdit == 0.0) { // The frame that shows an edit has done enough.
        m_sinceEdit = frame;
        return;
    }
    m_sinceEdit = m_sinceEdit ? std::optional{*m_sinceEdit + seconds} : std::nullopt;
    if (m_sinceEdit >= restAfterEdit) {
        m_sinceEdit.reset();
        if (m_shown) {
            findEnd(surveyOf(*m_played, m_seed, m_offset, replayEachFrame));
        }
        if (m_owesReplay) {
            replay();
            return;
        }
    }
    continueReplay(replayEachFrame);
    // An effect that is slower than real time is never caught up with. Its living play on.
    m_chased = isPlaying && m_shown && m_shown->time() == m_time ? m_chased + seconds : 0;
    if (m_chased > longestChase) {
        m_replay.reset();
    }
}

void Preview::advance(double seconds) {
    guarded([&] {
        // After a jump, the timeline waits for the replay.
        if (isPlaying && m_shown && m_shown->time() == m_time) {
            const double dt = std::min(seconds, longestFrame) * speed;
            m_shown->update(dt);
            advanceShots(dt);
            m_time = m_shown->time();
            if (m_shown->system().isFinished() && m_time >= shortestPass) {
                m_end = m_time;
                endPass();
            } else if (loops && loopEnd && m_time >= *loopEnd) {
                endPass();
            } else if (m_end && m_time > *m_end) {
                m_end.reset();
            }
            m_reach += m_time > m_reach ? span : 0;
        }
        followEdits(seconds);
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
    for (Stage& shot : m_shots) {
        shot.update(seconds);
        if (!m_end && shot.time() >= shotEmission && shot.system().isEmitting()) {
            shot.system().stop();
        }
    }
    std::erase_if(m_shots, [](const Stage& shot) { return shot.system().isFinished(); });
}

std::vector<const ParticleSystem*> Preview::shots() const {
    std::vector<const ParticleSystem*> systems;
    std::ranges::transform(m_shots, std::back_inserter(systems), [](const Stage& shot) { return &shot.system(); });
    return systems;
}

void Preview::blast(Vec3 position) {
    if (m_shown) {
        guarded([&] {
            m_shown->blast(position);
            std::ranges::for_each(m_shots, [&](Stage& shot) { shot.blast(position); });
        });
    }
    isPlaying = true;
}

void Preview::setWind(float windSpeed) {
    m_windSpeed = windSpeed;
    for (std::optional<Stage>* stage : {&m_shown, &m_replay}) {
        if (*stage) {
            (*stage)->setWind(windSpeed);
        }
    }
    std::ranges::for_each(m_shots, [&](Stage& shot) { shot.setWind(windSpeed); });
}

void Preview::setQuality(float quality) {
    m_quality = quality;
    replay();
}

void Preview::seek(double time) {
    m_time = std::clamp(time, 0.0, length());
    m_shots.clear();
    if (m_shown && !m_replay && !m_owesReplay && m_time > m_shown->time()) {
        guarded([&] { continueReplay(replayAtOnce); });
    } else if (!m_replay || m_replay->time() > m_time) {
        replay();
    }
}

void Preview::rewind() {
    m_reach = span;
    seek(0);
}

void Preview::togglePlaying() {
    isPlaying = !isPlaying;
    if (isPlaying && m_time >= length()) {
        rewind();
    }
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
    if (!m_shown) {
        return;
    }
    m_offset = position - m_played->definition().settings.pose.position;
    if (isPlaying && !m_replay) {
        guarded([&] { m_shown->system().setPosition(position); });
    } else {
        replay();
    }
}

void Preview::fire(Vec3 position) {
    if (!m_shown) {
        return;
    }
    const std::size_t affordable = std::clamp<std::size_t>(m_room / (particlesNeededBy(*m_played) + 1), 1, mostShots);
    while (m_shots.size() >= affordable) {
        m_shots.pop_front();
    }
    const Vec3 offset = position - m_played->definition().settings.pose.position;
    guarded([&] { m_shots.emplace_back(*m_played, m_seed + ++m_shotCount, offset, m_quality).setWind(m_windSpeed); });
    isPlaying = true;
}

Counts Preview::counts() const {
    Counts counts = m_shown ? m_shown->system().counts() : Counts{};
    for (const Stage& shot : m_shots) {
        counts = counts + shot.system().counts();
    }
    return counts;
}

} // namespace mote::editor
