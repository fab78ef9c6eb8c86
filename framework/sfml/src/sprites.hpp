#pragma once

#include "material.hpp"

namespace mote::detail {

inline constexpr std::size_t verticesPerQuad = 6;

/// Writes a quad for each living particle, and returns how many. Unless `keys` is null, it also gets for each a number
/// that rises in the order of `sort`, and has room for a vector more.
std::size_t writeSprites(const Material& material, const Slice& slice, sf::Vertex* vertices, Sort sort = {},
                         float* keys = nullptr);

/// False only if no sprite reaches into the view.
[[nodiscard]] bool maySeeSprites(const Material& material, const Slice& slice, const Bounds& view);

[[nodiscard]] std::size_t countLiving(const Slice& slice);

} // namespace mote::detail
