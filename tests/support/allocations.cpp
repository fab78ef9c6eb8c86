#include "allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;
std::atomic<std::size_t> liveBytes = 0;

/// Lies just before the memory that it describes.
struct Label {
    void* block;
    std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) noexcept {
    ++allocations;
    alignment = std::max<std::size_t>(alignment, __STDCPP_DEFAULT_NEW_ALIGNMENT__);
    std::size_t room = size + alignment;
    auto* block = static_cast<Label*>(std::malloc(sizeof(Label) + room));
    if (block == nullptr) {
        return nullptr;
    }
    liveBytes += size;
    void* memory = block + 1;
    std::align(alignment, size, memory, room);
    new (static_cast<Label*>(memory) - 1) Label{block, size};
    return memory;
}

void release(void* memory) noexcept {
    if (memory != nullptr) {
        const Label label = static_cast<Label*>(memory)[-1];
        liveBytes -= label.size;
        std::free(label.block);
    }
}

void* orThrow(void* memory) {
    if (memory == nullptr) {
        throw std::bad_alloc{};
    }
    return memory;
}

} // namespace

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) {
    return orThrow(allocate(size, 1));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return orThrow(allocate(size, static_cast<std::size_t>(alignment)));
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return allocate(size, 1);
}
void operator delete(void* memory) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    release(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    release(memory);
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)

std::size_t mote::test::allocationsIn(FunctionRef<void()> action) {
    const std::size_t before = allocations;
    action();
    return allocations - before;
}

std::size_t mote::test::bytesInUse() {
    return liveBytes;
}
