#pragma once

#include "instance/instance.hpp"

/// Questions about a running system and its descendants.
namespace mote::detail {

[[nodiscard]] Counts countsOf(const Instance& instance);
/// Whether an enabled emitter will emit again, if it is running or once it is started.
[[nodiscard]] bool hasBirthsToCome(const Instance& instance);
[[nodiscard]] bool isEmitting(const Instance& instance);
[[nodiscard]] bool isFinished(const Instance& instance);

/// Seconds that one of its own particles can live.
[[nodiscard]] inline double longestLife(const Instance& instance) {
    const Program& program = *instance.program;
    return program.lifetimeIsLive ? std::max(0.f, instance.uniforms.rebuilt()[standard::lifetime])
                                  : program.longestLife;
}

/// Seconds that each of its own particles lives at least, unless it is killed.
[[nodiscard]] inline double shortestLife(const Instance& instance) {
    return instance.program->lifetimeIsLive ? longestLife(instance) : instance.program->shortestLife;
}

/// A bit for each of the program's events that the game hears of through the manager.
[[nodiscard]] std::uint32_t eventsHeardByManager(const Instance& instance);
/// What world forces are multiplied by.
[[nodiscard]] float feelingForWorldForces(const Instance& instance);
/// Whether the quality and the budget may take some of its own particles.
[[nodiscard]] bool mayBeThinned(const Instance& instance);

/// Seconds after which nothing comes of a birth any more: the longest life, summed down the chain of sub-emitters,
/// or until its trail has drained.
/// With `countsListeners` it is for ever if the game listens for an event of that chain.
[[nodiscard]] double reachOfBirths(const Instance& instance, bool countsListeners);

} // namespace mote::detail
