#pragma once

#include "mote/manager.hpp"

#include <span>
#include <vector>

namespace mote::detail {

/// A manager's plays in the order to step them: those of one effect together, as their particles lie in memory.
class StepOrder {
public:
    struct Entry {
        std::uint64_t seat; ///< See `System::seat`.
        Handle handle;
        ParticleSystem* system; ///< Null for a sampled effect.
    };

    /// After this, nothing allocates while there are at most `count` plays.
    void reserve(std::size_t count);
    void add(const Entry& entry) noexcept;
    /// Does nothing for a play that is not there.
    void remove(Handle handle) noexcept;
    void clear() noexcept;

    /// Lasts until the next call of any function.
    [[nodiscard]] std::span<const Entry> sorted() noexcept;

private:
    std::vector<Entry> m_entries; ///< The sorted ones, and then those added since.
    std::vector<Entry> m_merged;
    std::vector<std::uint32_t> m_positions; ///< In `m_entries`, by the index of a handle.
    std::size_t m_sortedCount = 0;
    bool m_hasRemoved = false;
};

} // namespace mote::detail
