// The functions of <mote/math.hpp> on vectors: Taylor series on a reduced range. Included by kernels.hpp.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

inline constexpr float radiansPerDegree = 0.017453292519943295f;

/// first + x * (second + x * (...))
template <class... Rest>
HWY_INLINE Floats polynomial([[maybe_unused]] Floats x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return first;
    } else {
        return first + x * polynomial(x, rest...);
    }
}

struct Direction {
    Floats cos, sin;
};

/// Exact at multiples of 90 degrees. Angles past 2^22 quarter turns, which a float cannot resolve, stay bounded.
HWY_INLINE Direction direction(Floats degrees) {
    const Floats quarters = degrees * (1.f / 90);
    const Floats x = clamp((degrees - round(quarters) * 90.f) * radiansPerDegree, -1.f, 1.f);
    const Floats x2 = x * x;
    const Floats sin = x + x * x2 * polynomial(x2, -1.f / 6, 1.f / 120, -1.f / 5040, 1.f / 362880);
    const Floats cos = polynomial(x2, 1.f, -1.f / 2, 1.f / 24, -1.f / 720, 1.f / 40320);

    const Bits quadrant = roundToBits(quarters);
    const Mask swapped = hasBit(quadrant, 1U);
    const Bits sinSign = shiftLeft<30>(quadrant & 2U);
    const Bits cosSign = shiftLeft<30>((quadrant + 1U) & 2U);
    return {fromBits(bitsOf(select(swapped, sin, cos)) ^ cosSign),
            fromBits(bitsOf(select(swapped, cos, sin)) ^ sinSign)};
}

// ln 2 in two parts; the first has so few bits that its multiples are exact.
inline constexpr float ln2High = 0.693359375f;
inline constexpr float ln2Low = -2.12194440e-4f;

HWY_INLINE Floats exp(Floats x) {
    const Floats held = clamp(x, -87.f, 88.f);
    const Floats doublings = round(held * 1.44269504f);
    const Floats r = (held - doublings * ln2High) - doublings * ln2Low;
    const Floats series = polynomial(r, 1.f, 1.f, 1.f / 2, 1.f / 6, 1.f / 24, 1.f / 120, 1.f / 720, 1.f / 5040);
    return select(x < -87.f, 0.f, series * fromBits(shiftLeft<23>(roundToBits(doublings) + 127U)));
}

HWY_INLINE Floats log(Floats x) {
    // x = m * 2^e, with m between the roots of 1/2 and 2; log m = 2 atanh((m - 1) / (m + 1)).
    const Bits rootHalf = bitsOf(0.70710678f);
    const Bits shifted = bitsOf(max(x, 1e-37f)) + (bitsOf(1.f) - rootHalf);
    const Floats e = toFloats(shiftRight<23>(shifted) - 127U);
    const Floats m = fromBits((shifted & 0x007fffffU) + rootHalf);
    const Floats s = (m - 1.f) / (m + 1.f);
    return (s * polynomial(s * s, 2.f, 2.f / 3, 2.f / 5, 2.f / 7, 2.f / 9) + e * ln2Low) + e * ln2High;
}

HWY_INLINE Floats atan2(Floats y, Floats x) {
    const Floats larger = max(abs(x), abs(y));
    const Floats slope = select(larger > 0.f, min(abs(x), abs(y)) / larger, 0.f);
    const Mask pastSixteenth = slope > 0.41421356f; // tan 22.5 degrees
    const Floats t = select(pastSixteenth, (slope - 1.f) / (slope + 1.f), slope);
    const Floats series =
        t * polynomial(t * t, 1.f, -1.f / 3, 1.f / 5, -1.f / 7, 1.f / 9, -1.f / 11, 1.f / 13, -1.f / 15, 1.f / 17);
    Floats degrees = series * (1 / radiansPerDegree) + select(pastSixteenth, 45.f, 0.f);
    degrees = select(abs(y) > abs(x), 90.f - degrees, degrees);
    degrees = select(x < 0.f, 180.f - degrees, degrees);
    return select(y < 0.f, -degrees, degrees);
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
