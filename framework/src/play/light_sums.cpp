#include "play/light_sums.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "play/light_sums.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

HWY_INLINE float sumOfLanes(Floats values) {
    std::array<float, lanes> each{};
    store(values, each.data());
    return std::accumulate(each.begin(), each.end(), 0.f);
}

HWY_INLINE Vec3 sumOfLanes(const Vectors& vectors) {
    return {sumOfLanes(vectors.x), sumOfLanes(vectors.y), sumOfLanes(vectors.z)};
}

void sumLight(detail::LightSums& sums, const detail::LightSource& source) {
    const Slice& slice = source.slice;
    const auto three = [&](auto parameter) {
        return std::array{slice.read(parameter, 0), slice.read(parameter, 1), slice.read(parameter, 2)};
    };
    const std::array positions = three(param::position);
    const std::array colors = three(param::color);
    const std::array sizes{slice.read(param::size), slice.read(param::scale, 0), slice.read(param::scale, 1)};
    const RawColumn alphas = slice.read(param::alpha);
    const RawColumn shares = source.byAdditive ? slice.read(param::additive) : RawColumn{nullptr, 1};
    const RawColumn ages = slice.read(param::normalizedAge);
    const Transform& toWorld = source.appearance.transform;
    const Vec3 shift = toWorld.origin - sums.origin;
    const Color tint = source.appearance.tint;
    const auto unit = [](Floats value) HWY_ATTR { return clamp(value, 0.f, 1.f); };

    Floats weights = 0;
    Floats spreads = 0;
    Floats areas = 0;
    Vectors places{0.f, 0.f, 0.f};
    Vectors lights = places;
    MOTE_FOR_VECTORS (i, slice.size()) {
        // A hole may hold anything, so even its values are left out.
        const auto living = [isAlive = load(ages, i) < 1.f](Floats value)
                                HWY_ATTR { return select(isAlive, value, 0.f); };
        const Vectors size = load(sizes, i);
        const Floats area =
            living(abs(size.x * size.x * size.y * size.z * (source.appearance.scale.x * source.appearance.scale.y)));
        const Floats weight = living(area * unit(load(alphas, i) * tint.a) * unit(load(shares, i)) * source.factor);
        const Vectors own = load(positions, i);
        const auto along = [&](float Vec3::* axis) HWY_ATTR {
            return living(own.x * toWorld.x.*axis + own.y * toWorld.y.*axis + own.z * toWorld.z.*axis + shift.*axis);
        };
        const Vectors place{along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)};
        const Vectors color = load(colors, i);
        weights = weights + weight;
        places = places + place * weight;
        spreads = spreads + dot(place, place) * weight;
        areas = areas + area * weight;
        lights = lights + Vectors{living(unit(color.x * tint.r)), living(unit(color.y * tint.g)),
                                  living(unit(color.z * tint.b))} *
                              weight;
    }
    sums = {sums.origin,
            sums.weight + sumOfLanes(weights),
            sums.place + sumOfLanes(places),
            sums.spread + sumOfLanes(spreads),
            sums.area + sumOfLanes(areas),
            sums.color + sumOfLanes(lights)};
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

void detail::addToLight(LightSums& sums, const LightSource& source) {
    MOTE_DISPATCH(sumLight, sums, source);
}

} // namespace mote
#endif
