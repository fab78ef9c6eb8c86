#include "compile/capacity.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

/// A bound on how often the parent raises the event, in this system's time.
std::optional<Plan::BirthBound> parentEventBound(const Compilation& compilation, const Follows& follows) {
    const float timeScale = compilation.definition.settings.timeScale;
    std::optional<Plan::BirthBound> events = compilation.parentProgram()->eventFacts[follows.binding.index].bound;
    if (!events || timeScale == 0) {
        return std::nullopt;
    }
    events->perSecond /= timeScale;
    return events;
}

std::optional<Plan::BirthBound> birthBound(const Compilation& compilation, const Compilation::StageFacts& facts,
                                           Plan::BirthBound births) {
    const Program& program = compilation.program;
    if (!facts.fields.followed.empty()) {
        const auto events = parentEventBound(compilation, *facts.fields.followed.front().member);
        if (!events || births.perEvent == 0) {
            return events ? std::optional{Plan::BirthBound{.total = 0}} : std::nullopt;
        }
        return Plan::BirthBound{events->perSecond * births.perEvent, events->atOnce * births.perEvent,
                                events->total.value_or(forever) * births.perEvent};
    }
    if (program.duration && !program.loop) {
        births.total =
            std::min(births.total.value_or(forever), births.atOnce + births.perSecond * toSeconds(*program.duration));
    }
    return births;
}

/// How many of an emitter's particles can be alive at once.
double mostAlive(const std::optional<Plan::BirthBound>& births, double longestLife) {
    return births ? mostWithin(*births, longestLife) : forever;
}

/// The same with no room to spare: a particle that dies at the instant of a birth has made room for it. Lives end a
/// little early, by more than the rounding of a rate that was meant to fill the pool exactly.
double fewestSlots(const std::optional<Plan::BirthBound>& births, double longestLife) {
    const double most = std::floor(mostAlive(births, longestLife));
    if (!births || births->perSecond <= 0 || longestLife <= 0) {
        return most;
    }
    return std::min(most, std::ceil(births->atOnce + births->perSecond * longestLife * (1 - 0x1p-23)) - 1);
}

std::optional<Plan::BirthBound> together(const std::optional<Plan::BirthBound>& a,
                                         const std::optional<Plan::BirthBound>& b) {
    if (!a || !b) {
        return std::nullopt;
    }
    return Plan::BirthBound{a->perSecond + b->perSecond, a->atOnce + b->atOnce,
                            a->total.value_or(forever) + b->total.value_or(forever)};
}

/// A bound on what happens once to each particle, at ages that are up to `spread` seconds apart.
std::optional<Plan::BirthBound> onceForEach(std::optional<Plan::BirthBound> births, double spread) {
    if (births && births->perSecond > 0) {
        births->atOnce += births->perSecond * spread;
    }
    return births;
}

/// A bound on the events of all the particles, from one on those of each.
std::optional<Plan::BirthBound> ofAllParticles(const Program& program, const Plan::BirthBound& each) {
    const std::optional<Plan::BirthBound> particles = onceForEach(program.births, program.longestLife);
    if (!particles) {
        return std::nullopt;
    }
    const double steady = each.perSecond > 0 ? each.perSecond * mostAlive(program.births, program.longestLife) : 0;
    return Plan::BirthBound{particles->perSecond * each.atOnce + steady, particles->atOnce * each.atOnce,
                            particles->total.value_or(forever) * mostWithin(each, program.longestLife)};
}

} // namespace

double mostWithin(const Plan::BirthBound& bound, double seconds) {
    const double steady = bound.perSecond > 0 ? bound.perSecond * seconds : 0;
    return std::min(bound.total.value_or(forever), std::floor(bound.atOnce + steady));
}

void boundLifetimes(const Compilation& compilation) {
    Program& program = compilation.program;
    const auto isLifetime = [](const Selection& s) { return s.count > 0 && s.first == standard::lifetime; };

    // Until an effector sets it, it is the uniform's value.
    program.lifetimeIsLive = true;
    program.shortestLife = program.longestLife = compilation.scope.declaredValue(param::lifetime.name).numbers()[0];

    const auto bound = [&](const std::optional<Extent>& extent) {
        program.lifetimeIsLive = false;
        program.shortestLife = extent ? std::max(0.f, extent->min[0]) : 0;
        program.longestLife = extent ? std::max(0.f, extent->max[0]) : forever;
    };
    for (const Compilation::StageFacts& facts : compilation.facts) {
        if (std::ranges::any_of(facts.inherits, isLifetime, [](const auto& entry) { return entry.second; })) {
            bound(std::nullopt);
        }
    }
    for (const Access access : {Access::start, Access::write}) {
        for (const Compilation::StageFacts& facts : compilation.facts) {
            const auto writes = [&](const Compilation::Use& use) {
                return use.access == access && isLifetime(use.selection);
            };
            if (facts.enabled && facts.plan && std::ranges::any_of(facts.uses, writes)) {
                bound(access == Access::start ? facts.plan->startValues : std::nullopt);
            }
        }
    }
}

bool deriveCapacity(const Compilation& compilation) {
    Program& program = compilation.program;
    program.births = Plan::BirthBound{.total = 0};
    double needed = 0;
    double fewest = 0;
    std::optional<std::size_t> unknown;
    for (std::size_t stage = 0; stage < compilation.facts.size(); ++stage) {
        const Compilation::StageFacts& facts = compilation.facts[stage];
        if (!program.stages[stage].hooks.beginStep || !facts.plan) {
            continue;
        }
        const auto births = facts.plan->births ? birthBound(compilation, facts, *facts.plan->births) : std::nullopt;
        needed += mostAlive(births, program.longestLife);
        fewest += fewestSlots(births, program.longestLife);
        program.births = together(program.births, births);
        if (std::isinf(needed) && !unknown) {
            unknown = stage;
        }
    }
    if (program.births && program.births->total == 0) {
        program.births.reset(); // The game emits, at any rate it likes.
    }

    program.capacityIsDerived = !compilation.definition.settings.capacity;
    if (compilation.definition.settings.capacity) {
        program.capacity = *compilation.definition.settings.capacity;
        if (fewest <= static_cast<double>(program.capacity)) {
            return true;
        }
        program.againstSampling.push_back(
            fewest > limits::capacity
                ? "its pool may overflow, since its births or their lives have no known bound"
                : "its pool may overflow; raise its capacity to " + std::to_string(static_cast<std::size_t>(fewest)));
        return false;
    }
    if (unknown) {
        compilation.report(*unknown, "how many particles this needs cannot be known; give the system a capacity", "");
    } else if (needed > limits::capacity) {
        compilation.report(
            "the emitters need more than the limit of " + std::to_string(limits::capacity) + " particles", "effectors");
    } else {
        program.capacity = static_cast<std::size_t>(std::ceil(needed));
    }
    return true;
}

void boundEvents(const Compilation& compilation) {
    Program& program = compilation.program;
    program.eventFacts.assign(program.events.size(), {.bound = Plan::BirthBound{.total = 0}, .isWithinStep = true});
    bool kills = !program.exact;
    for (const Compilation::StageFacts& facts : compilation.facts) {
        kills |= facts.enabled && facts.plan->kills;
        const Plan::BirthBound* each = program.exact && facts.plan->events ? &*facts.plan->events : nullptr;
        for (const auto& raised : facts.fields.raised) {
            Program::EventFacts& event = program.eventFacts[raised.member->binding.index];
            event.bound = together(event.bound, each != nullptr ? ofAllParticles(program, *each) : std::nullopt);
            event.perParticle += each != nullptr ? mostWithin(*each, program.longestLife) : 0;
        }
    }
    const double spread =
        std::isinf(program.longestLife) ? forever : program.longestLife - (kills ? 0 : program.shortestLife);
    program.eventFacts[eventIndex::born] = {program.births, 1, false};
    program.eventFacts[eventIndex::died] = {onceForEach(program.births, spread), 1, kills};
}

} // namespace mote::detail
