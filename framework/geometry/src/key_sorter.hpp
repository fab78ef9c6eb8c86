#pragma once

#include "mote/detail/column_allocator.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace mote::detail {

/// Finds the order of floats, in linear time. It reuses its memory.
class KeySorter {
public:
    struct Item {
        float key;
        std::uint32_t index;
    };

    /// An item for each key, smallest first. Equal keys keep their order. The items last until the next call.
    [[nodiscard]] std::span<const Item> sort(std::span<const float> keys);
    /// The items of so many keys, last first.
    [[nodiscard]] std::span<const Item> reverse(std::size_t count);

private:
    void sortRoughly(std::span<const float> keys);
    void sortByBits(std::size_t count);

    std::vector<Item, ColumnAllocator<Item>> m_items;
    std::vector<Item, ColumnAllocator<Item>> m_spare;
    std::vector<std::uint32_t> m_cells;  ///< For each key, which of many equal parts of their range holds it.
    std::vector<std::uint32_t> m_places; ///< For each digit, where its next item goes.
};

} // namespace mote::detail
