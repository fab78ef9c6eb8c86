#include "instance/ring.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

constexpr std::size_t fewBirths = 6; ///< For so few, a call to copy each column costs more than the copying.

using PackBuffer = std::array<float, Ring::batchSize + columnAlignment>;

std::size_t slotsFor(std::size_t capacity) {
    // The slack spares a full pool a compaction in every step. A window that wraps may start with a block of holes.
    const std::size_t slots = padded(capacity + capacity / 32);
    return slots <= Ring::mostShortSlots ? slots : slots + columnAlignment;
}

std::size_t piecesOf(std::size_t count) {
    return (count + Ring::batchSize - 1) / Ring::batchSize;
}

} // namespace

Ring::Ring(std::size_t capacity, std::size_t columnCount, std::vector<Value> objects)
    : m_slots(slotsFor(capacity)), m_capacity(capacity), m_columnCount(columnCount),
      m_objectValues(std::move(objects)) {}

void Ring::allocateColumns(PageSupply* shared) {
    m_objects.clear();
    for (const Value& value : m_objectValues) {
        m_objects.push_back(boxOf(value)->makeArray(m_slots + spareCells().count));
    }
    m_page = shared != nullptr && isShort() ? shared->pageFor(m_slots, m_columnCount)
                                            : std::make_shared<Page>(1, m_slots, m_columnCount);
    m_floats = m_page->takeSeat();
    m_stride = m_page->stride();
    std::fill_n(column(column::normalizedAge), m_slots, hole);
}

void Ring::copyParticles(const Ring& other) {
    clear();
    if (other.m_page) {
        allocate();
    }
    for (std::size_t index = 0; index < other.batchCount(); ++index) {
        const auto [first, count] = other.batch(index);
        for (std::size_t c = 0; c < m_columnCount; ++c) {
            std::copy_n(other.column(c) + first, count, column(c) + first);
        }
        for (std::size_t c = 0; c < m_objects.size(); ++c) {
            for (std::size_t slot = first; slot < first + count; ++slot) {
                m_objects[c]->copy(slot, *other.m_objects[c], slot);
            }
        }
    }
    m_start = other.m_start;
    m_active = other.m_active;
    m_living = other.m_living;
    m_wasted = other.m_wasted;
}

std::size_t Ring::batchCount() const noexcept {
    const std::size_t beforeWrap = std::min(padded(m_active), m_slots - m_start);
    return piecesOf(beforeWrap) + piecesOf(padded(m_active) - beforeWrap);
}

Ring::Span Ring::batch(std::size_t index) const noexcept {
    const std::size_t beforeWrap = std::min(padded(m_active), m_slots - m_start);
    if (index < piecesOf(beforeWrap)) {
        return {m_start + index * batchSize, std::min(batchSize, beforeWrap - index * batchSize)};
    }
    const std::size_t first = (index - piecesOf(beforeWrap)) * batchSize;
    return {first, std::min(batchSize, padded(m_active) - beforeWrap - first)};
}

std::size_t Ring::oldestSlot() const noexcept {
    std::size_t slot = m_start;
    while (column(column::normalizedAge)[slot] >= hole) {
        slot = wrap(slot + 1);
    }
    return slot;
}

void Ring::makeRoomAtEnd(std::size_t count) {
    if ((isShort() ? m_start : 0) + m_active + count > m_slots) {
        compact();
    }
}

void Ring::append(float* const* columns, std::size_t count, std::size_t living) {
    if (living == 0) {
        return;
    }
    makeRoomAtEnd(living);
    const float* ages = columns[column::normalizedAge];
    if (count <= fewBirths) {
        appendOneByOne(columns, {0, count});
    }
    for (std::size_t c = 0; count > fewBirths && c < m_columnCount; ++c) {
        if (living == count) {
            write(c, m_active, columns[c], count);
        } else {
            PackBuffer packed;
            write(c, m_active, packed.data(), packColumn(packed.data(), columns[c], ages, count));
        }
    }
    for (const auto& objects : m_objects) {
        for (std::size_t slot = 0, offset = m_active; slot < count; ++slot) {
            if (ages[slot] < hole) {
                objects->copy(wrap(m_start + offset++), *objects, m_slots + slot);
            }
        }
    }
    m_active += living;
    m_living += living;
}

void Ring::appendPart(float* const* columns, Span slots, std::size_t living) {
    makeRoomAtEnd(living);
    if (slots.count <= fewBirths || living < slots.count) {
        appendOneByOne(columns, slots);
    } else {
        for (std::size_t c = 0; c < m_columnCount; ++c) {
            write(c, m_active, columns[c] + slots.first, living);
        }
    }
    m_active += living;
    m_living += living;
}

void Ring::appendOneByOne(float* const* columns, Span slots) {
    const std::size_t stride = m_stride;
    for (std::size_t slot = slots.first, offset = m_active; slot < slots.first + slots.count; ++slot) {
        if (columns[column::normalizedAge][slot] < hole) {
            float* to = m_floats + wrap(m_start + offset++);
            for (std::size_t c = 0, last = m_columnCount; c < last; ++c) {
                to[c * stride] = columns[c][slot];
            }
        }
    }
}

void Ring::removeDead(std::size_t deaths) {
    if (deaths > 0) {
        m_living -= deaths;
        dropLeadingHoles();
    }
    // Closing holes costs about as much as two updates, and a few cannot be closed at all.
    const std::size_t holes = m_active - m_living;
    m_wasted += holes > 2 * columnAlignment ? holes : 0;
    if (m_wasted > m_living) {
        compact();
    }
}

void Ring::killOldest(std::size_t count) {
    float* ages = column(column::normalizedAge);
    for (std::size_t offset = 0; count > 0 && m_living > 0; ++offset) {
        if (float& age = ages[wrap(m_start + offset)]; age < hole) {
            age = hole;
            --count;
            --m_living;
        }
    }
    dropLeadingHoles();
}

void Ring::thin(std::size_t count, std::uint64_t phase) {
    if (count == 0) {
        return;
    }
    float* ages = column(column::normalizedAge);
    std::uint64_t owed = phase % m_living;
    for (std::size_t offset = 0; offset < m_active; ++offset) {
        float& age = ages[wrap(m_start + offset)];
        owed += age < hole ? count : 0;
        if (owed >= m_living) {
            owed -= m_living;
            age = hole;
        }
    }
    removeDead(count);
}

void Ring::clear() {
    for (std::size_t index = 0; index < batchCount(); ++index) {
        const auto [first, count] = batch(index);
        std::fill_n(column(column::normalizedAge) + first, count, hole);
    }
    m_start = m_active = m_living = m_wasted = 0;
}

void Ring::write(std::size_t columnIndex, std::size_t offset, const float* values, std::size_t count) {
    const std::size_t first = wrap(m_start + offset);
    const std::size_t beforeWrap = std::min(count, m_slots - first);
    std::copy_n(values, beforeWrap, column(columnIndex) + first);
    std::copy_n(values + beforeWrap, count - beforeWrap, column(columnIndex));
}

void Ring::dropLeadingHoles() {
    if (m_living == 0) {
        m_start = m_active = m_wasted = 0;
        return;
    }
    const float* ages = column(column::normalizedAge);
    while (countLiving(ages + m_start, columnAlignment) == 0) {
        m_start = wrap(m_start + columnAlignment);
        m_active -= columnAlignment;
    }
}

void Ring::compact() {
    isShort() ? packToFront() : packTowardsYoung();
    m_wasted = 0;
}

void Ring::packToFront() {
    float* ages = column(column::normalizedAge);
    const std::size_t count = padded(m_active);
    for (const auto& objects : m_objects) {
        for (std::size_t slot = m_start, kept = 0; slot < m_start + count; ++slot) {
            if (ages[slot] < hole && kept++ != slot) {
                objects->copy(kept - 1, *objects, slot);
            }
        }
    }
    // In place: a vector is read before any of it is written over. The ages go last, since they say what to keep.
    for (std::size_t c = m_columnCount; c-- > 0;) {
        packColumn(column(c), column(c) + m_start, ages + m_start, count);
    }
    std::fill(ages + m_living, ages + m_start + count, hole);
    m_start = 0;
    m_active = m_living;
}

/// Holes gather among the old, so the young mostly stay where they are.
void Ring::packTowardsYoung() {
    float* ages = column(column::normalizedAge);
    std::size_t placed = m_active; // The offset of the oldest particle that is in its final slot.
    std::size_t batchOffset = padded(m_active);
    for (std::size_t index = batchCount(); index-- > 0;) {
        const auto [first, count] = batch(index);
        batchOffset -= count;
        PackBuffer packedAges;
        const std::size_t living = packColumn(packedAges.data(), ages + first, ages + first, count);
        const std::size_t end = placed;
        placed -= living;
        if (placed == batchOffset) {
            continue;
        }
        for (const auto& objects : m_objects) {
            for (std::size_t slot = first + count, offset = end; slot-- > first;) {
                if (ages[slot] < hole) {
                    objects->copy(wrap(m_start + --offset), *objects, slot);
                }
            }
        }
        for (std::size_t c = column::normalizedAge + 1; c < m_columnCount; ++c) {
            PackBuffer packed;
            write(c, placed, packed.data(), packColumn(packed.data(), column(c) + first, ages + first, count));
        }
        std::fill_n(ages + first, std::min(count, end - batchOffset), hole);
        write(column::normalizedAge, placed, packedAges.data(), living);
    }
    dropLeadingHoles();
}

} // namespace mote::detail
