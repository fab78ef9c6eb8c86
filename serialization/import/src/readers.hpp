#pragma once

#include "mote/library.hpp"

namespace mote::detail {

[[nodiscard]] Effect readPex(const SourceFile& source);
[[nodiscard]] Effect readPlist(const SourceFile& source);
[[nodiscard]] Effect readGdx(const SourceFile& source);
[[nodiscard]] Effect readPixi(const SourceFile& source);

/// The effect's name.
[[nodiscard]] std::string nameOf(const SourceFile& source);
/// What a y or an angle in the file is multiplied by: 1 where y points down.
[[nodiscard]] float ySign(const SourceFile& source, YAxis usual);

} // namespace mote::detail
