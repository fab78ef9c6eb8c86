#pragma once

#include "dice.hpp"
#include "mote/library.hpp"

#include <string>

/// What a game and an artist do to effects, mistakes included.
namespace mote::test {

[[nodiscard]] Pose anyPose(Dice& dice);
/// Starts, stops, moves or otherwise drives a root. Throws `Error` where Mote refuses.
void driveAtRandom(ParticleSystem& root, Dice& dice);
/// Changes the definition of one system of the tree, which may then fail to bind. Throws `Error` where Mote refuses.
void editAtRandom(ParticleSystem& root, const Library& library, Dice& dice);
/// An effect file with one number changed, or half written.
[[nodiscard]] std::string retyped(std::string text, Dice& dice);

} // namespace mote::test
