#pragma once

#include "mote/effectors/curve.hpp"
#include "mote/ports.hpp"

#include <optional>

namespace mote {

/// Drives any numeric parameter, uniform or varying, by a curve over any number.
///
///     Animate{param::size, {1, 0}}                                  // Shrinks over life.
///     Animate{param::color, {yellow, red}}                          // A ramp, which tints the start colour.
///     Animate{param::emissionRate, {0, 200}, Combine::set, Param<float>{"Throttle"}}
struct Animate {
    static constexpr auto name = "Animate";
    static constexpr auto help = "Changes a parameter by a curve, over each particle's life unless told otherwise.";
    static constexpr Stepping stepping = Stepping::pointwise;

    Modifies<Numbers> parameter{};
    Curve curve{0, 1}; ///< Of the parameter's type, or of numbers, which then serve every component.
    Combine mode = Combine::multiply;
    Input<float> by = param::normalizedAge; ///< Or the age, the speed, the time, or any other.
    bool repeat = false;                    ///< The curve starts over after its last key.
    /// If either is given, the result is from + curve * (to - from), and each particle may draw its own two.
    std::optional<AnyInput> from{}; ///< 0 by default.
    std::optional<AnyInput> to{};   ///< 1 by default.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
};

/// Multiplies the alpha by a rise after birth and a fall before death. Where they overlap, the lesser holds.
struct Fade {
    static constexpr auto name = "Fade";
    static constexpr auto help = "Fades particles in after birth and out before death.";
    static constexpr Stepping stepping = Stepping::pointwise;

    float in = 0; ///< How long the rise takes, as a fraction of life.
    float out = 0;
    bool inSeconds = false; ///< The two are seconds instead.

    Modifies<float> parameter = param::alpha;
    Reads<float> normalizedAge = param::normalizedAge;
    Reads<float> age = param::age;
    Reads<float> lifetime = param::lifetime;

    void describe(Fields& f);
    static void plan(Plan& plan) { plan.isCosmetic = true; }
    void update(RawBatch& batch) const;
};

/// Plays the frames of the system's `Sheet`.
struct Flipbook {
    static constexpr auto name = "Flipbook";
    static constexpr auto help = "Plays the frames of the system's Sheet.";
    static constexpr Stepping stepping = Stepping::pointwise;

    std::optional<Input<float>> rate{};   ///< Frames a second. By default, all the frames once in a life.
    Input<float> start = 0;               ///< Rounded down, so `{0, 8}` is any of eight.
    bool loop = true;                     ///< Or else the last frame is held.
    std::optional<Input<float>> frames{}; ///< If fewer than the sheet has; rounded down.
    Input<float> first = 0;               ///< Of the sheet: where those frames begin.

    Modifies<float> frame = param::frame;
    Reads<Sheet> sheet = param::sheet;
    Reads<float> normalizedAge = param::normalizedAge;
    Reads<float> age = param::age;

    void describe(Fields& f);
    static void plan(Plan& plan) { plan.isCosmetic = true; }
    void update(RawBatch& batch) const;
};

} // namespace mote
