#pragma once

#include "record_drawer.hpp"

namespace mote::detail {

/// What holds a box once it is transformed.
[[nodiscard]] Bounds transformed(const sf::Transform& transform, const Bounds& box);

/// Where one `draw` of the renderer goes.
struct Destination {
    sf::RenderTarget& target;
    sf::RenderStates states; ///< The caller's, with no texture.
    Bounds view;             ///< What the target shows, in the effects' coordinates.
    float zoom;              ///< The target's pixels for each of those.

    /// For a `Surface` that covers the target.
    [[nodiscard]] sf::RenderStates scratchStates(const sf::BlendMode& blend) const;
    /// A box grown by a margin, and cut to a little more than the view.
    [[nodiscard]] Bounds around(const Bounds& box, float margin) const;
};

/// Draws boxes of the effects' plane with programs that read `Surface`s. In such a program, `place` is the pixel's
/// position in that plane, and `surfaceAt(place)` where that is in any surface.
class Passes {
public:
    /// Both outlive it.
    Passes(const Device& device, const RecordDrawer& drawer) noexcept : m_device(device), m_drawer(drawer) {}

    [[nodiscard]] const Device& device() const noexcept { return m_device; }
    /// `fragment` is a literal, which is compiled when first met. Throws `Error` if the driver refuses it.
    [[nodiscard]] ShaderProgram& program(const char* fragment);
    /// With the active program.
    void fill(const Bounds& box);

    std::size_t drawCalls = 0;

private:
    const Device& m_device;
    const RecordDrawer& m_drawer;
    std::map<const char*, ShaderProgram> m_programs;
};

} // namespace mote::detail
