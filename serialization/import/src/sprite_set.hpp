#pragma once

#include "mote/definition.hpp"

#include <filesystem>

namespace mote::detail {

struct Picture {
    std::shared_ptr<const Image> image{};
    std::filesystem::path file{}; ///< Set if the image is that whole file, and any renderer can read it.
};

/// The frames of a system. Several images are packed into one, so that the system is still one draw call.
struct SpriteSet {
    enum class Fit : std::uint8_t {
        stretch, ///< Size is each frame's width and height.
        width,   ///< Size is each frame's width.
        scale,   ///< Size is the width of the widest frame, and the others are drawn to the same scale.
    };

    std::vector<Picture> frames; ///< Empty if one was not found.
    Texture missing{};           ///< That one, for a game's resolver to find.

    /// Pixels; 0 without frames.
    [[nodiscard]] unsigned widest() const;
    /// Returns the pixels of the image that it packed, if any. Throws `Error` past `limits::imagePixels`.
    std::size_t applyTo(Definition& system, Fit fit) const;
};

/// Throws `Error` past `limits::imagePixels`.
[[nodiscard]] Image clearImage(std::uint64_t width, std::uint64_t height);

} // namespace mote::detail
