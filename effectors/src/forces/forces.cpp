#include "mote/effectors/forces.hpp"

#include "common/columns.hpp"
#include "common/field_rules.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "forces/forces.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "common/repeating.hpp"
#include "forces/eddies.hpp"
#include "kernels/noise.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

HWY_INLINE void add(const Vectors& acceleration, const Change3& total, std::size_t i) {
    store(load(total.from, i) + acceleration, total.to, i);
}

HWY_INLINE Floats perMass(Floats force, const RawColumn& mass, std::size_t i) {
    return mass.isAlways(1) ? force : force * inverseOrZero(load(mass, i));
}

void runGravity(const Gravity& gravity, RawBatch& batch) {
    const RawColumns3 scale = scaleAlongAxes(batch);
    for (std::size_t c = 0; c < batch.dimensions(); ++c) {
        const RawColumn acceleration = batch.read(gravity.acceleration, c);
        const auto [from, to] = batch.change(gravity.total, c);
        MOTE_FOR_VECTORS (i, batch.size()) {
            store(load(from, i) + load(acceleration, i) * load(scale[c], i), to + i);
        }
    }
}

void runDrag(const Drag& drag, RawBatch& batch) {
    const RawColumn amount = batch.read(drag.drag);
    const RawColumn mass = batch.read(drag.mass);
    const auto [from, to] = batch.change(drag.damping);
    MOTE_FOR_VECTORS (i, batch.size()) {
        store(load(from, i) + perMass(load(amount, i), mass, i), to + i);
    }
}

void runWind(const Wind& wind, RawBatch& batch) {
    const RawColumn phase =
        wind.gusts > 0 ? noisePhase(batch.read(wind.time), 1.0 / wind.gustPeriod, batch) : RawColumn{};
    Floats gust = 1.f;
    const RawColumns3 scales = scaleAlongAxes(batch);
    const RawColumns3 air = read3(batch, wind.velocity);
    const RawColumn drag = batch.read(wind.drag);
    const RawColumn mass = batch.read(wind.mass);
    const Change3 total{batch, wind.total};
    const auto [dampingFrom, dampingTo] = batch.change(wind.damping);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats coupling = perMass(load(drag, i), mass, i);
        const Vectors velocity = load(air, i);
        const Vectors scale = load(scales, i);
        if (wind.gusts > 0 && (i == 0 || !phase.isUniform())) {
            gust = 1.f + wind.gusts * valueNoise(load(phase, i));
        }
        add(Vectors{velocity.x * scale.x, velocity.y * scale.y, velocity.z * scale.z} * (gust * coupling), total, i);
        store(load(dampingFrom, i) + coupling, dampingTo + i);
    }
}

/// Adds the acceleration of an `Attractor` or a `Vortex`. `along` turns the vector from the centre to a particle into
/// the direction of the force, and the length of its result is the distance for the falloff.
template <class Force, class Along>
HWY_INLINE void aroundCenter(const Force& force, RawBatch& batch, const Along& along) {
    const RawColumns3 position = read3(batch, force.position);
    const RawColumns3 center = read3(batch, force.center);
    const RawColumns3 origin = force.relative ? read3(batch, force.origin) : RawColumns3{};
    const bool turns = force.relative && !force.center.isAlways(0);
    const RawColumns3 axisX = turns ? read3(batch, force.axisX) : unitXColumns;
    const RawColumns3 axisY = turns ? read3(batch, force.axisY) : unitYColumns;
    const RawColumn strength = batch.read(force.strength);
    const RawColumn mass = batch.read(force.mass);
    const Change3 total{batch, force.total};
    const RawColumn scales = overallScale(batch);
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats scale = load(scales, i);
        const Vectors own = load(center, i);
        const Vectors offset =
            load(axisX, i) * own.x + load(axisY, i) * own.y + Vectors{0.f, 0.f, force.relative ? own.z * scale : own.z};
        const Vectors pull = along(load(position, i) - load(origin, i) - offset, i);
        const Floats distance = length(pull);
        Floats size = perMass(load(strength, i), mass, i) * scale;
        if (force.range) {
            const Floats ranges = distance * inverseOrZero(*force.range * scale);
            size = size / (1.f + ranges * ranges);
        }
        add(pull * inverseOrZero(distance) * size, total, i);
    }
}

struct Radial {
    HWY_INLINE Vectors operator()(const Vectors& outwards, std::size_t /*i*/) const { return outwards * -1.f; }
};

struct Tangential {
    Vec3 axis;
    RawColumn handedness;

    HWY_INLINE Vectors operator()(const Vectors& outwards, std::size_t i) const {
        return cross({axis.x, axis.y, axis.z}, outwards) * load(handedness, i);
    }
};

void runAttractor(const Attractor& attractor, RawBatch& batch) {
    aroundCenter(attractor, batch, Radial{});
}

void runVortex(const Vortex& vortex, RawBatch& batch) {
    aroundCenter(
        vortex, batch,
        Tangential{normalized(vortex.axis), vortex.relative ? batch.read(vortex.handedness) : RawColumn{nullptr, 1}});
}

void stirIn2d(const Turbulence& turbulence, RawColumn phases, RawColumn scales, RawBatch& batch) {
    const RawColumn x = batch.read(turbulence.position, 0);
    const RawColumn y = batch.read(turbulence.position, 1);
    const RawColumn strength = batch.read(turbulence.strength);
    const RawColumn mass = batch.read(turbulence.mass);
    const RawBatch::Change totalX = batch.change(turbulence.total, 0);
    const RawBatch::Change totalY = batch.change(turbulence.total, 1);
    const float cell = turbulence.size / eddies::cellsPerSize;
    const Floats sharedDensity = inverseOrZero(cell * scales.uniform);

    constexpr std::size_t vectorsAtOnce = 32;
    std::array<eddies::Place, vectorsAtOnce> places;
    std::array<eddies::Directions, vectorsAtOnce> directions;
    for (std::size_t first = 0; first < batch.size(); first += vectorsAtOnce * lanes) {
        const std::size_t count = std::min(vectorsAtOnce, (batch.size() - first + lanes - 1) / lanes);
        for (std::size_t k = 0, i = first; k < count; ++k, i += lanes) {
            const Floats density = scales.isUniform() ? sharedDensity : inverseOrZero(cell * load(scales, i));
            places[k] = eddies::locate(load(x, i) * density, load(y, i) * density);
        }
        for (std::size_t k = 0, i = first; k < count; ++k, i += lanes) {
            directions[k] = eddies::turn(places[k], load(phases, i));
        }
        for (std::size_t k = 0, i = first; k < count; ++k, i += lanes) {
            const eddies::Flow flow = eddies::flow(places[k], directions[k]);
            const Floats size = perMass(load(strength, i), mass, i) * load(scales, i) * eddies::gain;
            store(load(totalX.from, i) + flow.x * size, totalX.to + i);
            store(load(totalY.from, i) + flow.y * size, totalY.to + i);
        }
    }
}

void stirIn3d(const Turbulence& turbulence, RawColumn phases, RawColumn scales, RawBatch& batch) {
    const RawColumns3 position = read3(batch, turbulence.position);
    const RawColumn strength = batch.read(turbulence.strength);
    const RawColumn mass = batch.read(turbulence.mass);
    const Change3 total{batch, turbulence.total};
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Floats phase = load(phases, i);
        const Floats scale = load(scales, i);
        const Vectors place = load(position, i) * inverseOrZero(turbulence.size * scale);
        // The cross product of two gradients has no divergence.
        const Vectors curl = cross(noiseSlope(place + Vectors{0.f, 0.f, phase}, 0),
                                   noiseSlope(place + Vectors{phase + 0.5f, 0.5f, 0.5f}, 1));
        add(curl * (perMass(load(strength, i), mass, i) * scale), total, i);
    }
}

void runTurbulence(const Turbulence& turbulence, RawBatch& batch) {
    const RawColumn phases = noisePhase(batch.read(turbulence.time), turbulence.evolution, batch);
    (batch.dimensions() == 2 ? stirIn2d : stirIn3d)(turbulence, phases, overallScale(batch), batch);
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {
namespace {

template <class Force>
void describeAroundCenter(Fields& f, Force& force, std::string_view strengthHelp) {
    f("strength", force.strength, {.unit = "px/s^2", .help = strengthHelp, .required = true});
    f("center", force.center, {.unit = "px", .help = "Where it acts from."});
    f("range", force.range,
      {.min = 1e-3f, .unit = "px", .help = "The strength is divided by 1 + (distance / range)^2."});
    f("relative", force.relative, {.help = "The centre is in the emitter's coordinates at each particle's birth."});
    f.internal("total", force.total);
    f.internal("position", force.position);
    f.internal("mass", force.mass);
    if (force.relative) {
        f.internal("origin", force.origin);
    }
    if (force.relative && !force.center.isAlways(0)) {
        f.internal("axisX", force.axisX);
        f.internal("axisY", force.axisY);
    }
}

} // namespace

void Gravity::describe(Fields& f) {
    f("acceleration", acceleration, {.unit = "px/s^2", .help = "The same for any mass.", .required = true});
    f.internal("total", total);
}

void Gravity::update(RawBatch& batch) const {
    MOTE_DISPATCH(runGravity, *this, batch);
}

void Drag::describe(Fields& f) {
    f("drag", drag, {.min = 0, .unit = "1/s", .help = "Speed falls to 1/e in mass/drag seconds.", .required = true});
    f.internal("damping", damping);
    f.internal("mass", mass);
}

void Drag::update(RawBatch& batch) const {
    MOTE_DISPATCH(runDrag, *this, batch);
}

void Wind::describe(Fields& f) {
    f("velocity", velocity, {.unit = "px/s", .help = "Of the air.", .required = true});
    f("drag", drag, {.min = 0, .unit = "1/s", .help = "How fast particles take on the air's velocity."});
    f("gusts", gusts, {.min = 0, .max = 100, .help = "The share by which the velocity rises and falls."});
    f("gustPeriod", gustPeriod, {.min = 1e-3f, .unit = "s", .help = "From one random strength to the next."});
    f.internal("total", total);
    f.internal("damping", damping);
    f.internal("mass", mass);
    if (gusts > 0) {
        f.internal("time", time);
    }
}

void Wind::update(RawBatch& batch) const {
    MOTE_DISPATCH(runWind, *this, batch);
}

void Attractor::describe(Fields& f) {
    describeAroundCenter(f, *this, "Towards the centre; negative repels.");
}

void Attractor::update(RawBatch& batch) const {
    MOTE_DISPATCH(runAttractor, *this, batch);
}

void Vortex::describe(Fields& f) {
    describeAroundCenter(f, *this, "Around the axis, clockwise on screen.");
    describeAxis(f, "axis", axis, "Through the centre.");
    if (relative) {
        f.internal("handedness", handedness);
    }
}

void Vortex::update(RawBatch& batch) const {
    MOTE_DISPATCH(runVortex, *this, batch);
}

void Turbulence::describe(Fields& f) {
    f("strength", strength, {.unit = "px/s^2", .help = "The typical acceleration.", .required = true});
    f("size", size, {.min = 1e-3f, .unit = "px", .help = "Of an eddy."});
    f("evolution", evolution, {.min = 0, .max = 1000, .unit = "1/s", .help = "How often the pattern is renewed."});
    f.internal("total", total);
    f.internal("position", position);
    f.internal("mass", mass);
    f.internal("time", time);
}

void Turbulence::update(RawBatch& batch) const {
    MOTE_DISPATCH(runTurbulence, *this, batch);
}

} // namespace mote
#endif
