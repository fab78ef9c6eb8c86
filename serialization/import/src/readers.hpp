#pragma once

#include "mote/library.hpp"

namespace mote::detail {

[[nodiscard]] Effect readPex(const Document& document);
[[nodiscard]] Effect readPlist(const Document& document);
[[nodiscard]] Effect readGdx(const Document& document);
[[nodiscard]] Effect readPixi(const Document& document);

/// The effect's name.
[[nodiscard]] std::string nameOf(const Document& document);
/// What a y or an angle in the file is multiplied by: 1 where y points down.
[[nodiscard]] float ySign(const Document& document, YAxis usual);

} // namespace mote::detail
