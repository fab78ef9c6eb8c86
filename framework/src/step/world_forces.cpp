#include "step/world_forces.hpp"

#include "instance/status.hpp"
#include "kernels/vector_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "step/world_forces.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Particles with no velocity of their own move as if their drag were 1 over this many seconds.
constexpr float coastingTime = 0.25f;

HWY_INLINE Vectors inEachLane(Vec3 v) {
    return {v.x, v.y, v.z};
}

HWY_INLINE Vectors mapped(const Transform& by, const Vectors& v) {
    return inEachLane(by.x) * v.x + inEachLane(by.y) * v.y + inEachLane(by.z) * v.z;
}

/// The direction of an offset, times a share that falls evenly from 1 to 0 at the radius.
HWY_INLINE Vectors fallingOff(const Vectors& offset, float radius) {
    const Floats distance = length(offset);
    return offset * (inverseOrZero(distance) * max(1.f - distance * (1 / radius), 0.f));
}

// Each gives the change of velocity in so many seconds, all in the world.

HWY_INLINE Vectors kickOf(const Blast& blast, const Vectors& place, const Vectors& /*velocity*/, Floats seconds) {
    return fallingOff(place - inEachLane(blast.center), blast.radius) * (seconds * (blast.speed / blast.duration));
}

HWY_INLINE Vectors kickOf(const Whirl& whirl, const Vectors& place, const Vectors& /*velocity*/, Floats seconds) {
    const Vectors out = fallingOff({place.x - whirl.center.x, place.y - whirl.center.y, 0.f}, whirl.radius) * seconds;
    return Vectors{-out.y, out.x, 0.f} * whirl.strength - out * whirl.pull;
}

HWY_INLINE Vectors kickOf(const WindZone& wind, const Vectors& place, const Vectors& velocity, Floats seconds) {
    const auto& [least, greatest] = wind.area;
    Mask isInside = (place.x >= least.x) & (place.x <= greatest.x) & (place.y >= least.y) & (place.y <= greatest.y);
    if (least.z != greatest.z) {
        isInside = isInside & (place.z >= least.z) & (place.z <= greatest.z);
    }
    const Floats share = select(isInside, 1.f - exp(seconds * -wind.drag), 0.f);
    if (wind.velocity == Vec3{}) {
        return velocity * -share;
    }
    const Vectors along = inEachLane(mote::normalized(wind.velocity));
    const Floats lacking = mote::length(wind.velocity) - dot(velocity, along);
    return along * (lacking * share);
}

/// `share` is that of each particle's step for which the force acts, times `Settings::worldForceScale`.
template <class Force>
void pushBy(const Force& force, const detail::Instance& instance, float share, const detail::PushedColumns& columns) {
    const bool isLocal = instance.settings.space == Space::local;
    const Transform& toWorld = instance.emitter.world;
    const Transform fromWorld = isLocal ? toWorld.inverse() : Transform{};
    const bool hasInertia = instance.program->hasInertia;
    const std::array<float*, 3>& pushed = hasInertia ? columns.velocity : columns.position;
    const auto vectorsAt = [](const std::array<float*, 3>& components, std::size_t i)
                               HWY_ATTR { return load({{{components[0]}, {components[1]}, {components[2]}}}, i); };
    MOTE_FOR_VECTORS (i, columns.count) {
        Vectors place = vectorsAt(columns.position, i);
        Vectors velocity = hasInertia ? vectorsAt(columns.velocity, i) : inEachLane({});
        if (isLocal) {
            place = mapped(toWorld, place) + inEachLane(toWorld.origin);
            velocity = mapped(toWorld, velocity);
        }
        Vectors kick =
            kickOf(force, place, velocity, load(columns.dt, i) * share * inverseOrZero(load(columns.mass, i)));
        kick = (isLocal ? mapped(fromWorld, kick) : kick) * (hasInertia ? 1 : coastingTime);
        const Mask exists = Floats{hn::Iota(FloatTag{}, 0)} < static_cast<float>(columns.count - i);
        for (std::size_t c = 0; const Floats change : {kick.x, kick.y, kick.z}) {
            if (float* column = pushed[c++]) {
                store(select(exists, load(column + i) + change, load(column + i)), column + i);
            }
        }
    }
}

void pushByAny(const WorldForce& force, const detail::Instance& instance, float share,
               const detail::PushedColumns& columns) {
    if (const auto* blast = std::get_if<Blast>(&force)) {
        pushBy(*blast, instance, share, columns);
    } else if (const auto* wind = std::get_if<WindZone>(&force)) {
        pushBy(*wind, instance, share, columns);
    } else {
        pushBy(std::get<Whirl>(force), instance, share, columns);
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {
namespace {

void push(const WorldForce& force, const detail::Instance& instance, float share,
          const detail::PushedColumns& columns) {
    MOTE_DISPATCH(pushByAny, force, instance, share, columns);
}

double timeScaleOf(const detail::Instance& instance) {
    return std::max(1e-6,
                    instance.settings.timeScale * (instance.parent != nullptr ? timeScaleOf(*instance.parent) : 1));
}

} // namespace

void detail::applyWorldForces(const Instance& instance, const StepRequest& request, const PushedColumns& columns) {
    const float feeling = feelingForWorldForces(instance);
    const double seconds = toSeconds(request.dt);
    for (const Surroundings::Force& force : instance.root().surroundings->forces) {
        // The step, on the force's own clock.
        const double end = toSeconds(force.age - request.untilEnd);
        const double acting = std::min<double>(end, force.duration()) - std::max(end - seconds, 0.0);
        if (acting > 0 && feeling != 0) {
            // A blast gives its speed in all, however fast the system's own time runs meanwhile.
            const double pace = std::holds_alternative<Blast>(force.force) ? timeScaleOf(instance) : 1;
            push(force.force, instance, static_cast<float>(acting / seconds / pace) * feeling, columns);
        }
    }
}

} // namespace mote
#endif
