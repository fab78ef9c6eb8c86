#pragma once

#include "material.hpp"

#include <vector>

namespace mote::detail {

/// Writes a system's sprites in an order other than their birth's, in linear time. It keeps its memory.
class SpriteSorter {
public:
    void write(const Material& material, const Particles& particles, Sort sort, sf::Vertex* vertices);

private:
    struct Item {
        std::uint32_t key;
        std::uint32_t sprite;
    };

    void radixSort(std::size_t count);

    std::vector<sf::Vertex> m_unsorted;
    std::vector<float> m_keys;
    std::vector<Item> m_items;
    std::vector<Item> m_spare;
};

/// Grows a buffer with room to spare, so that a count that wavers stops causing allocations.
template <class Buffer>
void growTo(Buffer& buffer, std::size_t size) {
    if (buffer.size() < size) {
        buffer.resize(size + size / 4 + 64);
    }
}

} // namespace mote::detail
