#pragma once

#include "node.hpp"

namespace mote::detail {

/// Takes a running root from the version `before` to `after`, keeping what the game has changed. Of `before` it needs
/// only the names and the settings. Throws `Error`, and changes nothing, if the result does not bind.
void redefine(Node& root, const Node& before, const Effect& after);

/// Throws `Error` if `after` needs something of the game's that `before` did not, and that is not provided.
void requireNewProvisions(const Node& before, const Node& after, FunctionRef<bool(std::string_view)> isProvided);

} // namespace mote::detail
