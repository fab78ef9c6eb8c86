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
        std::uint32_t digits; ///< What the radix sort goes by.
        std::uint32_t index;  ///< Of its key.
    };

    /// An item for each key, smallest first. Equal keys keep their order. The items last until the next call.
    [[nodiscard]] std::span<const Item> sort(std::span<const float> keys);
    /// The items of so many keys, last first.
    [[nodiscard]] std::span<const Item> reverse(std::size_t count);

private:
    /// By so many digits of so many bits.
    template <unsigned Digits, unsigned Bits>
    void radixSort(std::size_t count);
    /// By two digits, which say where in their range the keys lie.
    template <unsigned Bits>
    void sortByCells(std::span<const float> keys);

    std::vector<Item, ColumnAllocator<Item>> m_items;
    std::vector<Item, ColumnAllocator<Item>> m_spare;
};

} // namespace mote::detail
