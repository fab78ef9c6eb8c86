#pragma once

#include "mote/definition.hpp"

namespace mote::detail {

/// Checks all that needs no name to be resolved: the limits, the names, the settings and the parameters. Throws `Error`
/// with every problem. It stores the parameters as `checkParameter` returns them.
void validate(Definition& root);

/// Throws `Error` if a tree of so many systems and levels is past the limits.
void checkTreeSize(std::size_t systems, std::size_t levels);
/// Throws `Error` if one system has too many of either.
void checkSystemSize(std::size_t parameters, std::size_t effectors);

} // namespace mote::detail
