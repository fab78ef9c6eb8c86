#include "sprite_sorter.hpp"

#include "sprites.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace mote::detail {
namespace {

/// An integer that sorts as the float does.
std::uint32_t sortable(float key) {
    const auto bits = std::bit_cast<std::uint32_t>(key + 0.f);
    return key < 0 ? ~bits : bits | 0x8000'0000U;
}

} // namespace

void SpriteSorter::write(const Material& material, const Particles& particles, Sort sort, sf::Vertex* vertices) {
    const std::size_t count = particles.size();
    growTo(m_unsorted, count * verticesPerQuad);
    growTo(m_keys, count + columnAlignment);
    for (std::size_t index = 0, done = 0; index < particles.sliceCount(); ++index) {
        done += writeSprites(material, particles.slice(index), m_unsorted.data() + done * verticesPerQuad, sort,
                             &m_keys[done]);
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
    for (const Item& item : std::span{m_items}.first(count)) {
        vertices = std::copy_n(&m_unsorted[item.sprite * verticesPerQuad], verticesPerQuad, vertices);
    }
}

/// Stable, so that equals stay in birth order.
void SpriteSorter::radixSort(std::size_t count) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        const std::span items = std::span{m_items}.first(count);
        std::array<std::uint32_t, 256> starts{};
        for (const Item& item : items) {
            ++starts[item.key >> shift & 0xffU];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Item& item : items) {
            m_spare[starts[item.key >> shift & 0xffU]++] = item;
        }
        m_items.swap(m_spare);
    }
}

} // namespace mote::detail
