#include "motion/movers.hpp"

#include "mote/effectors/collide.hpp"
#include "mote/effectors/path.hpp"
#include "mote/part.hpp"

#include <algorithm>

namespace mote {
namespace {

/// The object inside, if the effector is a `T`. The names are compared first, since that is quicker than the types.
template <class T>
const T* builtIn(const Effector& effector, std::string_view name) {
    return name == T::name ? effector.as<T>() : nullptr;
}

template <class... Types>
const void* anyOf(const Effector& effector, std::string_view name) {
    const void* found = nullptr;
    ((found = found != nullptr ? found : builtIn<Types>(effector, name)), ...);
    return found;
}

/// Returns whether there was an offset to add, and room for it.
template <class Offset>
bool addTo(std::array<const Offset*, Movers::mostOfAKind>& offsets, const Offset* offset) {
    const auto free = std::ranges::find(offsets, nullptr);
    if (offset == nullptr || free == offsets.end()) {
        return false;
    }
    *free = offset;
    return true;
}

} // namespace

Movers::Movers(std::span<const Effector* const> effectors, const void* watcher) {
    bool isPastWatcher = false;
    for (const Effector* effector : effectors) {
        const std::string_view name = effector->name();
        const bool isFirstToMove = motion == nullptr && !travels;
        if (const void* other = anyOf<Trigger, Pulse, Trail, Collide>(*effector, name)) {
            isPastWatcher |= other == watcher;
        } else if (addTo(orbits, builtIn<Orbit>(*effector, name)) || addTo(wanders, builtIn<Wander>(*effector, name))) {
            (isPastWatcher ? hasOffsetsAfter : hasOffsetsBefore) = true;
        } else if (isFirstToMove && anyOf<Motion, Travel>(*effector, name) != nullptr) {
            motion = builtIn<Motion>(*effector, name);
            travels = motion == nullptr;
        } else {
            hasOthers = true;
        }
    }
}

void planTracing(Plan& plan, const void* watcher) {
    // A game's effector that has the watcher as a member is one of the others.
    const Movers movers{plan.movers, watcher};
    plan.tracesStep = !movers.hasOthers && !(movers.hasOffsetsBefore && movers.hasOffsetsAfter);
    plan.updateAtBirth |= movers.travels; // Only its update gives a newborn the velocity that its path starts with.
}

} // namespace mote
