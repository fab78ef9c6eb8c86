#pragma once

#include "mote/look.hpp"

#include <optional>
#include <string>
#include <string_view>

/// SFML's image codecs, for a `Library`. They need no display.
namespace mote {

/// PNG, JPEG, BMP, TGA and the rest that SFML reads.
[[nodiscard]] std::optional<Image> decodeImage(std::string_view bytes);
/// Throws `Error`.
[[nodiscard]] std::string encodePng(const Image& image);

} // namespace mote
