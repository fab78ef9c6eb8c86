// Smooth noise on a lattice of unit cells; included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// A coordinate as its cell and its place in that cell.
struct LatticeAxis {
    Bits cell;
    Floats offset;
    Floats weight; ///< The weight of the next cell. It is a quintic, so that the noise's slope is smooth too.
    Floats weightSlope;
};

HWY_INLINE LatticeAxis onLattice(Floats x) {
    const Floats corner = floor(x);
    const Floats t = clamp(x - corner, 0.f, 1.f);
    const Floats bell = t * (1.f - t);
    return {roundToBits(corner), t, t * t * t * polynomial(t, 10.f, -15.f, 6.f), 30.f * bell * bell};
}

/// Noise from -1 to 1 that moves smoothly to a new random value at each whole number.
HWY_INLINE Floats valueNoise(Floats x) {
    const LatticeAxis axis = onLattice(x);
    const Bits cell = axis.cell + 0x9e3779b9U;
    return lerp(unitInterval(scramble(cell)), unitInterval(scramble(cell + 1U)), axis.weight) * 2.f - 1.f;
}

/// The gradient of noise that is made of a random slope at each corner of the lattice. Its length is about 1.
HWY_INLINE Vectors noiseSlope(const Vectors& place, std::uint32_t seed) {
    const LatticeAxis x = onLattice(place.x);
    const LatticeAxis y = onLattice(place.y);
    const LatticeAxis z = onLattice(place.z);
    constexpr std::array<std::uint32_t, 3> strides{0x8da6b343U, 0xd8163841U, 0xcb1ab31fU};
    const Bits base = x.cell * strides[0] + y.cell * strides[1] + z.cell * strides[2] + (seed + 0x9e3779b9U);

    Vectors sum{0.f, 0.f, 0.f};
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        const std::array<std::uint32_t, 3> side{corner & 1U, corner >> 1U & 1U, corner >> 2U};
        const Bits hash = scramble(base + (side[0] * strides[0] + side[1] * strides[1] + side[2] * strides[2]));
        const Vectors slope =
            (Vectors{unitInterval(hash), unitInterval(shiftLeft<10>(hash)), unitInterval(shiftLeft<20>(hash))} -
             Vectors{0.5f, 0.5f, 0.5f}) *
            2.5f;
        const Floats height =
            dot(slope, {x.offset - static_cast<float>(side[0]), y.offset - static_cast<float>(side[1]),
                        z.offset - static_cast<float>(side[2])});
        const Vectors w{side[0] != 0 ? x.weight : 1.f - x.weight, side[1] != 0 ? y.weight : 1.f - y.weight,
                        side[2] != 0 ? z.weight : 1.f - z.weight};
        const Vectors dw{side[0] != 0 ? x.weightSlope : -x.weightSlope, side[1] != 0 ? y.weightSlope : -y.weightSlope,
                         side[2] != 0 ? z.weightSlope : -z.weightSlope};
        sum = sum + slope * (w.x * w.y * w.z) + Vectors{dw.x * w.y * w.z, w.x * dw.y * w.z, w.x * w.y * dw.z} * height;
    }
    return sum;
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
