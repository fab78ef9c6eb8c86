#include "model/cost_meter.hpp"

#include "model/roles.hpp"
#include "mote/detail/stand_ins.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

void listSystems(const ParticleSystem& system, std::vector<const ParticleSystem*>& systems) {
    systems.push_back(&system);
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        listSystems(system.childAt(index), systems);
    }
}

} // namespace

const ParticleSystem* runningAt(const ParticleSystem* root, const Place& place) {
    for (const std::size_t index : place.system) {
        root = root != nullptr && index < root->childCount() ? &root->childAt(index) : nullptr;
    }
    return root;
}

double CostMeter::measure(const ParticleSystem& system) {
    ParticleSystem copy = system.clone();
    for (std::size_t index = 0; index < copy.effectorCount(); ++index) {
        if (followsParent(copy.effector(index))) { // The copy has none.
            copy.setCapacity(std::max<std::size_t>(system.capacity(), 1));
            copy.setEffectorEnabled(index, false);
        }
    }
    for (std::size_t index = 0; index < copy.childCount(); ++index) {
        copy.childAt(index).setEnabled(false);
    }
    static_cast<void>(tool::provideEmptyLevels(copy));
    // The first round warms the caches.
    double seconds = 0;
    for (int round = 0; round < 2; ++round) {
        const Stopwatch watch;
        copy.update(1.0 / 60);
        m_vertices.build(copy);
        seconds = watch.seconds();
    }
    return seconds;
}

void CostMeter::measureNext(const ParticleSystem& root) {
    if (m_rest.seconds() < m_restWanted) {
        return;
    }
    std::vector<const ParticleSystem*> systems;
    listSystems(root, systems);
    const ParticleSystem& system = *systems[m_turn++ % systems.size()];
    const Stopwatch watch;
    try {
        m_costs[system.path()] = measure(system);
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
