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

} // namespace mote::detail
