#pragma once

#include "mote/vector.hpp"

namespace mote::detail {

/// Cloudy noise that repeats at each whole x and y. Its values are spread evenly from 0 to 1.
[[nodiscard]] float tilingNoise(Vec2 place);

} // namespace mote::detail
