#pragma once

#include "passes.hpp"
#include "surface.hpp"

namespace mote::detail {

/// The scratch picture of a system whose material `needsLayer`, and the pass that draws it as one body.
class Layer {
public:
    /// Clears what the system will cover, and returns where to draw its particles.
    [[nodiscard]] sf::RenderTarget& begin(Passes& passes, const Destination& destination, const Shading& shading);
    /// Draws the body to the destination, or to a surface that covers it. `factors` multiply its premultiplied colour.
    void draw(Passes& passes, const Destination& destination, const Shading& shading, sf::RenderTarget& target,
              const sf::RenderStates& states, Color factors);

private:
    Surface m_surface;
};

} // namespace mote::detail
