#include "play/step_order.hpp"

#include <algorithm>

namespace mote::detail {

void StepOrder::reserve(std::size_t count) {
    // With room for as many again that have been removed, dropping those takes constant time on average.
    m_entries.reserve(2 * count);
    m_merged.reserve(2 * count);
    m_positions.resize(std::max(count, m_positions.size()));
}

void StepOrder::add(const Entry& entry) noexcept {
    if (m_entries.size() >= 2 * m_positions.size()) {
        static_cast<void>(sorted());
    }
    m_positions[entry.handle.index] = static_cast<std::uint32_t>(m_entries.size());
    m_entries.push_back(entry);
}

void StepOrder::remove(Handle handle) noexcept {
    const std::size_t position = handle.index < m_positions.size() ? m_positions[handle.index] : m_entries.size();
    if (position < m_entries.size() && m_entries[position].handle == handle) {
        m_entries[position].handle = {};
        m_hasRemoved = true;
    }
}

void StepOrder::clear() noexcept {
    m_entries.clear();
    m_sortedCount = 0;
}

std::span<const StepOrder::Entry> StepOrder::sorted() noexcept {
    if (!std::exchange(m_hasRemoved, false) && m_sortedCount == m_entries.size()) {
        return m_entries;
    }
    const std::span added = std::span{m_entries}.subspan(m_sortedCount);
    std::ranges::sort(added, {}, &Entry::seat);
    m_merged.clear();
    std::ranges::merge(std::span{m_entries}.first(m_sortedCount), added, std::back_inserter(m_merged), {}, &Entry::seat,
                       &Entry::seat);
    m_entries.clear();
    for (const Entry& entry : m_merged) {
        if (entry.handle != Handle{}) {
            add(entry);
        }
    }
    m_sortedCount = m_entries.size();
    return m_entries;
}

} // namespace mote::detail
