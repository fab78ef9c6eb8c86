#include "mote/effectors/motion.hpp"

#include "common/columns.hpp"
#include "common/field_rules.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/motion.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "common/repeating.hpp"
#include "motion/damped_step.hpp"
#include "motion/offsets.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Advances a speed through the step, and returns the displacement.
HWY_INLINE Floats advance(const DampedStep& step, float* speed, Floats acceleration) {
    const Floats before = load(speed);
    const Floats after = before + (acceleration - step.damping * before) * step.perVelocity;
    // Under long drag a speed would sink into the denormals, which are slow.
    store(select(abs(after) < 1e-20f, 0.f, after), speed);
    return before * step.perVelocity + acceleration * step.perAcceleration;
}

template <std::size_t Dimensions>
HWY_INLINE void moveIn(const Motion& motion, RawBatch& batch) {
    const RawColumn dt = batch.dt();
    const RawColumn damping = batch.read(motion.damping);
    const RawColumn speedScale = batch.read(motion.speedScale);
    std::array<float*, Dimensions> position{};
    std::array<float*, Dimensions> velocity{};
    std::array<RawColumn, Dimensions> acceleration;
    for (std::size_t c = 0; c < Dimensions; ++c) {
        position[c] = batch.write(motion.position, c);
        velocity[c] = batch.write(motion.velocity, c);
        acceleration[c] = batch.read(motion.acceleration, c);
    }
    const bool allAlike = dt.isUniform() && damping.isUniform();
    DampedStep step = dampedStep(load(damping, 0), load(dt, 0));
    if (allAlike && speedScale.isAlways(1) && std::ranges::all_of(acceleration, &RawColumn::isUniform)) {
        MOTE_FOR_VECTORS (i, batch.size()) {
            for (std::size_t c = 0; c < Dimensions; ++c) {
                store(load(position[c] + i) + advance(step, velocity[c] + i, acceleration[c].uniform), position[c] + i);
            }
        }
        return;
    }
    MOTE_FOR_VECTORS (i, batch.size()) {
        if (!allAlike && i > 0) {
            step = dampedStep(load(damping, i), load(dt, i));
        }
        for (std::size_t c = 0; c < Dimensions; ++c) {
            store(load(position[c] + i) +
                      advance(step, velocity[c] + i, load(acceleration[c], i)) * load(speedScale, i),
                  position[c] + i);
        }
    }
}

/// Corrects the velocity as velocity Verlet does. The last step used the acceleration at its start throughout. Now that
/// the acceleration at its end is known, this adds what using the mean of the two would have added.
void completeLastStep(const Motion& motion, RawBatch& batch) {
    const RawColumn dt = batch.dt();
    const RawColumn damping = batch.read(motion.damping);
    const auto weightAt = [&](std::size_t i)
                              HWY_ATTR { return load(dt, i) / (2.f + max(load(damping, i), 0.f) * load(dt, i)); };
    const bool allAlike = dt.isUniform() && damping.isUniform();
    const Floats firstWeight = weightAt(0);
    for (std::size_t c = 0; c < batch.dimensions(); ++c) {
        const RawColumn accelerations = batch.read(motion.acceleration, c);
        float* velocity = batch.write(motion.velocity, c);
        float* last = batch.write(motion.lastAcceleration, c);
        float* weight = batch.write(motion.lastWeight, c);
        MOTE_FOR_VECTORS (i, batch.size()) {
            const Floats acceleration = load(accelerations, i);
            store(load(velocity + i) + (acceleration - load(last + i)) * load(weight + i), velocity + i);
            store(acceleration, last + i);
            store(allAlike ? firstWeight : weightAt(i), weight + i);
        }
    }
}

void runMotion(const Motion& motion, RawBatch& batch) {
    if (RawBatch::isVarying(motion.lastWeight)) {
        completeLastStep(motion, batch);
    }
    batch.dimensions() == 2 ? moveIn<2>(motion, batch) : moveIn<3>(motion, batch);
}

void runTravel(const Travel& travel, RawBatch& batch) {
    const RawColumn speed = batch.read(travel.speed);
    const RawColumn degrees = batch.read(travel.direction);
    const std::array drift{batch.read(travel.drift, 0), batch.read(travel.drift, 1)};
    const RawColumns3 axisX = read3(batch, travel.axisX);
    const RawColumns3 axisY = read3(batch, travel.axisY);
    const Change3 position{batch, travel.position};
    const Change3 velocity{batch, travel.velocity};
    const float gain = travel.endSpeedScale - 1;
    const RawColumn life = gain != 0 ? batch.read(travel.normalizedAge) : RawColumn{};
    const RawColumn lifetime = gain != 0 ? batch.read(travel.lifetime) : RawColumn{};
    MOTE_FOR_VECTORS (i, batch.size()) {
        const auto [cos, sin] = direction(load(degrees, i));
        const Floats dt = load(batch.dt(), i);
        const Floats speedAtEnd = load(speed, i) * (1.f + gain * load(life, i));
        const Vectors moving = load(axisX, i) * (cos * speedAtEnd + load(drift[0], i)) +
                               load(axisY, i) * (sin * speedAtEnd + load(drift[1], i));
        store(moving, velocity.to, i);
        Vectors mean = moving;
        if (gain != 0) {
            const Floats gained = load(speed, i) * gain * dt * inverseOrZero(load(lifetime, i));
            mean = mean - (load(axisX, i) * cos + load(axisY, i) * sin) * (gained * 0.5f);
        }
        store(load(position.from, i) + mean * dt, position.to, i);
    }
}

void startSpin(const Spin& spin, RawBatch& batch) {
    const RawColumn speed = batch.read(spin.speed);
    float* to = batch.write(spin.spin);
    MOTE_FOR_VECTORS (i, batch.size()) {
        store(load(speed, i), to + i);
    }
}

/// Takes out whole turns, 128 at a time, before a long-lived particle's angle grows too coarse to add to.
HWY_INLINE Floats withoutWholeTurns(Floats angle) {
    return angle - round(angle * (1.f / 46080)) * 46080.f;
}

void runSpin(const Spin& spin, RawBatch& batch) {
    const RawColumn dt = batch.dt();
    const RawColumn scale = batch.read(spin.spinScale);
    float* angle = batch.write(spin.angle);
    float* speed = batch.write(spin.spin);
    if (spin.acceleration.isAlways(0) && spin.damping.isAlways(0)) {
        MOTE_FOR_VECTORS (i, batch.size()) {
            store(withoutWholeTurns(load(angle + i) + load(speed + i) * load(dt, i) * load(scale, i)), angle + i);
        }
        return;
    }
    const RawColumn acceleration = batch.read(spin.acceleration);
    const RawColumn damping = batch.read(spin.damping);
    const RawColumn handedness = batch.read(spin.handedness);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats turned =
            advance(dampedStep(load(damping, i), load(dt, i)), speed + i, load(acceleration, i) * load(handedness, i));
        store(withoutWholeTurns(load(angle + i) + turned * load(scale, i)), angle + i);
    }
}

template <class Offset>
HWY_INLINE void addOffset(const Offset& offset, const AnyPort& port, RawBatch& batch) {
    const Change3 position{batch, port};
    MOTE_FOR_VECTORS (i, batch.size()) {
        store(load(position.from, i) + offset.atEnd(i), position.to, i);
    }
}

void runOrbit(const Orbit& orbit, RawBatch& batch) {
    addOffset(OrbitOffset{orbit, batch}, orbit.position, batch);
}

void runWander(const Wander& wander, RawBatch& batch) {
    addOffset(WanderOffset{wander, batch}, wander.position, batch);
}

void runSpeedLimit(const SpeedLimit& speedLimit, RawBatch& batch) {
    const RawColumn limits = batch.read(speedLimit.limit);
    const RawColumn scale = overallScale(batch);
    const Change3 velocities{batch, speedLimit.velocity};
    const Change3 positions{batch, speedLimit.position};
    const RawColumns3 starts = read3(batch, speedLimit.startPosition);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Vectors velocity = load(velocities.from, i);
        const Floats speed = length(velocity);
        const Floats limit = max(load(limits, i), 0.f) * load(scale, i);
        // The margin keeps rounding from shortening a velocity that is already at the limit.
        store(velocity * select(speed > limit * 1.000001f, limit / speed, 1.f), velocities.to, i);
        const Vectors displacement = load(positions.from, i) - load(starts, i);
        const Floats excess = length(displacement) - limit * load(batch.dt(), i);
        store(load(positions.from, i) - displacement * (max(excess, 0.f) * inverseOrZero(length(displacement))),
              positions.to, i);
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

void Motion::describe(Fields& f) {
    f.internal("position", position);
    f.internal("velocity", velocity);
    f.internal("acceleration", acceleration);
    f.internal("damping", damping);
    f.internal("speedScale", speedScale);
    f.internal("lastAcceleration", lastAcceleration);
    f.internal("lastWeight", lastWeight);
}

void Motion::update(RawBatch& batch) const {
    MOTE_DISPATCH(runMotion, *this, batch);
}

void Travel::describe(Fields& f) {
    f("speed", speed, {.unit = "px/s", .help = "Along the direction.", .required = true});
    f("direction", direction, {.unit = "degrees", .help = "0 is right, and -90 up."});
    f("drift", drift, {.unit = "px/s", .help = "A velocity to add."});
    f("endSpeedScale", endSpeedScale, {.help = "The speed changes evenly through life, to this share of it."});
    f.internal("position", position);
    f.internal("velocity", velocity);
    f.internal("axisX", axisX);
    f.internal("axisY", axisY);
    if (endSpeedScale != 1) {
        f.internal("normalizedAge", normalizedAge);
        f.internal("lifetime", lifetime);
    }
}

void Travel::plan(Plan& plan) const {
    plan.tracesStep = endSpeedScale != 1 && !isAge(speed.parameter) && !isAge(direction.parameter);
}

void Travel::update(RawBatch& batch) const {
    MOTE_DISPATCH(runTravel, *this, batch);
}

void Spin::describe(Fields& f) {
    f("speed", speed, {.unit = "degrees/s", .help = "At birth.", .birthOnly = true, .required = true});
    f("acceleration", acceleration, {.unit = "degrees/s^2", .help = "Of the spin."});
    f("damping", damping, {.min = 0, .unit = "1/s", .help = "The spin falls to 1/e in 1/damping seconds."});
    f.internal("angle", angle);
    f.internal("spin", spin);
    f.internal("spinScale", spinScale);
    if (!acceleration.isAlways(0) || !damping.isAlways(0)) {
        f.internal("handedness", handedness);
    }
}

void Spin::initialize(RawBatch& batch) const {
    MOTE_DISPATCH(startSpin, *this, batch);
}

void Spin::update(RawBatch& batch) const {
    MOTE_DISPATCH(runSpin, *this, batch);
}

void Orbit::describe(Fields& f) {
    f("radius", radius, {.unit = "px", .help = "At birth.", .required = true});
    f("speed", speed, {.unit = "degrees/s", .help = "Clockwise.", .required = true});
    f("angle", angle, {.unit = "degrees", .help = "At birth."});
    f("endRadius", endRadius, {.unit = "px", .help = "At death; by default the same."});
    f.internal("position", position);
    f.internal("age", age);
    f.internal("normalizedAge", normalizedAge);
    f.internal("axisX", axisX);
    f.internal("axisY", axisY);
}

void Orbit::update(RawBatch& batch) const {
    MOTE_DISPATCH(runOrbit, *this, batch);
}

void Wander::describe(Fields& f) {
    f("distance", distance,
      {.min = 0,
       .unit = "px",
       .help = "How far its places lie from the path at most, along each axis.",
       .required = true});
    f("frequency", frequency, {.min = 0, .max = 1000, .unit = "1/s", .help = "Random places that it passes a second."});
    f("stretch", stretch, {.help = "Multiplies the distance along each axis."});
    f("seed", seed, {.help = "Particles with equal seeds wander alike."});
    f.internal("position", position);
    f.internal("age", age);
}

void Wander::update(RawBatch& batch) const {
    MOTE_DISPATCH(runWander, *this, batch);
}

void SpeedLimit::describe(Fields& f) {
    f("limit", limit, {.min = 0, .unit = "px/s", .help = "The greatest speed.", .required = true});
    f.internal("startPosition", startPosition);
    f.internal("position", position);
    f.internal("velocity", velocity);
}

void SpeedLimit::update(RawBatch& batch) const {
    MOTE_DISPATCH(runSpeedLimit, *this, batch);
}

} // namespace mote
#endif
