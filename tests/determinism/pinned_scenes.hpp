#pragma once

#include "mote/library.hpp"

#include <cstdint>
#include <vector>

namespace mote::test {

struct Scene {
    Effect effect;
    /// Of the manager at the end. It guards sameness only: when the simulation changes on purpose, pin what is printed.
    std::uint64_t checksum;
    float quality = 1;
    std::vector<WorldForce> forces{};
};

/// Together they use every built-in type.
[[nodiscard]] std::vector<Scene> pinnedScenes();

} // namespace mote::test
