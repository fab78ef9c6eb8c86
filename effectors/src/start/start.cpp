#include "mote/effectors/start.hpp"

#include "common/columns.hpp"
#include "common/field_rules.hpp"
#include "mote/error.hpp"
#include "mote/step.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "start/start.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "common/combine.hpp"
#include "start/spread.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

void startValue(const StartValue& start, RawBatch& batch) {
    for (std::size_t c = 0; c < start.parameter.boundComponents(); ++c) {
        if (RawBatch::isVarying(start.parameter, c)) {
            const RawColumn value = batch.read(start.value, c);
            const auto [from, to] = batch.change(start.parameter, c);
            MOTE_FOR_VECTORS (i, batch.size()) {
                store(combine(start.mode, load(from, i), load(value, i)), to + i);
            }
        }
    }
}

void startPosition(const StartPosition& start, RawBatch& batch) {
    const Placement placement{Change3{batch, start.position}.to, Change3{batch, start.heading}.to};
    MOTE_FOR_VECTORS (i, batch.size()) {
        store({0.f, 0.f, 0.f}, placement.position, i);
        store({1.f, 0.f, 0.f}, placement.heading, i);
    }
    start.shape.place(batch, placement);
    for (std::size_t c = 0; c < batch.dimensions(); ++c) {
        const RawColumn offset = batch.read(start.offset, c);
        float* position = placement.position[c];
        MOTE_FOR_VECTORS (i, batch.size()) {
            store(load(position + i) + load(offset, i), position + i);
        }
    }
}

void startVelocity(const StartVelocity& start, RawBatch& batch) {
    const RawColumn spread =
        start.spread ? batch.read(*start.spread) : RawColumn{nullptr, start.alongShape ? 0.f : 360.f};
    const float* deviation = anglesInSpread(batch, spread, start.fan, start.birthIndex);
    const RawColumn middle = batch.read(start.direction);
    const RawColumn speed = batch.read(start.speed);
    const RawColumns3 heading = start.alongShape ? read3(batch, start.heading) : RawColumns3{{{nullptr, 1}, {}, {}}};
    const Change3 velocity{batch, start.velocity};
    MOTE_FOR_VECTORS (i, batch.size()) {
        const auto [cos, sin] = direction(load(middle, i) + load(deviation + i));
        const Vectors ahead = load(heading, i);
        const Vectors turned{cos * ahead.x - sin * ahead.y, sin * ahead.x + cos * ahead.y, ahead.z};
        store(turned * load(speed, i), velocity.to, i);
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

void StartValue::describe(Fields& f) {
    f("parameter", parameter, {.help = "What to set.", .required = true});
    FieldInfo info = mode == Combine::set ? parameterInfo(parameter.parameter) : FieldInfo{};
    info.help = "A constant, another parameter or a distribution, of the parameter's type.";
    info.required = true;
    f("value", value, info);
    f("mode", mode, {.help = "What the value does to the parameter."});
}

void StartValue::plan(Plan& plan) const {
    plan.buildsOnStart = mode != Combine::set;
    plan.startValues = plan.buildsOnStart ? std::nullopt : value.extent();
    plan.problem = mismatch("value", value.boundComponents(), parameter);
    if (const auto extent = value.extent();
        extent && parameter.isFlat() && (extent->min[2] != 0 || extent->max[2] != 0)) {
        plan.problem = "value has a z, but the system is not 3D";
    }
}

void StartValue::reset(Step& step) const {
    if (Step::isUniform(parameter) && mode != Combine::set) {
        throw Error{detail::quote(parameter.parameter) + " is declared uniform, which StartValue can only set"};
    }
    if (Step::isUniform(parameter)) {
        step.set(parameter, step.get(value));
    }
}

void StartValue::initialize(RawBatch& batch) const {
    MOTE_DISPATCH(startValue, *this, batch);
}

void StartPosition::describe(Fields& f) {
    f("shape", shape, {.help = "Where newborns may start.", .required = true});
    f("offset", offset, {.unit = "px", .help = "Of the shape from the emitter."});
    f.internal("position", position);
    f.internal("heading", heading);
}

void StartPosition::initialize(RawBatch& batch) const {
    MOTE_DISPATCH(startPosition, *this, batch);
}

void StartVelocity::describe(Fields& f) {
    f("speed", speed, {.unit = "px/s", .help = "At birth.", .required = true});
    f("direction", direction, {.unit = "degrees", .help = "The middle of the spread: 0 is right, and -90 up."});
    f("spread", spread, {.min = 0, .unit = "degrees", .help = "The full angle; by default 360, or 0 along a shape."});
    f("fan", fan,
      {.min = 0, .max = 65536, .help = "If not 0, newborns take this many evenly spaced directions in turn."});
    f("alongShape", alongShape, {.help = "Directions are relative to the heading of the start shape."});
    f.internal("velocity", velocity);
    if (alongShape) {
        f.internal("heading", heading);
    }
    if (fan > 0) {
        f.internal("birthIndex", birthIndex);
    }
}

void StartVelocity::initialize(RawBatch& batch) const {
    MOTE_DISPATCH(startVelocity, *this, batch);
}

} // namespace mote
#endif
