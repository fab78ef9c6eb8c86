#include "mote/neighbors.hpp"

#include "kernels/vector_math.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <numeric>

namespace mote {

std::array<std::uint32_t, 3> Neighbors::cellOf(Vec3 place) const noexcept {
    const auto along = [&](float pixels) {
        constexpr float farthest = 1e9f;
        const float cells = pixels * m_cellsPerPixel;
        const int whole = static_cast<int>(cells > -farthest ? std::min(cells, farthest) : -farthest);
        return static_cast<std::uint32_t>(whole - (cells < static_cast<float>(whole) ? 1 : 0));
    };
    return {along(place.x), along(place.y), m_is3d ? along(place.z) : 0};
}

std::size_t Neighbors::indexOf(std::uint32_t x, std::uint32_t y, std::uint32_t z) const noexcept {
    const std::uint32_t mask = (1U << m_bits) - 1;
    return (x & mask) | (y & mask) << m_bits | (z & mask) << 2 * m_bits;
}

void Neighbors::fill(std::size_t count, float cellSize, std::size_t dimensions, FunctionRef<void(Neighbor*)> write) {
    m_cellsPerPixel = 1 / std::max(cellSize, 1e-3f);
    m_is3d = dimensions == 3;
    for (m_bits = 2; std::size_t{2} << (m_bits * dimensions) < count;) {
        ++m_bits;
    }
    m_unsorted.resize(count);
    m_sorted.resize(count);
    m_cells.resize(count);
    write(m_unsorted.data());

    // A counting sort, which keeps the order of birth within each cell.
    m_starts.assign((std::size_t{1} << (m_bits * dimensions)) + 1, 0);
    for (std::size_t index = 0; index < count; ++index) {
        const auto [x, y, z] = cellOf(m_unsorted[index].position);
        ++m_starts[m_cells[index] = static_cast<std::uint32_t>(indexOf(x, y, z))];
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    for (std::size_t index = count; index-- > 0;) {
        m_sorted[--m_starts[m_cells[index]]] = m_unsorted[index];
    }
}

void Neighbors::prefetch(Vec3 place) const noexcept {
    if (m_sorted.empty()) {
        return;
    }
    const auto [x, y, z] = cellOf(place);
    for (std::uint32_t row = 0; row < 3; ++row) {
        const std::size_t first = m_starts[indexOf(x - 1, y - 1 + row, z)];
        for (std::size_t index = first; index < std::min(first + 8, m_sorted.size()); index += 2) {
            hwy::Prefetch(&m_sorted[index]);
        }
    }
}

std::span<const Neighbor* const> Neighbors::around(Vec3 place, float radius) const {
    if (m_sorted.empty()) {
        return {};
    }
    // The three cells of a row are one stretch of particles, or two where the grid wraps.
    std::array<std::pair<std::uint32_t, std::uint32_t>, 18> stretches;
    std::size_t stretchCount = 0;
    std::size_t total = 0;
    const auto [x, y, z] = cellOf(place);
    const std::uint32_t side = 1U << m_bits;
    const std::uint32_t beforeWrap = std::min(3U, side - ((x - 1) & (side - 1)));
    for (std::uint32_t row = 0; row < (m_is3d ? 9U : 3U); ++row) {
        const auto add = [&](std::uint32_t firstX, std::uint32_t cells) {
            const std::size_t cell = indexOf(firstX, y - 1 + row % 3, m_is3d ? z - 1 + row / 3 : 0);
            stretches[stretchCount++] = {m_starts[cell], m_starts[cell + cells]};
            total += m_starts[cell + cells] - m_starts[cell];
        };
        add(x - 1, beforeWrap);
        if (beforeWrap < 3) {
            add(0, 3 - beforeWrap);
        }
    }

    thread_local std::array<const Neighbor*, mostLookedAt + 1> found;
    std::size_t count = 0;
    const std::size_t stride = total / mostLookedAt + 1;
    std::size_t skipped = 0;
    for (const auto& [first, end] : std::span{stretches}.first(stretchCount)) {
        std::size_t index = first + skipped;
        for (; index < end; index += stride) {
            const Vec3 offset = m_sorted[index].position - place;
            found[count] = &m_sorted[index];
            count += dot(offset, offset) <= radius * radius ? 1U : 0U;
        }
        skipped = index - end;
    }
    return {found.data(), count};
}

} // namespace mote
