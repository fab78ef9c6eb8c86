// The easing functions, on 0..1; included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// After `bezier`, the enum lists each family of eases as in, out and in-out.
inline constexpr std::size_t easesInFamily = 3;

/// 1 - cos(t * 90 degrees). It is the Taylor series, rearranged to be exact at 0 and 1.
HWY_INLINE Floats sineIn(Floats t) {
    const Floats square = t * t;
    const Floats rest = polynomial(square, 0.23370055f, -1.9968958e-2f, 8.945230e-4f, -2.47373e-5f, 4.647e-7f);
    return square + square * (1.f - square) * rest;
}

/// Four parabolas, each a quarter as high as the one before.
HWY_INLINE Floats bounceIn(Floats t) {
    const Floats x = (1.f - t) * 2.75f;
    const Floats middle = select(x < 1.f, 0.f, select(x < 2.f, 1.5f, select(x < 2.5f, 2.25f, 2.625f)));
    const Floats height = select(x < 1.f, 1.f, select(x < 2.f, 0.25f, select(x < 2.5f, 0.0625f, 0.015625f)));
    return height - (x - middle) * (x - middle);
}

/// The "in" form of a family of eases. `Family` names that form, as `Ease::inQuad` does.
template <Ease Family>
HWY_INLINE Floats easeIn(Floats t) {
    constexpr float tenDoublings = 6.9314718f;
    constexpr float tenPercentOvershoot = 1.70158f;
    switch (Family) {
    case Ease::inQuad:
        return t * t;
    case Ease::inCubic:
        return t * t * t;
    case Ease::inQuart:
        return t * t * (t * t);
    case Ease::inQuint:
        return t * t * (t * t) * t;
    case Ease::inSine:
        return sineIn(t);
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

/// A key's ease, which is of the family whose "in" form is `Family`.
template <Ease Family>
class Easing {
public:
    explicit Easing(const Key& key) : m_variant(static_cast<int>(key.ease) - static_cast<int>(Family)) {}

    HWY_INLINE Floats operator()(Floats t) const {
        if (m_variant < 2) {
            return m_variant == 0 ? easeIn<Family>(t) : 1.f - easeIn<Family>(1.f - t);
        }
        const Floats half = easeIn<Family>(2.f * min(t, 1.f - t)) * 0.5f;
        return select(t < 0.5f, half, 1.f - half);
    }

private:
    int m_variant; ///< 0 for in, 1 for out and 2 for in-out.
};

template <>
class Easing<Ease::bezier> {
public:
    explicit Easing(const Key& key) : m_handle1(key.handle1), m_handle2(key.handle2) {}

    HWY_INLINE Floats operator()(Floats t) const {
        Floats s = 0.5f;
        float stride = 0.25f;
        for (int halving = 0; halving < 20; ++halving) {
            s = s + select(cubicBezier(m_handle1.x, m_handle2.x, s) < t, stride, -stride);
            stride /= 2;
        }
        return select((t > 0.f) & (t < 1.f), cubicBezier(m_handle1.y, m_handle2.y, s), t);
    }

private:
    Vec2 m_handle1;
    Vec2 m_handle2;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
