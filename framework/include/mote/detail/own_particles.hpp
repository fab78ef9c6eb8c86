#pragma once

#include "mote/particle_system.hpp"

namespace mote::detail {

/// `ParticleSystem::clear`, without the descendants.
void removeOwnParticles(ParticleSystem& system);

} // namespace mote::detail
