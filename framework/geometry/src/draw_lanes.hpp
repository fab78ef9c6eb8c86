// What the kernels of sprites and of bands share; included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// These take the quickest instructions, which differ between CPUs for NaN. Drawing can allow that.
HWY_INLINE Floats quickMin(Floats a, Floats b) {
    return hn::Min(a.raw, b.raw);
}
HWY_INLINE Floats quickMax(Floats a, Floats b) {
    return hn::Max(a.raw, b.raw);
}
HWY_INLINE Floats quickUnit(Floats x) {
    return quickMin(quickMax(x, 0.f), 1.f);
}

/// 0, 1, 2 and so on.
HWY_INLINE Floats laneNumbers() {
    return hn::Iota(FloatTag{}, 0);
}

/// Which lanes of the vector at `i` hold living particles.
HWY_INLINE Mask living(const detail::DrawColumns& columns, std::size_t i) {
    const Mask exists = laneNumbers() < static_cast<float>(columns.count - i);
    return columns.normalizedAge != nullptr ? exists & (load(columns.normalizedAge + i) < 1.f) : exists;
}

HWY_INLINE Vectors spread(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

HWY_INLINE Vectors transformedVectors(const Transform& by, const Vectors& v) {
    return spread(by.x) * v.x + spread(by.y) * v.y + spread(by.z) * v.z;
}

/// How much the camera enlarges things at a depth; 0 behind it.
HWY_INLINE Floats zoomAt(const Camera& camera, Floats depth) {
    return select(depth >= camera.nearest, camera.focalLength / depth, 0.f);
}

/// Indices into `DrawSetup::frames`, for values of `DrawColumns::frame`.
HWY_INLINE Floats frameIndices(const detail::DrawSetup& setup, Floats values) {
    const auto last = static_cast<float>(setup.frames.size() - 1);
    return floor(clamp(setup.isRound() ? values * last + 0.5f : values, 0.f, last));
}

/// Turns particles' colours into vertex colours: tinted, clamped, premultiplied, and with `param::additive` mixed in.
class ColorPacker {
public:
    HWY_INLINE ColorPacker(const detail::DrawSetup& setup, const detail::DrawColumns& columns)
        : m_color(columns.color), m_additive(columns.additive), m_tint(setup.appearance.tint),
          m_leastAdditive(setup.leastAdditive), m_leastFactor(setup.premultiplyColor ? 0 : 255),
          m_sharedOpacity(opacityOf(m_additive.uniform)) {}

    [[nodiscard]] HWY_INLINE Floats alpha(std::size_t i) const { return load(m_color[3], i) * m_tint.a; }

    /// The bits of a `VertexColor` for each particle of the vector at `i`, which is drawn with this alpha.
    [[nodiscard]] HWY_INLINE Floats pack(std::size_t i, Floats drawnAlpha) const {
        const Floats scaled = quickUnit(drawnAlpha) * 255.f;
        const Floats factor = quickMax(scaled, m_leastFactor);
        const Floats opacity = m_additive.isUniform() ? m_sharedOpacity : opacityOf(load(m_additive.data + i));
        return fromBits((byteOf(quickUnit(load(m_color[0], i) * m_tint.r), factor) & 0xffU) |
                        shiftLeft<8>(byteOf(quickUnit(load(m_color[1], i) * m_tint.g), factor)) |
                        shiftLeft<16>(byteOf(quickUnit(load(m_color[2], i) * m_tint.b), factor)) |
                        shiftLeft<24>(byteOf(opacity, scaled)));
    }

private:
    /// 1 for normal blending, down to 0 for additive.
    [[nodiscard]] HWY_INLINE Floats opacityOf(Floats additive) const {
        return 1.f - quickMin(quickMax(additive, m_leastAdditive), 1.f);
    }
    /// Rounds a product of 0..255. Adding 2^23 leaves the nearest whole number in the low byte, and zeros in the next
    /// two.
    HWY_INLINE static Bits byteOf(Floats a, Floats b) { return bitsOf(hn::MulAdd(a.raw, b.raw, Floats{0x1p23f}.raw)); }

    std::array<RawColumn, 4> m_color;
    RawColumn m_additive;
    Color m_tint;
    float m_leastAdditive;
    float m_leastFactor; ///< 255 keeps the colour from being multiplied by its alpha.
    Floats m_sharedOpacity;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
