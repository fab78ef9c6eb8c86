#include "mote/effectors/animate.hpp"

#include "common/columns.hpp"
#include "common/field_rules.hpp"
#include "curves/curve_use.hpp"
#include "mote/built_in_sprites.hpp"
#include "mote/effectors/start.hpp"
#include "mote/raw_batch.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "curves/animate.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "common/combine.hpp"
#include "common/repeating.hpp"
#include "curves/easing.hpp"
#include "curves/segments.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Up to this many keys, a pass for every four is faster than searching and gathering.
constexpr std::size_t fewKeys = 33;

/// Overwrites `out` in the slots where the driver has reached the segments, or in all if they are the curve's first.
template <class Values>
HWY_INLINE void overlay(const Values values, std::optional<float> start, const float* driver, float* out,
                        std::size_t size) {
    MOTE_FOR_VECTORS (i, size) {
        store(start ? select(load(driver + i) >= *start, values[i], load(out + i)) : values[i], out + i);
    }
}

void evaluateBySegments(std::span<const Key> keys, const float* driver, const Samples& out, RawBatch& batch) {
    float* codes = batch.scratch();
    float* shares = batch.scratch();
    for (std::size_t first = 0; first == 0 || first + 1 < keys.size(); first += segmentsAtOnce) {
        const Segments segments{keys, first};
        const SegmentProgress progress = progressOn(segments, driver, codes, shares, batch.size());
        const auto start = first > 0 ? std::optional{keys[first].at} : std::nullopt;
        for (std::size_t c = 0; c < keys[0].value.count; ++c) {
            if (segments.count() > 1) {
                overlay(SeveralSegments{segments, progress, c}, start, driver, out[c], batch.size());
            } else {
                overlay(OneSegment{segments, progress, c}, start, driver, out[c], batch.size());
            }
        }
    }
}

/// Evaluates a curve whose segments are all linear.
void evaluateBySearch(std::span<const Key> keys, const float* driver, const Samples& out, RawBatch& batch) {
    std::array<float, limits::keys> places;
    std::array<std::array<float, limits::keys>, 4> values;
    for (std::size_t k = 0; k < keys.size(); ++k) {
        places[k] = keys[k].at;
        for (std::size_t c = 0; c < keys[0].value.count; ++c) {
            values[c][k] = keys[k].value[c];
        }
    }
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats x = load(driver + i);
        const Bits key = lastAtMost(places.data(), keys.size() - 1, x);
        const Floats from = gather(places.data(), key);
        const Floats to = gather(places.data() + 1, key);
        const Floats share = select(x >= to, 1.f, max((x - from) * inverseOrZero(to - from), 0.f));
        for (std::size_t c = 0; c < keys[0].value.count; ++c) {
            store(lerp(gather(values[c].data(), key), gather(values[c].data() + 1, key), share), out[c] + i);
        }
    }
}

RawColumn repeated(RawColumn driver, float first, float period, RawBatch& batch) {
    float* wrapped = batch.scratch();
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats x = load(driver, i);
        store(x - floor((x - first) / period) * period, wrapped + i);
    }
    return {wrapped};
}

RawColumn divided(RawColumn values, RawColumn divisors, RawBatch& batch) {
    float* quotient = batch.scratch();
    MOTE_FOR_VECTORS (i, batch.size()) {
        store(load(values, i) * inverseOrZero(load(divisors, i)), quotient + i);
    }
    return {quotient};
}

/// The system's time with whole periods subtracted, so that a float still holds it precisely.
RawColumn timeInPeriod(RawColumn times, Time period, RawBatch& batch) {
    const auto at = [&](std::size_t slot) {
        return times[slot] < longTime ? times[slot] : static_cast<float>(toSeconds(batch.exactTime(slot) % period));
    };
    if (times.isUniform()) {
        return {nullptr, at(0)};
    }
    float* reduced = batch.scratch();
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        reduced[slot] = at(slot);
    }
    return {reduced};
}

/// The number at which the curve is evaluated for each particle.
RawColumn driverOf(const CurveUse& animate, RawBatch& batch) {
    const float first = animate.curve.keys.front().at;
    const float last = animate.curve.keys.back().at;
    const auto period = [&] { return std::max(authoredTime(last) - authoredTime(first), Time{1}); };
    RawColumn driver = batch.read(animate.by);
    if (animate.isMagnified && isVelocity(animate.by.parameter)) {
        driver = divided(driver, overallScale(batch), batch);
    }
    if (!animate.repeat || last <= first) {
        return driver;
    }
    if (animate.by.parameter == param::time.name) {
        driver = timeInPeriod(driver, period(), batch);
    } else if (animate.by.parameter == param::age.name) {
        driver = agesInPeriod(driver, batch, [&](std::size_t /*slot*/) { return toSeconds(period()); });
    }
    return repeated(driver, first, last - first, batch);
}

const float* asColumn(RawColumn values, RawBatch& batch) {
    if (!values.isUniform()) {
        return values.data;
    }
    float* column = batch.scratch();
    MOTE_FOR_VECTORS (i, batch.size()) {
        store(values.uniform, column + i);
    }
    return column;
}

/// The factor for the curve's results: the magnification for offsets, velocities and accelerations, and otherwise 1.
RawColumn scaleOfResults(const CurveUse& animate, RawBatch& batch) {
    if (!animate.isMagnified || animate.mode == Combine::multiply) {
        return {nullptr, 1};
    }
    const std::string_view name = animate.parameter.parameter;
    const bool isLength = isVelocity(name) || withoutComponent(name) == param::acceleration.name ||
                          (withoutComponent(name) == param::position.name && animate.mode == Combine::add);
    return isLength ? overallScale(batch) : RawColumn{nullptr, 1};
}

template <Combine Mode, class Values>
HWY_INLINE void combineColumn(const RawBatch::Change column, const Values values, std::size_t size) {
    MOTE_FOR_VECTORS (i, size) {
        store(combine(Mode, load(column.from, i), values[i]), column.to + i);
    }
}

template <class Values>
HWY_INLINE void combineSegments(const CurveUse& animate, const Segments& segments, SegmentProgress progress,
                                RawBatch& batch) {
    const bool servesAll = segments.from(0).value.count == 1;
    for (std::size_t c = 0; c < animate.parameter.boundComponents(); ++c) {
        const RawBatch::Change column = batch.change(animate.parameter, c);
        const Values values{segments, progress, servesAll ? 0 : c};
        if (animate.mode == Combine::multiply) {
            combineColumn<Combine::multiply>(column, values, batch.size());
        } else if (animate.mode == Combine::add) {
            combineColumn<Combine::add>(column, values, batch.size());
        } else {
            combineColumn<Combine::set>(column, values, batch.size());
        }
    }
}

/// The fast path for a curve of up to five keys, which needs no scratch columns for its values.
void animateByShortCurve(const CurveUse& animate, const float* driver, RawBatch& batch) {
    const Segments segments{animate.curve.keys, 0};
    if (segments.count() > 1) {
        const SegmentProgress progress = progressOn(segments, driver, batch.scratch(), batch.scratch(), batch.size());
        combineSegments<SeveralSegments>(animate, segments, progress, batch);
        return;
    }
    const bool isOwnShare = driver == batch.normalizedAge() && segments.from(0).at == 0 && segments.to(0).at == 1 &&
                            segments.from(0).ease == Ease::linear;
    const SegmentProgress progress = isOwnShare ? SegmentProgress{nullptr, driver}
                                                : progressOn(segments, driver, nullptr, batch.scratch(), batch.size());
    combineSegments<OneSegment>(animate, segments, progress, batch);
}

RawColumn endOfBlend(const std::optional<AnyInput>& end, float otherwise, std::size_t component, RawBatch& batch) {
    return end ? batch.read(*end, end->boundComponents() == 1 ? 0 : component) : RawColumn{nullptr, otherwise};
}

void runAnimate(const CurveUse& animate, RawBatch& batch) {
    const std::span<const Key> keys = animate.curve.keys;
    const float* driver = asColumn(driverOf(animate, batch), batch);
    const RawColumn scale = scaleOfResults(animate, batch);
    const bool blends = animate.from || animate.to;
    if (keys.size() <= segmentsAtOnce + 1 && !blends && scale.isAlways(1)) {
        animateByShortCurve(animate, driver, batch);
        return;
    }

    Samples curve{};
    for (std::size_t c = 0; c < keys[0].value.count; ++c) {
        curve[c] = batch.scratch();
    }
    if (keys.size() > fewKeys && std::ranges::count(keys, Ease::linear, &Key::ease) == std::ssize(keys)) {
        evaluateBySearch(keys, driver, curve, batch);
    } else {
        evaluateBySegments(keys, driver, curve, batch);
    }
    for (std::size_t c = 0; c < animate.parameter.boundComponents(); ++c) {
        const RawColumn value{curve[keys[0].value.count == 1 ? 0 : c]}; // The z that a Vec2 lacks is 0.
        const RawColumn low = endOfBlend(animate.from, 0, c, batch);
        const RawColumn high = endOfBlend(animate.to, 1, c, batch);
        const auto [from, to] = batch.change(animate.parameter, c);
        MOTE_FOR_VECTORS (i, batch.size()) {
            const Floats result = blends ? lerp(load(low, i), load(high, i), load(value, i)) : load(value, i);
            store(combine(animate.mode, load(from, i), result * load(scale, i)), to + i);
        }
    }
}

void runFade(const Fade& fade, RawBatch& batch) {
    const RawColumn ages = batch.read(fade.inSeconds ? fade.age : fade.normalizedAge);
    const RawColumn ends = fade.inSeconds ? batch.read(fade.lifetime) : RawColumn{nullptr, 1};
    const float in = fade.in;
    const float out = fade.out;
    const auto [from, to] = batch.change(fade.parameter);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats age = load(ages, i);
        const Floats rise = in > 0 ? age * (1 / in) : Floats{1.f};
        const Floats fall = out > 0 ? (load(ends, i) - age) * (1 / out) : Floats{1.f};
        store(load(from, i) * clamp(min(rise, fall), 0.f, 1.f), to + i);
    }
}

void runFlipbook(const Flipbook& flipbook, RawBatch& batch) {
    const BuiltInSprite* sprite = builtInSpriteOf(batch.objects(flipbook.texture)[0]);
    const std::size_t all = sprite != nullptr ? sprite->frames : batch.objects(flipbook.sheet)[0].frameCount();
    const RawColumn counts =
        flipbook.frames ? batch.read(*flipbook.frames) : RawColumn{nullptr, static_cast<float>(all)};
    RawColumn clock = batch.read(flipbook.rate ? flipbook.age : flipbook.normalizedAge);
    const RawColumn rate = flipbook.rate ? batch.read(*flipbook.rate) : RawColumn{};
    if (flipbook.rate && flipbook.loop) {
        clock =
            agesInPeriod(clock, batch, [&](std::size_t slot) { return std::floor(double{counts[slot]}) / rate[slot]; });
    }
    const RawColumn start = batch.read(flipbook.start);
    const RawColumn first = batch.read(flipbook.first);
    const bool blends = batch.objects(flipbook.material)[0].blendsFrames;
    // The sheet's last frame fades into its first, so any other last frame has to be held.
    const bool wraps = blends && flipbook.loop && flipbook.rate && !flipbook.frames;
    float* to = batch.change(flipbook.frame).to;
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats count = max(floor(load(counts, i)), 1.f);
        const Floats exact = floor(load(start, i)) + load(clock, i) * (flipbook.rate ? load(rate, i) : count);
        const Floats frame = floor(exact);
        const Floats played = flipbook.loop ? frame - floor((frame + 0.5f) / count) * count : frame;
        const Floats fraction = blends ? min(exact - frame, 0.999f) : 0.f;
        store(load(first, i) + clamp(played + fraction, 0.f, count - (wraps ? 0.f : 1.f)), to + i);
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

namespace {

template <class Effector>
void describeCurveUse(Fields& f, Effector& effector, std::string_view byHelp) {
    const std::vector<Key>& keys = effector.curve.keys;
    f("parameter", effector.parameter, {.help = "What to drive.", .required = true});
    f("keys", effector.curve.keys, {.help = "The curve, of the parameter's type or of numbers."});
    f("mode", effector.mode, {.help = "What the curve does to the parameter."});
    f("by", effector.by, {.help = byHelp});
    f("repeat", effector.repeat, {.help = "Whether the curve starts over after its last key."});
    f("from", effector.from, {.help = "The result where the curve is 0."});
    f("to", effector.to, {.help = "The result where the curve is 1."});
    f.require(!keys.empty() && keys.size() <= limits::keys, "keys", "must be from 1 to 1024");
    f.require(std::ranges::is_sorted(keys, {}, &Key::at), "keys", "must be in order of at");
    f.require(std::ranges::all_of(keys, [&](const Key& key) { return key.value.count == keys[0].value.count; }), "keys",
              "must all be of one type");
}

void checkTypes(const CurveUse& use, Plan& plan) {
    const auto check = [&](std::string_view field, std::size_t components) {
        if (components != 1 && plan.problem.empty()) {
            plan.problem = mismatch(field, components, use.parameter);
        }
    };
    check("each key", use.curve.keys[0].value.count);
    check("from", use.from ? use.from->boundComponents() : 1);
    check("to", use.to ? use.to->boundComponents() : 1);
}

/// The least and greatest result in the first component. It is unknown if an ease may overshoot, or if `from` or `to`
/// names a parameter.
std::optional<Extent> extentOf(const CurveUse& use) {
    const auto from = use.from ? use.from->extent() : Extent{0, 0};
    const auto to = use.to ? use.to->extent() : Extent{1, 1};
    const std::vector<Key>& keys = use.curve.keys;
    if (!from || !to || std::ranges::any_of(keys, [](const Key& key) { return key.ease > Ease::step; })) {
        return std::nullopt;
    }
    std::vector<float> corners;
    for (const Key& key : keys) {
        for (const float low : {from->min[0], from->max[0]}) {
            for (const float high : {to->min[0], to->max[0]}) {
                corners.push_back(low + (high - low) * key.value[0]);
            }
        }
    }
    const auto [least, greatest] = std::ranges::minmax(corners);
    return Extent{least, greatest};
}

/// The largest magnitude in any component.
float largestOf(const Numbers& numbers) {
    float largest = 0;
    for (std::size_t c = 0; c < numbers.count; ++c) {
        largest = std::max(largest, std::abs(numbers[c]));
    }
    return largest;
}

/// How far the way from a key to the next can lead past either, as a share of their difference.
float overshootOf(const Key& key) {
    if (key.ease == Ease::bezier) {
        return std::max({0.f, -key.handle1.y, -key.handle2.y, key.handle1.y - 1, key.handle2.y - 1});
    }
    return key.ease >= Ease::inBack && key.ease <= Ease::inOutElastic ? 0.4f : 0;
}

/// Unknown if `from` or `to` names a parameter.
std::optional<Growth> growthOf(const CurveUse& use) {
    const auto from = use.from ? use.from->extent() : Extent{0, 0};
    const auto to = use.to ? use.to->extent() : Extent{1, 1};
    if (!from || !to) {
        return std::nullopt;
    }
    const std::vector<Key>& keys = use.curve.keys;
    float curve = 0;
    for (std::size_t k = 0; k < keys.size(); ++k) {
        const float own = largestOf(keys[k].value);
        const float next = largestOf(keys[std::min(k + 1, keys.size() - 1)].value);
        curve = std::max(curve, std::max(own, next) + (own + next) * overshootOf(keys[k]));
    }
    const float low = std::max(largestOf(from->min), largestOf(from->max));
    const float result = low + (low + std::max(largestOf(to->min), largestOf(to->max))) * curve;
    return use.mode == Combine::multiply ? Growth{result, 0} : Growth{use.mode == Combine::add ? 1.f : 0.f, result};
}

void applyCurve(const CurveUse& use, RawBatch& batch) {
    MOTE_DISPATCH(runAnimate, use, batch);
}

} // namespace

void Animate::describe(Fields& f) {
    describeCurveUse(f, *this, "What the curve runs over: NormalizedAge, Age, Speed, Time or any number.");
}

void Animate::plan(Plan& plan) const {
    plan.isCosmetic = true;
    plan.growth = growthOf(CurveUse::of(*this));
    plan.overwrites = mode == Combine::set;
    checkTypes(CurveUse::of(*this), plan);
}

void Animate::update(RawBatch& batch) const {
    applyCurve(CurveUse::of(*this, /*isMagnified=*/true), batch);
}

void StartCurve::describe(Fields& f) {
    describeCurveUse(f, *this, "What the curve runs over: Progress, Time, BirthIndex or any number.");
}

void StartCurve::plan(Plan& plan) const {
    checkTypes(CurveUse::of(*this), plan);
    plan.buildsOnStart = mode != Combine::set;
    plan.startValues = plan.buildsOnStart ? std::nullopt : extentOf(CurveUse::of(*this));
}

void StartCurve::initialize(RawBatch& batch) const {
    applyCurve(CurveUse::of(*this), batch);
}

void Fade::describe(Fields& f) {
    f("in", in, {.min = 0, .help = "How long the rise after birth takes, as a fraction of life."});
    f("out", out, {.min = 0, .help = "How long the fall before death takes."});
    f("inSeconds", inSeconds, {.help = "Whether in and out are in seconds instead."});
    f("parameter", parameter, {.help = "The number to fade."});
    f.require(inSeconds || in <= 1, "in", "must be at most 1, unless inSeconds");
    f.require(inSeconds || out <= 1, "out", "must be at most 1, unless inSeconds");
    if (inSeconds) {
        f.internal("age", age);
        f.internal("lifetime", lifetime);
    } else {
        f.internal("normalizedAge", normalizedAge);
    }
}

void Fade::update(RawBatch& batch) const {
    MOTE_DISPATCH(runFade, *this, batch);
}

void Flipbook::describe(Fields& f) {
    f("rate", rate, {.unit = "1/s", .help = "Frames a second; by default, all the frames once in a life."});
    f("start", start, {.min = 0, .help = "The frame at birth, rounded down."});
    f("loop", loop, {.help = "Whether it starts over. If not, the last frame is held."});
    f("frames", frames, {.min = 1, .max = 65536, .help = "How many frames to play; by default, all."});
    f("first", first, {.min = 0, .help = "The sheet's frame at which the played ones begin."});
    f.internal("frame", frame);
    f.internal("sheet", sheet);
    f.internal("texture", texture);
    f.internal("material", material);
    f.internal("clock", rate ? age : normalizedAge);
}

void Flipbook::update(RawBatch& batch) const {
    MOTE_DISPATCH(runFlipbook, *this, batch);
}

} // namespace mote
#endif
