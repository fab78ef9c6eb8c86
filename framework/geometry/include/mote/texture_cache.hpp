#pragma once

#include "mote/draw_list.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace mote {

class Library;

/// Turns each `Texture` into a back end's texture, once: it finds the pixels, premultiplies them, has the back end
/// upload them, and keeps the result. A texture that cannot be had gives one warning, and is drawn as discs.
class TextureCache {
public:
    /// Makes a smoothly filtered texture of premultiplied pixels. The pointer becomes the `TextureInfo::handle`, and
    /// its deleter frees the texture. Returns null, or throws `Error`, if it cannot. Mipmaps are a wish that it may
    /// ignore.
    using Upload = std::function<std::shared_ptr<const void>(const Image& pixels, bool wantsMipmaps)>;

    /// A resolver's answer: pixels to upload, or a texture that the game has already, or neither if it has none.
    struct Resolved {
        std::shared_ptr<const Image> image{};
        TextureInfo texture{}; ///< Wins if it has a handle, which must last until the next `clear`.
    };

    /// Reads textures from disk.
    explicit TextureCache(Upload upload);
    /// Reads textures through the library, which outlives it: for packed assets.
    TextureCache(Upload upload, const Library& library);

    /// Loads the texture when it is first met, and again for a higher `Texture::revision`. If a new revision does not
    /// load, the last good one stays. The handle is null for a texture that is empty or has never loaded.
    [[nodiscard]] TextureInfo find(const Texture& texture);
    /// The same for a material's mask, with a warning to suit. An empty one is the built-in noise.
    [[nodiscard]] const void* findMask(const Texture& texture);
    /// The handle of `discAtlas()`, for the runs that have no texture. The first call uploads it, or throws `Error`.
    [[nodiscard]] const void* atlas();

    /// Frees the textures that newer revisions have replaced. Call it when no draw list is waiting to be drawn.
    void releaseReplaced() noexcept;
    /// Frees all textures but the atlas, so that each is loaded again.
    void clear();

    /// Is asked once for each name and revision, unless the texture has an embedded image. It may throw `Error`.
    std::function<Resolved(const Texture&)> resolver;
    /// Describes a `Texture::native`, at each use. If it is empty or gives no handle, the image or the name serves.
    std::function<TextureInfo(const NativeTexture&)> describeNative;
    /// By default it writes each warning as a line to `std::cerr`.
    std::function<void(const std::string&)> warn;

private:
    struct Entry {
        std::shared_ptr<const void> uploaded;
        TextureInfo info;
        std::uint64_t revision = 0;
    };

    /// `use` starts the warning: "drawing discs instead of ".
    [[nodiscard]] TextureInfo find(const Texture& texture, std::string_view use);
    [[nodiscard]] TextureInfo findByImage(const Texture& texture, std::string_view use);
    [[nodiscard]] TextureInfo findByName(const Texture& texture, std::string_view use);
    [[nodiscard]] Entry load(const Texture& texture, std::string_view use) const;
    [[nodiscard]] std::shared_ptr<const void> premultiplyAndUpload(Image image, bool wantsMipmaps) const;

    Upload m_upload;
    std::map<std::string, std::map<std::string, Entry>> m_byFolderAndName;
    std::map<std::weak_ptr<const Image>, Entry, std::owner_less<>> m_byImage;
    std::vector<std::shared_ptr<const void>> m_replaced;
    std::shared_ptr<const void> m_atlas;
};

} // namespace mote
