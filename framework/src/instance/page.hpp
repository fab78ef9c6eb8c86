#pragma once

#include "mote/detail/column_allocator.hpp"

#include <memory>

namespace mote::detail {

/// Columns of floats, which one ring has to itself or several short ones share. Each has a seat: the same slots of
/// every column. Rings in neighbouring seats can be worked on in one batch.
class Page {
public:
    Page(std::size_t seatCount, std::size_t slotsPerSeat, std::size_t columnCount);

    /// The distance from one column to the next, in floats.
    [[nodiscard]] std::size_t stride() const noexcept { return m_stride; }
    [[nodiscard]] std::size_t seatCount() const noexcept { return m_seatCount; }
    [[nodiscard]] bool hasSeatFor(std::size_t slots, std::size_t columnCount) const noexcept;
    /// The next seat's first slot in the first column. A seat is given only once.
    [[nodiscard]] float* takeSeat() noexcept { return m_floats.data() + m_slotsPerSeat * m_seatsTaken++; }

private:
    std::size_t m_seatCount;
    std::size_t m_slotsPerSeat;
    std::size_t m_stride;
    std::size_t m_seatsTaken = 0;
    AlignedFloats m_floats;
};

/// Gives the rings of one system in many plays neighbouring seats. The rings own the pages.
class PageSupply {
public:
    /// Each new page has twice the seats of the last, up to this many.
    static constexpr std::size_t mostSeats = 32;

    /// A page with a free seat of that shape.
    [[nodiscard]] std::shared_ptr<Page> pageFor(std::size_t slots, std::size_t columnCount);

private:
    std::weak_ptr<Page> m_newest;
};

} // namespace mote::detail
