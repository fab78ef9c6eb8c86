#pragma once

#include "passes.hpp"

#include <SFML/Graphics/Texture.hpp>

namespace mote::detail {

/// A copy of a part of a target, for distorting particles to read.
class Backdrop {
public:
    /// Copies what the box shows. Returns false if that is nothing. Throws `Error` if the driver has no texture for it.
    [[nodiscard]] bool copy(const Device& device, const Destination& destination, const Bounds& box);
    /// Sets the uniforms of material_shaders.hpp.
    void bindTo(ActiveProgram& program, float zoom) const;

private:
    void cover(const Device& device, sf::Vector2u size);

    sf::Texture m_texture; ///< As large as the target, with each pixel at its own place.
    bool m_isSrgb = false;
    Bounds m_copied{}; ///< In OpenGL's pixels, which count from the bottom.
};

} // namespace mote::detail
