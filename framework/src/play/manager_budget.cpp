// The members of ManagerCore that keep it within its budget.

#include "base/hash.hpp"
#include "instance/status.hpp"
#include "play/manager_core.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// How many particles a system can lose and still show.
std::uint64_t spareParticlesOf(const Instance& instance) {
    return instance.ring.living() > 1 && mayBeThinned(instance) ? instance.ring.living() - 1 : 0;
}

} // namespace

std::uint64_t ManagerCore::thinEvenly(std::span<const Handle> handles, std::uint64_t wanted) {
    std::uint64_t spare = 0;
    for (const Handle handle : handles) {
        forEachInstance(plays[handle.index].system().instance,
                        [&](const Instance& each) { spare += spareParticlesOf(each); });
    }
    const std::uint64_t removed = std::min(wanted, spare);
    if (removed == 0) {
        return 0;
    }
    // Each system's share is rounded so that the sum is exact. The rounding falls elsewhere in each update.
    std::uint64_t carry =
        mix(spare, static_cast<std::uint64_t>(plays[handles.front().index].system().instance.progress.clock.count())) %
        spare;
    for (const Handle handle : handles) {
        forEachInstance(plays[handle.index].system().instance, [&](Instance& each) {
            carry += spareParticlesOf(each) * removed;
            each.ring.thin(static_cast<std::size_t>(carry / spare),
                           mix(each.progress.seed, static_cast<std::uint64_t>(each.progress.clock.count())));
            each.progress.counts.dropped += carry / spare;
            carry %= spare;
        });
    }
    return removed;
}

void ManagerCore::shedOverBudget() {
    const std::uint64_t living = state.budget == ManagerState{}.budget ? 0 : counts().living;
    if (living <= state.budget) {
        return;
    }
    m_handles.clear();
    for (const Manager::Entry& entry : m_order) {
        if (entry.system != nullptr) {
            m_handles.push_back(entry.handle);
            m_isQuiet[entry.handle.index] = 0;
        }
    }
    const auto priorityOf = [&](Handle handle) { return plays[handle.index].priority; };
    std::ranges::sort(m_handles, {}, [&](Handle h) { return std::pair{priorityOf(h), plays[h.index].serial}; });

    std::uint64_t excess = living - state.budget;
    for (auto first = m_handles.begin(); first != m_handles.end() && excess > 0;) {
        const auto end = std::ranges::upper_bound(first, m_handles.end(), priorityOf(*first), {}, priorityOf);
        excess -= thinEvenly({std::exchange(first, end), end}, excess);
    }
    for (const Handle handle : m_handles) {
        forEachInstance(plays[handle.index].system().instance, [&](Instance& instance) {
            const auto shed = static_cast<std::size_t>(std::min<std::uint64_t>(excess, instance.ring.living()));
            instance.ring.killOldest(shed);
            instance.progress.counts.dropped += shed;
            excess -= shed;
        });
    }
}

} // namespace mote::detail
