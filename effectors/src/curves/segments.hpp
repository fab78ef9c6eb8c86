// Evaluates up to four segments of a curve at once; included after easing.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// As many floats as one shuffle picks from on every target.
inline constexpr std::size_t segmentsAtOnce = 4;

/// Names a segment by the indices of its four bytes in a `SegmentTable`. Read as floats, these rise with `segment`.
HWY_INLINE Floats segmentCode(std::size_t segment) {
    return fromBits(0x03020100U + 0x04040404U * static_cast<std::uint32_t>(segment));
}

/// A number for each segment.
class SegmentTable {
public:
    using Entries = std::array<float, segmentsAtOnce>;

#if HWY_TARGET == HWY_SCALAR
    HWY_INLINE explicit SegmentTable(const Entries& entries) : m_entries(entries) {}

    HWY_INLINE Floats operator[](Floats code) const { return m_entries[hn::GetLane(bitsOf(code).raw) >> 2U & 3U]; }

private:
    Entries m_entries;
#else
    HWY_INLINE explicit SegmentTable(const Entries& entries) : m_entries(hn::LoadDup128(FloatTag{}, entries.data())) {}

    HWY_INLINE Floats operator[](Floats code) const {
        return fromBits(hn::TableLookupBytes(bitsOf(m_entries).raw, bitsOf(code).raw));
    }

private:
    Floats m_entries;
#endif
};

/// Where each slot is on some segments of a curve.
struct SegmentProgress {
    const float* segments = nullptr; ///< A `segmentCode`. Null if there is just one segment.
    const float* shares = nullptr;   ///< From 0 at the segment's first key to 1 at its second, after easing.

    [[nodiscard]] HWY_INLINE Mask isIn(std::size_t segment, std::size_t i) const {
        const Floats code = segments != nullptr ? load(segments + i) : segmentCode(0);
        return (code >= segmentCode(segment)) & (code <= segmentCode(segment));
    }
};

/// From one to `segmentsAtOnce` segments in a row. They hold flat before the first key and after the last.
class Segments {
public:
    /// Those from the key `first` on. A curve of one key has one segment, of no length.
    HWY_INLINE Segments(std::span<const Key> curve, std::size_t first)
        : m_count(std::clamp<std::size_t>(curve.size() - first - 1, 1, segmentsAtOnce)) {
        for (std::size_t k = 0; k < m_keys.size(); ++k) {
            m_keys[k] = &curve[std::min(first + k, curve.size() - 1)];
        }
    }

    [[nodiscard]] std::size_t count() const { return m_count; }
    /// Past the last segment, these give the last key.
    [[nodiscard]] const Key& from(std::size_t segment) const { return *m_keys[segment]; }
    [[nodiscard]] const Key& to(std::size_t segment) const { return *m_keys[segment + 1]; }

    /// Whether the value holds until the segment's end.
    [[nodiscard]] bool jumps(std::size_t segment) const {
        return from(segment).ease == Ease::step || to(segment).at - from(segment).at < 1e-30f;
    }
    /// The share for each unit of the driver.
    [[nodiscard]] float pace(std::size_t segment) const {
        return jumps(segment) ? 0 : 1 / (to(segment).at - from(segment).at);
    }

private:
    std::size_t m_count;
    std::array<const Key*, segmentsAtOnce + 1> m_keys{};
};

/// One component of the values of a single segment, for each slot.
class OneSegment {
public:
    HWY_INLINE OneSegment(const Segments& segments, SegmentProgress progress, std::size_t component)
        : m_shares(progress.shares), m_start(segments.from(0).value[component]),
          m_end(segments.to(0).value[component]) {}

    HWY_INLINE Floats operator[](std::size_t i) const { return lerp(m_start, m_end, load(m_shares + i)); }

private:
    const float* m_shares;
    float m_start;
    float m_end;
};

/// One component of the values of two or more segments, for each slot.
class SeveralSegments {
public:
    HWY_INLINE SeveralSegments(const Segments& segments, SegmentProgress progress, std::size_t component)
        : m_progress(progress), m_starts(values(segments, 0, component)), m_ends(values(segments, 1, component)) {}

    HWY_INLINE Floats operator[](std::size_t i) const {
        const Floats code = load(m_progress.segments + i);
        return lerp(m_starts[code], m_ends[code], load(m_progress.shares + i));
    }

private:
    HWY_INLINE static SegmentTable::Entries values(const Segments& segments, std::size_t first, std::size_t component) {
        const auto at = [&](std::size_t k) { return segments.from(first + k).value[component]; };
        return {at(0), at(1), at(2), at(3)};
    }

    SegmentProgress m_progress;
    SegmentTable m_starts;
    SegmentTable m_ends;
};

HWY_INLINE void findShares(const Segments& segment, const float* driver, float* shares, std::size_t size) {
    const float start = segment.from(0).at;
    const float pace = segment.pace(0);
    MOTE_FOR_VECTORS (i, size) {
        store(clamp((load(driver + i) - start) * pace, 0.f, 1.f), shares + i);
    }
}

HWY_INLINE void findSegmentsAndShares(const Segments& segments, const float* driver, float* codes, float* shares,
                                      std::size_t size) {
    const SegmentTable starts{{segments.from(0).at, segments.from(1).at, segments.from(2).at, segments.from(3).at}};
    const SegmentTable paces{{segments.pace(0), segments.pace(1), segments.pace(2), segments.pace(3)}};
    // Where there are fewer than four segments, the last is tested again.
    const std::size_t last = segments.count() - 1;
    const std::size_t third = std::min<std::size_t>(2, last);
    const std::array<Floats, 3> places{segments.from(1).at, segments.from(third).at, segments.from(last).at};
    MOTE_FOR_VECTORS (i, size) {
        const Floats x = load(driver + i);
        const Floats code =
            select(x >= places[2], segmentCode(last),
                   select(x >= places[1], segmentCode(third), select(x >= places[0], segmentCode(1), segmentCode(0))));
        store(code, codes + i);
        store(clamp((x - starts[code]) * paces[code], 0.f, 1.f), shares + i);
    }
}

/// Eases the shares of the slots that are in `segment`, which starts at `key`. `shares` is that of `progress`.
template <Ease Family>
void easeShares(const Key& key, std::size_t segment, SegmentProgress progress, float* shares, std::size_t size) {
    const Easing<Family> ease{key};
    constexpr bool isWorthSkipping = Family == Ease::bezier || Family == Ease::inExpo || Family == Ease::inElastic;
    MOTE_FOR_VECTORS (i, size) {
        const Mask isIn = progress.isIn(segment, i);
        if (!isWorthSkipping || any(isIn)) {
            const Floats share = load(shares + i);
            store(select(isIn, ease(share), share), shares + i);
        }
    }
}

/// Fills `shares`, and `codes` too if there are several segments.
inline SegmentProgress progressOn(const Segments& segments, const float* driver, float* codes, float* shares,
                                  std::size_t size) {
    static constexpr std::array byFamily{
        easeShares<Ease::bezier>,  easeShares<Ease::inQuad>,    easeShares<Ease::inCubic>, easeShares<Ease::inQuart>,
        easeShares<Ease::inQuint>, easeShares<Ease::inSine>,    easeShares<Ease::inExpo>,  easeShares<Ease::inCirc>,
        easeShares<Ease::inBack>,  easeShares<Ease::inElastic>, easeShares<Ease::inBounce>};
    const SegmentProgress progress{segments.count() > 1 ? codes : nullptr, shares};
    if (segments.count() > 1) {
        findSegmentsAndShares(segments, driver, codes, shares, size);
    } else {
        findShares(segments, driver, shares, size);
    }
    for (std::size_t k = 0; k < segments.count(); ++k) {
        if (const Key& key = segments.from(k); key.ease > Ease::step && !segments.jumps(k)) {
            byFamily[static_cast<std::size_t>(key.ease) / easesInFamily](key, k, progress, shares, size);
        }
    }
    // Any other jump is made by entering the next segment.
    if (const std::size_t last = segments.count() - 1; segments.jumps(last)) {
        const float end = segments.to(last).at;
        MOTE_FOR_VECTORS (i, size) {
            store(select(load(driver + i) >= end, 1.f, load(shares + i)), shares + i);
        }
    }
    return progress;
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
