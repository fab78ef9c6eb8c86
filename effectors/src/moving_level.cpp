// A collider has run over a particle if the way from where it would have carried the particle, to where that still is,
// hits it.

#include "moving_level.hpp"

#include "level_memory.hpp"
#include "sweeps.hpp"

#include <optional>

namespace mote {
namespace {

using Plane = Colliders::Plane;
using Segment = Colliders::Segment;

Vec3 wayOf(const Segment& segment) {
    return {segment.to.x - segment.from.x, segment.to.y - segment.from.y};
}

// Each `carried` gives the place that is to `now` as `point` was to `before`, and at least `skin` from its surface.
// It gives none for a point inside.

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
    const Vec3 way = wayOf(before);
    const Vec3 newWay = wayOf(now);
    const float height = std::max(static_cast<float>(std::abs(area)) / length(way), skin);
    return Vec3{now.from.x, now.from.y, point.z} +
           newWay * (dot(point - Vec3{before.from.x, before.from.y}, way) / dot(way, way)) +
           normalized({-newWay.y, newWay.x}) * (area > 0 ? height : -height);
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

/// The way to `end` from where the collider would have carried a particle at `start`.
template <class Before, class Collider>
Sweep sweepFromCarried(const Before& before, const Collider& now, Vec3 start, Vec3 end) {
    const float skin = skinAt(start);
    const std::optional<Vec3> from = carried(before, now, start, skin);
    Sweep sweep{from.value_or(end), end};
    // Each wall of a corner carries the particle to a slightly different place, so they must overlap.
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
        const Vec3 extra = normalized(wayOf(now)) * (4 * skin);
        sweepAgainst(Segment{{now.from.x - extra.x, now.from.y - extra.y}, {now.to.x + extra.x, now.to.y + extra.y}},
                     sweep);
    } else {
        sweepAgainst(now, sweep);
    }
    return sweep;
}

/// Finds the nearest place for one particle that is on its own side of every collider.
class Push {
public:
    Push(const Walls& walls, std::size_t slot, Vec3 start)
        : m_walls(walls), m_slot(slot), m_start(start), m_frame(walls.frameOf(slot)) {}

    [[nodiscard]] Vec3 run() {
        constexpr int mostRounds = 8;
        Vec3 end = m_start;
        for (int round = 0; round < mostRounds; ++round) {
            const Sweep blocked = firstBlock(end);
            if (!(blocked.fraction < 1)) {
                return end;
            }
            const Vec3 point = blocked.from + (end - blocked.from) * blocked.fraction;
            end = end + blocked.normal * (skinAt(m_start) - dot(end - point, blocked.normal));
        }
        // In a sharp corner it goes along with the wall. One that is being crushed stays.
        return firstBlock(m_carried).fraction < 1 ? m_start : m_carried;
    }

    /// For a collider that does not just bounce it.
    void raiseHit(Vec3 end) const {
        const bool isStuck = m_pusher != nullptr && m_walls.batch().read(m_pusher->hits)[m_slot] > 0;
        if (m_pusher != nullptr && m_pusher->response != Response::bounce && !isStuck) {
            m_walls.raiseHit(*m_pusher, m_slot, {0, end, {}, m_normal});
        }
    }

private:
    [[nodiscard]] Sweep firstBlock(Vec3 end) {
        Sweep first;
        const auto keep = [&](const Sweep& sweep) { first = sweep.fraction < first.fraction ? sweep : first; };
        m_walls.forEach([&](const Collide& collide, const Colliders& colliders) {
            if (collide.level.empty()) {
                Sweep sweep{m_frame.toEmitter(m_start), m_frame.toEmitter(end)};
                colliders.sweep({&sweep, 1});
                keep({m_start, end, sweep.fraction, m_frame.normalFromEmitter(sweep.normal)});
                return;
            }
            Sweep direct{m_start, end};
            forEachCollider(
                colliders, m_walls.batch().list(collide.lastLevel),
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

    const Walls& m_walls;
    std::size_t m_slot;
    Vec3 m_start;
    BirthFrame m_frame;
    const Collide* m_pusher = nullptr;
    Vec3 m_carried{};
    Vec3 m_normal{};
};

/// Returns a column that is 1 for the particles that were run over, or null if there are none.
const float* findRunOver(const Walls& walls, const RawColumns3& start) {
    RawBatch& batch = walls.batch();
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
    walls.forEach([&](const Collide& collide, const Colliders& colliders) {
        if (!collide.level.empty()) {
            forEachCollider(colliders, batch.list(collide.lastLevel), flagAll, [](const auto& /*still*/) {});
        }
    });
    return flags;
}

} // namespace

RawColumns3 pushAside(const Collide& first, const Walls& walls, const RawColumns3& start) {
    RawBatch& batch = walls.batch();
    // Newborns came into the level as it is now.
    const float* wasRunOver = batch.areNewborn() ? nullptr : findRunOver(walls, start);
    if (wasRunOver == nullptr) {
        return start;
    }
    const std::array pushed{batch.scratch(), batch.scratch(), batch.scratch()};
    const std::array<float*, 3> end = write3(batch, first.position);
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        Numbers place = at(start, slot);
        if (wasRunOver[slot] != 0) {
            Push push{walls, slot, at(start, slot)};
            place = push.run();
            push.raiseHit(place.as<Vec3>());
        }
        for (std::size_t c = 0; c < 3; ++c) {
            pushed[c][slot] = place[c];
            end[c][slot] += place[c] - start[c][slot];
        }
    }
    return {{{pushed[0]}, {pushed[1]}, {pushed[2]}}};
}

} // namespace mote
