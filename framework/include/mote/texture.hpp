#pragma once

#include "mote/vector.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace mote {

class Fields;

/// Straight-alpha RGBA, 8 bits a channel, top row first.
struct Image {
    unsigned width = 0;
    unsigned height = 0;
    std::vector<std::uint8_t> pixels{};
};

/// Names a texture; the renderer finds it. With no name and no image, particles are drawn as discs.
struct Texture {
    std::string name{};                   ///< A file's path, or whatever the game's resolver understands.
    Vec2 size{};                          ///< Pixels, if known. Lets `keepAspect` work where no texture is loaded.
    std::string folder{};                 ///< UTF-8. What a relative `name` starts from. Set by loading, never saved.
    std::shared_ptr<const Image> image{}; ///< Embedded pixels, used instead of a file.
    std::uint64_t revision = 0; ///< A renderer resolves the texture again when it meets a higher one. Never saved.
    Vec2 fileSize{};            ///< Pixels, where loading has looked at the file for `keepAspect`. Never saved.

    /// Pixels: of the image, or else `size`, or else `fileSize`.
    [[nodiscard]] Vec2 knownSize() const;
    /// `name` from `folder`, with backslashes taken as slashes.
    [[nodiscard]] std::string path() const;
    void describe(Fields& f);
};

/// A part of a texture, in pixels from its top left corner.
struct Region {
    Vec2 position{};
    Vec2 size{};

    void describe(Fields& f);
    friend bool operator==(const Region&, const Region&) = default;
};

/// Cuts a texture into frames, counted from 0 along the rows. `param::frame` picks one.
struct Sheet {
    std::vector<Region> regions{}; ///< Each is cut into `columns` by `rows`. None means the whole texture.
    int columns = 1;
    int rows = 1;
    bool keepAspect = false; ///< Size is the width, and the height follows the frame's shape.

    [[nodiscard]] std::size_t frameCount() const;
    [[nodiscard]] Region frame(std::size_t index, Vec2 textureSize) const;
    void describe(Fields& f);
};

} // namespace mote
