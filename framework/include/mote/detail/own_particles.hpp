#pragma once

#include "mote/particle_system.hpp"

#include <cstddef>

namespace mote::detail {

/// `ParticleSystem::clear`, without the descendants.
void removeOwnParticles(ParticleSystem& system);
/// Removes so many of the system's own particles, evenly over their ages, with no events.
void thinOwnParticles(ParticleSystem& system, std::size_t count);

} // namespace mote::detail
