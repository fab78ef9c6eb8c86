#pragma once

#include "mote/ports.hpp"

namespace mote {

/// Each particle leaves its own path with the velocity that it has, on the curve that needs the least acceleration.
/// From then on, it passes through what an earlier `Collide` would hit.
///
///     Homing{.time = {0.8f, 1.2f}, .delay = 0.3f}   // Coins burst out, and then fly to where the play is aimed.
struct Homing {
    static constexpr auto name = "Homing";
    static constexpr auto help = "Flies particles to a target, which may move. Each ends there on time, and raises an "
                                 "event. It goes after Motion.";

    Input<float> time = 1;  ///< Seconds from birth to arrival. It sets `param::lifetime`.
    Input<float> delay = 0; ///< Seconds for which a particle flies freely first.
    /// In the emitter's coordinates. The default stays on the point in the world that the play is aimed at, if it is.
    Input<Vec3> target = param::target;
    Raises event{"arrived"};

    Sets<float> startLifetime = param::lifetime;
    Reads<float> lifetime = param::lifetime;
    Reads<float> age = param::age;
    Before<Vec3> startPosition = param::position;
    Before<Vec3> startVelocity = param::velocity;
    Writes<Vec3> position = param::position;
    Writes<Vec3> velocity = param::velocity;

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void initialize(RawBatch& batch) const;
    void update(RawBatch& batch) const;
};

} // namespace mote
