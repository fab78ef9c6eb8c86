// Keeps what repeats smooth after days, when a float no longer tells one frame from the next. Included after
// kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Below this many seconds, a float is good to 0.1 ms.
inline constexpr float longTime = 1024;

/// The ages, with whole periods subtracted from those of `longTime` or more. `periodOf(slot)` gives seconds.
template <class Period>
HWY_INLINE RawColumn agesInPeriod(RawColumn ages, RawBatch& batch, const Period& periodOf) {
    float* reduced = nullptr;
    MOTE_FOR_VECTORS (i, batch.size()) {
        for (std::size_t slot = i, end = any(load(ages, i) >= longTime) ? std::min(i + lanes, batch.size()) : i;
             slot < end; ++slot) {
            if (reduced == nullptr) {
                reduced = batch.scratch();
                MOTE_FOR_VECTORS (k, batch.size()) {
                    store(load(ages, k), reduced + k);
                }
            }
            if (const double period = periodOf(slot); ages[slot] >= longTime && period != 0) {
                reduced[slot] = static_cast<float>(std::fmod(toSeconds(batch.exactAge(slot)), period));
            }
        }
    }
    return reduced != nullptr ? RawColumn{reduced} : ages;
}

/// The system's time multiplied by `rate`, as a coordinate for noise. After a long time it runs back and forth instead
/// of growing, so that a float still holds it precisely.
HWY_INLINE RawColumn noisePhase(RawColumn times, double rate, RawBatch& batch) {
    return batch.perSystem([&](std::size_t slot) {
        constexpr double reach = 4096;
        if (const float time = times[slot]; time < longTime && time * rate < reach) {
            return static_cast<float>(time * rate);
        }
        const double phase = toSeconds(batch.exactTime(slot)) * rate;
        return static_cast<float>(reach - std::abs(reach - std::fmod(phase, 2 * reach)));
    });
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
