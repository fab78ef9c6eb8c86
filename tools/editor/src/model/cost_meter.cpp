#include "model/cost_meter.hpp"

#include "mote/detail/own_particles.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

void listSystems(const ParticleSystem& system, const Place& place, std::vector<Place>& places) {
    places.push_back(place);
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        listSystems(system.childAt(index), place.child(index), places);
    }
}

/// A sub-emitter cannot run without its ancestors, so those stay, emptied. All other systems are frozen.
/// Returns the one at the end of the way.
ParticleSystem& leaveAlone(ParticleSystem& system, std::span<const std::size_t> way) {
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        if (way.empty() || index != way.front()) {
            system.childAt(index).setEnabled(false);
        }
    }
    if (way.empty()) {
        return system;
    }
    detail::removeOwnParticles(system);
    return leaveAlone(system.childAt(way.front()), way.subspan(1));
}

} // namespace

const ParticleSystem* runningAt(const ParticleSystem* root, const Place& place) {
    for (const std::size_t index : place.system) {
        root = root != nullptr && index < root->childCount() ? &root->childAt(index) : nullptr;
    }
    return root;
}

double CostMeter::measure(const ParticleSystem& root, const Place& place) {
    ParticleSystem copy = root.clone();
    ParticleSystem& system = leaveAlone(copy, place.system);
    // A few thousand stand for more, so that measuring never stalls the window.
    constexpr std::size_t enough = 4000;
    const std::size_t living = system.particles().size();
    if (living > enough) {
        system.setCapacity(enough);
    }
    // The first round warms the caches.
    double seconds = 0;
    for (int round = 0; round < 2; ++round) {
        const Stopwatch watch;
        copy.update(1.0 / 60);
        m_vertices.build(copy);
        seconds = watch.seconds();
    }
    return seconds * static_cast<double>(std::max(living, enough)) / enough;
}

void CostMeter::measureNext(const ParticleSystem& root) {
    if (m_rest.seconds() < m_restWanted) {
        return;
    }
    std::vector<Place> systems;
    listSystems(root, {}, systems);
    const Place& place = systems[m_turn++ % systems.size()];
    const ParticleSystem& system = *runningAt(&root, place);
    const Stopwatch watch;
    try {
        m_costs[system.path()] = measure(root, place);
    } catch (const Error&) { // The preview tells of an effector that throws.
        m_costs.erase(system.path());
    }
    constexpr double secondsForAll = 0.4;
    m_restWanted = std::max(30 * watch.seconds(), secondsForAll / static_cast<double>(systems.size()));
    m_rest = {};
}

std::optional<double> CostMeter::costOf(const ParticleSystem& system) const {
    const auto found = m_costs.find(system.path());
    return found != m_costs.end() ? std::optional{found->second} : std::nullopt;
}

} // namespace mote::editor
