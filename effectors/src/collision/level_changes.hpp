#pragma once

#include "mote/effectors/colliders.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

/// Tells which of a level's colliders the game has moved since the last step.
///
/// `rememberLevel` saves their places as floats, which snapshots can hold. The first three are what `shiftOrigin` has
/// added since, and the next two are the origin of the tiles, or infinite if there are none. Then comes each list of
/// colliders, after its length.
namespace mote {

template <class Collider>
using FloatsOf = std::array<float, sizeof(Collider) / sizeof(float)>;

inline void rememberLevel(const Colliders& level, std::vector<float>& numbers) {
    constexpr float nowhere = std::numeric_limits<float>::infinity();
    const Vec2 tiles = level.tiles.solid.empty() ? Vec2{nowhere, nowhere} : level.tiles.origin;
    numbers.assign({0, 0, 0, tiles.x, tiles.y});
    const auto append = [&]<class Collider>(const std::vector<Collider>& list) {
        numbers.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(list.size())));
        for (const Collider& collider : list) {
            std::ranges::copy(std::bit_cast<FloatsOf<Collider>>(collider), std::back_inserter(numbers));
        }
    };
    append(level.planes);
    append(level.segments);
    append(level.boxes);
    append(level.circles);
}

inline Vec2 shifted(Vec2 point, Vec3 shift) {
    return {point.x + shift.x, point.y + shift.y};
}
inline Colliders::Plane shifted(const Colliders::Plane& plane, Vec3 shift) {
    return {plane.point + shift, plane.normal};
}
inline Colliders::Segment shifted(const Colliders::Segment& segment, Vec3 shift) {
    return {shifted(segment.from, shift), shifted(segment.to, shift)};
}
inline Colliders::Box shifted(const Colliders::Box& box, Vec3 shift) {
    return {box.min + shift, box.max + shift};
}
inline Colliders::Circle shifted(const Colliders::Circle& circle, Vec3 shift) {
    return {circle.center + shift, circle.radius};
}

/// Matches a list of colliders with its last state. The game may have added or removed some, so indices are only a
/// hint.
template <class Collider>
class ListDiff {
public:
    ListDiff(std::span<const Collider> now, std::span<const float> before, Vec3 shift)
        : m_now(now), m_before(before), m_shift(shift), m_formerCount(before.size() / width),
          m_window(std::min<std::size_t>(64, 8 + std::max(now.size(), m_formerCount) -
                                                 std::min(now.size(), m_formerCount))) {}

    /// Where the collider at `index` was, or nothing if it is new or has not moved.
    [[nodiscard]] std::optional<Collider> formerOf(std::size_t index) const {
        const auto [first, end] = around(index, m_formerCount);
        const auto distanceTo = [&](std::size_t other) { return distance(former(other), m_now[index]); };
        if (index < m_formerCount && distanceTo(index) == 0) {
            return std::nullopt;
        }
        for (std::size_t other = first; other < end; ++other) {
            if (distanceTo(other) == 0) {
                return std::nullopt;
            }
        }
        const bool keepsIndex = m_formerCount == m_now.size() && isGone(index);
        std::optional<Collider> nearest = keepsIndex ? std::optional{former(index)} : std::nullopt;
        if (keepsIndex && distanceTo(index) < shortMove) {
            return nearest;
        }
        float least = shortMove;
        for (std::size_t other = first; other < end; ++other) {
            if (distanceTo(other) < least && isGone(other)) {
                least = distanceTo(other);
                nearest = former(other);
            }
        }
        return nearest;
    }

private:
    static constexpr std::size_t width = std::tuple_size_v<FloatsOf<Collider>>;
    static constexpr float shortMove = 64; ///< Pixels: the most that one may move while its index changes.

    [[nodiscard]] static float distance(const Collider& a, const Collider& b) {
        const auto ours = std::bit_cast<FloatsOf<Collider>>(a);
        const auto theirs = std::bit_cast<FloatsOf<Collider>>(b);
        float greatest = 0;
        for (std::size_t k = 0; k < width; ++k) {
            greatest = std::max(greatest, std::abs(ours[k] - theirs[k]));
        }
        return greatest;
    }

    [[nodiscard]] Collider former(std::size_t index) const {
        FloatsOf<Collider> numbers{};
        std::copy_n(&m_before[index * width], width, numbers.begin());
        return shifted(std::bit_cast<Collider>(numbers), m_shift);
    }

    [[nodiscard]] std::pair<std::size_t, std::size_t> around(std::size_t index, std::size_t count) const {
        return {std::min(index - std::min(index, m_window), count), std::min(index + m_window + 1, count)};
    }

    /// Whether no collider is now where the former one at `index` was.
    [[nodiscard]] bool isGone(std::size_t index) const {
        const auto [first, end] = around(index, m_now.size());
        const Collider wanted = former(index);
        return std::ranges::none_of(m_now.subspan(first, end - first),
                                    [&](const Collider& each) { return distance(each, wanted) == 0; });
    }

    std::span<const Collider> m_now;
    std::span<const float> m_before;
    Vec3 m_shift;
    std::size_t m_formerCount;
    std::size_t m_window; ///< How far from its index a collider is looked for.
};

/// Calls `moved(before, now)` or `still(now)` for each collider. For tiles, `before` is their origin.
template <class Moved, class Still>
void forEachCollider(const Colliders& level, std::span<const float> numbers, const Moved& moved, const Still& still) {
    const auto take = [&](std::size_t count) {
        return count <= numbers.size() ? std::exchange(numbers, numbers.subspan(count)).first(count)
                                       : std::span<const float>{};
    };
    const std::span<const float> head = take(5);
    const Vec3 shift = head.empty() ? Vec3{} : Vec3{head[0], head[1], head[2]};
    if (!level.tiles.solid.empty()) {
        const Vec2 before =
            head.empty() || std::isinf(head[3]) ? level.tiles.origin : shifted(Vec2{head[3], head[4]}, shift);
        before != level.tiles.origin ? moved(before, level.tiles) : still(level.tiles);
    }
    const auto visitList = [&]<class Collider>(const std::vector<Collider>& list) {
        const std::span<const float> count = take(1);
        const std::size_t length = count.empty() ? 0 : std::bit_cast<std::uint32_t>(count[0]);
        const ListDiff<Collider> diff{list, take(length * std::tuple_size_v<FloatsOf<Collider>>), shift};
        for (std::size_t index = 0; index < list.size(); ++index) {
            const std::optional<Collider> before = diff.formerOf(index);
            before ? moved(*before, list[index]) : still(list[index]);
        }
    };
    visitList(level.planes);
    visitList(level.segments);
    visitList(level.boxes);
    visitList(level.circles);
}

} // namespace mote
