#pragma once

#include "mote/effectors/curve.hpp"
#include "mote/effectors/shapes.hpp"
#include "mote/ports.hpp"

#include <optional>

/// Start values. Where two set one parameter, the later wins.
namespace mote {

struct StartValue {
    static constexpr auto name = "StartValue";
    static constexpr auto help =
        "Gives each newborn its value of a numeric parameter, or sets a declared uniform at each reset.";
    using SharesBatches = StartValue;

    Sets<Numbers> parameter{};
    AnyInput value{};
    Combine mode = Combine::set;

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void reset(Step& step) const;
    void initialize(RawBatch& batch) const;
};

/// Its fields mean what those of `Animate` do.
///
///     StartCurve{param::lifetime, {1, 0.2f}}   // Lives get shorter through the duration.
struct StartCurve {
    static constexpr auto name = "StartCurve";
    static constexpr auto help = "Gives each newborn a value from a curve, such as one over the duration.";
    using SharesBatches = StartCurve;

    Sets<Numbers> parameter{};
    Curve curve{0, 1};
    Combine mode = Combine::set;
    Input<float> by = param::progress; ///< What the curve runs over: any number that is known at birth.
    bool repeat = false;
    std::optional<AnyInput> from{};
    std::optional<AnyInput> to{};

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void initialize(RawBatch& batch) const;
};

struct StartPosition {
    static constexpr auto name = "StartPosition";
    static constexpr auto help = "Places newborns in a shape around the emitter.";
    using SharesBatches = StartPosition;

    Shape shape = Point{};
    Input<Vec3> offset{}; ///< Pixels.

    Sets<Vec3> position = param::position;
    Sets<Vec3> heading = param::heading;

    void describe(Fields& f);
    void initialize(RawBatch& batch) const;
};

struct StartVelocity {
    static constexpr auto name = "StartVelocity";
    static constexpr auto help =
        "Launches newborns in the plane of x and y. For a cone in 3D, launch them along a Cone shape.";
    using SharesBatches = StartVelocity;

    Input<float> speed = 100;             ///< Pixels a second.
    Input<float> direction = 0;           ///< Degrees: 0 is right, and -90 up.
    std::optional<Input<float>> spread{}; ///< Degrees, the full angle. By default 360, or 0 along a shape.
    int fan = 0;                          ///< If not 0, newborns take this many evenly spaced directions in turn.
    bool alongShape = false; ///< Directions are relative to the heading of an earlier `StartPosition`'s shape.

    Sets<Vec3> velocity = param::velocity;
    Reads<Vec3> heading = param::heading;
    Reads<float> birthIndex = param::birthIndex;

    void describe(Fields& f);
    void initialize(RawBatch& batch) const;
};

} // namespace mote
