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

/// The value of noise at some place, and its gradient there.
struct NoiseSample {
    Floats height;
    Vectors slope;
};

/// The plane through a corner of the lattice, at `offset` from it. Each slope is random, from -2^31 to 2^31.
HWY_INLINE NoiseSample cornerPlane(Bits key, const Vectors& offset) {
    const Bits hash = scramble(key) ^ 0x80200800U; // Flips the sign of each of the three numbers.
    const Vectors slope{toFloats(hash), toFloats(shiftLeft<10>(hash)), toFloats(shiftLeft<20>(hash))};
    return {dot(slope, offset), slope};
}

/// Blends the samples from the two sides of a cell. `Along` is the component that `axis` stands for.
template <Floats Vectors::* Along>
HWY_INLINE NoiseSample blend(const NoiseSample& low, const NoiseSample& high, const LatticeAxis& axis) {
    const Floats rise = high.height - low.height;
    NoiseSample blended{low.height + rise * axis.weight, low.slope + (high.slope - low.slope) * axis.weight};
    blended.slope.*Along = blended.slope.*Along + rise * axis.weightSlope;
    return blended;
}

inline constexpr std::array<std::uint32_t, 3> latticeStrides{0x8da6b343U, 0xd8163841U, 0xcb1ab31fU};

/// Blends the two corners of an edge along x. `y` and `z` are the offsets from that edge.
HWY_INLINE NoiseSample alongEdge(Bits key, const LatticeAxis& x, Floats y, Floats z) {
    return blend<&Vectors::x>(cornerPlane(key, {x.offset, y, z}),
                              cornerPlane(key + latticeStrides[0], {x.offset - 1.f, y, z}), x);
}

/// Blends the four corners of a face. `z` is the offset from that face.
HWY_INLINE NoiseSample acrossFace(Bits key, const LatticeAxis& x, const LatticeAxis& y, Floats z) {
    return blend<&Vectors::y>(alongEdge(key, x, y.offset, z), alongEdge(key + latticeStrides[1], x, y.offset - 1.f, z),
                              y);
}

/// Noise that is made of a random slope at each corner of the lattice, as for `cornerPlane`.
HWY_INLINE NoiseSample noiseSample(const Vectors& place, std::uint32_t seed) {
    const LatticeAxis x = onLattice(place.x);
    const LatticeAxis y = onLattice(place.y);
    const LatticeAxis z = onLattice(place.z);
    const Bits key =
        x.cell * latticeStrides[0] + y.cell * latticeStrides[1] + z.cell * latticeStrides[2] + (seed + 0x9e3779b9U);
    return blend<&Vectors::z>(acrossFace(key, x, y, z.offset),
                              acrossFace(key + latticeStrides[2], x, y, z.offset - 1.f), z);
}

/// The gradient of that noise. Its length is about 1.
HWY_INLINE Vectors noiseSlope(const Vectors& place, std::uint32_t seed) {
    return noiseSample(place, seed).slope * (2.5f * 0x1p-32f);
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
