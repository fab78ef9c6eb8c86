// Two radix passes order the keys by where they lie in their range, which leaves little for an insertion sort to do.
// Keys that crowd into a small part of their range are sorted by their bits instead, in more passes.

#include "key_sorter.hpp"

#include "grow_to.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "key_sorter.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Cuts the range of the keys into so many cells, and writes which holds each key. NaN gets the first.
void findCells(std::span<const float> keys, std::uint32_t cellCount, std::uint32_t* cells) {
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
    MOTE_FOR_VECTORS (i, keys.size()) {
        const Floats cell = clamp((keysAt(i) - low) * cellsPerUnit, 0.f, lastCell);
        hn::StoreU(hn::BitCast(BitsTag{}, hn::ConvertTo(IntTag{}, cell.raw)), BitsTag{}, cells + i);
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::detail {
namespace {

using Item = KeySorter::Item;

constexpr unsigned mostDigitBits = 12; ///< Two such digits hold all that a float can tell apart.

void findKeyCells(std::span<const float> keys, std::uint32_t cellCount, std::uint32_t* cells) {
    MOTE_DISPATCH(findCells, keys, cellCount, cells);
}

/// An integer that sorts as the float does.
std::uint32_t sortable(float key) {
    const auto bits = std::bit_cast<std::uint32_t>(key + 0.f);
    return bits ^ (-(bits >> 31U) | 0x8000'0000U);
}

/// Gives up, and returns false, if the items are far from sorted.
bool finishByInsertion(std::span<Item> items) {
    std::size_t movesLeft = 2 * items.size();
    for (std::size_t next = 1; next < items.size(); ++next) {
        if (const Item item = items[next]; item.key < items[next - 1].key) [[unlikely]] {
            std::size_t place = next;
            for (; place > 0 && item.key < items[place - 1].key; --place) {
                items[place] = items[place - 1];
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

std::span<const Item> KeySorter::sort(std::span<const float> keys) {
    if (keys.empty()) {
        return {};
    }
    growTo(m_items, keys.size());
    growTo(m_spare, keys.size());
    growTo(m_cells, keys.size() + columnAlignment);
    m_places.resize(2U << mostDigitBits);
    sortRoughly(keys);
    if (!finishByInsertion({m_items.data(), keys.size()})) {
        sortByBits(keys.size());
    }
    return {m_items.data(), keys.size()};
}

std::span<const Item> KeySorter::reverse(std::size_t count) {
    growTo(m_items, count);
    for (std::size_t item = 0; item < count; ++item) {
        m_items[item].index = static_cast<std::uint32_t>(count - 1 - item);
    }
    return {m_items.data(), count};
}

void KeySorter::sortRoughly(std::span<const float> keys) {
    // With some thirty cells a key, few keys share one.
    const unsigned bits = std::min(static_cast<unsigned>(std::bit_width(keys.size())) / 2 + 3, mostDigitBits);
    const std::uint32_t digits = 1U << bits;
    findKeyCells(keys, digits * digits, m_cells.data());

    const std::span cells{m_cells.data(), keys.size()};
    const std::span byLow{m_places.data(), digits};
    const std::span byHigh{m_places.data() + digits, digits};
    std::fill_n(m_places.begin(), 2 * digits, 0);
    for (const std::uint32_t cell : cells) {
        ++byLow[cell & (digits - 1)];
        ++byHigh[cell >> bits];
    }
    std::exclusive_scan(byLow.begin(), byLow.end(), byLow.begin(), 0U);
    std::exclusive_scan(byHigh.begin(), byHigh.end(), byHigh.begin(), 0U);

    Item* const spare = m_spare.data();
    Item* const items = m_items.data();
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
        spare[byLow[cells[index] & (digits - 1)]++] = {keys[index], index};
    }
    for (const Item item : std::span{spare, cells.size()}) {
        items[byHigh[cells[item.index] >> bits]++] = item;
    }
}

void KeySorter::sortByBits(std::size_t count) {
    constexpr unsigned bits = 11;
    const std::span places{m_places.data(), 1U << bits};
    for (unsigned shift = 0; shift < 32; shift += bits) {
        const auto digitOf = [shift](Item item) { return sortable(item.key) >> shift & ((1U << bits) - 1); };
        std::ranges::fill(places, 0);
        for (const Item item : std::span{m_items}.first(count)) {
            ++places[digitOf(item)];
        }
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const Item item : std::span{m_items}.first(count)) {
            m_spare[places[digitOf(item)]++] = item;
        }
        m_items.swap(m_spare);
    }
}

} // namespace mote::detail
#endif
