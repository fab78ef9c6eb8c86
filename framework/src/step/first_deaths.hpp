#pragma once

#include "compile/program.hpp"
#include "instance/ring.hpp"
#include "step/workspace.hpp"

#include <bitset>

namespace mote::detail {

/// Effectors see a whole step one after the other, so each may raise events, or kill, at an instant when another has
/// already killed. This keeps each particle's earliest death, and its events up to then, in their order.
inline void endAtFirstDeaths(std::vector<Workspace::Pending>& pending) {
    constexpr float endOfStep = std::numeric_limits<float>::infinity();
    const auto timeOf = [&](const Workspace::Pending& each) {
        return each.occurrence ? each.occurrence->after : each.event == eventIndex::died ? endOfStep : 0;
    };
    std::array<float, Ring::batchSize> deathTimes; // Set only for the slots that have events.
    for (const Workspace::Pending& each : pending) {
        deathTimes[each.slot] = endOfStep;
    }
    for (const Workspace::Pending& each : pending) {
        if (each.event == eventIndex::died) {
            deathTimes[each.slot] = std::min(deathTimes[each.slot], timeOf(each));
        }
    }
    std::bitset<Ring::batchSize> hasDied;
    std::size_t kept = 0;
    for (const Workspace::Pending& each : pending) {
        const bool isDeath = each.event == eventIndex::died;
        // Two effectors round one instant differently, and what happens at the instant of a death still counts.
        const float slack = isDeath ? 0 : 1e-5f * (1 + deathTimes[each.slot]);
        if (!(timeOf(each) > deathTimes[each.slot] + slack) && !(isDeath && hasDied[each.slot])) {
            hasDied[each.slot] = hasDied[each.slot] || isDeath;
            pending[kept++] = each;
        }
    }
    pending.resize(kept);
}

} // namespace mote::detail
