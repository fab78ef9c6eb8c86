#pragma once

#include <cstdint>
#include <string_view>

/// Seeds, keys and ids come from these, so changing them reshuffles every effect.
namespace mote::detail {

/// SplitMix64's finaliser, over both arguments.
constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
    const auto scramble = [](std::uint64_t x) {
        x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
        x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
        return x ^ (x >> 31U);
    };
    return scramble(scramble(seed + 0x9e3779b97f4a7c15U) + value);
}

constexpr std::uint64_t mix(std::uint64_t seed, std::string_view text) {
    for (const char letter : text) {
        seed = mix(seed, static_cast<unsigned char>(letter));
    }
    return mix(seed, text.size());
}

} // namespace mote::detail
