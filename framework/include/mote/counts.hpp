#pragma once

#include <cstdint>

namespace mote {

/// The particles of a system and its descendants, since the last reset.
struct Counts {
    std::uint64_t living = 0;
    std::uint64_t born = 0;
    std::uint64_t dropped = 0; ///< Lost to a full pool.
    std::uint64_t skipped = 0; ///< Births, events and sub-steps left out of a long step; see <mote/limits.hpp>.

    friend constexpr Counts operator+(Counts a, Counts b) {
        return {a.living + b.living, a.born + b.born, a.dropped + b.dropped, a.skipped + b.skipped};
    }
};

} // namespace mote
