#include "mote/detail/framing.hpp"

#include "mote/particle_system.hpp"

#include <algorithm>
#include <cmath>

namespace mote::tool {

void Framing::include(const ParticleSystem& system) {
    m_batch.build(system);
    for (const sf::Vertex& vertex : m_batch.vertices()) {
        include(vertex.position);
    }
    // The batch draws textures as discs, so it misses how far a tall one reaches.
    if (const auto bounds = system.is3d() ? std::nullopt : system.bounds()) {
        include(bounds->min.xy().to<sf::Vector2f>());
        include(bounds->max.xy().to<sf::Vector2f>());
    }
}

void Framing::include(sf::Vector2f point) {
    m_least = {std::min(m_least.x, point.x), std::min(m_least.y, point.y)};
    m_greatest = {std::max(m_greatest.x, point.x), std::max(m_greatest.y, point.y)};
}

sf::View Framing::view(sf::Vector2u pixels, float greatestZoom) const {
    const sf::Vector2f size{pixels};
    const sf::Vector2f extent = m_greatest - m_least;
    if (!std::isfinite(extent.x + extent.y)) {
        return {{0, 0}, size};
    }
    constexpr float margin = 1.06f;
    return {m_least + extent / 2.f,
            size * std::max({margin * extent.x / size.x, margin * extent.y / size.y, 1 / greatestZoom})};
}

} // namespace mote::tool
