// The easing functions, on 0..1; included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Four parabolas, each a quarter as high as the one before.
HWY_INLINE Floats bounceIn(Floats t) {
    const Floats x = (1.f - t) * 2.75f;
    const Floats middle = select(x < 1.f, 0.f, select(x < 2.f, 1.5f, select(x < 2.5f, 2.25f, 2.625f)));
    const Floats height = select(x < 1.f, 1.f, select(x < 2.f, 0.25f, select(x < 2.5f, 0.0625f, 0.015625f)));
    return height - (x - middle) * (x - middle);
}

/// The "in" form of a family of eases. `family` names that form, as `Ease::inQuad` does.
inline Floats easeIn(Ease family, Floats t) {
    constexpr float tenDoublings = 6.9314718f;
    constexpr float tenPercentOvershoot = 1.70158f;
    switch (family) {
    case Ease::inQuad:
        return t * t;
    case Ease::inCubic:
        return t * t * t;
    case Ease::inQuart:
        return t * t * (t * t);
    case Ease::inQuint:
        return t * t * (t * t) * t;
    case Ease::inSine:
        return 1.f - direction(t * 90.f).cos;
    case Ease::inExpo:
        return select(t > 0.f, exp((t - 1.f) * tenDoublings), 0.f);
    case Ease::inCirc:
        return 1.f - sqrt(1.f - t * t);
    case Ease::inBack:
        return t * t * (t + (t - 1.f) * tenPercentOvershoot);
    case Ease::inElastic:
        return select(t > 0.f, exp((t - 1.f) * tenDoublings) * direction((t - 1.f) * 1200.f).cos, 0.f);
    default:
        return bounceIn(t);
    }
}

/// One coordinate of a cubic from 0 to 1 with the two control values between.
HWY_INLINE Floats cubicBezier(float first, float second, Floats s) {
    return s * polynomial(s, 3 * first, 3 * (second - 2 * first), 1 + 3 * (first - second));
}

inline Floats easeBezier(const Key& key, Floats t) {
    Floats s = 0.5f;
    float stride = 0.25f;
    for (int halving = 0; halving < 20; ++halving) {
        s = s + select(cubicBezier(key.handle1.x, key.handle2.x, s) < t, stride, -stride);
        stride /= 2;
    }
    return select((t > 0.f) & (t < 1.f), cubicBezier(key.handle1.y, key.handle2.y, s), t);
}

/// Applies an ease other than `linear` and `step`. The enum lists each family as in, out, in-out.
inline Floats ease(const Key& key, Floats t) {
    if (key.ease == Ease::bezier) {
        return easeBezier(key, t);
    }
    const int variant = static_cast<int>(key.ease) % 3;
    const auto family = static_cast<Ease>(static_cast<int>(key.ease) - variant);
    if (variant < 2) {
        return variant == 0 ? easeIn(family, t) : 1.f - easeIn(family, 1.f - t);
    }
    const Floats half = easeIn(family, 2.f * min(t, 1.f - t)) * 0.5f;
    return select(t < 0.5f, half, 1.f - half);
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
