// Prints "workload, tab, stage, tab, microseconds" for the named workloads. It uses only what release 0.1 has, so that
// scripts/bench-against can build it against any release.

#include "battle.hpp"
#include "mote/mote.hpp"
#include "scenes.hpp"
#include "stages.hpp"

#include <iostream>
#include <map>

namespace mote::bench {
namespace {

constexpr int rounds = 3; ///< Few, so that the two builds take short turns.

template <class Action>
void report(const std::string& workload, std::string_view stage, Action action) {
    const Frame once = [&] {
        action();
        return std::size_t{1};
    };
    std::cout << workload << '\t' << stage << '\t' << race({&once, 1}, rounds)[0] / 1000 << '\n';
}

template <class Scene>
void reportStages(const std::string& workload, Scene& scene) {
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        report(workload, stageNames[stage], scene.frame(stage));
    }
}

void timeBattle(const std::string& workload) {
    Battle battle;
    reportStages(workload, battle);
    const Bounds farAway{{10'000, 0}, {11'920, 1080}};
    report(workload, "geometry out of view", [&] { battle.batch.build(battle.manager, {.view = farAway}); });
}

void timeSaving(const std::string& workload) {
    Battle battle;
    std::string bytes;
    report(workload, "saving", [&] { bytes = saveSnapshot(battle.manager, library()); });
    report(workload, "loading", [&] { loadSnapshot(battle.manager, bytes, library()); });
    report(workload, "checksum", [&] { static_cast<void>(battle.manager.checksum()); });
}

void timePrewarm(const std::string& workload) {
    const Effect campfire = Battle::effect("campfire");
    Manager manager;
    report(workload, "playing a campfire", [&] {
        const Handle handle = manager.play(campfire);
        static_cast<void>(manager.find(handle)->counts()); // Release 0.1 prewarms at the first look.
        manager.kill(handle);
    });
}

using Workload = std::function<void(const std::string&)>;

Workload fountains(std::size_t systems, std::size_t particlesEach) {
    return [=](const std::string& workload) {
        Stages stages{Effect{test::fountain(particlesEach)}, systems};
        reportStages(workload, stages);
    };
}

} // namespace
} // namespace mote::bench

int main(int argc, char** argv) {
    using namespace mote::bench;
    try {
        const std::map<std::string, Workload> workloads{{"battle", timeBattle},
                                                        {"snapshots", timeSaving},
                                                        {"prewarm", timePrewarm},
                                                        {"many", fountains(1000, 100)},
                                                        {"fountain-10k", fountains(1, 10'000)},
                                                        {"fountain-100k", fountains(1, 100'000)},
                                                        {"fountain-1M", fountains(1, 1'000'000)}};
        for (const std::string name : std::span{argv + 1, argv + argc}) {
            if (!workloads.contains(name)) {
                throw mote::Error{"there is no workload \"" + name + '"'};
            }
            workloads.at(name)(name);
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
