// The offsets that `Orbit` and `Wander` add to a path, at the end of a step or at any instant before it. Included after
// repeating.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// One particle in every lane, where a plain index stands for a vector of particles.
struct OneSlot {
    std::size_t index;
};

HWY_INLINE Floats load(const RawColumn& from, OneSlot slot) {
    return from[slot.index];
}
HWY_INLINE Vectors load(const RawColumns3& from, OneSlot slot) {
    return {load(from[0], slot), load(from[1], slot), load(from[2], slot)};
}

class OrbitOffset {
public:
    OrbitOffset(const Orbit& orbit, RawBatch& batch)
        : m_startRadius(batch.read(orbit.radius)),
          m_endRadius(orbit.endRadius ? batch.read(*orbit.endRadius) : m_startRadius),
          m_startAngle(batch.read(orbit.angle)), m_speed(batch.read(orbit.speed)), m_age(batch.read(orbit.age)),
          m_ageInPeriod(agesInPeriod(m_age, batch, [this](std::size_t slot) { return 360.0 / m_speed[slot]; })),
          m_life(batch.read(orbit.normalizedAge)), m_axisX(read3(batch, orbit.axisX)),
          m_axisY(read3(batch, orbit.axisY)) {}

    [[nodiscard]] HWY_INLINE Vectors atEnd(std::size_t i) const {
        return at(i, load(m_ageInPeriod, i), load(m_life, i));
    }
    template <class Index>
    [[nodiscard]] HWY_INLINE Vectors beforeEnd(Index i, Floats seconds) const {
        return at(i, load(m_ageInPeriod, i) - seconds,
                  load(m_life, i) * (1.f - seconds * inverseOrZero(load(m_age, i))));
    }

private:
    template <class Index>
    [[nodiscard]] HWY_INLINE Vectors at(Index i, Floats age, Floats life) const {
        const auto [cos, sin] = direction(load(m_startAngle, i) + load(m_speed, i) * age);
        return (load(m_axisX, i) * cos + load(m_axisY, i) * sin) *
               lerp(load(m_startRadius, i), load(m_endRadius, i), life);
    }

    RawColumn m_startRadius, m_endRadius, m_startAngle, m_speed, m_age, m_ageInPeriod, m_life;
    RawColumns3 m_axisX, m_axisY;
};

/// A Catmull-Rom spline through random places. Place 0 is the path itself, and the places before it mirror those after
/// it, so a particle starts there at rest.
class WanderOffset {
public:
    WanderOffset(const Wander& wander, RawBatch& batch)
        : m_distance(batch.read(wander.distance)), m_frequency(batch.read(wander.frequency)),
          m_seed(batch.read(wander.seed)),
          m_ageInPeriod(agesInPeriod(batch.read(wander.age), batch,
                                     [this](std::size_t slot) { return double{period} / m_frequency[slot]; })),
          m_scale(scaleAlongAxes(batch)), m_stretch(wander.stretch), m_is3d(batch.dimensions() == 3) {}

    [[nodiscard]] HWY_INLINE Vectors atEnd(std::size_t i) const { return beforeEnd(i, 0.f); }
    template <class Index>
    [[nodiscard]] HWY_INLINE Vectors beforeEnd(Index i, Floats seconds) const {
        const Floats phase = (load(m_ageInPeriod, i) - seconds) * load(m_frequency, i);
        const Floats last = floor(phase);
        const Floats t = clamp(phase - last, 0.f, 1.f);
        const Bits seed = scramble(bitsOf(load(m_seed, i)));
        Vectors sum{0.f, 0.f, 0.f};
        addPlace(sum, seed, last - 1.f, t * polynomial(t, -0.5f, 1.f, -0.5f));
        addPlace(sum, seed, last, 1.f + t * t * polynomial(t, -2.5f, 1.5f));
        addPlace(sum, seed, last + 1.f, t * polynomial(t, 0.5f, 2.f, -1.5f));
        addPlace(sum, seed, last + 2.f, t * t * polynomial(t, -0.5f, 0.5f));
        const Vectors reach = load(m_scale, i) * load(m_distance, i);
        return {sum.x * reach.x * m_stretch.x, sum.y * reach.y * m_stretch.y, sum.z * reach.z * m_stretch.z};
    }

private:
    static constexpr float period = 4096; ///< Places, after which they repeat, so that a float can count them.

    HWY_INLINE void addPlace(Vectors& sum, Bits seed, Floats number, Floats weight) const {
        const Floats place = abs(number - round(number * (1 / period)) * period);
        const Floats share = select(place > 0.f, weight, 0.f);
        const Bits hash = scramble(seed + roundToBits(place));
        sum.x = sum.x + coordinate(hash) * share;
        sum.y = sum.y + coordinate(shiftLeft<11>(hash)) * share;
        if (m_is3d) {
            sum.z = sum.z + coordinate(shiftLeft<22>(hash)) * share;
        }
    }
    /// From -1 to 1, chiefly by the top bits.
    [[nodiscard]] HWY_INLINE static Floats coordinate(Bits hash) { return toFloats(hash) * 0x1p-31f; }

    RawColumn m_distance, m_frequency, m_seed, m_ageInPeriod;
    RawColumns3 m_scale;
    Vec3 m_stretch;
    bool m_is3d;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
