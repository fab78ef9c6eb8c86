#include "mote/math.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/math.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

Floats sinOf(Floats degrees, Floats /*unused*/) {
    return direction(degrees).sin;
}
Floats cosOf(Floats degrees, Floats /*unused*/) {
    return direction(degrees).cos;
}
Floats expOf(Floats x, Floats /*unused*/) {
    return exp(x);
}
Floats logOf(Floats x, Floats /*unused*/) {
    return log(x);
}
Floats atan2Of(Floats y, Floats x) {
    return atan2(y, x);
}

/// The caller's arrays have no padding, so the tail goes through a copy.
template <Floats (*Function)(Floats, Floats)>
void apply(std::span<float> first, const float* second) {
    const std::size_t whole = first.size() - first.size() % lanes;
    MOTE_FOR_VECTORS (i, whole) {
        store(Function(load(&first[i]), load(second + i)), &first[i]);
    }
    if (const std::size_t rest = first.size() - whole; rest > 0) {
        std::array<float, lanes> firstTail{};
        std::array<float, lanes> secondTail{};
        std::copy_n(&first[whole], rest, firstTail.data());
        std::copy_n(second + whole, rest, secondTail.data());
        store(Function(load(firstTail.data()), load(secondTail.data())), firstTail.data());
        std::copy_n(firstTail.data(), rest, &first[whole]);
    }
}

void sinAll(std::span<float> x) {
    apply<sinOf>(x, x.data());
}
void cosAll(std::span<float> x) {
    apply<cosOf>(x, x.data());
}
void expAll(std::span<float> x) {
    apply<expOf>(x, x.data());
}
void logAll(std::span<float> x) {
    apply<logOf>(x, x.data());
}
void atan2All(std::span<float> y, const float* x) {
    apply<atan2Of>(y, x);
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::math {

void sinDegrees(std::span<float> degrees) {
    MOTE_DISPATCH(sinAll, degrees);
}
void cosDegrees(std::span<float> degrees) {
    MOTE_DISPATCH(cosAll, degrees);
}
void exp(std::span<float> x) {
    MOTE_DISPATCH(expAll, x);
}
void log(std::span<float> x) {
    MOTE_DISPATCH(logAll, x);
}
void atan2Degrees(std::span<float> y, std::span<const float> x) {
    MOTE_DISPATCH(atan2All, y, x.data());
}

float sinDegrees(float degrees) {
    sinDegrees({&degrees, 1});
    return degrees;
}

float cosDegrees(float degrees) {
    cosDegrees({&degrees, 1});
    return degrees;
}

float exp(float x) {
    exp({&x, 1});
    return x;
}

float log(float x) {
    log({&x, 1});
    return x;
}

float atan2Degrees(float y, float x) {
    atan2Degrees({&y, 1}, {&x, 1});
    return y;
}

} // namespace mote::math
#endif
