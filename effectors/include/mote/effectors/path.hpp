#pragma once

#include "mote/ports.hpp"

/// Effectors that watch where particles go. They come after `Motion`, and are exact at any step for paths that are
/// made by `Motion` or `Travel`, `Orbit` and `Wander`.
namespace mote {

namespace detail {

/// The ports through which an effector sees each particle's path through the step.
struct PathPorts {
    Before<Vec3> startPosition = param::position;
    Before<Vec3> startVelocity = param::velocity;
    Reads<Vec3> position = param::position;
    Reads<Vec3> velocity = param::velocity;

    void describe(Fields& f);
};

} // namespace detail

struct Trigger {
    static constexpr auto name = "Trigger";
    static constexpr auto help =
        "Raises an event when a number passes a threshold: by default, at the top of a particle's flight.";
    using SharesBatches = Trigger;

    Raises event{"triggered"};
    Input<float> value = Param<float>{"Velocity.y"};
    Input<float> threshold = 0;
    bool falling = false; ///< The value must pass downwards instead of upwards.
    bool kills = false;   ///< The particle dies there.

    ParticleState<float> lastExcess{};
    ParticleState<float> raised{};
    detail::PathPorts path{};

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
};

struct Pulse {
    static constexpr auto name = "Pulse";
    static constexpr auto help =
        "Raises an event steadily along each particle's path. The k-th comes at an age of k/rate.";
    using SharesBatches = Pulse;

    Raises event{"pulse"};
    float rate = 30; ///< Events a second.

    ParticleState<float> raised{};
    Reads<float> age = param::age;
    detail::PathPorts path{};

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
};

struct Trail {
    static constexpr auto name = "Trail";
    static constexpr auto help = "Records each particle's recent path. Set the system's Style to trail to draw it.";
    using SharesBatches = Trail;

    float length = 0.25;           ///< Seconds.
    bool outlivesParticle = false; ///< After its particle has died, a trail runs out instead of vanishing.

    Writes<History> history = param::history;
    Reads<float> age = param::age;
    detail::PathPorts path{};

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
};

} // namespace mote
