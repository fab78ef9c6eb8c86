#pragma once

#include "mote/particle_system.hpp"

#include <vector>

namespace mote::detail {

/// `ParticleSystem::clear`, without the descendants.
void removeOwnParticles(ParticleSystem& system);
/// Removes so many of the system's own particles, evenly over their ages, with no events.
void thinOwnParticles(ParticleSystem& system, std::size_t count);

/// The capacity that each of an effect's systems would have, parents first. No pool is made to find out.
[[nodiscard]] std::vector<std::size_t> capacitiesOf(const Effect& effect);

} // namespace mote::detail
