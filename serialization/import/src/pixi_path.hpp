#pragma once

#include "config.hpp"

namespace mote::detail::pixi {

/// The parameter that stands for a path's x in its formula: how far the particle has come.
inline constexpr std::string_view pathDistance = "Along";

/// A path's expression, which is JavaScript in x, as a formula. Where PixiJS could not follow it either, it warns of
/// the cause and gives nothing. Throws `Error` past a limit.
[[nodiscard]] std::optional<std::string> translatePath(const Config& path, Diagnostics& warnings);

} // namespace mote::detail::pixi
