// To tell whether a collider has moved through a particle, carry the particle along with the collider, and sweep from
// there back to where the particle really is. If that sweep hits the collider, the particle has changed sides.

#include "collision/moving_level.hpp"

#include "collision/ball_sweeps.hpp"
#include "collision/level_index.hpp"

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

/// Sweeps to the end of a path from where the collider would have carried a particle at its start. It goes by the
/// particle's centre, since `ContactSolver` moves the rest of a ball clear.
template <class Before, class Collider>
Sweep sweepFromCarried(const Before& before, const Collider& now, const Sweep& path) {
    const float skin = skinAt(path.from);
    const Vec3 foot = footOn(now, path.radius);
    Sweep sweep{carried(before, now, path.from + foot, skin).value_or(path.to + foot), path.to + foot};
    sweep.layers = path.layers;
    // The two walls of a corner carry the particle to slightly different places, so each is lengthened to leave no gap.
    if constexpr (std::same_as<Collider, Colliders::Box>) {
        Colliders::Box longer = now;
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            if (sweep.from.*axis > now.min.*axis && sweep.from.*axis < now.max.*axis) {
                longer.min.*axis -= 4 * skin;
                longer.max.*axis += 4 * skin;
            }
        }
        sweepPoint(longer, sweep);
    } else if constexpr (std::same_as<Collider, Segment>) {
        const Vec2 extra = normalized(directionOf(now)).xy() * (4 * skin);
        sweepPoint(Segment{now.from - extra, now.to + extra, now.surface, now.layers, now.oneWay}, sweep);
    } else {
        sweepPoint(now, sweep);
    }
    sweep.from = sweep.from - foot;
    sweep.to = path.to;
    return sweep;
}

/// Outside this, a collider that has moved has passed through no point.
template <class Before, class Collider>
Area areaSweptBy(const Before& before, const Collider& now) {
    if constexpr (requires { areaOf(before); }) {
        const Area first = areaOf(before);
        const Area last = areaOf(now);
        const Area both{std::min(first.left, last.left), std::min(first.top, last.top),
                        std::max(first.right, last.right), std::max(first.bottom, last.bottom)};
        // One that turns bulges out between its two places.
        return Area::around({both.left, both.top}, {both.right, both.bottom},
                            1 + (both.right - both.left + both.bottom - both.top) / 2);
    } else {
        return Area::around({}, {}, std::numeric_limits<float>::infinity());
    }
}

const LevelChanges& changesOf(const Obstacles& level, const RawBatch& batch) {
    return level.colliders.cache.index().changesSince(level.colliders, batch.list(level.collide.lastLevel));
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
        const Vec3 carriedTo = m_push.from;
        // In a sharp corner, the particle is carried with the collider. If that is blocked too, it stays where it is.
        return firstHit(carriedTo).fraction < 1 ? m_start : carriedTo;
    }

    /// Raises a hit if the collider that pushed the particle sticks or kills, unless the particle is stuck already.
    void raiseHit(Vec3 end) const {
        const bool isStuck = m_pusher != nullptr && m_group.batch().read(m_pusher->hits)[m_slot] > 0;
        if (m_pusher != nullptr && m_pusher->response != Response::bounce && !isStuck) {
            m_group.raiseHit(*m_pusher, m_slot, {0, end, {}, m_push.normal, 0, m_push.surface});
        }
    }

private:
    /// The first collider that keeps the particle from `end`. Notes the last moving one that does in `m_pusher`.
    [[nodiscard]] Sweep firstHit(Vec3 end) {
        Sweep first;
        const auto keep = [&](const Sweep& sweep) { first = sweep.fraction < first.fraction ? sweep : first; };
        m_group.forEach([&](const Collide& collide, const Colliders& colliders) {
            const Obstacles obstacles = m_group.obstaclesOf(collide, colliders);
            const SweptPath path{m_frame, m_start, end, m_slot};
            Sweep direct = obstacles.sweepOf(path);
            const LevelChanges* changes = obstacles.followsEmitter() ? nullptr : &changesOf(obstacles, m_group.batch());
            if (changes != nullptr) {
                changes->forEach(colliders, [&](const auto& before, const auto& now) {
                    if (const Sweep sweep = sweepFromCarried(before, now, direct); sweep.fraction < 1) {
                        keep(sweep);
                        m_pusher = &collide;
                        m_push = sweep;
                    }
                });
            }
            direct.radius = 0;
            obstacles.sweep({&direct, 1}, changes);
            keep(obstacles.hitOf(path, direct));
        });
        return first;
    }

    const CollideGroup& m_group;
    std::size_t m_slot;
    Vec3 m_start;
    BirthFrame m_frame;
    const Collide* m_pusher = nullptr;
    Sweep m_push{}; ///< From where the pusher carries the particle.
};

/// Visits the slots whose particles may reach into an area. Few do, so it passes over them in blocks.
template <class Visit>
void forEachIn(const Area& area, const Obstacles& level, const RawColumns3& places, std::size_t count,
               const Visit& visit) {
    for (std::size_t first = 0; first < count; first += columnAlignment) {
        float reach = level.radiusAt(first);
        for (std::size_t slot = first; !level.radius.isUniform() && slot < first + columnAlignment; ++slot) {
            reach = std::max(reach, level.radiusAt(slot));
        }
        const Area grown = Area::around({area.left, area.top}, {area.right, area.bottom}, reach);
        const auto isIn = [&, x = places[0].data + first, y = places[1].data + first](std::size_t k) {
            return (x[k] >= grown.left ? 1 : 0) & (x[k] <= grown.right ? 1 : 0) & (y[k] >= grown.top ? 1 : 0) &
                   (y[k] <= grown.bottom ? 1 : 0);
        };
        int inside = 0;
        for (std::size_t k = 0; k < columnAlignment; ++k) {
            inside += isIn(k);
        }
        for (std::size_t k = 0; inside > 0 && k < std::min(columnAlignment, count - first); ++k) {
            if (isIn(k) != 0) {
                visit(first + k);
            }
        }
    }
}

/// Returns a column that is 1 for the particles that a collider has moved through, or null if there are none.
const float* findPenetrating(const CollideGroup& group, const RawColumns3& start) {
    RawBatch& batch = group.batch();
    float* flags = nullptr;
    const auto flag = [&](std::size_t slot) {
        if (flags == nullptr) {
            flags = batch.scratch();
            std::fill_n(flags, batch.size(), 0.f);
        }
        flags[slot] = 1;
    };
    group.forEach([&](const Collide& collide, const Colliders& colliders) {
        if (collide.level.empty()) {
            return;
        }
        const Obstacles level = group.obstaclesOf(collide, colliders);
        changesOf(level, batch).forEach(colliders, [&](const auto& before, const auto& now) {
            forEachIn(areaSweptBy(before, now), level, start, batch.size(), [&](std::size_t slot) {
                const Vec3 place = at(start, slot);
                if (batch.alive(slot) &&
                    sweepFromCarried(before, now, level.sweepOf({{}, place, place, slot})).fraction < 1) {
                    flag(slot);
                }
            });
        });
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
