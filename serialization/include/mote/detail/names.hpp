#pragma once

#include <string>
#include <string_view>

namespace mote::detail {

/// A valid name for a system: without slashes or bytes that are not UTF-8, and not empty.
[[nodiscard]] std::string nameFrom(std::string_view text);

/// Windows can make no path of other bytes.
[[nodiscard]] inline bool isUtf8(std::string_view text) {
    return nameFrom(text).size() == text.size();
}

} // namespace mote::detail
