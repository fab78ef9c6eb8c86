#include "mote/effectors/distributions.hpp"

#include "mote/fields.hpp"
#include "mote/raw_batch.hpp"

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "distributions/distributions.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void sampleBetween(const Between& between, RawBatch& batch, const Samples& samples) {
    const float* share = batch.random(0);
    for (std::size_t c = 0; c < between.from.count; ++c) {
        MOTE_FOR_VECTORS (i, batch.size()) {
            store(lerp(between.from[c], between.to[c], load(share + i)), samples[c] + i);
        }
    }
}

/// Box and Muller's method, without the radii beyond 4.
void sampleGaussian(const Gaussian& gaussian, RawBatch& batch, const Samples& samples) {
    constexpr float tail = 3.3547e-4f; // Just over exp(-4 * 4 / 2).
    for (std::uint32_t c = 0; c < gaussian.mean.count; ++c) {
        const float* height = batch.random(2 * c);
        const float* turn = batch.random(2 * c + 1);
        MOTE_FOR_VECTORS (i, batch.size()) {
            const Floats radius = sqrt(max(-2.f * log(lerp(1.f, tail, load(height + i))), 0.f));
            store(gaussian.mean[c] + gaussian.deviation[c] * (radius * direction(load(turn + i) * 360.f).cos),
                  samples[c] + i);
        }
    }
}

void sampleChoice(const Choice& choice, RawBatch& batch, const Samples& samples) {
    const float total = choice.weights.empty() ? static_cast<float>(choice.values.size())
                                               : std::accumulate(choice.weights.begin(), choice.weights.end(), 0.f);
    const float* share = batch.random(0);
    float passed = 0;
    for (std::size_t k = 0; k < choice.values.size(); ++k) {
        const Numbers& value = choice.values[k];
        const float weight = choice.weights.empty() ? 1 : choice.weights[k];
        for (std::size_t c = 0; c < value.count && weight > 0; ++c) {
            MOTE_FOR_VECTORS (i, batch.size()) {
                store(select(load(share + i) * total >= passed, value[c], load(samples[c] + i)), samples[c] + i);
            }
        }
        passed += weight;
    }
}

void sampleClamped(const Clamped& clamped, RawBatch& batch, const Samples& samples) {
    clamped.value.sample(batch, samples);
    for (std::size_t c = 0, count = clamped.value.extent().min.count; c < count; ++c) {
        MOTE_FOR_VECTORS (i, batch.size()) {
            store(clamp(load(samples[c] + i), clamped.min, clamped.max), samples[c] + i);
        }
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {
namespace {

Extent extentOf(std::span<const Numbers> values) {
    Extent extent{values.front(), values.front()};
    for (const Numbers& value : values) {
        for (std::size_t c = 0; c < value.count; ++c) {
            extent.min.values[c] = std::min(extent.min[c], value[c]);
            extent.max.values[c] = std::max(extent.max[c], value[c]);
        }
    }
    return extent;
}

} // namespace

void Between::describe(Fields& f) {
    f("from", from, {.help = "One end.", .required = true});
    f("to", to, {.help = "The other.", .required = true});
    f.require(from.count == to.count, "to", "must be of the same type as from");
}

void Between::sample(RawBatch& batch, const Samples& samples) const {
    MOTE_DISPATCH(sampleBetween, *this, batch, samples);
}

Extent Between::extent() const {
    return extentOf(std::array{from, to});
}

void Gaussian::describe(Fields& f) {
    f("mean", mean, {.help = "The middle.", .required = true});
    f("deviation", deviation,
      {.min = 0, .help = "The standard deviation; values stay within 4 of them.", .required = true});
    f.require(mean.count == deviation.count, "deviation", "must be of the same type as mean");
}

void Gaussian::sample(RawBatch& batch, const Samples& samples) const {
    MOTE_DISPATCH(sampleGaussian, *this, batch, samples);
}

Extent Gaussian::extent() const {
    Extent extent{mean, mean};
    for (std::size_t c = 0; c < mean.count; ++c) {
        extent.min.values[c] -= 4 * deviation[c];
        extent.max.values[c] += 4 * deviation[c];
    }
    return extent;
}

void Choice::describe(Fields& f) {
    f("values", values, {.help = "To choose from; at most 256.", .required = true});
    f("weights", weights, {.min = 0, .help = "One for each value; none makes them equally likely."});
    f.require(!values.empty() && values.size() <= 256, "values", "must be from 1 to 256");
    f.require(std::ranges::all_of(values, [&](const Numbers& value) { return value.count == values.front().count; }),
              "values", "must all be of one type");
    f.require(weights.empty() || weights.size() == values.size(), "weights", "must be as many as the values");
    f.require(weights.empty() || std::ranges::max(weights) > 0, "weights", "must not all be 0");
}

void Choice::sample(RawBatch& batch, const Samples& samples) const {
    MOTE_DISPATCH(sampleChoice, *this, batch, samples);
}

Extent Choice::extent() const {
    return values.empty() ? Extent{} : extentOf(values);
}

void Clamped::describe(Fields& f) {
    f("value", value, {.help = "The distribution to hold within the limits.", .required = true});
    f("min", min, {.help = "Less becomes this."});
    f("max", max, {.help = "More becomes this."});
    f.require(min <= max, "min", "must not exceed max");
}

void Clamped::sample(RawBatch& batch, const Samples& samples) const {
    MOTE_DISPATCH(sampleClamped, *this, batch, samples);
}

Extent Clamped::extent() const {
    Extent extent = value ? value.extent() : Extent{};
    for (Numbers* end : {&extent.min, &extent.max}) {
        for (float& component : std::span{end->values}.first(end->count)) {
            component = std::min(std::max(component, min), max);
        }
    }
    return extent;
}

} // namespace mote
#endif
