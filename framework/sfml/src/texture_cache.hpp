#pragma once

#include "mote/sfml_renderer.hpp"
#include "mote/vertex_batch.hpp"

#include <SFML/Graphics/Texture.hpp>

#include <map>

namespace mote::detail {

/// Resolves and uploads each texture once.
class TextureCache {
public:
    TextureCache();

    [[nodiscard]] VertexBatch::Surface lookUp(const Texture& texture);
    [[nodiscard]] const sf::Texture& discs();
    /// Frees the textures that newer versions have replaced, which a batch may use until it is drawn.
    void releaseRetired() noexcept;
    void clear();

    std::function<ResolvedTexture(const Texture&)> resolver;
    std::function<void(const std::string&)> warn;

private:
    struct Entry {
        std::unique_ptr<sf::Texture> owned;
        VertexBatch::Surface surface;
        std::uint64_t revision = 0;
    };

    [[nodiscard]] Entry load(const Texture& texture) const;

    std::map<std::string, std::map<std::string, Entry>> m_byFolderAndName;
    std::map<std::weak_ptr<const Image>, Entry, std::owner_less<>> m_byImage;
    std::vector<std::unique_ptr<sf::Texture>> m_retired;
    std::unique_ptr<sf::Texture> m_discs;
};

} // namespace mote::detail
