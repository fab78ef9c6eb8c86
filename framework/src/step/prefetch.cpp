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

/// The columns of the next system that have not been asked for yet. They are only ever prefetched, which is harmless
/// once they are gone.
struct Outstanding {
    const float* column = nullptr;
    std::size_t stride = 0;
    std::size_t bytes = 0;
    std::size_t count = 0;
};
thread_local Outstanding outstanding;

} // namespace

void prefetchInstance(const Instance& instance) noexcept {
    prefetchBytes(&instance, Instance::hotSize);
}

void prefetchArrays(const Instance& instance) noexcept {
    prefetchBytes(instance.uniforms.rebuilt(), instance.uniforms.numbers.size() * sizeof(float));
    hwy::Prefetch(instance.state.words.data());
    hwy::Prefetch(instance.children.data());
}

void prefetchParticles(const Instance& instance) noexcept {
    const Ring& ring = instance.ring;
    if (ring.living() == 0) {
        return;
    }
    const Ring::Span span = ring.batch(0);
    for (const std::size_t ageing : {column::normalizedAge, column::birthHigh, column::birthLow}) {
        prefetchBytes(ring.column(ageing) + span.first, bytesOf(span));
    }
    for (const std::size_t id : {column::idHigh, column::idLow}) { // Only newborns write these.
        hwy::Prefetch(ring.column(id) + span.first + span.count - 1);
    }
    outstanding = {ring.column(column::idLow) + span.first, static_cast<std::size_t>(ring.column(1) - ring.column(0)),
                   bytesOf(span), ring.columnCount() - column::fixedCount};
}

void continuePrefetching() noexcept {
    Outstanding& left = outstanding;
    for (int share = 0; share < 2 && left.count > 0; ++share, --left.count) {
        prefetchBytes(left.column += left.stride, left.bytes);
    }
}

void prefetchDrawnColumns(const Instance& instance) noexcept {
    if (instance.ring.living() == 0) {
        return;
    }
    prefetchBytes(instance.uniforms.objects.data(), instance.uniforms.objects.size() * sizeof(Value));
    const Ring::Span span = instance.ring.batch(0);
    for (const std::uint16_t column : instance.program->drawnColumns) {
        prefetchBytes(instance.ring.column(column) + span.first, bytesOf(span));
    }
}

} // namespace mote::detail
