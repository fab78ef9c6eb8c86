#include "texture_cache.hpp"

#include "mote/detail/sfml_versions.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/images.hpp"
#include "mote/library.hpp"

#include <SFML/System/Err.hpp>

#include <ostream>

namespace mote::detail {
namespace {

/// Premultiplied before filtering, so that a clear texel's colour cannot darken its neighbours.
std::unique_ptr<sf::Texture> upload(Image image, bool withMipmaps) {
    for (std::size_t pixel = 0; pixel + 3 < image.pixels.size(); pixel += 4) {
        for (std::size_t channel = pixel; channel < pixel + 3; ++channel) {
            image.pixels[channel] =
                static_cast<std::uint8_t>((image.pixels[channel] * image.pixels[pixel + 3] + 127) / 255);
        }
    }
    auto texture = std::make_unique<sf::Texture>();
    if (image.pixels.size() != std::size_t{4} * image.width * image.height || !texture->loadFromImage(toSfml(image))) {
        throw Error{"an image of " + std::to_string(image.width) + " x " + std::to_string(image.height) +
                    " pixels cannot be made a texture"};
    }
    texture->setSmooth(true);
    if (withMipmaps) {
        static_cast<void>(texture->generateMipmap()); // Without them, small discs only look rougher.
    }
    return texture;
}

ResolvedTexture readFromDisk(const Texture& texture) {
    Library library;
    library.decodeImage = decodeImage;
    return {library.loadImage(texture)};
}

} // namespace

TextureCache::TextureCache()
    : resolver(readFromDisk), warn([](const std::string& message) { sf::err() << message << '\n'
                                                                              << std::flush; }) {}

VertexBatch::Surface TextureCache::lookUp(const Texture& texture) {
    if (texture.image) {
        auto found = m_byImage.find(texture.image);
        if (found == m_byImage.end()) {
            std::erase_if(m_byImage, [](const auto& entry) { return entry.first.expired(); });
            found = m_byImage.emplace(texture.image, load(texture)).first;
        }
        return found->second.surface;
    }
    const auto [found, isNew] = m_byFolderAndName[texture.folder].try_emplace(texture.name);
    Entry& entry = found->second;
    if (isNew || texture.revision > entry.revision) {
        entry.revision = texture.revision;
        // If a new version does not load, the last good one stays.
        if (Entry loaded = load(texture); loaded.surface.texture != nullptr) {
            m_retired.push_back(std::exchange(entry.owned, std::move(loaded.owned)));
            entry.surface = loaded.surface;
        }
    }
    return entry.surface;
}

TextureCache::Entry TextureCache::load(const Texture& texture) const {
    std::string cause = "the resolver has no such texture";
    try {
        const ResolvedTexture resolved =
            texture.image || !resolver ? ResolvedTexture{texture.image} : resolver(texture);
        if (resolved.texture != nullptr && resolved.texture->getSize().x > 0) {
            return {nullptr,
                    {resolved.texture, Vec2::from(resolved.texture->getSize()), resolved.premultiplied,
                     resolved.texture->isSmooth()}};
        }
        if (resolved.image) {
            // No mipmaps, which would bleed the frames of a sheet into each other.
            auto owned = upload(*resolved.image, false);
            const VertexBatch::Surface surface{owned.get(), Vec2::from(owned->getSize())};
            return {std::move(owned), surface};
        }
    } catch (const Error& error) {
        cause = error.what();
    }
    if (warn) {
        warn("warning: drawing discs instead of " + quote(texture.name) + ": " + cause);
    }
    return {};
}

const sf::Texture& TextureCache::discs() {
    if (!m_discs) {
        m_discs = upload(discAtlas(), true);
    }
    return *m_discs;
}

void TextureCache::releaseRetired() noexcept {
    m_retired.clear();
}

void TextureCache::clear() {
    m_byFolderAndName.clear();
    m_byImage.clear();
}

} // namespace mote::detail
