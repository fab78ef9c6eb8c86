#pragma once

#include "node.hpp"

namespace mote::detail {

/// With fixed steps: shows a tree's particles at `share` of the way from the step before the last to the last.
void interpolate(Node& root, float share);

} // namespace mote::detail
