#include "mote/detail/drawing.hpp"
#include "play/system.hpp"
#include "step/prefetch.hpp"

#include <hwy/cache_control.h>

namespace mote::detail {
namespace {

/// A play is reached through a chain of pointers, and each link is asked for one entry after the link before it.
/// Returns the next play's root, or null.
const Instance* prefetchLinks(std::span<const Manager::Entry> coming) {
    const auto systemAt = [&](std::size_t index) { return index < coming.size() ? coming[index].system : nullptr; };
    if (const ParticleSystem* system = systemAt(4)) {
        hwy::Prefetch(system);
    }
    if (const ParticleSystem* system = systemAt(3)) {
        prefetchInstance(SystemAccess::of(*system).instance);
    }
    if (const ParticleSystem* system = systemAt(2)) {
        prefetchArrays(SystemAccess::of(*system).instance);
    }
    const Instance* next = systemAt(1) != nullptr ? &SystemAccess::of(*systemAt(1)).instance : nullptr;
    if (next != nullptr) {
        prefetchChildren(*next);
    }
    return next;
}

} // namespace

void prefetchDrawing(std::span<const Manager::Entry> coming) noexcept {
    if (const Instance* next = prefetchLinks(coming)) {
        prefetchDrawnColumns(*next);
    }
}

} // namespace mote::detail
