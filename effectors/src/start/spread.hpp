// Angles within a spread; included after kernels.hpp, once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Degrees from the middle of the spread for each newborn: at random, or the next of `fan` evenly spaced ones.
/// A fan reaches both edges of its spread, unless that is a full circle.
HWY_INLINE const float* anglesInSpread(RawBatch& batch, RawColumn spread, int fan, const AnyPort& birthIndex) {
    float* angles = batch.random(0);
    if (fan == 0) {
        MOTE_FOR_VECTORS (i, batch.size()) {
            store((load(angles + i) - 0.5f) * load(spread, i), angles + i);
        }
        return angles;
    }
    const RawColumn index = batch.read(birthIndex);
    const auto count = static_cast<float>(fan);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats k = load(index, i) - floor((load(index, i) + 0.5f) / count) * count;
        const Floats narrow = fan > 1 ? k / (count - 1) - 0.5f : Floats{0.f};
        store(select(load(spread, i) >= 360.f, k / count, narrow) * load(spread, i), angles + i);
    }
    return angles;
}

} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
