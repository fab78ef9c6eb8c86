#pragma once

#include "base/column_kernels.hpp"
#include "mote/detail/column_allocator.hpp"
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

    struct Span {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    Ring() = default;
    /// `objects` holds a value of each column that is not made of floats. It takes no memory before `allocate`.
    Ring(std::size_t capacity, std::size_t columnCount, std::vector<Value> objects);

    /// Comes before the first `append` or use of the spare cells. Later calls do nothing.
    void allocate() {
        if (m_floats.empty() && m_slots > 0) {
            allocateColumns();
        }
    }

    /// Takes the particles of a ring of the same shape, without allocating.
    void copyParticles(const Ring& other);

    [[nodiscard]] std::size_t capacity() const noexcept { return m_capacity; }
    [[nodiscard]] std::size_t living() const noexcept { return m_living; }
    [[nodiscard]] std::size_t active() const noexcept { return m_active; }
    [[nodiscard]] std::size_t columnCount() const noexcept { return m_columnCount; }

    [[nodiscard]] float* column(std::size_t index) noexcept { return m_floats.data() + index * m_slots; }
    [[nodiscard]] const float* column(std::size_t index) const noexcept { return m_floats.data() + index * m_slots; }
    /// Gives the address of a slot in each column.
    void pointAt(std::size_t slot, float** columns) noexcept { pointFrom(m_floats.data() + slot, columns); }
    void pointAt(std::size_t slot, const float** columns) const noexcept { pointFrom(m_floats.data() + slot, columns); }
    [[nodiscard]] ObjectArray& objects(std::size_t index) noexcept { return *m_objects[index]; }
    [[nodiscard]] const ObjectArray& objects(std::size_t index) const noexcept { return *m_objects[index]; }

    /// Object columns have spare cells after the ring's, in which newborns and copies of the dying are worked on.
    [[nodiscard]] Span spareCells() const noexcept { return {m_slots, std::min(m_slots, batchSize)}; }

    /// The window, oldest first, in padded pieces of at most `batchSize`.
    [[nodiscard]] std::size_t batchCount() const noexcept;
    [[nodiscard]] Span batch(std::size_t index) const noexcept;

    /// Adds the `living` particles among `count` slots of `columns` and of the spare cells. They fit the capacity.
    void append(float* const* columns, std::size_t count, std::size_t living);
    /// Call it once a step, with the holes that the step made. It closes them once they have cost as much as that does.
    void removeDead(std::size_t deaths);
    void killOldest(std::size_t count);
    void clear();

private:
    template <class Float>
    void pointFrom(Float* first, Float** columns) const noexcept {
        for (std::size_t c = 0, count = m_columnCount, stride = m_slots; c < count; ++c) {
            columns[c] = first + c * stride;
        }
    }
    void allocateColumns();
    [[nodiscard]] std::size_t wrap(std::size_t slot) const noexcept { return slot < m_slots ? slot : slot - m_slots; }
    /// A short ring moves to the front instead of wrapping, since a second batch in each step would cost it more.
    [[nodiscard]] bool isShort() const noexcept { return m_slots <= 512; }
    /// Writes at an offset from the window's start.
    void write(std::size_t columnIndex, std::size_t offset, const float* values, std::size_t count);
    void appendOneByOne(float* const* columns, std::size_t count);
    void dropLeadingHoles();
    void compact();
    void packToFront();
    void packTowardsYoung();

    AlignedFloats m_floats;
    std::size_t m_slots = 0;
    std::size_t m_start = 0;
    std::size_t m_active = 0; ///< The window's length, holes included.
    std::size_t m_living = 0;
    std::size_t m_wasted = 0; ///< Holes carried, summed over the steps since they were last closed.
    std::size_t m_capacity = 0;
    std::size_t m_columnCount = 0;
    std::vector<std::unique_ptr<ObjectArray>> m_objects;
    std::vector<Value> m_objectValues; ///< What `allocate` fills those with.
};

} // namespace mote::detail
