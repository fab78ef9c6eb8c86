#include "mote/texture_cache.hpp"

#include "mote/built_in_sprites.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/images.hpp"
#include "mote/library.hpp"

#include <iostream>
#include <utility>

namespace mote {
namespace {

/// Done before filtering, so that a clear texel's colour cannot darken its neighbours.
void premultiply(Image& image) {
    for (std::size_t pixel = 0; pixel + 3 < image.pixels.size(); pixel += 4) {
        for (std::size_t channel = pixel; channel < pixel + 3; ++channel) {
            image.pixels[channel] =
                static_cast<std::uint8_t>((image.pixels[channel] * image.pixels[pixel + 3] + 127) / 255);
        }
    }
}

TextureCache::Resolved readFromDisk(const Texture& texture) {
    Library library;
    library.decodeImage = decodeImage;
    return {library.loadImage(texture)};
}

} // namespace

TextureCache::TextureCache(Upload upload)
    : resolver(readFromDisk), warn([](const std::string& message) { std::cerr << message << '\n'; }),
      m_upload(std::move(upload)) {}

TextureCache::TextureCache(Upload upload, const Library& library) : TextureCache(std::move(upload)) {
    resolver = [&library](const Texture& texture) { return Resolved{library.loadImage(texture)}; };
}

TextureInfo TextureCache::find(const Texture& texture) {
    return find(texture, "drawing discs instead of ");
}

const void* TextureCache::findMask(const Texture& texture) {
    static const Texture noise = Mask{}.texture;
    return find(texture.empty() ? noise : texture, "drawing plain particles for lack of the mask ").handle;
}

TextureInfo TextureCache::find(const Texture& texture, std::string_view use) {
    if (texture.native && describeNative) {
        if (const TextureInfo info = describeNative(texture.native); info.handle != nullptr) {
            return info;
        }
    }
    if (texture.empty()) {
        return {};
    }
    return texture.image ? findByImage(texture, use) : findByName(texture, use);
}

TextureInfo TextureCache::findByImage(const Texture& texture, std::string_view use) {
    auto found = m_byImage.find(texture.image);
    if (found == m_byImage.end()) {
        std::erase_if(m_byImage, [](const auto& entry) { return entry.first.expired(); });
        found = m_byImage.emplace(texture.image, load(texture, use)).first;
    }
    return found->second.info;
}

TextureInfo TextureCache::findByName(const Texture& texture, std::string_view use) {
    const auto [found, isNew] = m_byFolderAndName[texture.folder].try_emplace(texture.name);
    Entry& entry = found->second;
    if (isNew || texture.revision > entry.revision) {
        entry.revision = texture.revision;
        if (Entry loaded = load(texture, use); loaded.info.handle != nullptr) {
            m_replaced.push_back(std::exchange(entry.uploaded, std::move(loaded.uploaded)));
            entry.info = loaded.info;
        }
    }
    return entry.info;
}

TextureCache::Entry TextureCache::load(const Texture& texture, std::string_view use) const {
    const bool isOnlyNative = !texture.image && texture.name.empty();
    std::string cause =
        isOnlyNative ? "it is empty, or of another graphics library" : "the resolver has no such texture";
    try {
        Resolved resolved{texture.image};
        if (const BuiltInSprite* sprite = builtInSpriteOf(texture)) {
            resolved.image = std::make_shared<const Image>(sprite->image());
        } else if (!texture.image && !isOnlyNative && resolver) {
            resolved = resolver(texture);
        }
        if (resolved.texture.handle != nullptr) {
            return {nullptr, resolved.texture};
        }
        if (resolved.image) {
            // No mipmaps, which would bleed the frames of a sheet into each other.
            const auto uploaded = premultiplyAndUpload(*resolved.image, false);
            return {uploaded, {uploaded.get(), Texture{.image = resolved.image}.knownSize()}};
        }
    } catch (const Error& error) {
        cause = error.what();
    }
    if (warn) {
        warn("warning: " + std::string{use} + (isOnlyNative ? "a texture of the game's" : detail::quote(texture.name)) +
             ": " + cause);
    }
    return {};
}

std::shared_ptr<const void> TextureCache::premultiplyAndUpload(Image image, bool wantsMipmaps) const {
    premultiply(image);
    const bool isValid = !image.pixels.empty() && image.pixels.size() == std::size_t{4} * image.width * image.height;
    auto uploaded = isValid ? m_upload(image, wantsMipmaps) : nullptr;
    if (!uploaded) {
        throw Error{"an image of " + std::to_string(image.width) + " x " + std::to_string(image.height) +
                    " pixels cannot be made a texture"};
    }
    return uploaded;
}

const void* TextureCache::atlas() {
    if (!m_atlas) {
        m_atlas = premultiplyAndUpload(discAtlas(), true);
    }
    return m_atlas.get();
}

void TextureCache::releaseReplaced() noexcept {
    m_replaced.clear();
}

void TextureCache::clear() {
    m_byFolderAndName.clear();
    m_byImage.clear();
    releaseReplaced();
}

} // namespace mote
