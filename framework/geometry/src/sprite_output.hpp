#pragma once

#include "draw_setup.hpp"

namespace mote::detail {

/// A sprite on screen that waits to be sorted. It is cheaper to move than its quad.
struct PlacedSprite {
    Vec2 center;
    Vec2 halfSize;
    float color; ///< The bits of a `VertexColor`.
    float angle; ///< Degrees.
    float frame; ///< An index into `DrawSetup::frames`.
    float padding;
};

/// What is written for each sprite: six vertices, a `SpriteInstance` or a `PlacedSprite`. Oriented sprites are quads.
enum class SpriteRecord : std::uint8_t { quad, instance, placed };

/// Where sprites are written.
struct SpriteOutput {
    void* records = nullptr;
    SpriteRecord record = SpriteRecord::quad;
    Sort sort{};
    /// Unless null, gets a number for each sprite that rises in the order of `sort`. It has room for one vector more.
    float* keys = nullptr;

    [[nodiscard]] std::size_t recordSize() const noexcept {
        constexpr std::array sizes{verticesPerQuad * sizeof(Vertex), sizeof(SpriteInstance), sizeof(PlacedSprite)};
        return sizes[static_cast<std::size_t>(record)];
    }
    [[nodiscard]] SpriteOutput after(std::size_t count) const noexcept {
        return {static_cast<std::byte*>(records) + count * recordSize(), record, sort,
                keys != nullptr ? keys + count : nullptr};
    }
};

} // namespace mote::detail
