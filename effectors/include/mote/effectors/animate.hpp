#pragma once

#include "mote/effectors/curve.hpp"
#include "mote/ports.hpp"

#include <optional>

namespace mote {

/// The parameter may be any numeric one, uniform or varying, and the curve may run over any number.
///
///     Animate{param::size, {1, 0}}                                  // Shrinks over life.
///     Animate{param::color, {yellow, red}}                          // A ramp, which tints the start colour.
///     Animate{param::emissionRate, {0, 200}, Combine::set, Param<float>{"Throttle"}}
struct Animate {
    static constexpr auto name = "Animate";
    static constexpr auto help = "Changes a parameter by a curve, over each particle's life unless told otherwise.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Animate;

    Modifies<Numbers> parameter{};
    Curve curve{0, 1}; ///< Of the parameter's type, or of numbers, which then serve every component.
    Combine mode = Combine::multiply;
    Input<float> by = param::normalizedAge; ///< What the curve runs over: any number, such as age or speed.
    bool repeat = false;                    ///< The curve starts over after its last key.
    /// If either is given, the result is from + curve * (to - from), and each particle may draw its own two.
    std::optional<AnyInput> from{}; ///< 0 by default.
    std::optional<AnyInput> to{};   ///< 1 by default.

    void describe(Fields& f);
    void plan(Plan& plan) const;
    void update(RawBatch& batch) const;
};

struct Fade {
    static constexpr auto name = "Fade";
    static constexpr auto help =
        "Fades particles in after birth and out before death. Where the two overlap, the fainter holds.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Fade;

    float in = 0; ///< How long the rise takes, as a fraction of life.
    float out = 0;
    bool inSeconds = false; ///< `in` and `out` are in seconds instead.

    Modifies<float> parameter = param::alpha;
    Reads<float> normalizedAge = param::normalizedAge;
    Reads<float> age = param::age;
    Reads<float> lifetime = param::lifetime;

    void describe(Fields& f);
    static void plan(Plan& plan) {
        plan.isCosmetic = true;
        plan.growth = Growth{};
    }
    void update(RawBatch& batch) const;
};

struct Flipbook {
    static constexpr auto name = "Flipbook";
    static constexpr auto help = "Plays the frames of the system's Sheet, or of its built-in sprite.";
    static constexpr Stepping stepping = Stepping::pointwise;
    using SharesBatches = Flipbook;

    std::optional<Input<float>> rate{};   ///< Frames a second. By default, all the frames once in a life.
    Input<float> start = 0;               ///< The frame at birth, rounded down: `{0, 8}` is any of eight.
    bool loop = true;                     ///< If false, the last frame is held.
    std::optional<Input<float>> frames{}; ///< How many to play, rounded down. By default, all.
    Input<float> first = 0;               ///< The sheet's frame at which the played ones begin.

    Modifies<float> frame = param::frame;
    Reads<Sheet> sheet = param::sheet;
    Reads<Texture> texture = param::texture;
    Reads<float> normalizedAge = param::normalizedAge;
    Reads<float> age = param::age;
    Reads<Material> material = param::material;

    void describe(Fields& f);
    static void plan(Plan& plan) { plan.isCosmetic = true; }
    void update(RawBatch& batch) const;
};

} // namespace mote
