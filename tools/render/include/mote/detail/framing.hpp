#pragma once

#include "mote/vertex_batch.hpp"

#include <SFML/Graphics/View.hpp>

#include <limits>

namespace mote::tool {

/// The part of the screen's plane that an effect draws on.
class Framing {
public:
    void include(const ParticleSystem& system);
    void include(sf::Vector2f point);

    /// The least and the greatest of all that was included; infinite if that is nothing.
    [[nodiscard]] std::pair<Vec2, Vec2> corners() const noexcept { return {m_least, m_greatest}; }
    /// Shows all that was included, with a margin.
    [[nodiscard]] sf::View view(sf::Vector2u pixels, float greatestZoom) const;

private:
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    VertexBatch m_batch;
    sf::Vector2f m_least{infinity, infinity};
    sf::Vector2f m_greatest{-infinity, -infinity};
};

} // namespace mote::tool
