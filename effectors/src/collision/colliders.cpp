#include "mote/effectors/colliders.hpp"

#include "collision/ball_sweeps.hpp"
#include "collision/level_index.hpp"
#include "common/field_rules.hpp"

namespace mote {
namespace {

template <class Collider>
void sweepAgainst(const Collider& collider, Sweep& sweep) {
    sweep.radius > 0 ? sweepBall(collider, sweep) : sweepPoint(collider, sweep);
}

template <class Collider>
void describeSurface(Fields& f, Collider& collider) {
    f("surface", collider.surface, {.help = "A name that its hits carry, such as metal."});
    f("layers", collider.layers, {.max = allLayers, .help = "A bit for each layer that it is on."});
    if constexpr (requires { collider.oneWay; }) {
        f("oneWay", collider.oneWay, {.help = "Whether it stops only what comes from above."});
    }
}

} // namespace

void sweepAgainstShapes(const Colliders& colliders, std::span<Sweep> sweeps, const LevelChanges* moved) {
    const bool hasGrid = ColliderGrid::isWorthIt(colliders);
    for (Sweep& sweep : sweeps) {
        const Area area =
            hasGrid ? Area::around(sweep.from.xy(), sweep.to.xy(), sweep.radius + skinAt(sweep.from)) : Area{};
        std::size_t orderOfHit = 0;
        forEachShapeIn(
            colliders, area, [&]<class Collider>(const Collider& collider, std::size_t index, std::size_t order) {
                if (moved != nullptr && moved->hasMoved<Collider>(index)) {
                    return;
                }
                // The earlier in the lists wins a tie, so that the order in which the grid gives them does not matter.
                const float soonest = sweep.fraction;
                const float bound = sweep.fraction = order < orderOfHit ? std::nextafter(soonest, 1.f) : soonest;
                sweepAgainst(collider, sweep);
                sweep.fraction < bound ? void(orderOfHit = order) : void(sweep.fraction = soonest);
            });
        if (!colliders.tiles.solid.empty() && (moved == nullptr || !moved->formerTilesOrigin)) {
            sweepAgainst(colliders.tiles, sweep);
        }
    }
}

void Colliders::sweep(std::span<Sweep> sweeps) const {
    if (ColliderGrid::isWorthIt(*this)) {
        cache.index().followNow(*this);
    }
    sweepAgainstShapes(*this, sweeps);
    if (query) {
        query(sweeps);
    }
}

void Colliders::Plane::describe(Fields& f) {
    f("point", point, {.unit = "px", .help = "Any point on it.", .required = true});
    describeAxis(f, "normal", normal, "Towards the open side.");
    describeSurface(f, *this);
}

void Colliders::Segment::describe(Fields& f) {
    f("from", from, {.unit = "px", .help = "One end.", .required = true});
    f("to", to, {.unit = "px", .help = "The other.", .required = true});
    f.require(from != to, "to", "must differ from from");
    describeSurface(f, *this);
}

void Colliders::Box::describe(Fields& f) {
    f("min", min, {.unit = "px", .help = "The least corner.", .required = true});
    f("max", max, {.unit = "px", .help = "The greatest corner.", .required = true});
    f.require(min.x <= max.x && min.y <= max.y && min.z <= max.z, "min", "must not exceed max");
    describeSurface(f, *this);
}

void Colliders::Circle::describe(Fields& f) {
    f("center", center, {.unit = "px", .help = "Its middle.", .required = true});
    f("radius", radius, {.min = 0, .unit = "px", .help = "Half its width.", .required = true});
    describeSurface(f, *this);
}

void Colliders::Tiles::Kind::describe(Fields& f) {
    describeSurface(f, *this);
}

void Colliders::Tiles::describe(Fields& f) {
    f("origin", origin, {.unit = "px", .help = "The top left corner."});
    f("tileSize", tileSize, {.min = 1e-3f, .unit = "px", .help = "Width and height."});
    f("columns", columns, {.min = 1, .max = 1e6f, .help = "Tiles in a row."});
    f("solid", solid, {.min = 0, .max = 255, .help = "Row by row; not 0 where a tile is solid."});
    f("kinds", kinds, {.help = "Of the tiles whose value is 1, 2 and so on."});
}

void Colliders::describe(Fields& f) {
    f("planes", planes, {.help = "Each is solid behind its normal."});
    f("segments", segments, {.help = "Walls of no thickness."});
    f("boxes", boxes, {.help = "Solid, along the axes."});
    f("circles", circles, {.help = "Solid; spheres in 3D."});
    f("tiles", tiles, {.help = "A grid of solid and open tiles."});
    f.require(!query, "query", "is for a level that the game provides, because a file cannot hold it");
}

} // namespace mote
