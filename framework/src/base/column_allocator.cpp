#include "mote/detail/column_allocator.hpp"

#include "mote/raw_column.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace mote::detail {
namespace {

constexpr std::size_t largePage = 2U << 20U;

std::align_val_t alignmentFor(std::size_t bytes) {
    return std::align_val_t{bytes >= largePage ? largePage : columnAlignment * sizeof(float)};
}

} // namespace

void* allocateColumns(std::size_t bytes) {
    void* block = ::operator new(bytes, alignmentFor(bytes));
#ifdef __linux__
    if (bytes >= largePage) {
        madvise(block, bytes, MADV_HUGEPAGE); // Only a hint, so failing is fine.
    }
#endif
    return block;
}

void freeColumns(void* block, std::size_t bytes) noexcept {
    ::operator delete(block, alignmentFor(bytes));
}

} // namespace mote::detail
