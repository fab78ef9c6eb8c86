#pragma once

#include "mote/texture.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace mote {

/// A picture that Mote paints itself, in white and greys for `param::color` to tint. It serves wherever a texture does:
///
///     system.set(param::texture, {"mote:star"});
struct BuiltInSprite {
    enum class Kind : std::uint8_t {
        picture, ///< `param::frame` picks one of its frames.
        ring,    ///< `param::thickness` picks the nearest of its frames, which are evenly spaced from 0 to 1.
        solid,   ///< It is opaque up to its edges.
        tile,    ///< It repeats with no seam. Unlike the others it is not in the atlas, so it takes its own draw call.
    };

    std::string_view name;
    Kind kind;
    std::size_t frames;

    /// One frame as a square of so many pixels, the same on every machine.
    [[nodiscard]] Image paint(std::size_t frame, unsigned pixels) const;
    /// What stands for it as a mask or an `ImageShape`: its first frame, or a ring of the default thickness.
    [[nodiscard]] Image image() const;
};

[[nodiscard]] std::span<const BuiltInSprite> builtInSprites() noexcept;
/// Null unless the texture is only a name, and that is a built-in sprite's.
[[nodiscard]] const BuiltInSprite* builtInSpriteOf(const Texture& texture) noexcept;

} // namespace mote
