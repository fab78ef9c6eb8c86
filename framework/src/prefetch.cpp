#include "prefetch.hpp"

#include "node.hpp"

#include <hwy/cache_control.h>

namespace mote::detail {
namespace {

constexpr std::size_t cacheLine = 64;

HWY_INLINE void prefetchBytes(const void* first, std::size_t size) {
    for (std::size_t offset = 0; offset < size; offset += cacheLine) {
        hwy::Prefetch(static_cast<const char*>(first) + offset);
    }
}

/// Each link of the chain is asked for one entry after the link before it. Returns the next root, or null.
HWY_INLINE const Node* prefetchLinks(std::span<const Manager::Entry> coming) {
    const auto systemAt = [&](std::size_t index) { return index < coming.size() ? coming[index].system : nullptr; };
    if (const ParticleSystem* system = systemAt(4)) {
        hwy::Prefetch(system);
    }
    if (const ParticleSystem* system = systemAt(3)) {
        prefetchBytes(&NodeAccess::node(*system), Node::hotSize);
    }
    if (const ParticleSystem* system = systemAt(2)) {
        const Node& node = NodeAccess::node(*system);
        prefetchBytes(node.uniforms.data(), node.uniforms.size() * sizeof(float));
        hwy::Prefetch(node.state.data());
        hwy::Prefetch(node.children.data());
    }
    const Node* next = systemAt(1) != nullptr ? &NodeAccess::node(*systemAt(1)) : nullptr;
    for (std::size_t index = 0; next != nullptr && index < next->children.size(); ++index) {
        prefetchBytes(&nodeOf(next->children[index]), Node::hotSize);
    }
    return next;
}

/// The processor finds its own way along the columns of a large ring.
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

void prefetchParticles(const Node& node) noexcept {
    const Ring& ring = node.ring;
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

void prefetchStepping(std::span<const Manager::Entry> coming) noexcept {
    if (const Node* next = prefetchLinks(coming)) {
        prefetchParticles(*next);
    }
}

void continuePrefetching() noexcept {
    Outstanding& left = outstanding;
    for (int share = 0; share < 2 && left.count > 0; ++share, --left.count) {
        prefetchBytes(left.column += left.stride, left.bytes);
    }
}

void prefetchDrawing(std::span<const Manager::Entry> coming) noexcept {
    if (const Node* next = prefetchLinks(coming); next != nullptr && next->ring.living() > 0) {
        prefetchBytes(next->objects.data(), next->objects.size() * sizeof(Value));
        const Ring::Span span = next->ring.batch(0);
        for (const std::uint16_t column : next->program->drawnColumns) {
            prefetchBytes(next->ring.column(column) + span.first, bytesOf(span));
        }
    }
}

} // namespace mote::detail
