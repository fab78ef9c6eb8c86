#pragma once

#include "mote/particles.hpp"

namespace mote::detail {

/// Weighted sums over particles.
struct LightSums {
    Vec3 origin; ///< Places count from here, so that their squares stay precise.
    float weight = 0;
    Vec3 place{};
    float spread = 0; ///< Of the distance squared.
    float area = 0;
    Vec3 color{};
};

/// Particles to add to a light.
struct LightSource {
    const Slice& slice;
    const Appearance& appearance;
    float factor;    ///< How many particles each of these stands for, times their light.
    bool byAdditive; ///< Each counts only as far as it is additive.
};

void addToLight(LightSums& sums, const LightSource& source);

} // namespace mote::detail
