#include "battle.hpp"
#include "scenes.hpp"
#include "screen.hpp"
#include "stages.hpp"
#include "workloads.hpp"

namespace mote::bench {

std::vector<Row> raceWholeFrames() {
    Screen screen;
    std::vector<Row> rows;
    const auto racePaths = [&](const std::string& name, const Manager& manager, const Frame& update) {
        const auto times = race(std::array{screen.frame(manager, update, true), screen.frame(manager, update, false)});
        rows.push_back({"frames", name + ", instanced / triangles", times[0], std::nullopt, times[1]});
    };
    Battle battle;
    racePaths("battle", battle.manager, battle.frame(0));
    screen.canvas.setView({{0, 0}, {1920, 1080}});
    for (const auto& [name, count] : {std::pair{"100k", 100'000U}, {"1M", 1'000'000U}}) {
        Stages stages{Effect{test::fountain(count)}, 1};
        racePaths(name, stages.manager, stages.frame(0));
    }
    return rows;
}

} // namespace mote::bench
