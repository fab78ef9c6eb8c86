// Vectors that read like floats; included by kernels.hpp once for each instruction set.
//
// Only operations that give the same bits on every target are here: no fused multiply-add, no approximate reciprocal,
// and min, max and rounding are defined by comparisons and sums, because the instructions differ on NaN and -0.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, columnAlignment>;
using IntTag = hn::Rebind<std::int32_t, FloatTag>;
using BitsTag = hn::Rebind<std::uint32_t, FloatTag>;

inline constexpr std::size_t lanes = hn::MaxLanes(FloatTag{});
static_assert(lanes <= 8, "lanesOfMask has no room for wider vectors");

struct Mask {
    hn::Mask<FloatTag> raw;
};

struct Floats {
    hn::Vec<FloatTag> raw;

    Floats() = default; ///< Holds anything, on Arm even if written with braces.
    HWY_INLINE Floats(float all) : raw(hn::Set(FloatTag{}, all)) {}
    HWY_INLINE Floats(hn::Vec<FloatTag> vector) : raw(vector) {}
};

struct Bits {
    hn::Vec<BitsTag> raw;

    HWY_INLINE Bits(std::uint32_t all) : raw(hn::Set(BitsTag{}, all)) {}
    HWY_INLINE Bits(hn::Vec<BitsTag> vector) : raw(vector) {}
};

HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(FloatTag{}, from);
}
HWY_INLINE Floats load(const RawColumn& from, std::size_t i) {
    return from.data != nullptr ? load(from.data + i) : Floats{from.uniform};
}
HWY_INLINE void store(Floats value, float* to) {
    hn::StoreU(value.raw, FloatTag{}, to);
}

HWY_INLINE Floats operator+(Floats a, Floats b) {
    return hn::Add(a.raw, b.raw);
}
HWY_INLINE Floats operator-(Floats a, Floats b) {
    return hn::Sub(a.raw, b.raw);
}
HWY_INLINE Floats operator*(Floats a, Floats b) {
    return hn::Mul(a.raw, b.raw);
}
HWY_INLINE Floats operator/(Floats a, Floats b) {
    return hn::Div(a.raw, b.raw);
}
HWY_INLINE Floats operator-(Floats a) {
    return hn::Neg(a.raw);
}
HWY_INLINE Mask operator<(Floats a, Floats b) {
    return {hn::Lt(a.raw, b.raw)};
}
HWY_INLINE Mask operator<=(Floats a, Floats b) {
    return {hn::Le(a.raw, b.raw)};
}
HWY_INLINE Mask operator>(Floats a, Floats b) {
    return b < a;
}
HWY_INLINE Mask operator>=(Floats a, Floats b) {
    return b <= a;
}

HWY_INLINE Mask operator&(Mask a, Mask b) {
    return {hn::And(a.raw, b.raw)};
}
HWY_INLINE Mask operator|(Mask a, Mask b) {
    return {hn::Or(a.raw, b.raw)};
}
HWY_INLINE Mask operator!(Mask a) {
    return {hn::Not(a.raw)};
}
HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(FloatTag{}, mask.raw);
}
HWY_INLINE std::size_t countTrue(Mask mask) {
    return hn::CountTrue(FloatTag{}, mask.raw);
}

HWY_INLINE Bits operator+(Bits a, Bits b) {
    return hn::Add(a.raw, b.raw);
}
HWY_INLINE Bits operator-(Bits a, Bits b) {
    return hn::Sub(a.raw, b.raw);
}
HWY_INLINE Bits operator*(Bits a, Bits b) {
    return hn::Mul(a.raw, b.raw);
}
HWY_INLINE Bits operator^(Bits a, Bits b) {
    return hn::Xor(a.raw, b.raw);
}
HWY_INLINE Bits operator&(Bits a, Bits b) {
    return hn::And(a.raw, b.raw);
}
HWY_INLINE Bits operator|(Bits a, Bits b) {
    return hn::Or(a.raw, b.raw);
}
template <int Count>
HWY_INLINE Bits shiftLeft(Bits a) {
    return hn::ShiftLeft<Count>(a.raw);
}
template <int Count>
HWY_INLINE Bits shiftRight(Bits a) {
    return hn::ShiftRight<Count>(a.raw);
}
HWY_INLINE Mask hasBit(Bits a, Bits bit) {
    return {hn::RebindMask(FloatTag{}, hn::TestBit(a.raw, bit.raw))};
}

HWY_INLINE Bits bitsOf(Floats a) {
    return hn::BitCast(BitsTag{}, a.raw);
}
HWY_INLINE Floats fromBits(Bits a) {
    return hn::BitCast(FloatTag{}, a.raw);
}
/// Reads the bits as a signed integer.
HWY_INLINE Floats toFloats(Bits a) {
    return hn::ConvertTo(FloatTag{}, hn::BitCast(IntTag{}, a.raw));
}

HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) {
    return hn::IfThenElse(mask.raw, yes.raw, no.raw);
}
/// The instructions of x86 are defined as these comparisons, which GCC does not see.
inline constexpr bool hasComparingMinMax = HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2;
/// These give `b` where `a` is NaN, so `clamp` gives `low`.
HWY_INLINE Floats min(Floats a, Floats b) {
    return hasComparingMinMax ? Floats{hn::Min(a.raw, b.raw)} : select(a < b, a, b);
}
HWY_INLINE Floats max(Floats a, Floats b) {
    return hasComparingMinMax ? Floats{hn::Max(a.raw, b.raw)} : select(a > b, a, b);
}
HWY_INLINE Floats clamp(Floats x, Floats low, Floats high) {
    return min(max(x, low), high);
}
HWY_INLINE Floats abs(Floats a) {
    return hn::Abs(a.raw);
}
HWY_INLINE Floats sign(Floats a) {
    return select(a < 0.f, -1.f, 1.f);
}
HWY_INLINE Floats sqrt(Floats a) {
    return hn::Sqrt(a.raw);
}
HWY_INLINE Floats lerp(Floats from, Floats to, Floats share) {
    return from + (to - from) * share;
}

/// Adding this leaves no fraction in a float below 2^22, and the whole number in the low bits.
inline constexpr float roundingBias = 12582912.f;
HWY_INLINE Floats round(Floats a) {
    return (a + roundingBias) - roundingBias;
}
HWY_INLINE Bits roundToBits(Floats a) {
    return bitsOf(a + roundingBias) - bitsOf(roundingBias);
}
HWY_INLINE Floats floor(Floats a) {
    const Floats nearest = round(a);
    return select(nearest > a, nearest - 1.f, nearest);
}

HWY_INLINE Floats gather(const float* table, Bits index) {
    return hn::GatherIndex(FloatTag{}, table, hn::BitCast(IntTag{}, index.raw));
}

/// For each mask, the lanes that are true.
inline constexpr auto lanesOfMask = [] {
    std::array<std::array<std::int32_t, 8>, 256> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        for (std::size_t lane = 0, kept = 0; lane < 8; ++lane) {
            if ((mask >> lane & 1U) != 0) {
                table[mask][kept++] = static_cast<std::int32_t>(lane);
            }
        }
    }
    return table;
}();

/// Some of the lanes, to be stored side by side.
class Chosen {
public:
    HWY_INLINE explicit Chosen(Mask mask) : m_mask(mask), m_order(orderOf(mask)) {}

    [[nodiscard]] HWY_INLINE std::size_t count() const { return countTrue(m_mask); }
    /// Writes a whole vector.
    HWY_INLINE void store(Floats value, float* to) const {
        if constexpr (lanes == 1) {
            hn::CompressStore(value.raw, m_mask.raw, FloatTag{}, to);
        } else { // With GCC, Highway 1.0's own version copies its table on every call.
            hn::StoreU(hn::TableLookupLanes(value.raw, m_order), FloatTag{}, to);
        }
    }

private:
    using Order = decltype(hn::SetTableIndices(FloatTag{}, lanesOfMask[0].data()));

    HWY_INLINE static Order orderOf(Mask mask) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(FloatTag{}, mask.raw, bits.data());
        return hn::SetTableIndices(FloatTag{}, lanesOfMask[bits[0]].data());
    }

    Mask m_mask;
    Order m_order;
};

/// Returns how many. It writes a whole vector.
HWY_INLINE std::size_t storeChosen(Floats value, Mask mask, float* to) {
    const Chosen chosen{mask};
    chosen.store(value, to);
    return chosen.count();
}

/// The index of the last of `count` sorted values that is at most `x`; 0 if none is.
HWY_INLINE Bits lastAtMost(const float* sorted, std::size_t count, Floats x) {
    Bits index = 0U;
    for (auto left = static_cast<std::uint32_t>(count); left > 1; left -= left / 2) {
        const Bits probe = index + left / 2;
        index = bitsOf(select(gather(sorted, probe) <= x, fromBits(probe), fromBits(index)));
    }
    return index;
}

/// Scrambles each lane, one to one. The constants are those of Chris Wellons's search for low-bias hashes.
HWY_INLINE Bits scramble(Bits x) {
    x = (x ^ shiftRight<16>(x)) * 0x7feb352dU;
    x = (x ^ shiftRight<15>(x)) * 0x846ca68bU;
    return x ^ shiftRight<16>(x);
}

/// In [0, 1), from the top 24 bits.
HWY_INLINE Floats unitInterval(Bits x) {
    return toFloats(shiftRight<8>(x)) * 0x1p-24f;
}

struct Vectors {
    Floats x, y, z;
};

HWY_INLINE Vectors load(const std::array<RawColumn, 3>& from, std::size_t i) {
    return {load(from[0], i), load(from[1], i), load(from[2], i)};
}
HWY_INLINE void store(const Vectors& value, const std::array<float*, 3>& to, std::size_t i) {
    store(value.x, to[0] + i);
    store(value.y, to[1] + i);
    store(value.z, to[2] + i);
}
HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vectors operator*(const Vectors& a, Floats factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Floats length(const Vectors& a) {
    return sqrt(dot(a, a));
}
/// 1/x, or 0 where x is too small to divide by.
HWY_INLINE Floats inverseOrZero(Floats x) {
    return select(abs(x) > 1e-18f, 1.f / x, 0.f);
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
