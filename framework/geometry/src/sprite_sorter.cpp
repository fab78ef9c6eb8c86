#include "sprite_sorter.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace mote::detail {
namespace {

/// An integer that sorts as the float does.
std::uint32_t sortable(float key) {
    const auto bits = std::bit_cast<std::uint32_t>(key + 0.f);
    return bits ^ (-(bits >> 31U) | 0x8000'0000U);
}

} // namespace

void SpriteSorter::write(const DrawSetup& setup, const Particles& particles, const SpriteOutput& output) {
    const std::size_t count = particles.size();
    const Sort sort = output.sort;
    growTo(m_unsorted, count * output.recordSize() / sizeof(m_unsorted[0]));
    growTo(m_keys, count + columnAlignment);
    const SpriteOutput unsorted{m_unsorted.data(), output.asInstances, sort, m_keys.data()};
    for (std::size_t index = 0, done = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index,
                             [&](const Slice& slice) { done += writeSprites(setup, slice, unsorted.after(done)); });
    }

    growTo(m_items, count);
    growTo(m_spare, count);
    const auto last = static_cast<std::uint32_t>(count - 1);
    for (std::uint32_t sprite = 0; sprite <= last; ++sprite) {
        m_items[sprite] = {sortable(m_keys[sprite]), sort == Sort::newestFirst ? last - sprite : sprite};
    }
    if (sort != Sort::newestFirst) {
        radixSort(count);
    }
    output.asInstances ? gather<sizeof(SpriteInstance)>(count, output.records)
                       : gather<verticesPerQuad * sizeof(Vertex)>(count, output.records);
}

template <std::size_t RecordSize>
void SpriteSorter::gather(std::size_t count, void* records) const {
    constexpr std::size_t words = RecordSize / sizeof(m_unsorted[0]);
    constexpr std::size_t ahead = 16;
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint64_t* coming = &m_unsorted[m_items[std::min(index + ahead, count - 1)].sprite * words];
        hwy::Prefetch(coming);
        hwy::Prefetch(coming + words / 2);
        hwy::Prefetch(coming + words - 1);
        std::memcpy(static_cast<std::byte*>(records) + index * RecordSize, &m_unsorted[m_items[index].sprite * words],
                    RecordSize);
    }
}

/// Sorts the items by key. It is stable, so sprites with equal keys stay in birth order.
void SpriteSorter::radixSort(std::size_t count) {
    constexpr std::size_t digits = 4;
    constexpr unsigned digitBits = 8;
    const auto digitOf = [](const Item& item, std::size_t digit) {
        return item.key >> digit * digitBits & ((1U << digitBits) - 1);
    };
    std::array<std::array<std::uint32_t, 1U << digitBits>, digits> counts{};
    for (const Item& item : std::span{m_items}.first(count)) {
        for (std::size_t digit = 0; digit < digits; ++digit) {
            ++counts[digit][digitOf(item, digit)];
        }
    }
    for (std::size_t digit = 0; digit < digits; ++digit) {
        std::array<Item*, 1U << digitBits> next{};
        std::exclusive_scan(counts[digit].begin(), counts[digit].end(), next.begin(), m_spare.data());
        for (const Item item : std::span{m_items}.first(count)) {
            *next[digitOf(item, digit)]++ = item;
        }
        m_items.swap(m_spare);
    }
}

} // namespace mote::detail
