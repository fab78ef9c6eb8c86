#pragma once

#include <cstdint>

namespace mote::detail {

/// A random number from 0 to 1, for what only drawing decides.
constexpr float scattered(std::uint64_t key, std::uint64_t index) {
    std::uint64_t bits = (key ^ key >> 31U) * 0xbf58476d1ce4e5b9U + index * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 29U) * 0x94d049bb133111ebU;
    return static_cast<float>(bits >> 40U) * 0x1p-24f;
}

} // namespace mote::detail
