#pragma once

#include "mote/detail/player.hpp"

#include <optional>

namespace mote::tool {

/// An effect that shows the same after `seconds` as it does now, and whose age starts from 0. It holds the particles
/// that the player makes in those seconds: once as they are born, and again as old as they are in each later round.
/// Particles that never die are there once, and do not repeat. Unset for an effect that ends by itself.
[[nodiscard]] std::optional<Player> looped(const Player& player, double seconds);

} // namespace mote::tool
