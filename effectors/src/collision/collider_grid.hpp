#pragma once

#include "mote/effectors/colliders.hpp"

#include <algorithm>

namespace mote {

/// A rectangle in x and y.
struct Area {
    float left, top, right, bottom;

    [[nodiscard]] static Area around(Vec2 a, Vec2 b, float margin = 0) {
        return {std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin, std::max(a.x, b.x) + margin,
                std::max(a.y, b.y) + margin};
    }
    [[nodiscard]] bool overlaps(const Area& other) const {
        return right >= other.left && left <= other.right && bottom >= other.top && top <= other.bottom;
    }
    friend bool operator==(const Area&, const Area&) = default;
};

inline Area areaOf(const Colliders::Segment& segment) {
    return Area::around(segment.from, segment.to);
}
inline Area areaOf(const Colliders::Box& box) {
    return Area::around(box.min.xy(), box.max.xy());
}
inline Area areaOf(const Colliders::Circle& circle) {
    return Area::around(circle.center.xy(), circle.center.xy(), std::abs(circle.radius));
}

/// Finds the segments, boxes and circles near a place. It numbers them in that order, from 0.
class ColliderGrid {
public:
    /// Whether it is quicker than trying each.
    [[nodiscard]] static bool isWorthIt(const Colliders& colliders) {
        return colliders.segments.size() + colliders.boxes.size() + colliders.circles.size() > 32;
    }

    /// Moves those that have moved. It starts over if their count has changed, or if most have.
    void update(const Colliders& colliders);

    /// Whether `accepts(number)` holds for any whose area overlaps this one. They come in any order, some of them
    /// twice.
    template <class Accepts>
    bool anyIn(const Area& area, const Accepts& accepts) const {
        const Cells cells = cellsOf(area);
        if (cells.count() > static_cast<std::int64_t>(m_areas.size())) {
            return std::ranges::any_of(m_areas, [&](const Area& each) {
                return each.overlaps(area) && accepts(static_cast<std::size_t>(&each - m_areas.data()));
            });
        }
        const auto anyInBucket = [&](std::size_t bucket) {
            for (std::uint32_t node = m_buckets[bucket]; node != none; node = m_nodes[node].next) {
                if (m_nodes[node].area.overlaps(area) && accepts(m_nodes[node].number)) {
                    return true;
                }
            }
            return false;
        };
        return anyInBucket(bucketOfLarge()) || anyBucketOf(cells, anyInBucket);
    }

private:
    static constexpr std::uint32_t none = 0xffff'ffff;

    struct Node {
        Area area;
        std::uint32_t number;
        std::uint32_t next;
    };

    /// With their bounds.
    struct Cells {
        std::int64_t left, top, right, bottom;

        [[nodiscard]] std::int64_t count() const { return (right - left + 1) * (bottom - top + 1); }
    };

    [[nodiscard]] Cells cellsOf(const Area& area) const {
        const auto cellAt = [this](float pixels) {
            constexpr float farthest = 1e9f;
            const float cells = pixels * m_cellsPerPixel;
            const auto whole = static_cast<std::int64_t>(cells > -farthest ? std::min(cells, farthest) : -farthest);
            return cells < static_cast<float>(whole) ? whole - 1 : whole;
        };
        return {cellAt(area.left), cellAt(area.top), cellAt(area.right), cellAt(area.bottom)};
    }

    template <class Accepts>
    bool anyBucketOf(const Cells& cells, const Accepts& accepts) const {
        for (std::int64_t y = cells.top; y <= cells.bottom; ++y) {
            for (std::int64_t x = cells.left; x <= cells.right; ++x) {
                // A row's cells are neighbours in memory.
                if (accepts(static_cast<std::size_t>(x + y * 0x9e3779b1) & (bucketOfLarge() - 1))) {
                    return true;
                }
            }
        }
        return false;
    }

    /// The last, after a power of two of others. It has the colliders that cover too many cells.
    [[nodiscard]] std::size_t bucketOfLarge() const { return m_buckets.size() - 1; }
    template <class Visit>
    void forEachBucketOf(const Area& area, const Visit& visit);
    void insert(std::uint32_t number);
    void remove(std::uint32_t number);
    void startOver();

    float m_cellsPerPixel = 1;
    std::vector<Area> m_areas;            ///< By number.
    std::vector<std::uint32_t> m_buckets; ///< The first node of each.
    std::vector<Node> m_nodes;
    std::uint32_t m_firstFree = none;
    std::vector<float> m_scratch;
};

} // namespace mote
