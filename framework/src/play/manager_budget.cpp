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

/// The part of its spare particles that a play loses if it is thinned to that share of what it would have had.
double lossOf(const ManagerCore::Spare& play, double share) {
    return std::max(0.0, 1 - share / play.root->budgetShare);
}

/// The greatest share that frees so many. Plays that are already thinner lose nothing, so a newcomer goes first.
double shareThatFrees(std::span<const ManagerCore::Spare> plays, double wanted) {
    double low = 0;
    double high = 1;
    for (int round = 0; round < 32; ++round) {
        const double middle = (low + high) / 2;
        double freed = 0;
        for (const ManagerCore::Spare& play : plays) {
            freed += play.particles * lossOf(play, middle);
        }
        (freed >= wanted ? low : high) = middle;
    }
    return low;
}

} // namespace

std::uint64_t ManagerCore::thinEvenly(std::span<const Handle> handles, std::uint64_t wanted) {
    constexpr float leastShare = 1e-3f;
    m_spares.clear();
    for (const Handle handle : handles) {
        Spare& play = m_spares.emplace_back(&plays[handle.index].system().instance);
        forEachInstance(*play.root,
                        [&](const Instance& each) { play.particles += static_cast<double>(spareParticlesOf(each)); });
    }
    const double share = shareThatFrees(m_spares, static_cast<double>(wanted));
    // Each system's loss is rounded so that the sum is exact. The rounding falls elsewhere in each update.
    const auto luckOf = [](const Instance& instance) {
        return mix(instance.progress.seed, static_cast<std::uint64_t>(instance.progress.clock.count()));
    };
    double owed = static_cast<double>(luckOf(*m_spares.front().root) % 1000) / 1000 + 5e-4;
    std::uint64_t removed = 0;
    for (const Spare& play : m_spares) {
        forEachInstance(*play.root, [&](Instance& each) {
            const std::uint64_t spare = spareParticlesOf(each);
            owed += static_cast<double>(spare) * lossOf(play, share);
            const std::uint64_t count = std::min({static_cast<std::uint64_t>(owed), spare, wanted - removed});
            each.ring.thin(static_cast<std::size_t>(count), luckOf(each));
            each.progress.counts.dropped += count;
            owed -= static_cast<double>(count);
            removed += count;
        });
        if (play.particles > 0) {
            play.root->budgetShare = std::min(play.root->budgetShare, std::max(leastShare, static_cast<float>(share)));
        }
    }
    return removed;
}

void ManagerCore::raiseBudgetShares(float factor) {
    for (const Manager::Entry& entry : m_order) {
        if (Instance* root = entry.system != nullptr ? &playOf(entry).system().instance : nullptr;
            root != nullptr && root->budgetShare < 1 && isEmitting(*root)) {
            root->budgetShare = std::min(1.f, root->budgetShare * factor + 0.02f * (factor - 1));
        }
    }
}

// Dropping the living alone would leave few that grow old, so a play that has been thinned also has fewer births, until
// there has been room for a while.
void ManagerCore::keepBudget(Time dt) {
    constexpr double recovery = 0.3; // Per second.
    if (state.budget == ManagerState{}.budget) {
        return;
    }
    const std::uint64_t living = counts().living;
    if (living <= state.budget) {
        // The more room there is, the sooner it is filled.
        const double room = static_cast<double>(state.budget) / static_cast<double>(living + 1);
        raiseBudgetShares(static_cast<float>(1 + toSeconds(dt) * recovery * std::min(room * room, 20.0)));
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
