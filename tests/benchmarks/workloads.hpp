#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace mote::bench {

/// Nanoseconds for each living particle in each frame, unless the stage names another unit.
struct Row {
    std::string workload;
    std::string stage;
    double mote;
    std::optional<double> peer{};     ///< osgParticle on the same workload.
    std::optional<double> baseline{}; ///< One thread, no such effector, or what the stage names.
    std::optional<double> floor{};    ///< Plain passes over the same bytes.
    std::size_t particles = 0;        ///< For the rows that are plotted.
};

[[nodiscard]] std::vector<Row> raceBattle();
[[nodiscard]] std::vector<Row> raceFountains(const std::string& workload, std::size_t systems,
                                             std::size_t particlesEach);
[[nodiscard]] std::vector<Row> raceScaling();
[[nodiscard]] std::vector<Row> racePresets();
[[nodiscard]] std::vector<Row> raceEffectors();
[[nodiscard]] std::vector<Row> raceTimeTravel();
[[nodiscard]] std::vector<Row> raceLoading();
[[nodiscard]] std::vector<Row> raceGameplay();
/// Needs a display, and means something only on a GPU.
[[nodiscard]] std::vector<Row> raceWholeFrames();
/// These need a display.
[[nodiscard]] std::vector<Row> raceMaterials();
[[nodiscard]] std::vector<Row> raceSlices();

/// An SVG picture of the time against the count, for the rows that have one.
[[nodiscard]] std::string plot(std::span<const Row> rows);

} // namespace mote::bench
