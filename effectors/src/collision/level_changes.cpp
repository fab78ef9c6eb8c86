#include "collision/level_changes.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace mote {
namespace {

/// A collider starts with its place, which is so many floats.
template <class Collider>
constexpr std::size_t placeWidth = offsetof(Collider, surface) / sizeof(float);

template <class Collider>
std::array<float, placeWidth<Collider>> placeOf(const Collider& collider) {
    std::array<float, placeWidth<Collider>> place{};
    std::memcpy(place.data(), &collider, sizeof(place));
    return place;
}

Vec2 shifted(Vec2 point, Vec3 shift) {
    return {point.x + shift.x, point.y + shift.y};
}
Colliders::Plane shifted(const Colliders::Plane& plane, Vec3 shift) {
    return {plane.point + shift, plane.normal};
}
Colliders::Segment shifted(const Colliders::Segment& segment, Vec3 shift) {
    return {shifted(segment.from, shift), shifted(segment.to, shift)};
}
Colliders::Box shifted(const Colliders::Box& box, Vec3 shift) {
    return {box.min + shift, box.max + shift};
}
Colliders::Circle shifted(const Colliders::Circle& circle, Vec3 shift) {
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

    /// Nearly all of a large level is, so this is quick.
    [[nodiscard]] bool isInPlace(std::size_t index) const {
        return index < m_formerCount && m_shift == Vec3{} &&
               std::memcmp(&m_now[index], std::as_bytes(m_before.subspan(index * width)).data(),
                           width * sizeof(float)) == 0;
    }

    /// Where the collider at `index` was, or nothing if it is new or has not moved.
    [[nodiscard]] std::optional<Collider> formerOf(std::size_t index) const {
        const auto [first, end] = around(index, m_formerCount);
        const auto distanceTo = [&](std::size_t other) { return distance(former(other), m_now[index]); };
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
    static constexpr std::size_t width = placeWidth<Collider>;
    static constexpr float shortMove = 64; ///< Pixels: the most that one may move while its index changes.

    [[nodiscard]] static float distance(const Collider& a, const Collider& b) {
        const auto ours = placeOf(a);
        const auto theirs = placeOf(b);
        float greatest = 0;
        for (std::size_t k = 0; k < width; ++k) {
            greatest = std::max(greatest, std::abs(ours[k] - theirs[k]));
        }
        return greatest;
    }

    [[nodiscard]] Collider former(std::size_t index) const {
        Collider collider;
        std::memcpy(static_cast<void*>(&collider), &m_before[index * width], width * sizeof(float));
        return shifted(collider, m_shift);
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

} // namespace

void rememberLevel(const Colliders& level, std::vector<float>& numbers) {
    constexpr float nowhere = std::numeric_limits<float>::infinity();
    const auto sizeOf = []<class Collider>(const std::vector<Collider>& list) {
        return 1 + list.size() * placeWidth<Collider>;
    };
    const Vec2 tiles = level.tiles.solid.empty() ? Vec2{nowhere, nowhere} : level.tiles.origin;
    const std::array<float, 5> head{0, 0, 0, tiles.x, tiles.y};
    numbers.resize(head.size() + sizeOf(level.planes) + sizeOf(level.segments) + sizeOf(level.boxes) +
                   sizeOf(level.circles));
    float* next = std::ranges::copy(head, numbers.data()).out;
    const auto append = [&]<class Collider>(const std::vector<Collider>& list) {
        *next++ = std::bit_cast<float>(static_cast<std::uint32_t>(list.size()));
        for (const Collider& collider : list) {
            std::memcpy(next, &collider, placeWidth<Collider> * sizeof(float));
            next += placeWidth<Collider>;
        }
    };
    append(level.planes);
    append(level.segments);
    append(level.boxes);
    append(level.circles);
}

void findChanges(const Colliders& level, std::span<const float> numbers, LevelChanges& changes) {
    const auto take = [&](std::size_t count) {
        return count <= numbers.size() ? std::exchange(numbers, numbers.subspan(count)).first(count)
                                       : std::span<const float>{};
    };
    const std::span<const float> head = take(5);
    const Vec3 shift = head.empty() ? Vec3{} : Vec3{head[0], head[1], head[2]};
    const bool hadTiles = !level.tiles.solid.empty() && !head.empty() && !std::isinf(head[3]);
    const Vec2 origin = hadTiles ? shifted(Vec2{head[3], head[4]}, shift) : level.tiles.origin;
    changes.formerTilesOrigin = origin != level.tiles.origin ? std::optional{origin} : std::nullopt;

    const auto compare = [&]<class Collider>(const std::vector<Collider>& list) {
        const std::span<const float> count = take(1);
        const std::size_t length = count.empty() ? 0 : std::bit_cast<std::uint32_t>(count[0]);
        const ListDiff<Collider> diff{list, take(length * placeWidth<Collider>), shift};
        auto& moved = std::get<LevelChanges::List<Collider>>(changes.lists);
        moved.clear();
        for (std::size_t index = 0; index < list.size(); ++index) {
            if (const std::optional<Collider> before = diff.isInPlace(index) ? std::nullopt : diff.formerOf(index)) {
                moved.push_back({index, *before, list[index]});
            }
        }
    };
    compare(level.planes);
    compare(level.segments);
    compare(level.boxes);
    compare(level.circles);
}

} // namespace mote
