#include "sprite_sorter.hpp"

#include "grow_to.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cstring>

namespace mote::detail {
namespace {

using Order = std::span<const KeySorter::Item>;

/// Copies the records of `count` items of the order, from its `first`.
template <std::size_t RecordSize>
void gatherRecords(const std::byte* unsorted, Order order, std::size_t first, std::size_t count, void* sorted) {
    constexpr std::size_t ahead = 32;
    for (std::size_t index = 0; index < count; ++index) {
        const std::byte* coming =
            unsorted + order[std::min(first + index + ahead, order.size() - 1)].index * RecordSize;
        for (std::size_t offset = 0; offset < RecordSize; offset += 64) {
            hwy::Prefetch(coming + offset);
        }
        if constexpr (64 % RecordSize != 0) {
            hwy::Prefetch(coming + RecordSize - 1);
        }
        std::memcpy(static_cast<std::byte*>(sorted) + index * RecordSize,
                    unsorted + order[first + index].index * RecordSize, RecordSize);
    }
}

void writeInBirthOrder(const DrawSetup& setup, const Particles& particles, const SpriteOutput& output) {
    for (std::size_t index = 0, done = 0; index < particles.sliceCount(); ++index) {
        particles.visitSlice(index, [&](const Slice& slice) {
            done += writeSprites(setup, columnsOf(setup, slice), output.after(done));
        });
    }
}

} // namespace

Order SpriteSorter::write(const DrawSetup& setup, const Particles& particles, const SpriteOutput& output) {
    if (output.sort == Sort::oldestFirst) {
        writeInBirthOrder(setup, particles, output);
        return {};
    }
    const std::size_t count = particles.size();
    SpriteOutput unsorted = output;
    if (output.record == SpriteRecord::quad && setup.style != Style::oriented) {
        unsorted.record = SpriteRecord::placed;
    }
    growTo(m_unsorted, count * unsorted.recordSize());
    growTo(m_keys, count + columnAlignment);
    unsorted.records = m_unsorted.data();
    unsorted.keys = m_keys.data();
    writeInBirthOrder(setup, particles, unsorted);

    const Order order =
        output.sort == Sort::newestFirst ? m_sorter.reverse(count) : m_sorter.sort(std::span{m_keys}.first(count));
    switch (unsorted.record) {
    case SpriteRecord::quad:
        gatherRecords<verticesPerQuad * sizeof(Vertex)>(m_unsorted.data(), order, 0, count, output.records);
        break;
    case SpriteRecord::instance:
        gatherRecords<sizeof(SpriteInstance)>(m_unsorted.data(), order, 0, count, output.records);
        break;
    case SpriteRecord::placed:
        for (std::size_t first = 0; first < count; first += spritesPerBlock) {
            std::array<PlacedSprite, spritesPerBlock> block;
            const std::size_t length = std::min(block.size(), count - first);
            gatherRecords<sizeof(PlacedSprite)>(m_unsorted.data(), order, first, length, block.data());
            writePlacedSprites(setup, std::span{block}.first(length), output.after(first));
        }
        break;
    }
    return order;
}

} // namespace mote::detail
