#pragma once

#include "mote/particle_system.hpp"

namespace mote {

/// Visits each system of the tree that is enabled and has particles, in the order to draw them. It is for a renderer
/// that needs the particles themselves; for triangles, see `DrawList`.
void forEachDrawn(const ParticleSystem& root, FunctionRef<void(const ParticleSystem&)> draw);

/// Visits the drawn systems, but not the subtrees for which `isHidden` is true.
void forEachDrawn(const ParticleSystem& root, FunctionRef<void(const ParticleSystem&)> draw,
                  FunctionRef<bool(const ParticleSystem&)> isHidden);

} // namespace mote
