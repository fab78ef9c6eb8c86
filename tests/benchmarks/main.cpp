#include "mote/detail/files.hpp"
#include "scenes.hpp"
#include "workloads.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <iomanip>
#include <iostream>

namespace {

using mote::bench::Row;

void print(const Row& row) {
    std::cout << std::left << std::setw(15) << row.workload << std::setw(27) << row.stage << std::right << std::fixed
              << std::setprecision(2) << std::setw(8) << row.mote << " ns";
    if (row.peer) {
        std::cout << "   osgParticle " << std::setw(7) << *row.peer << " ns: " << std::setprecision(1)
                  << *row.peer / row.mote << "x as fast";
    } else if (row.baseline) {
        std::cout << "   baseline    " << std::setw(7) << *row.baseline << " ns: " << row.mote / *row.baseline
                  << "x the time";
    }
    std::cout << '\n' << std::flush;
}

nlohmann::ordered_json toJson(const Row& row) {
    nlohmann::ordered_json json{{"workload", row.workload}, {"stage", row.stage}, {"mote_ns", row.mote}};
    if (row.peer) {
        json["peer_ns"] = *row.peer;
    }
    if (row.baseline) {
        json["baseline_ns"] = *row.baseline;
    }
    return json;
}

int run(std::span<char*> arguments) {
    using mote::bench::raceFountains;
    const std::vector<std::pair<std::string, std::function<std::vector<Row>(const std::string&)>>> workloads{
        {"fountain-1k", [](const std::string& name) { return raceFountains(name, 1, 1000); }},
        {"fountain-10k", [](const std::string& name) { return raceFountains(name, 1, 10'000); }},
        {"fountain-100k", [](const std::string& name) { return raceFountains(name, 1, 100'000); }},
        {"fountain-1M", [](const std::string& name) { return raceFountains(name, 1, 1'000'000); }},
        {"many", [](const std::string& name) { return raceFountains(name, 1000, 100); }},
        {"time-travel", [](const std::string&) { return mote::bench::raceTimeTravel(); }},
        {"effectors", [](const std::string&) { return mote::bench::raceEffectors(); }}};

    std::string jsonFile;
    std::vector<std::string> chosen;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (std::string_view{arguments[index]} == "--json" && index + 1 < arguments.size()) {
            jsonFile = arguments[++index];
        } else if (std::ranges::count(workloads, chosen.emplace_back(arguments[index]),
                                      [](const auto& each) { return each.first; }) == 0) {
            std::cerr << "usage: scripts/bench [--json FILE] "
                         "[fountain-1k|fountain-10k|fountain-100k|fountain-1M|many|time-travel|effectors]...\n";
            return 2;
        }
    }

    std::cout << "Nanoseconds a particle. A fountain's slot takes " << mote::test::fountain(1).bytesPerParticle()
              << " bytes.\n";
    auto json = nlohmann::ordered_json::array();
    for (const auto& [name, race] : workloads) {
        for (const Row& row :
             chosen.empty() || std::ranges::count(chosen, name) > 0 ? race(name) : std::vector<Row>{}) {
            print(row);
            json.push_back(toJson(row));
        }
    }
    if (!jsonFile.empty()) {
        mote::detail::writeWholeFile(jsonFile, json.dump(1) + '\n');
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
