#pragma once

#include "mote/particle_system.hpp"

namespace mote {

/// The way to a renderer of the game's own: visits, from the bottom up, each system of the tree that is enabled and
/// has particles. The callback reads the columns from `particles()`.
void forEachDrawn(const ParticleSystem& root, FunctionRef<void(const ParticleSystem&)> draw);

/// The same, without the subtrees for which `isHidden` is true.
void forEachDrawn(const ParticleSystem& root, FunctionRef<void(const ParticleSystem&)> draw,
                  FunctionRef<bool(const ParticleSystem&)> isHidden);

} // namespace mote
