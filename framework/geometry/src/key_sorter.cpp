// Two radix passes order the keys by where they lie in their range, which leaves little for an insertion sort to do.
// Keys that crowd into a small part of their range are sorted by their bits instead, in more passes.

#include "key_sorter.hpp"

#include "grow_to.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "key_sorter.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Cuts the range of the keys into so many cells, and gives each key an item with its cell. NaN gets the first.
void findCells(std::span<const float> keys, std::uint32_t cellCount, detail::KeySorter::Item* items) {
    Floats lows = keys[0];
    Floats highs = keys[0];
    const std::size_t whole = keys.size() / lanes * lanes;
    const auto keysAt = [&](std::size_t i) HWY_ATTR {
        if (i < whole) {
            return load(&keys[i]);
        }
        std::array<float, lanes> rest{};
        rest.fill(keys[0]);
        std::ranges::copy(keys.subspan(i), rest.begin());
        return load(rest.data());
    };
    MOTE_FOR_VECTORS (i, keys.size()) {
        lows = hn::Min(keysAt(i).raw, lows.raw);
        highs = hn::Max(keysAt(i).raw, highs.raw);
    }
    const Floats low = hn::MinOfLanes(FloatTag{}, lows.raw);
    const Floats lastCell = static_cast<float>(cellCount - 1);
    const Floats cellsPerUnit = lastCell * inverseOrZero(Floats{hn::MaxOfLanes(FloatTag{}, highs.raw)} - low);
    Bits indices = hn::Iota(BitsTag{}, 0);
    MOTE_FOR_VECTORS (i, keys.size()) {
        const Floats cell = clamp((keysAt(i) - low) * cellsPerUnit, 0.f, lastCell);
        hn::StoreInterleaved2(hn::BitCast(BitsTag{}, hn::ConvertTo(IntTag{}, cell.raw)), indices.raw, BitsTag{},
                              &items[i].digits);
        indices = indices + static_cast<std::uint32_t>(lanes);
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::detail {
namespace {

using Item = KeySorter::Item;

constexpr std::size_t itemsAhead = 8; ///< One cache line, which the padding of the items covers.

void findKeyCells(std::span<const float> keys, std::uint32_t cellCount, Item* items) {
    MOTE_DISPATCH(findCells, keys, cellCount, items);
}

/// An integer that sorts as the float does.
std::uint32_t sortable(float key) {
    const auto bits = std::bit_cast<std::uint32_t>(key + 0.f);
    return bits ^ (-(bits >> 31U) | 0x8000'0000U);
}

/// Orders the items that share a cell. Gives up, and returns false, if there is much to do.
bool finishByInsertion(std::span<Item> items, std::span<const float> keys) {
    std::size_t movesLeft = 2 * items.size() + 256;
    for (std::size_t next = 1; next < items.size(); ++next) {
        if (const Item item = items[next]; item.digits == items[next - 1].digits) [[unlikely]] {
            std::size_t place = next;
            while (place > 0 && item.digits == items[place - 1].digits &&
                   keys[item.index] < keys[items[place - 1].index]) {
                items[place] = items[place - 1];
                --place;
            }
            items[place] = item;
            if (next - place > movesLeft) {
                return false;
            }
            movesLeft -= next - place;
        }
    }
    return true;
}

} // namespace

template <unsigned Digits, unsigned Bits>
void KeySorter::radixSort(std::size_t count) {
    const auto digitOf = [](Item item, unsigned digit) { return item.digits >> digit * Bits & ((1U << Bits) - 1); };
    std::array<std::array<std::uint32_t, 1U << Bits>, Digits> places{};
    for (const Item item : std::span{m_items}.first(count)) {
        for (unsigned digit = 0; digit < Digits; ++digit) {
            ++places[digit][digitOf(item, digit)];
        }
    }
    for (unsigned digit = 0; digit < Digits; ++digit) {
        auto& next = places[digit];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        Item* const sorted = m_spare.data();
        for (const Item item : std::span{m_items}.first(count)) {
            const std::uint32_t place = next[digitOf(item, digit)]++;
            sorted[place] = item;
            if constexpr (Digits * Bits > 20) { // So many items do not fit the nearest caches.
                hwy::Prefetch(sorted + place + itemsAhead);
            }
        }
        m_items.swap(m_spare);
    }
}

template <unsigned Bits>
void KeySorter::sortByCells(std::span<const float> keys) {
    findKeyCells(keys, 1U << 2 * Bits, m_items.data());
    radixSort<2, Bits>(keys.size());
}

std::span<const Item> KeySorter::sort(std::span<const float> keys) {
    const std::size_t count = keys.size();
    if (count == 0) {
        return {};
    }
    growTo(m_items, count + columnAlignment);
    growTo(m_spare, count + columnAlignment);
    // There are many more cells than keys, so that few keys share one, up to the 24 bits that a float tells apart.
    if (count <= 256) {
        sortByCells<6>(keys);
    } else if (count <= 16'384) {
        sortByCells<9>(keys);
    } else if (count <= 262'144) {
        sortByCells<11>(keys);
    } else {
        sortByCells<12>(keys);
    }
    if (!finishByInsertion({m_items.data(), count}, keys)) {
        for (Item& item : std::span{m_items}.first(count)) {
            item.digits = sortable(keys[item.index]);
        }
        radixSort<4, 8>(count);
    }
    return {m_items.data(), count};
}

std::span<const Item> KeySorter::reverse(std::size_t count) {
    growTo(m_items, count);
    for (std::size_t item = 0; item < count; ++item) {
        m_items[item].index = static_cast<std::uint32_t>(count - 1 - item);
    }
    return {m_items.data(), count};
}

} // namespace mote::detail
#endif
