#pragma once

#include "mote/effect.hpp"

#include <cstdint>
#include <optional>

/// What tells the game's changes from an effect's own parts, so that a new version of the effect can keep them.
namespace mote::detail {

/// Snapshots hold these numbers.
enum class Author : std::uint8_t { effect, editedByGame, addedByGame };

struct EffectorProvenance {
    std::uint32_t id = 0;   ///< Lasts through edits, so that the effector keeps its state. Unique in its system.
    Author author{};        ///< In a copy of an effect.
    Author earlierAuthor{}; ///< When that effect was made of a file's.
};

struct SystemProvenance {
    std::optional<Effect> source{}; ///< The effect that the system is a copy of.
    std::uint32_t nextEffectorId = 0;
};

} // namespace mote::detail
