#pragma once

#include <cstddef>

namespace mote::detail {

/// Grows a buffer with room to spare, so that a count that wavers stops causing allocations.
template <class Buffer>
void growTo(Buffer& buffer, std::size_t size) {
    if (buffer.size() < size) {
        buffer.resize(size + size / 4 + 1024);
    }
}

} // namespace mote::detail
