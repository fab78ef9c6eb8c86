#pragma once

#include <cstddef>
#include <vector>

namespace mote::detail {

/// Aligned for any vector. A large block asks for large pages, which spare the processor most of its page-table walks.
[[nodiscard]] void* allocateColumns(std::size_t bytes);
void freeColumns(void* block, std::size_t bytes) noexcept;

template <class T>
struct ColumnAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming)

    ColumnAllocator() = default;
    template <class Other>
    ColumnAllocator(ColumnAllocator<Other> /*other*/) noexcept {}

    [[nodiscard]] T* allocate(std::size_t count) { return static_cast<T*>(allocateColumns(count * sizeof(T))); }
    void deallocate(T* block, std::size_t count) noexcept { freeColumns(block, count * sizeof(T)); }
    friend bool operator==(ColumnAllocator, ColumnAllocator) = default;
};

using AlignedFloats = std::vector<float, ColumnAllocator<float>>;

} // namespace mote::detail
