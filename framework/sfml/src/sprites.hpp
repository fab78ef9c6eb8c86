#pragma once

#include "material.hpp"

namespace mote::detail {

inline constexpr std::size_t verticesPerQuad = 6;

/// Where sprites go, one record each.
struct SpriteOutput {
    void* records = nullptr;
    bool asInstances = false; ///< Or else as quads of vertices.
    Sort sort{};
    float* keys = nullptr; ///< Unless null, gets numbers that rise in the order of `sort`; has room for a vector more.

    [[nodiscard]] std::size_t recordSize() const noexcept {
        return asInstances ? sizeof(SpriteInstance) : verticesPerQuad * sizeof(sf::Vertex);
    }
    [[nodiscard]] SpriteOutput after(std::size_t count) const noexcept {
        return {static_cast<std::byte*>(records) + count * recordSize(), asInstances, sort,
                keys != nullptr ? keys + count : nullptr};
    }
};

/// Writes the living particles, and returns how many.
std::size_t writeSprites(const Material& material, const Slice& slice, const SpriteOutput& output);

/// False only if no sprite reaches into the view.
[[nodiscard]] bool maySeeSprites(const Material& material, const Slice& slice, const Bounds& view);

[[nodiscard]] std::size_t countLiving(const Slice& slice);

} // namespace mote::detail
