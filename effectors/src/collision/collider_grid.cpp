#include "collision/collider_grid.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace mote {

template <class Visit>
void ColliderGrid::forEachBucketOf(const Area& area, const Visit& visit) {
    constexpr std::int64_t mostCells = 64;
    const Cells cells = cellsOf(area);
    if (cells.count() > mostCells) {
        visit(bucketOfLarge());
        return;
    }
    anyBucketOf(cells, [&](std::size_t bucket) {
        visit(bucket);
        return false;
    });
}

void ColliderGrid::insert(std::uint32_t number) {
    forEachBucketOf(m_areas[number], [&](std::size_t bucket) {
        if (m_firstFree == none) {
            m_firstFree = static_cast<std::uint32_t>(m_nodes.size());
            m_nodes.push_back({{}, 0, none});
        }
        const std::uint32_t node = std::exchange(m_firstFree, m_nodes[m_firstFree].next);
        m_nodes[node] = {m_areas[number], number, std::exchange(m_buckets[bucket], node)};
    });
}

void ColliderGrid::remove(std::uint32_t number) {
    forEachBucketOf(m_areas[number], [&](std::size_t bucket) {
        std::uint32_t* link = &m_buckets[bucket];
        while (m_nodes[*link].number != number) {
            link = &m_nodes[*link].next;
        }
        const std::uint32_t node = std::exchange(*link, m_nodes[*link].next);
        m_nodes[node].next = std::exchange(m_firstFree, node);
    });
}

void ColliderGrid::startOver() {
    // Quantiles, so that a few that are huge or far away do not coarsen it for the rest.
    const auto quantile = [this](double share, float (*measure)(const Area&)) {
        m_scratch.clear();
        for (const Area& area : m_areas) {
            m_scratch.push_back(std::isfinite(measure(area)) ? measure(area) : 0);
        }
        const auto place =
            m_scratch.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(m_scratch.size()));
        std::ranges::nth_element(m_scratch, place);
        return *place;
    };
    const auto spread = [&](float (*measure)(const Area&)) {
        return quantile(0.95, measure) - quantile(0.05, measure);
    };
    const float size = quantile(0.5, [](const Area& a) { return std::max(a.right - a.left, a.bottom - a.top); });
    const float room = spread([](const Area& a) { return a.left; }) * spread([](const Area& a) { return a.top; });
    m_cellsPerPixel = 1 / std::max({1e-3f, 2 * size, std::sqrt(room / static_cast<float>(m_areas.size()))});

    m_buckets.assign(std::bit_ceil(4 * m_areas.size()) + 1, none);
    m_nodes.clear();
    m_firstFree = none;
    for (std::uint32_t number = 0; number < m_areas.size(); ++number) {
        insert(number);
    }
    m_nodes.reserve(m_nodes.size() + m_nodes.size() / 2); // For those that move across the sides of cells.
}

void ColliderGrid::update(const Colliders& colliders) {
    const std::size_t count = colliders.segments.size() + colliders.boxes.size() + colliders.circles.size();
    std::size_t movesLeft = count == m_areas.size() ? count / 2 : 0;
    m_areas.resize(count);
    std::uint32_t number = 0;
    const auto follow = [&](const auto& list) {
        for (const auto& collider : list) {
            if (const Area area = areaOf(collider); movesLeft == 0) {
                m_areas[number] = area;
            } else if (area != m_areas[number]) {
                remove(number);
                m_areas[number] = area;
                insert(number);
                --movesLeft;
            }
            ++number;
        }
    };
    follow(colliders.segments);
    follow(colliders.boxes);
    follow(colliders.circles);
    if (movesLeft == 0) {
        startOver();
    }
}

} // namespace mote
