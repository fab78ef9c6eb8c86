#pragma once

#include "mote/ports.hpp"

#include <optional>

namespace mote {

struct Motion {
    static constexpr auto name = "Motion";
    static constexpr auto help =
        "Moves particles by their velocity, under the forces above it. It is exact at any step for constant forces, "
        "and those that depend on the position gain no energy from stepping.";
    static constexpr Stepping stepping = Stepping::integral;
    using SharesBatches = Motion;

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

/// It sets the velocity too. To shape the path, let its inputs name varyings, and `Animate` those.
struct Travel {
    static constexpr auto name = "Travel";
    static constexpr auto help = "Moves particles at a given speed and direction, instead of Motion, so forces do not "
                                 "act on them. It works in the emitter's coordinates at each particle's birth.";
    static constexpr Stepping stepping = Stepping::integral;
    using SharesBatches = Travel;

    Input<float> speed = 100;   ///< Pixels a second.
    Input<float> direction = 0; ///< Degrees.
    Input<Vec2> drift{};        ///< Pixels a second: a velocity to add.
    float endSpeedScale = 1;    ///< The speed changes evenly through life, to this share of it.

    Writes<Vec3> position = param::position;
    Writes<Vec3> velocity = param::velocity;
    Reads<Vec3> axisX = param::axisX;
    Reads<Vec3> axisY = param::axisY;
    Reads<float> normalizedAge = param::normalizedAge;
    Reads<float> lifetime = param::lifetime;

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
};

struct Spin {
    static constexpr auto name = "Spin";
    static constexpr auto help = "Turns sprites. A mirrored emitter reverses it.";
    static constexpr Stepping stepping = Stepping::integral;
    using SharesBatches = Spin;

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

struct Orbit {
    static constexpr auto name = "Orbit";
    static constexpr auto help = "Circles each particle around its path, in the emitter's plane. It goes after Motion.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Orbit;

    Input<float> radius = 50;                ///< Pixels, at birth.
    Input<float> speed = 90;                 ///< Degrees a second.
    Input<float> angle{0, 360};              ///< Degrees, at birth.
    std::optional<Input<float>> endRadius{}; ///< Pixels, at death. By default, `radius`.

    Modifies<Vec3> position = param::position;
    Reads<float> age = param::age;
    Reads<float> normalizedAge = param::normalizedAge;
    Reads<Vec3> axisX = param::axisX;
    Reads<Vec3> axisY = param::axisY;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

/// Each particle passes smoothly through random places around its path, from rest on the path at its birth. As with
/// forces, turning the emitter does not turn it, and scaling the emitter scales it.
struct Wander {
    static constexpr auto name = "Wander";
    static constexpr auto help =
        "Lets each particle stray from its path by its age alone, so it is exact at any step. It goes after Motion.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Wander;

    Input<float> distance = 20; ///< Pixels: how far the places lie from the path at most, along each axis.
    Input<float> frequency = 1; ///< Places a second.
    Vec3 stretch{1, 1, 1};      ///< Multiplies the distance along each axis.
    Input<float> seed{0, 1};    ///< Particles with equal seeds wander alike.

    Modifies<Vec3> position = param::position;
    Reads<float> age = param::age;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

/// It shortens both the velocity and the distance that the particle has moved in the step.
struct SpeedLimit {
    static constexpr auto name = "SpeedLimit";
    static constexpr auto help = "Keeps particles below a speed. It goes after Motion.";
    using SharesBatches = SpeedLimit;

    Input<float> limit = 500; ///< Pixels a second.

    Before<Vec3> startPosition = param::position;
    Writes<Vec3> position = param::position;
    Writes<Vec3> velocity = param::velocity;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

} // namespace mote
