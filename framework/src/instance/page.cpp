#include "instance/page.hpp"

#include "mote/raw_column.hpp"

#include <algorithm>

namespace mote::detail {

// An odd number of blocks keeps the columns from competing for the same cache sets.
Page::Page(std::size_t seatCount, std::size_t slotsPerSeat, std::size_t columnCount)
    : m_seatCount(seatCount), m_slotsPerSeat(slotsPerSeat),
      m_stride((seatCount * slotsPerSeat / columnAlignment | 1U) * columnAlignment), m_floats(m_stride * columnCount) {}

bool Page::hasSeatFor(std::size_t slots, std::size_t columnCount) const noexcept {
    return m_seatsTaken < m_seatCount && slots == m_slotsPerSeat && columnCount * m_stride == m_floats.size();
}

std::shared_ptr<Page> PageSupply::pageFor(std::size_t slots, std::size_t columnCount) {
    std::shared_ptr<Page> page = m_newest.lock();
    if (!page || !page->hasSeatFor(slots, columnCount)) {
        page = std::make_shared<Page>(page ? std::min(2 * page->seatCount(), mostSeats) : 1, slots, columnCount);
        m_newest = page;
    }
    return page;
}

} // namespace mote::detail
