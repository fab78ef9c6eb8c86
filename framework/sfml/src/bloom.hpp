#pragma once

#include "passes.hpp"
#include "surface.hpp"

#include <deque>

namespace mote::detail {

/// Collects what glows during one `draw`, and then adds it to the target, blurred.
class Bloom {
public:
    /// Where to draw what glows with this radius. `extent` holds it.
    [[nodiscard]] sf::RenderTarget& targetFor(const Device& device, const Destination& destination, float radius,
                                              const Bounds& extent);
    /// Adds what has been collected, and forgets it.
    void finish(Passes& passes, const Destination& destination);
    void clear() noexcept { m_used = 0; }

private:
    /// The light of one radius, at half the resolution.
    struct Light {
        Surface surface;
        float radius = 0;
        Bounds extent{};
    };

    void add(Passes& passes, const Destination& destination, Light& light);

    std::deque<Light> m_lights;
    std::size_t m_used = 0;
    std::map<unsigned, std::array<Surface, 2>> m_levels; ///< By how often they are halved.
};

} // namespace mote::detail
