// The members of BatchRunner that end particles and log their events.

#include "step/batch_runner.hpp"
#include "step/first_deaths.hpp"

#include <algorithm>

namespace mote::detail {

void BatchRunner::kill(std::size_t slot, const std::optional<Occurrence>& last) {
    if (!m_batch.alive(slot) || (isKilled(slot) && !last)) {
        return;
    }
    if (!isKilled(slot)) {
        (m_kills++ == 0 ? m_killed.emplace() : *m_killed).set(slot);
    }
    m_workspace.pending.push_back({eventIndex::died, slot, last});
}

Vec3 BatchRunner::vectorAt(std::size_t channel, std::size_t slot) {
    const auto at = [&](std::size_t c) { return values(m_program.channels[channel + c].result)[slot]; };
    return {at(0), at(1), at(2)};
}

std::size_t BatchRunner::finish() {
    if (m_kills > 0) {
        endAtFirstDeaths(m_workspace.pending);
    }
    if (m_frame.wantedEvents != 0 && (m_instance.followers.inheritsCosmetic || m_program.drainTime > Time{}) &&
        !m_workspace.pending.empty()) {
        runCosmetics();
    }
    for (const Workspace::Pending& pending : m_workspace.pending) {
        if (m_frame.wants(pending.event)) {
            log(pending);
        }
        if (pending.event == eventIndex::died) {
            m_columns[column::normalizedAge][pending.slot] = hole;
        }
    }
    m_workspace.pending.clear();
    return std::exchange(m_kills, 0);
}

void BatchRunner::log(const Workspace::Pending& pending) {
    EventLog& log = m_workspace.logs[pending.event];
    if (log.events.size() >= std::max(limits::eventsPerStep, m_program.capacity)) {
        ++m_workspace.skippedEvents;
        return;
    }
    const std::size_t slot = pending.slot;
    const Time birth =
        m_frame.end -
        SplitTime{m_columns[column::birthHigh][slot], m_columns[column::birthLow][slot]}.until(m_frame.end);
    const Time first = std::clamp(birth, m_frame.start, m_frame.end);
    const auto bounded = [](float seconds) { return seconds > 0 ? std::min(seconds, 2 * limits::seconds) : 0; };
    Time instant = birth;
    if (pending.occurrence) {
        instant = first + fromSeconds(bounded(pending.occurrence->after));
    } else if (pending.event == eventIndex::died) {
        instant += authoredTime(bounded(base(standard::lifetime)[slot]));
    }
    const Occurrence what = pending.occurrence.value_or(
        Occurrence{0, vectorAt(standard::position, slot), vectorAt(standard::velocity, slot)});
    const Vec3 velocity = what.velocity * values(m_program.channels[standard::speedScale].result)[slot] +
                          Vec3{m_offsetVelocity[0][slot], m_offsetVelocity[1][slot], m_offsetVelocity[2][slot]};

    log.events.reserve(Ring::batchSize);
    log.events.push_back({m_batch.id(slot), pending.event == eventIndex::died ? 0 : what.serial,
                          std::clamp(instant, first, m_frame.end), what.position, velocity, what.normal, what.surface});
    log.inherited.reserve(Ring::batchSize * m_instance.followers.channels.size());
    for (const std::size_t channel : m_instance.followers.channels) {
        log.inherited.push_back(values(m_program.channels[channel].result)[slot]);
    }
    if (pending.event == eventIndex::died && log.events.back().time + m_program.drainTime > m_frame.end) {
        keepTrail(slot, log.events.back(), birth);
    }
}

void BatchRunner::keepTrail(std::size_t slot, const Event& death, Time birth) {
    const ObjectArray& histories = m_ring->objects(*m_program.objectColumn(standard::history));
    SpentTrail& trail = m_workspace.spentTrails.emplace_back(
        death.time, death.particle, *static_cast<const History*>(histories.at(m_firstObject + slot)));
    std::ranges::transform(SpentTrail::channels, trail.values.begin(), [&](int channel) {
        return values(m_program.channels[static_cast<std::size_t>(channel)].result)[slot];
    });
    trail.setPosition(death.position);
    trail.age() = ageInSeconds(death.time - birth);
    // One that was killed within the step has been recorded up to its end.
    if (History& history = trail.history; history.interval > 0) {
        history.newest = std::min(history.newest, std::floor(trail.age() / history.interval));
    }
}

} // namespace mote::detail
