#include "base/column_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/column_kernels.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

std::size_t age(const detail::Ageing& ageing, std::size_t count) {
    const auto [columns, first, lifetimes, nowHigh, nowLow, normalizedAges, ages] = ageing;
    const float* previous = columns[detail::column::normalizedAge];
    const float* birthHigh = columns[detail::column::birthHigh];
    const float* birthLow = columns[detail::column::birthLow];

    constexpr auto ticksPerSecond = static_cast<float>(Time::period::den);
    std::size_t deaths = 0;
    for (std::size_t i = first; i < first + count; i += lanes) {
        const Floats ticks = toFloats(bitsOf(load(nowHigh, i)) - bitsOf(load(birthHigh + i))) * 0x1p24f +
                             (load(nowLow, i) - load(birthLow + i));
        const Floats lifetime = load(lifetimes, i) * ticksPerSecond;
        const Mask wasAlive = load(previous + i) < detail::hole;
        // The margin covers the rounding of both, so that a life of so many frames ends on that frame.
        const Mask young = ticks < lifetime * (1 - 0x1p-22f);
        deaths += countTrue(wasAlive & !young);
        store(select(wasAlive & young, ticks / lifetime, detail::hole), normalizedAges + i);
        if (ages != nullptr) {
            store(ticks / ticksPerSecond, ages + i);
        }
    }
    return deaths;
}

void holdAges(float* normalizedAge, float* age, const float* agesAtEnd, RawColumn lifetime, std::size_t count) {
    MOTE_FOR_VECTORS (i, count) {
        store(max(load(normalizedAge + i), min(load(agesAtEnd + i), detail::lastInstant)), normalizedAge + i);
        store(min(load(age + i), max(load(lifetime, i), 0.f)), age + i);
    }
}

void makeHoles(float* normalizedAge, const float* agesAtEnd, std::size_t count) {
    MOTE_FOR_VECTORS (i, count) {
        store(select(load(agesAtEnd + i) >= detail::hole, detail::hole, load(normalizedAge + i)), normalizedAge + i);
    }
}

void fill(float* to, float value, std::size_t count) {
    MOTE_FOR_VECTORS (i, count) {
        store(value, to + i);
    }
}

void random(float* to, const float* idHigh, const float* idLow, RawColumn keyHigh, RawColumn keyLow,
            std::size_t count) {
    MOTE_FOR_VECTORS (i, count) {
        const Bits first = scramble(bitsOf(load(idLow + i)) + bitsOf(load(keyLow, i)));
        store(unitInterval(scramble(first + (bitsOf(load(idHigh + i)) ^ bitsOf(load(keyHigh, i))))), to + i);
    }
}

void lengths(float* to, const std::array<RawColumn, 3>& vectors, std::size_t count) {
    MOTE_FOR_VECTORS (i, count) {
        store(length(load(vectors, i)), to + i);
    }
}

void see(const std::array<float*, 3>& seen, const std::array<RawColumn, 3>& velocity, RawColumn speedScale,
         const std::array<RawColumn, 3>& offset, std::size_t count) {
    constexpr float restSpeed = 0.02f; // Pixels a second. The direction of anything slower may be rounding noise.
    MOTE_FOR_VECTORS (i, count) {
        const Vectors now = load(velocity, i) * load(speedScale, i) + load(offset, i);
        const Vectors last{load(seen[0] + i), load(seen[1] + i), load(seen[2] + i)};
        const Mask moves = dot(now, now) > restSpeed * restSpeed;
        const Vectors kept = last * select(dot(last, last) > 1e-8f, 1e-6f, 1.f);
        store({select(moves, now.x, kept.x), select(moves, now.y, kept.y), select(moves, now.z, kept.z)}, seen, i);
    }
}

void blend(float* to, const float* previous, const float* now, float share, float jump, std::size_t count) {
    MOTE_FOR_VECTORS (i, count) {
        const Floats from = load(previous + i);
        const Floats last = load(now + i);
        store(select(abs(last - from) > jump, last, lerp(from, last, share)), to + i);
    }
}

std::size_t pack(float* to, const float* from, const float* normalizedAge, std::size_t count) {
    std::size_t kept = 0;
    MOTE_FOR_VECTORS (i, count) {
        kept += storeChosen(load(from + i), load(normalizedAge + i) < detail::hole, to + kept);
    }
    return kept;
}

void packSeveral(const detail::Packing& packing, std::size_t count) {
    const auto [columns, from, stride, to, first] = packing;
    std::size_t slot = first;
    MOTE_FOR_VECTORS (i, count) {
        const Chosen chosen{load(from + i) < detail::hole};
        for (const std::uint16_t column : columns) {
            chosen.store(load(from + column * stride + i), to[column] + slot);
        }
        slot += chosen.count();
    }
}

void widen(detail::Interval& interval, const float* values, const float* normalizedAge, std::size_t count) {
    Floats low = interval.min;
    Floats high = interval.max;
    MOTE_FOR_VECTORS (i, count) {
        const Floats value =
            select(load(normalizedAge + i) < detail::hole, load(values + i), std::numeric_limits<float>::quiet_NaN());
        low = min(value, low);
        high = max(value, high);
    }
    interval = {hn::GetLane(hn::MinOfLanes(FloatTag{}, low.raw)), hn::GetLane(hn::MaxOfLanes(FloatTag{}, high.raw))};
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::detail {

std::size_t ageColumns(const Ageing& ageing, std::size_t count) {
    MOTE_DISPATCH(age, ageing, count);
}

void ageToLastInstant(float* normalizedAge, float* age, const float* agesAtEnd, RawColumn lifetime, std::size_t count) {
    MOTE_DISPATCH(holdAges, normalizedAge, age, agesAtEnd, lifetime, count);
}

void expire(float* normalizedAge, const float* agesAtEnd, std::size_t count) {
    MOTE_DISPATCH(makeHoles, normalizedAge, agesAtEnd, count);
}

void fillColumn(float* to, float value, std::size_t count) {
    MOTE_DISPATCH(fill, to, value, count);
}

void randomColumn(float* to, const float* idHigh, const float* idLow, RawColumn keyHigh, RawColumn keyLow,
                  std::size_t count) {
    MOTE_DISPATCH(random, to, idHigh, idLow, keyHigh, keyLow, count);
}

void lengthColumn(float* to, const std::array<RawColumn, 3>& vectors, std::size_t count) {
    MOTE_DISPATCH(lengths, to, vectors, count);
}

void updateSeenVelocity(const std::array<float*, 3>& seen, const std::array<RawColumn, 3>& velocity,
                        RawColumn speedScale, const std::array<RawColumn, 3>& offset, std::size_t count) {
    MOTE_DISPATCH(see, seen, velocity, speedScale, offset, count);
}

void blendColumn(float* to, const float* previous, const float* now, float share, float jump, std::size_t count) {
    MOTE_DISPATCH(blend, to, previous, now, share, jump, count);
}

std::size_t packColumn(float* to, const float* from, const float* normalizedAge, std::size_t count) {
    MOTE_DISPATCH(pack, to, from, normalizedAge, count);
}

void packColumns(const Packing& packing, std::size_t count) {
    MOTE_DISPATCH(packSeveral, packing, count);
}

void widenByColumn(Interval& interval, const float* values, const float* normalizedAge, std::size_t count) {
    MOTE_DISPATCH(widen, interval, values, normalizedAge, count);
}

} // namespace mote::detail
#endif
