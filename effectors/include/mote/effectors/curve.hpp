#pragma once

#include "mote/function_ref.hpp"
#include "mote/numbers.hpp"

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace mote {

class Fields;

// clang-format off
/// How a curve gets from one key to the next. `step` holds the value until then.
enum class Ease : std::uint8_t {
    linear, step, bezier,
    inQuad, outQuad, inOutQuad,
    inCubic, outCubic, inOutCubic,
    inQuart, outQuart, inOutQuart,
    inQuint, outQuint, inOutQuint,
    inSine, outSine, inOutSine,
    inExpo, outExpo, inOutExpo,
    inCirc, outCirc, inOutCirc,
    inBack, outBack, inOutBack,
    inElastic, outElastic, inOutElastic,
    inBounce, outBounce, inOutBounce,
};

constexpr auto enumNames(Ease /*tag*/) {
    return std::to_array<std::string_view>({
        "linear", "step", "bezier",
        "inQuad", "outQuad", "inOutQuad",
        "inCubic", "outCubic", "inOutCubic",
        "inQuart", "outQuart", "inOutQuart",
        "inQuint", "outQuint", "inOutQuint",
        "inSine", "outSine", "inOutSine",
        "inExpo", "outExpo", "inOutExpo",
        "inCirc", "outCirc", "inOutCirc",
        "inBack", "outBack", "inOutBack",
        "inElastic", "outElastic", "inOutElastic",
        "inBounce", "outBounce", "inOutBounce",
    });
}
// clang-format on

/// What an effector does with its value and a parameter's.
enum class Combine : std::uint8_t { multiply, add, set };

constexpr auto enumNames(Combine /*tag*/) {
    return std::to_array<std::string_view>({"multiply", "add", "set"});
}

struct Key {
    float at = 0;
    Numbers value = 0;
    Ease ease = Ease::linear;  ///< Towards the next key.
    Vec2 handle1{0.25f, 0.1f}; ///< For `Ease::bezier`, as in CSS's cubic-bezier().
    Vec2 handle2{0.25f, 1};

    void describe(Fields& f);
};

/// Numbers, vectors or colours over a number, held flat outside the keys. Two keys at one place make a jump.
struct Curve {
    std::vector<Key> keys;

    Curve() = default;
    /// Evenly spaced from 0 to 1: `{16, 4}`, or a ramp of colours.
    Curve(std::initializer_list<Numbers> values);
    /// `{{0, 1, Ease::outQuad}, {1, 0}}`
    Curve(std::initializer_list<Key> sortedKeys) : keys(sortedKeys) {}

    /// Straight lines between `count` values of a function, from 0 to 1.
    [[nodiscard]] static Curve bake(FunctionRef<Numbers(float)> function, std::size_t count = 65);
};

} // namespace mote
