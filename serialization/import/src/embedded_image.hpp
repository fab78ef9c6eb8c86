#pragma once

#include <string>

namespace mote::detail {

/// The image file in a text of base64, which may be of gzip or zlib. Throws `Error`.
[[nodiscard]] std::string unpackImage(std::string base64);

} // namespace mote::detail
