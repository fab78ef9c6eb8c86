#pragma once

#include "mote/library.hpp"

#include <SFML/Graphics/Texture.hpp>

#include <map>

namespace mote::editor {

/// A file's path with the time of its last change, so that a cache by this key follows the file.
[[nodiscard]] std::string versionKeyOf(const std::string& path);

/// Images as textures, for widgets. Each is kept for as long as it is asked for in every frame or so.
class Pictures {
public:
    explicit Pictures(const Library& library) : m_library(library) {}

    void beginFrame();
    /// Null if it does not load, or has not yet: a frame loads only as many as it has time for.
    [[nodiscard]] const sf::Texture* of(const Texture& texture);

private:
    struct Entry {
        sf::Texture texture;
        std::shared_ptr<const Image> embedded; ///< Its address is the key, so it must stay.
        double wantedAt = 0;
    };

    const Library& m_library;
    std::map<std::string, Entry> m_entries;
    double m_loadingSeconds = 0; ///< In this frame.
};

} // namespace mote::editor
