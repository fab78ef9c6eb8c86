#pragma once

#include "mote/effectors/colliders.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace mote {

/// Those of a level's colliders that the game has moved.
struct LevelChanges {
    template <class Collider>
    struct Moved {
        std::size_t index;
        Collider before;
        Collider now;
    };
    template <class Collider>
    using List = std::vector<Moved<Collider>>; ///< By index.

    std::optional<Vec2> formerTilesOrigin;
    std::tuple<List<Colliders::Plane>, List<Colliders::Segment>, List<Colliders::Box>, List<Colliders::Circle>> lists;

    template <class Collider>
    [[nodiscard]] bool hasMoved(std::size_t index) const {
        return std::ranges::binary_search(std::get<List<Collider>>(lists), index, {}, &Moved<Collider>::index);
    }

    /// Calls `visit(before, now)`. For tiles, `before` is their origin.
    template <class Visit>
    void forEach(const Colliders& level, const Visit& visit) const {
        if (formerTilesOrigin) {
            visit(*formerTilesOrigin, level.tiles);
        }
        const auto visitList = [&](const auto& list) {
            for (const auto& moved : list) {
                visit(moved.before, moved.now);
            }
        };
        std::apply([&](const auto&... list) { (visitList(list), ...); }, lists);
    }
};

/// Saves the places of the colliders as floats, which snapshots can hold. The first three are what `shiftOrigin` has
/// added since, and the next two are the origin of the tiles, or infinite if there are none. Then comes each list of
/// colliders, after its length.
void rememberLevel(const Colliders& level, std::vector<float>& numbers);

/// Replaces `changes` with those since `rememberLevel` gave the numbers.
void findChanges(const Colliders& level, std::span<const float> numbers, LevelChanges& changes);

} // namespace mote
