#pragma once

#include "mote/effect.hpp"

#include <cstddef>
#include <vector>

namespace mote::detail {

/// The capacity that each of an effect's systems would have, parents first. No pool is made to find out.
[[nodiscard]] std::vector<std::size_t> capacitiesOf(const Effect& effect);

} // namespace mote::detail
