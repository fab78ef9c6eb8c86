#pragma once

#include "key_sorter.hpp"
#include "sprites.hpp"

#include <vector>

namespace mote::detail {

/// Writes a system's sprites in the order of `SpriteOutput::sort`, in linear time. It reuses its memory.
class SpriteSorter {
public:
    /// Returns the order, which lasts until the next call; or nothing for `Sort::oldestFirst`.
    std::span<const KeySorter::Item> write(const DrawSetup& setup, const Particles& particles,
                                           const SpriteOutput& output);

private:
    std::vector<std::byte, ColumnAllocator<std::byte>> m_unsorted; ///< The records in birth order.
    std::vector<float> m_keys;
    KeySorter m_sorter;
};

} // namespace mote::detail
