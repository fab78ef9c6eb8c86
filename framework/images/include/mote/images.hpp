#pragma once

#include "mote/texture.hpp"

#include <string>
#include <string_view>

/// Image codecs, for a `Library`. They need no display.
namespace mote {

/// PNG, JPEG, BMP or TGA, told apart by the bytes. Throws `Error`, also for more than `limits::imagePixels`.
[[nodiscard]] Image decodeImage(std::string_view bytes);
/// Throws `Error`.
[[nodiscard]] std::string encodePng(const Image& image);

} // namespace mote
