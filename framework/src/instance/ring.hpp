#pragma once

#include "base/column_kernels.hpp"
#include "instance/page.hpp"
#include "mote/value.hpp"

#include <memory>
#include <span>
#include <vector>

namespace mote::detail {

/// The varyings of one system: a circular buffer of columns in birth order, in which a dead particle leaves a hole.
///
/// The window of slots in use starts on a multiple of `columnAlignment`, and every slot outside it is a hole too, so
/// that kernels work on whole vectors.
class Ring {
public:
    static constexpr std::size_t batchSize = 2048;
    static constexpr std::size_t mostShortSlots = 512;

    struct Span {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    Ring() = default;
    /// `objects` holds a value of each column that is not made of floats. It takes no memory before `allocate`.
    Ring(std::size_t capacity, std::size_t columnCount, std::vector<Value> objects);

    /// Comes before the first `append` or use of the spare cells. Later calls do nothing. A short ring takes a seat
    /// from `shared`, if that is given.
    void allocate(PageSupply* shared = nullptr) {
        if (!m_page && m_slots > 0) {
            allocateColumns(shared);
        }
    }

    /// Takes the particles of a ring of the same shape, without allocating.
    void copyParticles(const Ring& other);

    [[nodiscard]] std::size_t capacity() const noexcept { return m_capacity; }
    [[nodiscard]] std::size_t living() const noexcept { return m_living; }
    [[nodiscard]] std::size_t active() const noexcept { return m_active; }
    [[nodiscard]] std::size_t columnCount() const noexcept { return m_columnCount; }

    [[nodiscard]] float* column(std::size_t index) noexcept { return m_floats + index * m_stride; }
    [[nodiscard]] const float* column(std::size_t index) const noexcept { return m_floats + index * m_stride; }
    /// Gives the address of a slot in each column.
    void pointAt(std::size_t slot, float** columns) noexcept { pointFrom(m_floats + slot, columns); }
    void pointAt(std::size_t slot, const float** columns) const noexcept {
        pointFrom<const float>(m_floats + slot, columns);
    }
    [[nodiscard]] ObjectArray& objects(std::size_t index) noexcept { return *m_objects[index]; }
    [[nodiscard]] const ObjectArray& objects(std::size_t index) const noexcept { return *m_objects[index]; }

    /// Object columns have spare cells after the ring's, in which newborns and copies of the dying are worked on.
    [[nodiscard]] Span spareCells() const noexcept { return {m_slots, std::min(m_slots, batchSize)}; }

    /// The window, oldest first, in padded pieces of at most `batchSize`.
    [[nodiscard]] std::size_t batchCount() const noexcept;
    [[nodiscard]] Span batch(std::size_t index) const noexcept;
    /// A short ring moves to the front instead of wrapping, so its window is always one piece.
    [[nodiscard]] bool isShort() const noexcept { return m_slots <= mostShortSlots; }
    /// Of a short ring, padded.
    [[nodiscard]] Span window() const noexcept { return {m_start, padded(m_active)}; }
    /// Of a ring with particles: where the oldest is, and where the last birth went, which may have died.
    [[nodiscard]] std::size_t oldestSlot() const noexcept;
    [[nodiscard]] std::size_t newestSlot() const noexcept { return wrap(m_start + m_active - 1); }
    /// Whether its slots come right after the other's, in one page.
    [[nodiscard]] bool isSeatedAfter(const Ring& other) const noexcept {
        return m_page == other.m_page && m_floats == other.m_floats + other.m_slots;
    }

    /// Adds the `living` particles among `count` slots of `columns` and of the spare cells. They fit the capacity.
    void append(float* const* columns, std::size_t count, std::size_t living);
    /// The same for a part of a batch, which need not be aligned. The ring has no object columns.
    void appendPart(float* const* columns, Span slots, std::size_t living);
    /// Of a short ring: copies some columns of the living to those of `to`, from the slot `first` on.
    void pack(std::span<const std::uint16_t> columns, float* const* to, std::size_t first) const {
        packColumns({columns, m_floats + m_start, m_stride, to, first}, m_active);
    }
    /// Call it once a step, with the holes that the step made. It closes them once they have cost as much as that does.
    void removeDead(std::size_t deaths);
    void killOldest(std::size_t count);
    /// Kills so many of the living, evenly spread. `phase` is any number, and decides which.
    void thin(std::size_t count, std::uint64_t phase);
    void clear();

private:
    template <class Float>
    void pointFrom(Float* first, Float** columns) const noexcept {
        for (std::size_t c = 0, count = m_columnCount, stride = m_stride; c < count; ++c) {
            columns[c] = first + c * stride;
        }
    }
    void allocateColumns(PageSupply* shared);
    [[nodiscard]] std::size_t wrap(std::size_t slot) const noexcept { return slot < m_slots ? slot : slot - m_slots; }
    /// Writes at an offset from the window's start.
    void write(std::size_t columnIndex, std::size_t offset, const float* values, std::size_t count);
    void appendOneByOne(float* const* columns, Span slots);
    void makeRoomAtEnd(std::size_t count);
    void dropLeadingHoles();
    void compact();
    void packToFront();
    void packTowardsYoung();

    float* m_floats = nullptr; ///< Its seat in `m_page`.
    std::size_t m_stride = 0;
    std::size_t m_slots = 0;
    std::size_t m_start = 0;
    std::size_t m_active = 0; ///< The window's length, holes included.
    std::size_t m_living = 0;
    std::size_t m_wasted = 0; ///< Holes carried, summed over the steps since they were last closed.
    std::size_t m_capacity = 0;
    std::size_t m_columnCount = 0;
    std::shared_ptr<Page> m_page;
    std::vector<std::unique_ptr<ObjectArray>> m_objects;
    std::vector<Value> m_objectValues; ///< What `allocate` fills those with.
};

} // namespace mote::detail
