#include "mote/detail/files.hpp"
#include "scenes.hpp"
#include "workloads.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <iomanip>
#include <iostream>
#include <map>

namespace {

using mote::bench::Row;

void print(const Row& row) {
    std::cout << std::left << std::setw(15) << row.workload << std::setw(30) << row.stage << std::right << std::fixed
              << std::setprecision(2) << std::setw(8) << row.mote << " ns";
    if (row.floor) {
        std::cout << "   floor    " << std::setw(7) << *row.floor << " ns: " << std::setw(5) << row.mote / *row.floor
                  << "x the time";
    }
    if (row.baseline) {
        std::cout << "   baseline " << std::setw(7) << *row.baseline << " ns: " << std::setw(5)
                  << row.mote / *row.baseline << "x the time";
    }
    if (row.peer) {
        std::cout << "   osgParticle " << std::setw(7) << *row.peer << " ns: " << std::setprecision(1)
                  << *row.peer / row.mote << "x as fast";
    }
    std::cout << '\n' << std::flush;
}

nlohmann::ordered_json toJson(const Row& row) {
    nlohmann::ordered_json json{{"workload", row.workload}, {"stage", row.stage}, {"mote_ns", row.mote}};
    for (const auto& [key, time] :
         {std::pair{"peer_ns", row.peer}, {"baseline_ns", row.baseline}, {"floor_ns", row.floor}}) {
        if (time) {
            json[key] = *time;
        }
    }
    return json;
}

struct Workload {
    std::string name;
    std::function<std::vector<Row>()> race;
    bool isUsual = true; ///< It runs if none is named.
};

Workload fountains(const std::string& name, std::size_t systems, std::size_t particlesEach) {
    return {name, [=] { return mote::bench::raceFountains(name, systems, particlesEach); }};
}

int run(std::span<char*> arguments) {
    using namespace mote::bench;
    const std::vector<Workload> workloads{{"battle", raceBattle},
                                          fountains("fountain-1k", 1, 1000),
                                          fountains("fountain-10k", 1, 10'000),
                                          fountains("fountain-100k", 1, 100'000),
                                          fountains("fountain-1M", 1, 1'000'000),
                                          fountains("many", 1000, 100),
                                          {"scaling", raceScaling},
                                          {"presets", racePresets},
                                          {"time-travel", raceTimeTravel},
                                          {"effectors", raceEffectors},
                                          {"loading", raceLoading},
                                          {"gameplay", raceGameplay},
                                          {"frames", raceWholeFrames, false},
                                          {"slices", raceSlices, false},
                                          {"materials", raceMaterials, false}};

    std::map<std::string, std::string> files{{"--json", ""}, {"--plot", ""}};
    std::vector<std::string> chosen;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (const auto file = files.find(arguments[index]); file != files.end() && index + 1 < arguments.size()) {
            file->second = arguments[++index];
        } else if (std::ranges::count(workloads, chosen.emplace_back(arguments[index]), &Workload::name) == 0) {
            std::cerr << "usage: scripts/bench [--json FILE] [--plot FILE.svg] [WORKLOAD]...\nworkloads:";
            std::ranges::for_each(workloads, [](const Workload& workload) { std::cerr << ' ' << workload.name; });
            std::cerr << '\n';
            return 2;
        }
    }

    std::cout << "Nanoseconds a particle. A fountain's slot takes " << mote::test::fountain(1).bytesPerParticle()
              << " bytes.\n";
    std::vector<Row> rows;
    auto json = nlohmann::ordered_json::array();
    for (const auto& [name, race, isUsual] : workloads) {
        for (const Row& row :
             (chosen.empty() ? isUsual : std::ranges::count(chosen, name) > 0) ? race() : std::vector<Row>{}) {
            print(rows.emplace_back(row));
            json.push_back(toJson(row));
        }
    }
    for (const auto& [option, path] : files) {
        if (!path.empty()) {
            mote::detail::writeWholeFile(path, option == "--json" ? json.dump(1) + '\n' : plot(rows));
        }
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
