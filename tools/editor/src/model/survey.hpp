#pragma once

#include "mote/detail/framing.hpp"

#include <optional>

namespace mote::editor {

/// Where an effect draws and when it ends, as far as a short run of a copy shows.
struct Survey {
    tool::Framing framing;
    std::optional<double> end; ///< Seconds.
};

/// Runs for about `budget` real seconds at most. Throws what an effector throws.
[[nodiscard]] Survey surveyOf(const Effect& effect, std::uint64_t seed, Vec3 offset, double budget);

} // namespace mote::editor
