#include "step/prefetch.hpp"

#include <hwy/cache_control.h>

namespace mote::detail {
namespace {

constexpr std::size_t cacheLine = 64;

HWY_INLINE void prefetchBytes(const void* first, std::size_t size) {
    for (std::size_t offset = 0; offset < size; offset += cacheLine) {
        hwy::Prefetch(static_cast<const char*>(first) + offset);
    }
}

/// In a larger ring the processor prefetches the rest of a column by itself.
constexpr std::size_t mostSlots = 256;

HWY_INLINE std::size_t bytesOf(Ring::Span span) {
    return std::min(span.count, mostSlots) * sizeof(float);
}

} // namespace

void prefetchInstance(const Instance& instance) noexcept {
    prefetchBytes(&instance, Instance::hotSize);
}

void prefetchArrays(const Instance& instance) noexcept {
    const std::vector<float>& numbers = instance.uniforms.numbers;
    prefetchBytes(numbers.data(), instance.program->readsClock ? numbers.size() * sizeof(float) : 1);
    hwy::Prefetch(instance.state.words.data());
}

void prefetchChildren(const Instance& instance) noexcept {
    for (const Instance* child : instance.children) {
        prefetchInstance(*child);
    }
}

void prefetchIds(const Ring& ring) noexcept {
    for (const std::size_t id : {column::idHigh, column::idLow}) {
        hwy::Prefetch(ring.column(id) + (ring.isShort() ? ring.window().first + ring.active() : 0));
    }
}

void prefetchDrawnColumns(const Instance& instance) noexcept {
    if (instance.ring.living() == 0) {
        return;
    }
    const Ring::Span span = instance.ring.batch(0);
    for (const std::uint16_t column : instance.program->drawnColumns) {
        prefetchBytes(instance.ring.column(column) + span.first, bytesOf(span));
    }
}

} // namespace mote::detail
