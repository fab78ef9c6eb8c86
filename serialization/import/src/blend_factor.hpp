#pragma once

#include "mote/look.hpp"
#include "properties.hpp"

namespace mote::detail {

/// OpenGL's number, or a name in OpenGL's or Flash's spelling. Throws `Error`.
[[nodiscard]] Blend::Factor readBlendFactor(Properties& file, const std::string& key,
                                            std::optional<std::string_view> fallback, Diagnostics& warnings);

} // namespace mote::detail
