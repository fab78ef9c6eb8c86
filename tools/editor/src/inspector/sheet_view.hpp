#pragma once

#include "mote/texture.hpp"

#include <SFML/Graphics/Texture.hpp>

namespace mote::editor {

/// The image, with each frame outlined and numbered. Without an image it shows nothing.
void showSheet(const Sheet& sheet, const sf::Texture* image);

} // namespace mote::editor
