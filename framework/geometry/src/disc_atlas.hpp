#pragma once

#include "mote/look.hpp"

namespace mote::detail {

inline constexpr unsigned discsAcross = 8;
inline constexpr unsigned discCount = discsAcross * discsAcross;
inline constexpr unsigned discPixels = 128;

/// Where a disc is in the atlas. The softness of disc k is k / (discCount - 1).
constexpr Region discRegion(std::size_t disc) {
    const std::size_t row = disc / discsAcross;
    return {{static_cast<float>(disc % discsAcross * discPixels), static_cast<float>(row * discPixels)},
            {discPixels, discPixels}};
}

} // namespace mote::detail
