#pragma once

#include "draw_setup.hpp"
#include "spent_columns.hpp"

#include <array>

namespace mote::detail {

/// What the kernels read of `count` particles, in the coordinates that `DrawSetup::appearance` transforms. A column
/// need not be aligned, but can be read to the end of the vector that holds its last value. The
/// x and y of the position are never uniform.
struct DrawColumns {
    std::size_t count = 0;
    const float* normalizedAge = nullptr; ///< 1 or more in a hole and in the padding. Null if there are no holes.
    std::array<RawColumn, 3> position{};
    RawColumn size{};
    std::array<RawColumn, 2> scale{};
    std::array<RawColumn, 4> color{};
    RawColumn additive{}; ///< Zero unless `DrawSetup::mixesAdditive`.
    RawColumn frame{};    ///< The column of `DrawSetup::frameParameter`.

    // Sprites.
    RawColumn angle{};
    RawColumn pixelSnap{};
    // Sprites that face their velocity.
    std::array<RawColumn, 3> seenVelocity{};
    RawColumn streak{};
    // Oriented sprites, and bands.
    std::array<RawColumn, 3> axis{};
    std::array<RawColumn, 3> normal{};
    RawColumn tiling{};
    // Ribbons.
    Slice::Strands strands{};
    // Trails.
    const History* const* history = nullptr; ///< One for each slot.
    RawColumn age{};                         ///< Seconds.
    RawColumn sinceDeath{};                  ///< Seconds; 0 for the living.

    [[nodiscard]] bool alive(std::size_t slot) const noexcept {
        return normalizedAge == nullptr || normalizedAge[slot] < 1;
    }
    /// Of sprites with no holes, none of them oriented: leaves out the first `skipped`.
    void skip(std::size_t skipped) noexcept;
};

/// The columns of a slice that the setup's style needs, except those of trails, which no slice stores.
[[nodiscard]] DrawColumns columnsOf(const DrawSetup& setup, const Slice& slice);
[[nodiscard]] DrawColumns columnsOf(const DrawSetup& setup, const SpentColumns& spent);

} // namespace mote::detail
