#include "mote/effectors/homing.hpp"

#include "common/columns.hpp"

namespace mote {
namespace {

struct Flight {
    Vec3 position;
    Vec3 velocity;

    /// A share of the way through a step of `dt` seconds that ends as `end`, under a steady acceleration.
    [[nodiscard]] Flight towards(const Flight& end, float share, float dt) const {
        const Vec3 reached = velocity + (end.velocity - velocity) * share;
        return {position + (velocity + reached) * (share * dt / 2), reached};
    }

    /// After a share of the `left` seconds to the target. The acceleration falls evenly to 0 there, so any part of the
    /// way is such a flight again, and the steps do not matter.
    [[nodiscard]] Flight homing(Vec3 target, float left, float share) const {
        const Vec3 miss = target - position - velocity * left;
        return {position + velocity * (left * share) + miss * (share * share * (1.5f - 0.5f * share)),
                velocity + miss * (share * (3 - 1.5f * share) / std::max(left, 1e-3f))};
    }
};

} // namespace

void Homing::describe(Fields& f) {
    f("time", time,
      {.min = 0,
       .max = limits::seconds,
       .unit = "s",
       .help = "From birth to arrival. It sets Lifetime.",
       .birthOnly = true,
       .required = true});
    f("delay", delay,
      {.min = 0, .max = limits::seconds, .unit = "s", .help = "For which a particle flies freely first."});
    f("target", target, {.unit = "px", .help = "In the emitter's coordinates."});
    f("event", event, {.help = "The name under which the game and children hear of arrivals."});
    f.internal("startLifetime", startLifetime);
    f.internal("lifetime", lifetime);
    f.internal("age", age);
    f.internal("startPosition", startPosition);
    f.internal("startVelocity", startVelocity);
    f.internal("position", position);
    f.internal("velocity", velocity);
}

void Homing::plan(Plan& plan) const {
    plan.startValues = time.extent();
    if (const auto delays = delay.extent(); delays && plan.startValues && delays->max[0] >= plan.startValues->min[0]) {
        plan.problem = "delay must be less than time, which counts from birth";
    }
}

void Homing::initialize(RawBatch& batch) const {
    const RawColumn seconds = batch.read(time);
    float* lifetimes = batch.write(startLifetime);
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        lifetimes[slot] = seconds[slot];
    }
}

void Homing::update(RawBatch& batch) const {
    constexpr float lastMoment = 1 - 0x1p-22f; // Of a life. The step in which a particle dies goes past it.
    const Transform frame = batch.emitterFrame();
    const RawColumns3 targets = read3(batch, target);
    const RawColumns3 starts = read3(batch, startPosition);
    const RawColumns3 startVelocities = read3(batch, startVelocity);
    const RawColumn ages = batch.read(age);
    const RawColumn lifetimes = batch.read(lifetime);
    const RawColumn delays = batch.read(delay);
    const std::array<float*, 3> positions = write3(batch, position);
    const std::array<float*, 3> velocities = write3(batch, velocity);
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        const float dt = batch.dt()[slot];
        const bool arrives = batch.normalizedAge()[slot] >= lastMoment;
        const float steered = std::clamp(ages[slot] - delays[slot], 0.f, dt);
        if (!batch.alive(slot) || (steered == 0 && !arrives)) {
            continue;
        }
        const Flight free{vectorAt(positions, slot), vectorAt(velocities, slot)};
        const Flight start =
            Flight{at(starts, slot), at(startVelocities, slot)}.towards(free, dt > 0 ? 1 - steered / dt : 0, dt);
        const float left = std::clamp(lifetimes[slot] - ages[slot], 0.f, limits::seconds) + steered;
        const Vec3 goal = frame.point(at(targets, slot));
        const Flight end = start.homing(goal, left, arrives ? 1 : steered / left);
        storeAt(positions, slot, arrives ? goal : end.position);
        storeAt(velocities, slot, end.velocity);
        if (arrives) {
            const Occurrence arrival{dt, goal, end.velocity};
            batch.record(event, slot, arrival);
            batch.kill(slot, arrival);
        }
    }
}

} // namespace mote
