#pragma once

#include <cstdint>

/// The numbers that tell a system's ribbons apart; see `Slice::strands`. In a sub-emitter, a strand is the id of the
/// parent's particle.
namespace mote::detail {

/// `own` is `Births::strand`.
constexpr std::uint64_t strandOfEmitter(std::uint64_t breaks, std::uint64_t own, std::uint64_t pass) {
    return breaks + own * 0x101 + pass * 0x1000;
}

/// What the column holds. `loop` counts the loops at which the ribbon has started over.
constexpr float strandValue(std::uint64_t strand, std::uint64_t loop) {
    return static_cast<float>((strand + loop * 0x10001) & 0xffffffU);
}

} // namespace mote::detail
