#pragma once

#include "mote/ports.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {

/// A number that is drawn evenly between two ends, which files give in either order.
struct Span {
    float a = 0;
    float b = a;

    [[nodiscard]] static Span around(float base, float variance) { return {base - variance, base + variance}; }

    [[nodiscard]] float min() const { return std::min(a, b); }
    [[nodiscard]] float max() const { return std::max(a, b); }
    [[nodiscard]] bool isConstant() const { return a == b; }
    [[nodiscard]] bool isAlways(float value) const { return a == value && b == value; }
    [[nodiscard]] Input<float> input() const { return isConstant() ? Input<float>{a} : Input<float>{min(), max()}; }

    // Adding 0 keeps a negative zero out of saved files.
    friend Span operator*(Span span, float factor) { return {span.a * factor + 0.f, span.b * factor + 0.f}; }
    friend Span operator+(Span span, float offset) { return {span.a + offset, span.b + offset}; }
};

} // namespace mote::detail
