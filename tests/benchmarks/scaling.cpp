#include "floor.hpp"
#include "scenes.hpp"
#include "stages.hpp"
#include "workloads.hpp"

#include <deque>

namespace mote::bench {
namespace {

constexpr std::size_t usualCount = 100'000;

/// The peer would need 4 GB for these.
void raceTenMillion(std::vector<Row>& rows) {
    constexpr std::size_t count = 10'000'000;
    const Effect effect{test::fountain(count)};
    Stages ours{effect, 1, nullptr, 3};
    Floor floor{count};
    for (std::size_t stage = 0; stage < stageNames.size(); ++stage) {
        const std::vector<double> times = race(std::array{ours.frame(stage), floor.frame(stage)});
        rows.push_back({"fountain-10M", stageNames[stage], times[0], std::nullopt, std::nullopt, times[1], count});
    }
}

/// With as many particles as the usual fountain, whose lives are from `shortest` to `longest` seconds.
ParticleSystem living(float shortest, float longest) {
    ParticleSystem system = test::fountain(usualCount);
    system.replace(0, StreamEmitter{2 * usualCount / (shortest + longest)});
    system.replace(1, StartValue{param::lifetime, Range{shortest, longest}});
    return system;
}

/// Asked for half as many again as it holds.
ParticleSystem fullPool(Overflow overflow) {
    ParticleSystem system = test::fountain(usualCount * 3 / 2);
    system.configure({.capacity = usualCount, .overflow = overflow});
    return system;
}

void raceVariants(std::vector<Row>& rows) {
    std::deque<Stages> all;
    std::vector<Frame> frames{all.emplace_back(Effect{test::fountain(usualCount)}, 1).frame(0)};
    std::vector<std::string> names;
    const auto add = [&](const std::string& name, const ParticleSystem& system, double skippedSeconds) {
        names.push_back(name);
        frames.push_back(all.emplace_back(Effect{system}, 1, nullptr, skippedSeconds).frame(0));
    };
    add("full pool, dropping", fullPool(Overflow::dropNewborn), 0);
    add("full pool, replacing", fullPool(Overflow::replaceOldest), 0);
    add("lives of 0.1 s", living(0.067f, 0.133f), 0);
    add("lives of 100 s", living(67, 133), 200);
    add("lives of 0.1 to 100 s", living(0.1f, 100), 200);
    const std::vector<double> times = race(frames);
    for (std::size_t index = 0; index < names.size(); ++index) {
        rows.push_back({"scaling", names[index], times[index + 1], std::nullopt, times[0]});
    }
}

void raceSorting(std::vector<Row>& rows, const std::string& label, std::size_t count) {
    ParticleSystem system = test::fountain(count);
    Stages unsorted{Effect{system}, 1, nullptr, 3};
    system.set(param::sort, Sort::topFirst);
    Stages sorted{Effect{system}, 1, nullptr, 3};
    for (const std::size_t stage : {1U, 2U}) {
        const std::vector<double> times = race(std::array{sorted.frame(stage), unsorted.frame(stage)});
        rows.push_back({"scaling", "sorted " + label + ", " + stageNames[stage], times[0], std::nullopt, times[1]});
    }
}

} // namespace

std::vector<Row> raceScaling() {
    std::vector<Row> rows;
    raceTenMillion(rows);
    raceVariants(rows);
    raceSorting(rows, "10k", 10'000);
    raceSorting(rows, "100k", 100'000);
    raceSorting(rows, "1M", 1'000'000);
    return rows;
}

} // namespace mote::bench
