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

    /// Sets four floats of each record, from its `first`.
    HWY_INLINE void set(std::size_t first, Floats a, Floats b, Floats c, Floats d) const {
        float* to = m_records + first;
#if HWY_TARGET == HWY_SCALAR
        for (const Floats field : {a, b, c, d}) {
            store(field, to++);
        }
#else
        // These transpose each block of four lanes by itself.
        const FloatTag tag;
        const hn::Repartition<std::uint64_t, FloatTag> pairs;
        const auto lowAb = hn::BitCast(pairs, hn::InterleaveLower(tag, a.raw, b.raw));
        const auto lowCd = hn::BitCast(pairs, hn::InterleaveLower(tag, c.raw, d.raw));
        storeBlocks(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, lowAb, lowCd)), to);
        storeBlocks(tag, hn::BitCast(tag, hn::InterleaveUpper(pairs, lowAb, lowCd)), to + Fields);
        const auto highAb = hn::BitCast(pairs, hn::InterleaveUpper(tag, a.raw, b.raw));
        const auto highCd = hn::BitCast(pairs, hn::InterleaveUpper(tag, c.raw, d.raw));
        storeBlocks(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, highAb, highCd)), to + 2 * Fields);
        storeBlocks(tag, hn::BitCast(tag, hn::InterleaveUpper(pairs, highAb, highCd)), to + 3 * Fields);
#endif
    }

private:
#if HWY_TARGET != HWY_SCALAR
    /// Block k belongs to the record that is 4 k further on.
    template <class Tag>
    HWY_INLINE static void storeBlocks(Tag tag, hn::Vec<Tag> blocks, float* to) {
        if constexpr (hn::MaxLanes(Tag{}) == 4) {
            hn::StoreU(blocks, tag, to);
        } else {
            const hn::Half<Tag> half;
            storeBlocks(half, hn::LowerHalf(half, blocks), to);
            storeBlocks(half, hn::UpperHalf(half, blocks), to + hn::MaxLanes(half) * Fields);
        }
    }
#endif

    float* m_records;
};

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
