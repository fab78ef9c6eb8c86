#pragma once

#include "mote/detail/column_allocator.hpp"
#include "sprites.hpp"

#include <vector>

namespace mote::detail {

/// Writes a system's sprites in the order of `SpriteOutput::sort`, in linear time. It reuses its memory.
class SpriteSorter {
public:
    void write(const DrawSetup& setup, const Particles& particles, const SpriteOutput& output);

private:
    struct Item {
        std::uint32_t key;
        std::uint32_t sprite;
    };

    template <std::size_t RecordSize>
    void gather(std::size_t count, void* records) const;
    void radixSort(std::size_t count);

    std::vector<std::uint64_t, ColumnAllocator<std::uint64_t>> m_unsorted; ///< The records in birth order.
    std::vector<float> m_keys;
    std::vector<Item> m_items;
    std::vector<Item> m_spare;
};

/// Grows a buffer with room to spare, so that a count that wavers stops causing allocations.
template <class Buffer>
void growTo(Buffer& buffer, std::size_t size) {
    if (buffer.size() < size) {
        buffer.resize(size + size / 4 + 1024);
    }
}

} // namespace mote::detail
