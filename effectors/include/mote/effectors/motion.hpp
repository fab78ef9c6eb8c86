#pragma once

#include "mote/ports.hpp"

#include <optional>

namespace mote {

/// Moves particles under the acceleration and damping that the forces before it have summed. For constant ones it is
/// exact at any step, and those that depend on the position gain no energy from stepping.
struct Motion {
    static constexpr auto name = "Motion";
    static constexpr auto help = "Moves particles by their velocity, under the forces above it.";
    static constexpr Stepping stepping = Stepping::integral;

    Writes<Vec3> position = param::position;
    Writes<Vec3> velocity = param::velocity;
    Reads<Vec3> acceleration = param::acceleration;
    Reads<float> damping = param::damping;
    Reads<float> speedScale = param::speedScale;
    ParticleState<Vec3> lastAcceleration{};
    /// Seconds: how much a change of acceleration over the last step adds to the velocity.
    ParticleState<Vec3> lastWeight{};

    void describe(Fields& f);
    static void plan(Plan& plan) { plan.usesParticleState = plan.hasFeedback; }
    void update(RawBatch& batch) const;
};

/// Moves particles as it is told to, instead of by forces, and sets their velocity. Curves on varyings that its inputs
/// name give paths that are drawn, not thrown. It acts in the emitter's coordinates at each particle's birth.
struct Travel {
    static constexpr auto name = "Travel";
    static constexpr auto help = "Moves particles at a given speed and direction, instead of Motion.";
    static constexpr Stepping stepping = Stepping::integral;

    Input<float> speed = 100;   ///< Pixels a second.
    Input<float> direction = 0; ///< Degrees.
    Input<Vec2> drift{};        ///< Pixels a second, added.

    Writes<Vec3> position = param::position;
    Writes<Vec3> velocity = param::velocity;
    Reads<Vec3> axisX = param::axisX;
    Reads<Vec3> axisY = param::axisY;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

/// Turns sprites, exactly at any step. A mirrored emitter reverses it.
struct Spin {
    static constexpr auto name = "Spin";
    static constexpr auto help = "Turns sprites.";
    static constexpr Stepping stepping = Stepping::integral;

    Input<float> speed = 90;       ///< Degrees a second, at birth.
    Input<float> acceleration = 0; ///< Degrees a second squared.
    Input<float> damping = 0;      ///< Per second.

    Writes<float> angle = param::angle;
    Writes<float> spin = param::spin;
    Reads<float> spinScale = param::spinScale;
    Reads<float> handedness = param::handedness;

    void describe(Fields& f);
    void initialize(RawBatch& batch) const;
    void update(RawBatch& batch) const;
};

/// Circles each particle around where it would otherwise be, in the emitter's plane. It goes after `Motion`.
struct Orbit {
    static constexpr auto name = "Orbit";
    static constexpr auto help = "Circles each particle around its path.";
    static constexpr Stepping stepping = Stepping::pointwise;

    Input<float> radius = 50;                ///< Pixels, at birth.
    Input<float> speed = 90;                 ///< Degrees a second.
    Input<float> angle{0, 360};              ///< Degrees, at birth.
    std::optional<Input<float>> endRadius{}; ///< At death.

    Modifies<Vec3> position = param::position;
    Reads<float> age = param::age;
    Reads<float> normalizedAge = param::normalizedAge;
    Reads<Vec3> axisX = param::axisX;
    Reads<Vec3> axisY = param::axisY;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

/// Shortens velocities that are too long, and the way that they made in the step. It goes after `Motion`.
struct SpeedLimit {
    static constexpr auto name = "SpeedLimit";
    static constexpr auto help = "Keeps particles below a speed.";

    Input<float> limit = 500; ///< Pixels a second.

    Before<Vec3> startPosition = param::position;
    Writes<Vec3> position = param::position;
    Writes<Vec3> velocity = param::velocity;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

} // namespace mote
