#pragma once

#include "mote/values.hpp"

#include <boost/align/aligned_allocator.hpp>

#include <vector>

namespace mote::detail {

using AlignedFloats = std::vector<float, boost::alignment::aligned_allocator<float, columnAlignment * sizeof(float)>>;

} // namespace mote::detail
