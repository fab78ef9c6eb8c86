#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace mote::bench {

/// Nanoseconds for each living particle in each frame.
struct Row {
    std::string workload;
    std::string stage;
    double mote;
    std::optional<double> peer{};     ///< osgParticle on the same workload.
    std::optional<double> baseline{}; ///< One thread, no such effector, or what the stage names.
};

[[nodiscard]] std::vector<Row> raceFountains(const std::string& workload, std::size_t systems,
                                             std::size_t particlesEach);
[[nodiscard]] std::vector<Row> raceEffectors();
[[nodiscard]] std::vector<Row> raceTimeTravel();

} // namespace mote::bench
