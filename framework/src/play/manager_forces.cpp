// The members of Manager and ManagerCore that keep world forces.

#include "definition/field_survey.hpp"
#include "play/manager_core.hpp"

#include <algorithm>

namespace mote {
namespace {

using detail::checkRange;
using detail::Surroundings;

constexpr FieldInfo radiusRange{.min = 1e-3f};

void checkOwnFields(const Blast& blast) {
    checkRange("the blast's center", blast.center);
    checkRange("the blast's radius", blast.radius, radiusRange);
    checkRange("the blast's speed", blast.speed);
    checkRange("the blast's duration", blast.duration, {.min = 1e-6f, .max = limits::seconds});
}

void checkOwnFields(const WindZone& wind) {
    checkRange("the wind zone's area", wind.area.min);
    checkRange("the wind zone's area", wind.area.max);
    checkRange("the wind zone's size", wind.area.max - wind.area.min, {.min = 0, .max = 2 * limits::magnitude});
    checkRange("the wind zone's velocity", wind.velocity);
    checkRange("the wind zone's drag", wind.drag, {.min = 0});
}

void checkOwnFields(const Whirl& whirl) {
    checkRange("the whirl's center", whirl.center);
    checkRange("the whirl's radius", whirl.radius, radiusRange);
    checkRange("the whirl's strength", whirl.strength);
    checkRange("the whirl's pull", whirl.pull);
}

} // namespace

void detail::checkForce(const WorldForce& force) {
    std::visit(
        [](const auto& each) {
            checkOwnFields(each);
            checkRange("the force's duration", each.duration,
                       {.min = 0, .max = std::numeric_limits<float>::infinity()});
        },
        force);
}

void detail::shiftForce(WorldForce& force, Vec3 offset) {
    const auto held = [](Vec3 point) {
        const auto along = [](float x) { return std::clamp(x, -limits::magnitude, limits::magnitude); };
        return Vec3{along(point.x), along(point.y), along(point.z)};
    };
    std::visit(
        [&](auto& each) {
            if constexpr (requires { each.area; }) {
                each.area = {held(each.area.min + offset), held(each.area.max + offset)};
            } else {
                each.center = held(each.center + offset);
            }
        },
        force);
}

void detail::ManagerCore::ageForces(Time dt) {
    std::erase_if(surroundings.forces, [this](const Surroundings::Force& each) {
        const double sinceEnd = toSeconds(each.age) - each.duration();
        // A play with a fixed step may have the last of it still to come.
        return sinceEnd >= 0 && std::ranges::none_of(m_order, [&](const Manager::Entry& entry) {
                   return entry.system != nullptr &&
                          toSeconds(playOf(entry).system().instance.progress.unstepped) > sinceEnd;
               });
    });
    for (Surroundings::Force& each : surroundings.forces) {
        each.age += dt;
    }
}

ForceHandle Manager::addForce(const WorldForce& force) {
    detail::checkForce(force);
    std::vector<Surroundings::Force>& forces = m_core->surroundings.forces;
    if (forces.size() == limits::worldForces) {
        std::erase_if(forces, [](const Surroundings::Force& each) { return toSeconds(each.age) >= each.duration(); });
    }
    if (forces.size() == limits::worldForces) {
        throw Error{"the manager already has " + std::to_string(limits::worldForces) + " forces, which is the limit"};
    }
    forces.reserve(16);
    return {forces.emplace_back(force, ++m_core->state.forcesAdded).serial};
}

void Manager::setForce(ForceHandle handle, const WorldForce& force) {
    detail::checkForce(force);
    for (Surroundings::Force& each : m_core->surroundings.forces) {
        if (each.serial == handle.serial && toSeconds(each.age) < each.duration()) {
            each.force = force;
        }
    }
}

void Manager::removeForce(ForceHandle handle) noexcept {
    std::erase_if(m_core->surroundings.forces,
                  [&](const Surroundings::Force& each) { return each.serial == handle.serial; });
}

} // namespace mote
