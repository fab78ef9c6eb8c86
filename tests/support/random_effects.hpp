#pragma once

#include "dice.hpp"
#include "mote/particle_system.hpp"

namespace mote::test {

/// A valid effect with a random choice of emitters, shapes, forces, watchers and looks, and sometimes a child.
/// No particle's path is so sensitive that rounding grows large within a second.
[[nodiscard]] ParticleSystem randomEffect(Dice& dice);

} // namespace mote::test
