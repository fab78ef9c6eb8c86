#pragma once

#include "collision/collider_grid.hpp"
#include "collision/level_changes.hpp"

#include <deque>
#include <memory>
#include <mutex>

namespace mote::detail {

/// What all plays share about one `Colliders`: its grid, and its places now and earlier. Any thread may use it, as long
/// as none changes the colliders.
class LevelIndex {
public:
    using Places = std::shared_ptr<const std::vector<float>>;

    /// Catches up with the colliders, unless it has done so in this epoch.
    void follow(const Colliders& level);
    /// The same for colliders that never change.
    void followOnce(const Colliders& colliders);
    /// The same, whatever the epoch.
    void followNow(const Colliders& level);
    /// The colliders have been replaced.
    void expire() noexcept { m_epoch = 0; }

    /// Only if `ColliderGrid::isWorthIt`.
    [[nodiscard]] const ColliderGrid& grid() const noexcept { return m_grid; }
    /// As `rememberLevel` gives them.
    [[nodiscard]] Places places() const noexcept { return m_present->places; }
    /// It lasts until this thread next asks.
    [[nodiscard]] const LevelChanges& changesSince(const Colliders& level, std::span<const float> places);

private:
    struct Version {
        std::shared_ptr<std::vector<float>> places = std::make_shared<std::vector<float>>();
        LevelChanges changes; ///< From it to the version of the number `changesTo`.
        std::uint64_t changesTo = 0;
    };

    void catchUp(const Colliders& level);
    /// One that no play holds.
    [[nodiscard]] Version& spareVersion();

    std::mutex m_mutex;
    std::atomic<std::uint64_t> m_epoch = 0;
    ColliderGrid m_grid;
    std::deque<Version> m_versions;
    Version* m_present = nullptr;
    std::uint64_t m_presentNumber = 0;
};

} // namespace mote::detail

namespace mote {

/// Calls `visit(collider, index, order)` for each plane, and for the other shapes that may reach into the area, some of
/// them twice. `order` counts from 1 through all the lists. The colliders' index has followed them.
template <class Visit>
void forEachShapeIn(const Colliders& colliders, const Area& area, const Visit& visit) {
    std::size_t order = 0;
    const auto visitAll = [&](const auto& list) {
        for (std::size_t index = 0; index < list.size(); ++index) {
            visit(list[index], index, ++order);
        }
    };
    visitAll(colliders.planes);
    if (!ColliderGrid::isWorthIt(colliders)) {
        visitAll(colliders.segments);
        visitAll(colliders.boxes);
        visitAll(colliders.circles);
        return;
    }
    colliders.cache.index().grid().anyIn(area, [&](std::size_t number) {
        const std::size_t box = number - colliders.segments.size();
        const std::size_t circle = box - colliders.boxes.size();
        if (number < colliders.segments.size()) {
            visit(colliders.segments[number], number, order + number + 1);
        } else if (box < colliders.boxes.size()) {
            visit(colliders.boxes[box], box, order + number + 1);
        } else {
            visit(colliders.circles[circle], circle, order + number + 1);
        }
        return false;
    });
}

} // namespace mote
