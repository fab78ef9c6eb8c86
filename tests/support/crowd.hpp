#pragma once

#include "dice.hpp"
#include "mote/manager.hpp"

#include <gtest/gtest.h>

namespace mote::test {

/// Plays an effect many times in one manager, and each play again in a manager of its own. It treats both copies alike,
/// at random: poses, moves, time scales, pauses, stops, parameters and uneven steps. Fails if their bits ever differ.
/// Each manager provides a plane as "ground".
[[nodiscard]] testing::AssertionResult playsAsIfAlone(const Effect& effect, Dice& dice, Executor* executor = nullptr);

} // namespace mote::test
