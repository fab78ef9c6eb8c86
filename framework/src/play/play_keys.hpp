#pragma once

#include "mote/manager.hpp"

#include <vector>

namespace mote::detail {

/// The keys of a manager's plays, which it remembers for a while after those have ended.
struct PlayKeys {
    struct Entry {
        std::uint64_t key = 0;
        Handle play{};
        Time age{};      ///< Since the play began, before the manager's time scale.
        Time sinceEnd{}; ///< 0 while it is alive.
        bool isUnconfirmed = false;
    };

    std::vector<Entry> entries; ///< Sorted by key.
    /// Of the resimulation that is under way. A play that is new in it counts as that old unless it says, so that no
    /// later one cancels it by mistake.
    Time resimulated{};

    /// Where the key is, or would go.
    [[nodiscard]] std::vector<Entry>::iterator placeOf(std::uint64_t key) {
        return std::ranges::lower_bound(entries, key, {}, &Entry::key);
    }
    [[nodiscard]] Entry* find(std::uint64_t key) {
        const auto place = placeOf(key);
        return place != entries.end() && place->key == key ? &*place : nullptr;
    }

    template <class IsAlive>
    void advance(Time dt, const IsAlive& isAlive) {
        for (Entry& entry : entries) {
            entry.age += dt;
            entry.sinceEnd += isAlive(entry.play) ? Time{} : dt;
        }
        std::erase_if(entries, [](const Entry& entry) { return toSeconds(entry.sinceEnd) > limits::keyMemory; });
    }
};

} // namespace mote::detail
