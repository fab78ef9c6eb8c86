// Turns vectors of fields into records; included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Writes the records of the living lanes of one vector side by side, four floats at a time, straight from registers.
template <std::size_t RecordSize>
class RecordWriter {
public:
    /// Moves `next` past them. The records of holes go to `discarded`.
    HWY_INLINE RecordWriter(const float* ages, std::byte*& next, std::byte* discarded) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(FloatTag{}, (load(ages) < 1.f).raw, bits.data());
        HWY_UNROLL(16)
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::size_t isAlive = bits[lane / 8] >> lane % 8 & 1U;
            const std::array choices{discarded, next};
            m_records[lane] = choices[isAlive];
            next += isAlive * RecordSize;
        }
    }

    /// Sets four floats of each record, from its `first`.
    HWY_INLINE void set(std::size_t first, Floats a, Floats b, Floats c, Floats d) const {
#if HWY_TARGET == HWY_SCALAR
        const std::array four{hn::GetLane(a.raw), hn::GetLane(b.raw), hn::GetLane(c.raw), hn::GetLane(d.raw)};
        std::memcpy(m_records[0] + first * sizeof(float), four.data(), sizeof(four));
#else
        // These transpose each block of four lanes by itself.
        const FloatTag tag;
        const hn::Repartition<std::uint64_t, FloatTag> pairs;
        const auto lowAb = hn::BitCast(pairs, hn::InterleaveLower(tag, a.raw, b.raw));
        const auto lowCd = hn::BitCast(pairs, hn::InterleaveLower(tag, c.raw, d.raw));
        storeBlocks(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, lowAb, lowCd)), 0, first);
        storeBlocks(tag, hn::BitCast(tag, hn::InterleaveUpper(pairs, lowAb, lowCd)), 1, first);
        const auto highAb = hn::BitCast(pairs, hn::InterleaveUpper(tag, a.raw, b.raw));
        const auto highCd = hn::BitCast(pairs, hn::InterleaveUpper(tag, c.raw, d.raw));
        storeBlocks(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, highAb, highCd)), 2, first);
        storeBlocks(tag, hn::BitCast(tag, hn::InterleaveUpper(pairs, highAb, highCd)), 3, first);
#endif
    }

private:
#if HWY_TARGET != HWY_SCALAR
    /// Block k of the vector belongs to the record of lane `lane + 4 k`.
    template <class Tag>
    HWY_INLINE void storeBlocks(Tag tag, hn::Vec<Tag> blocks, std::size_t lane, std::size_t first) const {
        if constexpr (hn::MaxLanes(Tag{}) == 4) {
            hn::StoreU(blocks, tag, reinterpret_cast<float*>(m_records[lane]) + first);
        } else {
            const hn::Half<Tag> half;
            storeBlocks(half, hn::LowerHalf(half, blocks), lane, first);
            storeBlocks(half, hn::UpperHalf(half, blocks), lane + hn::MaxLanes(half), first);
        }
    }
#endif

    std::array<std::byte*, lanes> m_records;
};

/// Copies without reading the destination into the caches first, which halves the traffic to memory.
HWY_INLINE void streamBytes(const std::byte* from, std::byte* to, std::size_t size) {
    constexpr std::size_t line = 64;
    const std::size_t head = std::min(size, -std::bit_cast<std::uintptr_t>(to) % line);
    const std::size_t end = size - (size - head) % line;
    std::memcpy(to, from, head);
    for (std::size_t offset = head; offset < end; offset += lanes * sizeof(float)) {
        hn::Stream(load(reinterpret_cast<const float*>(from + offset)).raw, FloatTag{},
                   reinterpret_cast<float*>(to + offset));
    }
    std::memcpy(to + end, from + end, size - end);
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
