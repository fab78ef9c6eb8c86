#pragma once

#include <string>
#include <string_view>

namespace mote::detail {

/// A valid name for a system: without slashes or bytes that are not UTF-8, and not empty.
[[nodiscard]] std::string nameFrom(std::string_view text);

} // namespace mote::detail
