#pragma once

#include "mote/library.hpp"

#include <string>

/// What the tools do in a game's place.
namespace mote::tool {

/// A name with no extension and no folder is a preset's.
[[nodiscard]] bool namesPreset(const std::string& nameOrPath);

/// Gives an empty level to each `Collide` that asks for one of the game's, and returns a warning for each.
Diagnostics provideEmptyLevels(ParticleSystem& root);

} // namespace mote::tool
