#pragma once

#include "mote/look.hpp"

#include <string_view>

namespace mote::detail {

[[nodiscard]] bool isTiff(std::string_view bytes);
/// Throws `Error`.
[[nodiscard]] Image decodeTiff(std::string_view bytes);

} // namespace mote::detail
