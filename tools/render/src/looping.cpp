#include "looping.hpp"

#include "mote/detail/frames.hpp"
#include "mote/detail/own_particles.hpp"

#include <algorithm>
#include <numeric>

namespace mote::tool {
namespace {

/// Parents first.
template <class SystemOrConst>
std::vector<SystemOrConst*> systemsOf(SystemOrConst& root) {
    std::vector<SystemOrConst*> systems{&root};
    for (std::size_t index = 0; index < root.childCount(); ++index) {
        std::ranges::copy(systemsOf(root.childAt(index)), std::back_inserter(systems));
    }
    return systems;
}

/// By system: whether its particles outlast the emitters, other than by being made anew by a parent's that do.
std::vector<bool> lastingSystemsOf(const Player& player) {
    Player probe = player.fork();
    probe.system().stop();
    std::vector<bool> isLasting;
    for (ParticleSystem* system : systemsOf(probe.system())) {
        if (!system->particles().empty()) {
            probe.system().update(longestFiniteEffect);
        }
        isLasting.push_back(!system->particles().empty());
        detail::removeOwnParticles(*system);
    }
    return isLasting;
}

void removeParticles(ParticleSystem& root, const std::vector<bool>& isLasting, bool ofLasting) {
    for (std::size_t index = 0; ParticleSystem* system : systemsOf(root)) {
        if (isLasting[index++] == ofLasting) {
            detail::removeOwnParticles(*system);
        }
    }
}

/// Gives each system of a tree an order of its own, so that in copies of the tree it is drawn beside its own copies.
/// Returns the next place in the tree's order.
int spreadDrawOrder(ParticleSystem& system, int parentsPlace, int place, int systemCount) {
    Settings settings = system.settings();
    settings.drawOrder = std::clamp(settings.drawOrder, -500, 500) * systemCount + place - parentsPlace;
    settings.fixedStep.reset(); // Only a root may have one, and the copies become children.
    system.configure(settings);
    int next = place + 1;
    for (std::size_t index = 0; index < system.childCount(); ++index) {
        next = spreadDrawOrder(system.childAt(index), place, next, systemCount);
    }
    return next;
}

} // namespace

std::optional<Player> looped(const Player& player, double seconds) {
    Player round = player.fork();
    round.system().update(longestFiniteEffect);
    if (round.system().isFinished()) {
        return std::nullopt;
    }
    const std::vector<bool> isLasting = lastingSystemsOf(player);
    round = player.fork();
    removeParticles(round.system(), isLasting, false);

    std::vector<ParticleSystem> rounds;
    while (rounds.empty() || round.system().counts().living > 0) {
        if ((rounds.size() + 1) * isLasting.size() >= limits::systems) {
            throw Error{"the particles live too long for so short a loop; raise the duration"};
        }
        rounds.push_back(round.system().clone());
        round.runTo(toSeconds(round.system().age()) + seconds);
        round.system().stop();
        removeParticles(round.system(), isLasting, true);
    }

    ParticleSystem all{"loop", {.fixedStep = player.system().settings().fixedStep}};
    all.update(0.0);
    for (std::size_t index = rounds.size(); index-- > 0;) {
        spreadDrawOrder(rounds[index], 0, 0, static_cast<int>(isLasting.size()));
        rounds[index].rename(std::to_string(index));
        all.addChild(std::move(rounds[index]));
    }
    return player.playing(std::move(all));
}

} // namespace mote::tool
