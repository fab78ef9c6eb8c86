#pragma once

#include "mote/ports.hpp"

#include <optional>

/// Forces add to the acceleration and the damping, so they go before `Motion`. Turning the emitter does not turn
/// them, unless the system is in local space. Scaling the emitter scales them.
namespace mote {

struct Gravity {
    static constexpr auto name = "Gravity";
    static constexpr auto help = "Pulls all particles in one direction.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Gravity;

    Input<Vec3> acceleration{0, 200}; ///< Pixels a second squared.

    Modifies<Vec3> total = param::acceleration;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

struct Drag {
    static constexpr auto name = "Drag";
    static constexpr auto help = "Slows particles down.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Drag;

    Input<float> drag = 1; ///< Per second: speed falls to 1/e in mass/drag seconds.

    Modifies<float> damping = param::damping;
    Reads<float> mass = param::mass;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

struct Wind {
    static constexpr auto name = "Wind";
    static constexpr auto help = "Drags particles towards the velocity of the air.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Wind;

    Input<Vec3> velocity{50, 0}; ///< Pixels a second.
    Input<float> drag = 1;       ///< Per second.
    float gusts = 0;             ///< The share by which the velocity rises and falls.
    float gustPeriod = 2;        ///< Seconds from one random strength to the next.

    Modifies<Vec3> total = param::acceleration;
    Modifies<float> damping = param::damping;
    Reads<float> mass = param::mass;
    Reads<float> time = param::time;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

struct Attractor {
    static constexpr auto name = "Attractor";
    static constexpr auto help =
        "Pulls particles to a point, or pushes them from it. At the point itself it does nothing.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Attractor;

    Input<float> strength = 100; ///< Pixels a second squared.
    Input<Vec3> center{};
    std::optional<float> range{}; ///< Pixels: the strength is divided by 1 + (distance / range)^2.
    bool relative = true;         ///< The centre is in the emitter's coordinates at each particle's birth.

    Modifies<Vec3> total = param::acceleration;
    Reads<Vec3> position = param::position;
    Reads<Vec3> origin = param::origin;
    Reads<Vec3> axisX = param::axisX;
    Reads<Vec3> axisY = param::axisY;
    Reads<float> mass = param::mass;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

struct Vortex {
    static constexpr auto name = "Vortex";
    static constexpr auto help = "Pushes particles around an axis. A mirrored emitter reverses a relative one.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Vortex;

    Input<float> strength = 100; ///< Pixels a second squared, clockwise on screen.
    Input<Vec3> center{};
    std::optional<float> range{}; ///< Pixels: the strength is divided by 1 + (distance from axis / range)^2.
    bool relative = true;
    Vec3 axis{0, 0, 1};

    Modifies<Vec3> total = param::acceleration;
    Reads<Vec3> position = param::position;
    Reads<Vec3> origin = param::origin;
    Reads<Vec3> axisX = param::axisX;
    Reads<Vec3> axisY = param::axisY;
    Reads<float> mass = param::mass;
    Reads<float> handedness = param::handedness;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

struct Turbulence {
    static constexpr auto name = "Turbulence";
    static constexpr auto help = "Stirs particles with eddies of curl noise, which do not gather them anywhere.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Turbulence;

    Input<float> strength = 100; ///< Pixels a second squared, typically.
    float size = 100;            ///< Of an eddy, in pixels.
    float evolution = 0.5;       ///< How often a second the pattern is renewed.

    Modifies<Vec3> total = param::acceleration;
    Reads<Vec3> position = param::position;
    Reads<float> mass = param::mass;
    Reads<float> time = param::time;

    void describe(Fields& f);
    void update(RawBatch& batch) const;
};

/// The particles of one play of one system flock with each other.
struct Flock {
    static constexpr auto name = "Flock";
    static constexpr auto help =
        "Steers particles apart, along with their neighbours, and towards them, like birds or fish.";

    float radius = 40;                   ///< Pixels within which another is a neighbour.
    Input<float> spacing = 16;           ///< Pixels within which a neighbour pushes it away.
    Input<float> separation = 600;       ///< Pixels a second squared: that push at its strongest.
    Input<float> alignment = 3;          ///< Per second: how fast it takes on its neighbours' mean velocity.
    Input<float> cohesion = 2;           ///< Per second squared: times the way to their middle.
    std::optional<Input<float>> speed{}; ///< Pixels a second that it tries to keep up.

    Modifies<Vec3> total = param::acceleration;
    Reads<Vec3> position = param::position;
    Reads<Vec3> velocity = param::velocity;

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
};

} // namespace mote
