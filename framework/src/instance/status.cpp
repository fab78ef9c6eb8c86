#include "instance/status.hpp"

#include "instance/mailbox.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

using Mode = Timeline::Mode;

/// Whether the predicate holds for the instance, or for a descendant that is not frozen by being disabled.
template <class Predicate>
bool anyEnabled(const Instance& instance, const Predicate& predicate) {
    return (instance.program && predicate(instance)) ||
           std::ranges::any_of(instance.children, [&](const Instance* child) {
               return child->settings.enabled && anyEnabled(*child, predicate);
           });
}

bool hasOwnBirthsToCome(const Instance& instance) {
    return instance.progress.expectsMore &&
           !instance.progress.timeline.hasEnded(instance.program->duration, instance.program->loop);
}

} // namespace

Counts countsOf(const Instance& instance) {
    Counts total;
    forEachInstance(instance, [&](const Instance& each) {
        total = total + each.progress.counts;
        total.living += each.ring.living();
    });
    return total;
}

bool hasBirthsToCome(const Instance& instance) {
    return anyEnabled(instance, hasOwnBirthsToCome);
}

bool isEmitting(const Instance& instance) {
    return anyEnabled(instance, [](const Instance& each) {
        return each.progress.timeline.mode == Mode::running && hasOwnBirthsToCome(each);
    });
}

bool isFinished(const Instance& instance) {
    return !isEmitting(instance) && !anyEnabled(instance, [](const Instance& each) {
        return each.hasAnythingToDraw() || each.progress.timeline.mode == Mode::waiting;
    });
}

std::uint32_t eventsHeardByManager(const Instance& instance) {
    const Surroundings* surroundings = instance.root().surroundings;
    if (surroundings == nullptr) {
        return 0;
    }
    std::uint32_t heard = 0;
    for (const auto& [event, isHeard] : surroundings->topics) {
        const std::vector<std::string>& events = instance.program->events;
        if (const auto found = std::ranges::find(events, event); isHeard && found != events.end()) {
            heard |= 1U << (found - events.begin());
        }
    }
    return heard;
}

float feelingForWorldForces(const Instance& instance) {
    // A fixture would drift away for good, and a beam would leave its source.
    if (!instance.program->hasInertia && (std::isinf(shortestLife(instance)) || instance.style() == Style::beam)) {
        return 0;
    }
    float feeling = 1;
    for (const Instance* each = &instance; each != nullptr; each = each->parent) {
        feeling = std::clamp(feeling * each->settings.worldForceScale, -limits::magnitude, limits::magnitude);
    }
    return feeling;
}

bool mayBeThinned(const Instance& instance) {
    for (const Instance* each = &instance; each != nullptr; each = each->parent) {
        if (each->settings.followsQuality) {
            return *each->settings.followsQuality;
        }
    }
    return !instance.program->isSparse && instance.style() != Style::ribbon && instance.style() != Style::beam;
}

double reachOfBirths(const Instance& instance, bool countsListeners) {
    if (countsListeners && (eventsHeardByManager(instance) != 0 ||
                            (instance.mailbox && instance.mailbox->heardEvents(*instance.program) != 0))) {
        return forever;
    }
    double children = toSeconds(instance.program->drainTime);
    for (const Instance* child : instance.children) {
        if (child->program->followsParent()) {
            const float scale = child->settings.timeScale;
            children = std::max(children, scale > 0 ? reachOfBirths(*child, countsListeners) / scale : forever);
        }
    }
    return longestLife(instance) + children;
}

} // namespace mote::detail
