#include "mote/range.hpp"

#include "mote/fields.hpp"
#include "mote/raw_batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "step/range.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void sampleRange(const Range& range, RawBatch& batch, const Samples& samples) {
    for (std::uint32_t c = 0; c < range.min.count; ++c) {
        const float* share = batch.random(c);
        MOTE_FOR_VECTORS (i, batch.size()) {
            store(min(lerp(range.min[c], range.max[c], load(share + i)), range.max[c]), samples[c] + i);
        }
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

void Range::describe(Fields& f) {
    f("min", min, {.help = "The least value.", .required = true});
    f("max", max, {.help = "The greatest value.", .required = true});
    f.require(min.count == max.count, "max", "must be of the same type as min");
    for (std::size_t c = 0; c < min.count && min.count == max.count; ++c) {
        if (min[c] > max[c]) {
            f.require(false, "min", "must not exceed max");
            break;
        }
    }
}

void Range::sample(RawBatch& batch, const Samples& samples) const {
    MOTE_DISPATCH(sampleRange, *this, batch, samples);
}

} // namespace mote
#endif
