#pragma once

#include "mote/function_ref.hpp"
#include "mote/vector.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace mote {

namespace detail {
struct NeighborsAccess;
} // namespace detail

/// A particle as the step began, in its system's coordinates, and without offsets such as `Orbit`'s.
struct Neighbor {
    Vec3 position;
    Vec3 velocity;
    std::uint64_t id;
};

/// Finds the particles of a system that are near a place. An effector asks for it with `Plan::neighborRadius`, and gets
/// it from `RawBatch::neighbors`.
class Neighbors {
public:
    /// In a denser crowd than this, a query looks at an even sample of it, so that none takes long.
    static constexpr std::size_t mostLookedAt = 256;

    /// Those within `radius` of the place, in an order that is the same on every machine. A particle is its own
    /// neighbour. The radius is at most the planned one, times `Magnification::overall`. The result lasts until this
    /// thread next asks.
    [[nodiscard]] std::span<const Neighbor* const> around(Vec3 place, float radius) const;
    /// Says that a place will soon be asked about. In a large system, that saves waiting for memory.
    void prefetch(Vec3 place) const noexcept;

private:
    friend struct detail::NeighborsAccess;

    /// `write` stores `count` particles from its argument on.
    void fill(std::size_t count, float cellSize, std::size_t dimensions, FunctionRef<void(Neighbor*)> write);
    [[nodiscard]] std::array<std::uint32_t, 3> cellOf(Vec3 place) const noexcept;
    [[nodiscard]] std::size_t indexOf(std::uint32_t x, std::uint32_t y, std::uint32_t z) const noexcept;

    // A grid whose cells repeat every 2^m_bits along each axis, so that it needs no bounds.
    float m_cellsPerPixel = 1;
    unsigned m_bits = 2;
    bool m_is3d = false;
    std::vector<std::uint32_t> m_starts; ///< For each cell and the end: an index into `m_sorted`.
    std::vector<Neighbor> m_sorted;
    std::vector<Neighbor> m_unsorted;
    std::vector<std::uint32_t> m_cells; ///< Of each of `m_unsorted`.
};

} // namespace mote
