#pragma once

#include "mote/function_ref.hpp"
#include "window/geometry.hpp"

#include <SFML/Graphics/Texture.hpp>

#include <string_view>

namespace mote::editor {

/// As large as fits, with its own proportions. Returns where it is.
Area drawPicture(const sf::Texture& texture, const Area& room);

/// Pictures with captions, in rows that fill the window's width.
class Tiles {
public:
    /// `side` is the least, at a scale of 1.
    explicit Tiles(float side);

    /// Returns whether it was clicked. `picture` is called only if the tile is in sight, and may give null.
    bool tile(std::string_view caption, bool isSelected, FunctionRef<const sf::Texture*()> picture);

private:
    int m_columns;
    float m_side;
    int m_count = 0;
};

} // namespace mote::editor
