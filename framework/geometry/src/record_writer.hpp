// Turns vectors of fields into records; included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Writes a record of so many floats for each lane, side by side, straight from registers.
template <std::size_t Fields>
class RecordWriter {
public:
    /// For one vector of records.
    HWY_INLINE explicit RecordWriter(float* records) : m_records(records) {}

    /// Calls `fill(i, writer)` for each vector of `count` records, and writes nothing after the last of them.
    template <class Fill>
    HWY_INLINE static void write(std::size_t count, float* records, const Fill& fill) {
        constexpr std::size_t ahead = 2048;
        alignas(64) std::array<float, lanes * Fields> last;
        MOTE_FOR_VECTORS (i, count) {
            float* next = records + i * Fields;
            for (std::size_t offset = 0; offset < sizeof(last); offset += 64) {
                // It may lie past the end, so it is no pointer until now.
                hwy::Prefetch(std::bit_cast<const char*>(std::bit_cast<std::uintptr_t>(next) + ahead + offset));
            }
            fill(i, RecordWriter{i + lanes <= count ? next : last.data()});
        }
        std::memcpy(records + count / lanes * lanes * Fields, last.data(), count % lanes * Fields * sizeof(float));
    }

    /// Sets eight floats of each record, from its `first`.
    HWY_INLINE void set(std::size_t first, const std::array<Floats, 8>& fields) const {
        static_assert(Fields >= 8);
#if HWY_TARGET == HWY_SCALAR
        storeEach(fields, m_records + first);
#else
        const auto [low0, high0] = paired(fields[0], fields[1]);
        const auto [low1, high1] = paired(fields[2], fields[3]);
        const auto [low2, high2] = paired(fields[4], fields[5]);
        const auto [low3, high3] = paired(fields[6], fields[7]);
        float* to = m_records + first;
        storeBlocks(firsts(low0, low1), firsts(low2, low3), to);
        storeBlocks(seconds(low0, low1), seconds(low2, low3), to + Fields);
        storeBlocks(firsts(high0, high1), firsts(high2, high3), to + 2 * Fields);
        storeBlocks(seconds(high0, high1), seconds(high2, high3), to + 3 * Fields);
#endif
    }

    /// Sets whole records of six floats.
    HWY_INLINE void set(const std::array<Floats, 6>& fields) const {
        static_assert(Fields == 6);
#if HWY_TARGET == HWY_SCALAR
        storeEach(fields, m_records);
#else
        const auto [low0, high0] = paired(fields[0], fields[1]);
        const auto [low1, high1] = paired(fields[2], fields[3]);
        const auto [low2, high2] = paired(fields[4], fields[5]);
        storeBlocks(firsts(low0, low1), hn::OddEven(low0, low2), m_records);
        storeBlocks(seconds(low1, low2), firsts(high0, high1), m_records + 8);
        storeBlocks(hn::OddEven(high0, high2), seconds(high1, high2), m_records + 16);
#endif
    }

private:
#if HWY_TARGET == HWY_SCALAR
    HWY_INLINE static void storeEach(std::span<const Floats> fields, float* to) {
        for (const Floats field : fields) {
            store(field, to++);
        }
    }
#else
    // Each block of four lanes is transposed by itself, as two pairs of floats.
    using PairTag = hn::Repartition<std::uint64_t, FloatTag>;
    using Pairs = hn::Vec<PairTag>;
    struct LowAndHigh {
        Pairs low;  ///< For the first two lanes of each block.
        Pairs high; ///< For the other two.
    };

    HWY_INLINE static LowAndHigh paired(Floats a, Floats b) {
        return {hn::BitCast(PairTag{}, hn::InterleaveLower(FloatTag{}, a.raw, b.raw)),
                hn::BitCast(PairTag{}, hn::InterleaveUpper(FloatTag{}, a.raw, b.raw))};
    }
    HWY_INLINE static Pairs firsts(Pairs a, Pairs b) { return hn::InterleaveLower(PairTag{}, a, b); }
    HWY_INLINE static Pairs seconds(Pairs a, Pairs b) { return hn::InterleaveUpper(PairTag{}, a, b); }

    /// Stores a block of `a` and then one of `b`. Their second blocks belong four records further on.
    HWY_INLINE static void storeBlocks(Pairs a, Pairs b, float* to) {
        const FloatTag tag;
        if constexpr (lanes == 4) {
            store(hn::BitCast(tag, a), to);
            store(hn::BitCast(tag, b), to + 4);
        } else {
            store(hn::ConcatLowerLower(tag, hn::BitCast(tag, b), hn::BitCast(tag, a)), to);
            store(hn::ConcatUpperUpper(tag, hn::BitCast(tag, b), hn::BitCast(tag, a)), to + 4 * Fields);
        }
    }
#endif

    float* m_records;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
