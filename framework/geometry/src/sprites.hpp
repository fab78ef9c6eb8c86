#pragma once

#include "draw_setup.hpp"

namespace mote::detail {

/// Where sprites are written. Each is one record: a `SpriteInstance`, or the six vertices of a quad.
struct SpriteOutput {
    void* records = nullptr;
    bool asInstances = false;
    Sort sort{};
    /// Unless null, gets a number for each sprite that rises in the order of `sort`. It has room for one vector more.
    float* keys = nullptr;

    [[nodiscard]] std::size_t recordSize() const noexcept {
        return asInstances ? sizeof(SpriteInstance) : verticesPerQuad * sizeof(Vertex);
    }
    [[nodiscard]] SpriteOutput after(std::size_t count) const noexcept {
        return {static_cast<std::byte*>(records) + count * recordSize(), asInstances, sort,
                keys != nullptr ? keys + count : nullptr};
    }
};

/// Writes a sprite for each of the slice's living particles, and returns how many.
std::size_t writeSprites(const DrawSetup& setup, const Slice& slice, const SpriteOutput& output);

/// False only if no sprite reaches into the view.
[[nodiscard]] bool maySeeSprites(const DrawSetup& setup, const Slice& slice, const Bounds& view);

[[nodiscard]] std::size_t countLiving(const Slice& slice);

} // namespace mote::detail
