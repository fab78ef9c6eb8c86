#pragma once

#include "material.hpp"

/// Ribbons and trails.
namespace mote::detail {

/// The most vertices that `writeBands` writes for so many particles.
[[nodiscard]] std::size_t mostBandVertices(Style style, std::size_t particles);

/// Returns how many vertices it wrote.
std::size_t writeBands(const Material& material, const Particles& particles, sf::Vertex* vertices);

} // namespace mote::detail
