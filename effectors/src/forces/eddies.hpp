// The flow of `Turbulence` in 2D; included after kernels.hpp, once for each instruction set.
//
// It is the curl of simplex noise, so it has no divergence. Each corner of a lattice of triangles holds an eddy, which
// reaches as far as the opposite sides, so a place feels three. Each eddy turns at a random rate of its own: the
// pattern changes without a third dimension of noise.
//
// The three stages are apart so that a caller can give each its own loop, which keeps more vectors in flight.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE::eddies {

/// Lattice sides for each unit of `Turbulence::size`. With it, eddies are as large as those of `noiseSlope`.
inline constexpr float cellsPerSize = 0.67f;
/// Makes the result of `flow` as strong as that of `noiseSlope`.
inline constexpr float gain = 17.2f;

inline constexpr std::uint32_t strideX = 0x8da6b343U;
inline constexpr std::uint32_t strideY = 0xd8163841U;

/// A place in a rhombus of two triangles. Lengths are in heights of a triangle.
struct Place {
    Floats x, y;     ///< From the middle of the rhombus.
    Floats side;     ///< The triangle's third corner is at (side, -side). The others are on the line x = y.
    Floats firstKey; ///< Bits that name the corner with the lowest x + y.
    Floats thirdKey; ///< The same for the third corner.
};

/// Which way the eddies of a triangle's corners point. Each direction is about 1/16 long.
struct Directions {
    Direction first, second, third;
};

struct Flow {
    Floats x, y;
};

/// `x` and `y` are in cells. No row of the lattice runs along an axis.
HWY_INLINE Place locate(Floats x, Floats y) {
    const Floats skew = (x + y) * 0.3660254f; // (sqrt 3 - 1) / 2 makes squares of the rhombi.
    const Floats u = x + skew;
    const Floats v = y + skew;
    const Bits key = bitsOf(u + roundingBias) * strideX + bitsOf(v + roundingBias) * strideY;
    const Floats du = u - round(u);
    const Floats dv = v - round(v);
    const Mask isAlongU = du > dv;
    constexpr float own = 1.1153551f;    // cos 15 degrees / sin 60 degrees
    constexpr float other = 0.29885849f; // sin 15 degrees / sin 60 degrees
    return {du * own - dv * other, dv * own - du * other, select(isAlongU, 0.70710678f, -0.70710678f), fromBits(key),
            fromBits(key + bitsOf(select(isAlongU, fromBits(strideX), fromBits(strideY))))};
}

HWY_INLINE Direction directionOf(Bits key, Floats clock) {
    const Bits hash = (key ^ shiftRight<15>(key)) * 0x846ca68bU;
    // A random sign, mantissa and two bits of exponent give a rate from 1/8 to 2 either way. So no eddy stands still,
    // and they share no period.
    const Floats turns = fromBits((hash & 0x81ffffffU) | bitsOf(0.125f)) * clock;
    const Floats angle = turns - round(turns);
    const Floats complement = 0.25f - abs(angle);
    return {complement * (0.5f - abs(complement)), angle * (0.5f - abs(angle))}; // Parabolas stand in for sines.
}

/// `phase` is the time in renewals of the pattern, from 0.
HWY_INLINE Directions turn(const Place& place, Floats phase) {
    const Floats clock = phase * 0.35f + 64.f; // By 64, the rates have mixed the angles well.
    const Bits first = bitsOf(place.firstKey);
    return {directionOf(first, clock), directionOf(first + (strideX + strideY), clock),
            directionOf(bitsOf(place.thirdKey), clock)};
}

/// The gradient of one eddy's potential, at an offset from its corner. The potential is (1 - r^2)^3 times a plane.
HWY_INLINE Flow slopeOf(const Direction& eddy, Floats x, Floats y) {
    const auto [cos, sin] = eddy;
    // The plane's tilt makes a jet through the corner, and its height a whirl around it. The mix hides the lattice:
    // with less whirl the corners are the strongest places, and with more the eddies are round and stand in rows.
    const Floats plane = (cos * x + sin * (y + cos * 9.f)) * 6.f;
    const Floats falloff = 1.f - x * x - y * y;
    const Floats square = falloff * falloff;
    const Mask isReached = falloff > 0.f; // False for NaN too.
    return {select(isReached, (cos * falloff - x * plane) * square, 0.f),
            select(isReached, (sin * falloff - y * plane) * square, 0.f)};
}

/// It is to be multiplied by `gain`.
HWY_INLINE Flow flow(const Place& place, const Directions& directions) {
    constexpr float corner = 0.40824829f; // 1 / sqrt 6
    const Flow first = slopeOf(directions.first, place.x + corner, place.y + corner);
    const Flow second = slopeOf(directions.second, place.x - corner, place.y - corner);
    const Flow third = slopeOf(directions.third, place.x - place.side, place.y + place.side);
    return {first.y + second.y + third.y, -(first.x + second.x + third.x)};
}

} // namespace mote::HWY_NAMESPACE::eddies
HWY_AFTER_NAMESPACE();
