// To tell whether a collider has moved through a particle, carry the particle along with the collider, and sweep from
// there back to where the particle really is. If that sweep hits the collider, the particle has changed sides.

#include "collision/moving_level.hpp"

#include "collision/level_changes.hpp"
#include "collision/sweeps.hpp"

#include <optional>

namespace mote {
namespace {

using Plane = Colliders::Plane;
using Segment = Colliders::Segment;

Vec3 directionOf(const Segment& segment) {
    return {segment.to.x - segment.from.x, segment.to.y - segment.from.y};
}

// Each `carried` gives where `point` would be if it had moved with the collider from `before` to `now`, and keeps that
// at least `skin` from the surface. It gives nothing for a point that was already inside.

std::optional<Vec3> carried(const Plane& before, const Plane& now, Vec3 point, float skin) {
    if (dot(point - before.point, before.normal) < 0) {
        return std::nullopt;
    }
    const Vec3 up = normalized(before.normal);
    const Vec3 newUp = normalized(now.normal);
    const float height = dot(point - before.point, up);
    const Vec3 along = point - before.point - up * height;
    const Vec3 turned = along - (up + newUp) * (dot(along, newUp) / std::max(1 + dot(up, newUp), 1e-6f));
    return now.point + turned + newUp * std::max(height, skin);
}

std::optional<Vec3> carried(const Segment& before, const Segment& now, Vec3 point, float skin) {
    const double area = side(before.from, before.to, point.xy());
    if (area == 0) {
        return std::nullopt;
    }
    const Vec3 direction = directionOf(before);
    const Vec3 newDirection = directionOf(now);
    const float height = std::max(static_cast<float>(std::abs(area)) / length(direction), skin);
    return Vec3{now.from.x, now.from.y, point.z} +
           newDirection * (dot(point - Vec3{before.from.x, before.from.y}, direction) / dot(direction, direction)) +
           normalized({-newDirection.y, newDirection.x}) * (area > 0 ? height : -height);
}

std::optional<Vec3> carried(const Colliders::Box& before, const Colliders::Box& now, Vec3 point, float skin) {
    bool isOutside = false;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const float least = before.min.*axis;
        const float greatest = before.max.*axis;
        float& place = point.*axis;
        if (axis == &Vec3::z && least == greatest) {
            continue;
        }
        if (place <= least || place >= greatest) {
            isOutside = true;
            place = place <= least ? now.min.*axis - std::max(least - place, skin)
                                   : now.max.*axis + std::max(place - greatest, skin);
        } else {
            place = now.min.*axis + (now.max.*axis - now.min.*axis) * (place - least) / (greatest - least);
        }
    }
    return isOutside ? std::optional{point} : std::nullopt;
}

std::optional<Vec3> carried(const Colliders::Circle& before, const Colliders::Circle& now, Vec3 point, float skin) {
    const float height = length(point - before.center) - before.radius;
    if (height < -skin / 2) {
        return std::nullopt;
    }
    return now.center + normalized(point - before.center) * (now.radius + std::max(height, skin));
}

std::optional<Vec3> carried(Vec2 originBefore, const Colliders::Tiles& now, Vec3 point, float skin) {
    const auto along = [&](float place, float Vec2::* axis) {
        const double size = now.tileSize.*axis;
        const double tiles = (double{place} - originBefore.*axis) / size;
        const double margin = std::min(skin / size, 0.25);
        return static_cast<float>(now.origin.*axis + size * std::min(std::max(tiles, std::floor(tiles) + margin),
                                                                     std::floor(tiles) + 1 - margin));
    };
    return Vec3{along(point.x, &Vec2::x), along(point.y, &Vec2::y), point.z};
}

/// Sweeps to `end` from where the collider would have carried a particle at `start`.
template <class Before, class Collider>
Sweep sweepFromCarried(const Before& before, const Collider& now, Vec3 start, Vec3 end) {
    const float skin = skinAt(start);
    const std::optional<Vec3> from = carried(before, now, start, skin);
    Sweep sweep{from.value_or(end), end};
    // The two walls of a corner carry the particle to slightly different places, so each is lengthened to leave no gap.
    if constexpr (std::same_as<Collider, Colliders::Box>) {
        Colliders::Box longer = now;
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            if (sweep.from.*axis > now.min.*axis && sweep.from.*axis < now.max.*axis) {
                longer.min.*axis -= 4 * skin;
                longer.max.*axis += 4 * skin;
            }
        }
        sweepAgainst(longer, sweep);
    } else if constexpr (std::same_as<Collider, Segment>) {
        const Vec3 extra = normalized(directionOf(now)) * (4 * skin);
        sweepAgainst(Segment{{now.from.x - extra.x, now.from.y - extra.y}, {now.to.x + extra.x, now.to.y + extra.y}},
                     sweep);
    } else {
        sweepAgainst(now, sweep);
    }
    return sweep;
}

/// Finds the nearest place for one particle that is on its own side of every collider.
class Depenetration {
public:
    Depenetration(const CollideGroup& group, std::size_t slot, Vec3 start)
        : m_group(group), m_slot(slot), m_start(start), m_frame(group.frameOf(slot)) {}

    [[nodiscard]] Vec3 run() {
        constexpr int mostRounds = 8;
        Vec3 end = m_start;
        for (int round = 0; round < mostRounds; ++round) {
            const Sweep blocked = firstHit(end);
            if (!(blocked.fraction < 1)) {
                return end;
            }
            const Vec3 point = blocked.from + (end - blocked.from) * blocked.fraction;
            end = end + blocked.normal * (skinAt(m_start) - dot(end - point, blocked.normal));
        }
        // In a sharp corner, the particle is carried with the collider. If that is blocked too, it stays where it is.
        return firstHit(m_carried).fraction < 1 ? m_start : m_carried;
    }

    /// Raises a hit if the collider that pushed the particle sticks or kills, unless the particle is stuck already.
    void raiseHit(Vec3 end) const {
        const bool isStuck = m_pusher != nullptr && m_group.batch().read(m_pusher->hits)[m_slot] > 0;
        if (m_pusher != nullptr && m_pusher->response != Response::bounce && !isStuck) {
            m_group.raiseHit(*m_pusher, m_slot, {0, end, {}, m_normal});
        }
    }

private:
    /// The first collider that keeps the particle from `end`. Notes the last moving one that does in `m_pusher`.
    [[nodiscard]] Sweep firstHit(Vec3 end) {
        Sweep first;
        const auto keep = [&](const Sweep& sweep) { first = sweep.fraction < first.fraction ? sweep : first; };
        m_group.forEach([&](const Collide& collide, const Colliders& colliders) {
            if (collide.level.empty()) {
                keep(sweepPath(collide, {m_frame, m_start, end}, [&](std::span<Sweep> one) { colliders.sweep(one); }));
                return;
            }
            Sweep direct{m_start, end};
            forEachCollider(
                colliders, m_group.batch().list(collide.lastLevel),
                [&](const auto& before, const auto& now) {
                    if (const Sweep sweep = sweepFromCarried(before, now, m_start, end); sweep.fraction < 1) {
                        keep(sweep);
                        m_pusher = &collide;
                        m_carried = sweep.from;
                        m_normal = sweep.normal;
                    }
                },
                [&](const auto& collider) { sweepAgainst(collider, direct); });
            if (colliders.query) {
                colliders.query({&direct, 1});
            }
            keep(direct);
        });
        return first;
    }

    const CollideGroup& m_group;
    std::size_t m_slot;
    Vec3 m_start;
    BirthFrame m_frame;
    const Collide* m_pusher = nullptr;
    Vec3 m_carried{};
    Vec3 m_normal{};
};

/// Returns a column that is 1 for the particles that a collider has moved through, or null if there are none.
const float* findPenetrating(const CollideGroup& group, const RawColumns3& start) {
    RawBatch& batch = group.batch();
    float* flags = nullptr;
    const auto flagAll = [&](const auto& before, const auto& now) {
        for (std::size_t slot = 0; slot < batch.size(); ++slot) {
            if (batch.alive(slot) && sweepFromCarried(before, now, at(start, slot), at(start, slot)).fraction < 1) {
                if (flags == nullptr) {
                    flags = batch.scratch();
                    std::fill_n(flags, batch.size(), 0.f);
                }
                flags[slot] = 1;
            }
        }
    };
    group.forEach([&](const Collide& collide, const Colliders& colliders) {
        if (!collide.level.empty()) {
            forEachCollider(colliders, batch.list(collide.lastLevel), flagAll, [](const auto& /*still*/) {});
        }
    });
    return flags;
}

} // namespace

RawColumns3 depenetrate(const Collide& first, const CollideGroup& group, const RawColumns3& start) {
    RawBatch& batch = group.batch();
    // Newborns have never seen the level as it was before, so nothing has moved through them.
    const float* isPenetrating = batch.areNewborn() ? nullptr : findPenetrating(group, start);
    if (isPenetrating == nullptr) {
        return start;
    }
    const std::array pushed{batch.scratch(), batch.scratch(), batch.scratch()};
    const std::array<float*, 3> end = write3(batch, first.position);
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        Numbers place = at(start, slot);
        if (isPenetrating[slot] != 0) {
            Depenetration depenetration{group, slot, at(start, slot)};
            place = depenetration.run();
            depenetration.raiseHit(place.as<Vec3>());
        }
        for (std::size_t c = 0; c < 3; ++c) {
            pushed[c][slot] = place[c];
            end[c][slot] += place[c] - start[c][slot];
        }
    }
    return {{{pushed[0]}, {pushed[1]}, {pushed[2]}}};
}

} // namespace mote
