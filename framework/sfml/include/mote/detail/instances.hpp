#pragma once

#include "mote/texture.hpp"

#include <SFML/Graphics/Color.hpp>

#include <cstdint>
#include <span>

/// What a `VertexBatch` holds for the renderer's instanced path.
namespace mote::detail {

/// Bands and oriented sprites are always triangles.
enum class Primitive : std::uint8_t { triangles, instances };

/// One sprite for a vertex shader to expand, in a fifth of the bytes of its triangles.
struct SpriteInstance {
    Vec2 center;
    Vec2 halfSize; ///< Negative where mirrored.
    sf::Color color;
    std::uint16_t turn = 0;  ///< Clockwise, in 65536ths of a circle.
    std::uint16_t frame = 0; ///< Among `Instances::frames`.
};

struct Instances {
    std::span<const SpriteInstance> sprites;
    std::span<const Region> frames;
};

} // namespace mote::detail
