#include "mote/effectors/motion.hpp"

#include "common/columns.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/motion.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "common/repeating.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The solution of dv/dt = a - k v over one step: the displacement is v * perVelocity + a * perAcceleration.
struct DampedStep {
    Floats damping;
    Floats perVelocity;     ///< (1 - e^-kt) / k, which is t without drag.
    Floats perAcceleration; ///< (t - perVelocity) / k, which is t^2 / 2 without drag.
};

HWY_INLINE DampedStep dampedStep(Floats damping, Floats dt) {
    const Floats k = max(damping, 0.f);
    const Floats z = k * dt;
    // For a small z the closed forms cancel to noise, so this uses the series of (z - 1 + e^-z) / z^2.
    const Floats series =
        polynomial(-z, 1.f / 2, 1.f / 6, 1.f / 24, 1.f / 120, 1.f / 720, 1.f / 5040, 1.f / 40320, 1.f / 362880);
    DampedStep result{k, dt * (1.f - z * series), dt * dt * series};
    if (const Mask large = z > 0.5f; any(large)) {
        const Floats perVelocity = (1.f - exp(-z)) / k;
        result.perVelocity = select(large, perVelocity, result.perVelocity);
        result.perAcceleration = select(large, (dt - perVelocity) / k, result.perAcceleration);
    }
    return result;
}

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
    for (std::size_t c = 0; c < batch.dimensions(); ++c) {
        const RawColumn acceleration = batch.read(motion.acceleration, c);
        float* velocity = batch.write(motion.velocity, c);
        float* last = batch.write(motion.lastAcceleration, c);
        float* weight = batch.write(motion.lastWeight, c);
        MOTE_FOR_VECTORS (i, batch.size()) {
            store(load(velocity + i) + (load(acceleration, i) - load(last + i)) * load(weight + i), velocity + i);
            store(load(acceleration, i), last + i);
            store(load(dt, i) / (2.f + max(load(damping, i), 0.f) * load(dt, i)), weight + i);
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
    MOTE_FOR_VECTORS (i, batch.size()) {
        const auto [cos, sin] = direction(load(degrees, i));
        const Vectors moving = load(axisX, i) * (cos * load(speed, i) + load(drift[0], i)) +
                               load(axisY, i) * (sin * load(speed, i) + load(drift[1], i));
        store(moving, velocity.to, i);
        store(load(position.from, i) + moving * load(batch.dt(), i), position.to, i);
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

void runOrbit(const Orbit& orbit, RawBatch& batch) {
    const RawColumn startRadius = batch.read(orbit.radius);
    const RawColumn endRadius = orbit.endRadius ? batch.read(*orbit.endRadius) : startRadius;
    const RawColumn startAngle = batch.read(orbit.angle);
    const RawColumn speed = batch.read(orbit.speed);
    const RawColumn age =
        agesInPeriod(batch.read(orbit.age), batch, [&](std::size_t slot) { return 360.0 / speed[slot]; });
    const RawColumn life = batch.read(orbit.normalizedAge);
    const RawColumns3 axisX = read3(batch, orbit.axisX);
    const RawColumns3 axisY = read3(batch, orbit.axisY);
    const Change3 position{batch, orbit.position};
    MOTE_FOR_VECTORS (i, batch.size()) {
        const auto [cos, sin] = direction(load(startAngle, i) + load(speed, i) * load(age, i));
        const Floats radius = lerp(load(startRadius, i), load(endRadius, i), load(life, i));
        store(load(position.from, i) + (load(axisX, i) * cos + load(axisY, i) * sin) * radius, position.to, i);
    }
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
    f.internal("position", position);
    f.internal("velocity", velocity);
    f.internal("axisX", axisX);
    f.internal("axisY", axisY);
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
