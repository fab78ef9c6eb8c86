// Each collider is convex, so a ball's distance from it is a convex function along a straight path. Newton's method
// then closes in on the first contact from outside, and never steps past it.

#include "collision/ball_sweeps.hpp"

#include "collision/level_index.hpp"

namespace mote {
namespace {

// Each `offsetFrom` leads from the collider's nearest point to `point`, and is 0 inside it.

Vec3 offsetFrom(const Colliders::Plane& plane, Vec3 point) {
    const Vec3 up = normalized(plane.normal);
    return up * std::max(0.f, dot(point - plane.point, up));
}

Vec3 offsetFrom(const Colliders::Segment& segment, Vec3 point) {
    const Vec3 along = segment.to - segment.from;
    const Vec3 offset = point.xy() - segment.from;
    const float reached = dot(offset, along);
    return reached > 0 ? offset - along * std::min(1.f, reached / dot(along, along)) : offset;
}

Vec3 offsetFrom(const Colliders::Box& box, Vec3 point) {
    const auto beyond = [&](float Vec3::* axis) {
        return point.*axis - std::min(std::max(point.*axis, box.min.*axis), box.max.*axis);
    };
    return {beyond(&Vec3::x), beyond(&Vec3::y), box.min.z == box.max.z ? 0 : beyond(&Vec3::z)};
}

Vec3 offsetFrom(const Colliders::Circle& circle, Vec3 point) {
    return normalized(point - circle.center) * std::max(0.f, length(point - circle.center) - circle.radius);
}

template <class Collider>
void sweepConvex(const Collider& collider, Sweep& sweep) {
    if (const Vec3 foot = footOn(collider, sweep.radius);
        foot != Vec3{} || offsetFrom(collider, sweep.from) == Vec3{}) {
        Sweep point{sweep.from + foot, sweep.to + foot};
        point.layers = sweep.layers;
        sweepPoint(collider, point);
        noteHit(sweep, point.fraction < 1 ? point.fraction : 2, point.normal, collider);
        sweepPoint(collider, sweep); // Its foot may have started below a one-way collider.
        return;
    }
    constexpr int mostRounds = 24;
    const Vec3 path = sweep.to - sweep.from;
    float fraction = 0;
    for (int round = 1; fraction <= 1; ++round) {
        const Vec3 center = sweep.from + path * fraction;
        const Vec3 offset = offsetFrom(collider, center);
        const Vec3 normal = normalized(offset);
        const float approach = -dot(path, normal);
        const float gap = length(offset) - sweep.radius;
        if (!(approach > 0)) {
            break;
        }
        if (gap <= skinAt(center) / 4 || round == mostRounds) {
            noteHit(sweep, fraction, normal, collider);
            break;
        }
        fraction += gap / approach;
    }
    sweepPoint(collider, sweep); // Whatever the rounding, its centre does not get through.
}

/// Calls `visit` with each solid tile that a ball may touch on its path, as a box. Returns false, and calls nothing, if
/// the ball's centre starts in one.
template <class Visit>
bool forEachTileNear(const Colliders::Tiles& tiles, const Sweep& sweep, const Visit& visit) {
    const TileMap map{tiles};
    const auto [fromX, fromY] = map.inTiles(sweep.from);
    const auto [toX, toY] = map.inTiles(sweep.to);
    const auto cell = [](double place, std::int64_t count) {
        return place >= 0 ? static_cast<std::int64_t>(std::min(place, static_cast<double>(count))) : -1;
    };
    if (const auto* kind = map.kindAt(cell(fromX, map.columns), cell(fromY, map.rows), sweep.layers);
        kind != nullptr && !kind->oneWay) {
        return false;
    }
    const double reachX = (sweep.radius + skinAt(sweep.from)) / tiles.tileSize.x;
    const double reachY = (sweep.radius + skinAt(sweep.from)) / tiles.tileSize.y;
    const std::int64_t lastRow = cell(std::max(fromY, toY) + reachY, map.rows);
    for (std::int64_t row = cell(std::min(fromY, toY) - reachY, map.rows); row <= lastRow; ++row) {
        // The part of the path on which the ball reaches into this row.
        const auto xAt = [&](double y, double level) {
            return std::lerp(fromX, toX, toY == fromY ? level : std::clamp((y - fromY) / (toY - fromY), 0.0, 1.0));
        };
        const auto [left, right] =
            std::minmax({xAt(static_cast<double>(row) - reachY, 0), xAt(static_cast<double>(row + 1) + reachY, 1)});
        for (std::int64_t column = cell(left - reachX, map.columns); column <= cell(right + reachX, map.columns);
             ++column) {
            if (const auto* kind = map.kindAt(column, row, sweep.layers)) {
                const auto corner = [&](std::int64_t x, std::int64_t y) {
                    return tiles.origin +
                           Vec2{tiles.tileSize.x * static_cast<float>(x), tiles.tileSize.y * static_cast<float>(y)};
                };
                visit(Colliders::Box{corner(column, row), corner(column + 1, row + 1), kind->surface, kind->layers,
                                     kind->oneWay});
            }
        }
    }
    return true;
}

} // namespace

void sweepBall(const Colliders::Plane& plane, Sweep& sweep) {
    sweepConvex(plane, sweep);
}

void sweepBall(const Colliders::Segment& segment, Sweep& sweep) {
    sweepConvex(segment, sweep);
}

void sweepBall(const Colliders::Box& box, Sweep& sweep) {
    sweepConvex(box, sweep);
}

void sweepBall(const Colliders::Circle& circle, Sweep& sweep) {
    sweepConvex(circle, sweep);
}

void sweepBall(const Colliders::Tiles& tiles, Sweep& sweep) {
    if (!forEachTileNear(tiles, sweep, [&](const Colliders::Box& tile) { sweepConvex(tile, sweep); })) {
        sweepPoint(tiles, sweep);
    }
}

Vec3 wayOut(const Colliders& colliders, const Sweep& ball) {
    const Vec3 center = ball.from;
    const float radius = ball.radius;
    const Layers layers = ball.layers;
    float deepest = 0;
    std::size_t orderOfDeepest = 0;
    Vec3 way;
    const auto consider = [&](const auto& collider, std::size_t /*index*/, std::size_t order) {
        const Vec3 offset = offsetFrom(collider, center);
        const float depth = radius - length(offset);
        const Vec3 down = footOn(collider, 1);
        const bool isLetThrough =
            down != Vec3{} && (dot(normalized(offset), down) > -0.999f || dot(ball.to - center, down) < 0);
        const bool counts = (collider.layers & layers) != 0 && offset != Vec3{} && !isLetThrough;
        if (counts && (depth > deepest || (depth == deepest && order < orderOfDeepest))) {
            deepest = depth;
            orderOfDeepest = order;
            way = normalized(offset) * (depth + skinAt(center));
        }
    };
    forEachShapeIn(colliders, Area::around(center.xy(), center.xy(), radius + skinAt(center)), consider);
    if (!colliders.tiles.solid.empty()) {
        forEachTileNear(
            colliders.tiles, {.from = center, .to = center, .radius = radius, .layers = layers},
            [&](const Colliders::Box& tile) { consider(tile, 0, std::numeric_limits<std::size_t>::max()); });
    }
    return way;
}

} // namespace mote
