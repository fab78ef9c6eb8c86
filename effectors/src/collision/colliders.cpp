#include "mote/effectors/colliders.hpp"

#include "collision/sweeps.hpp"
#include "common/field_rules.hpp"

namespace mote {
namespace {

template <class Collider>
void testAll(const std::vector<Collider>& colliders, std::span<Sweep> sweeps) {
    for (const Collider& collider : colliders) {
        for (Sweep& sweep : sweeps) {
            sweepAgainst(collider, sweep);
        }
    }
}

} // namespace

void sweepAgainstShapes(const Colliders& colliders, std::span<Sweep> sweeps) {
    testAll(colliders.planes, sweeps);
    testAll(colliders.segments, sweeps);
    testAll(colliders.boxes, sweeps);
    testAll(colliders.circles, sweeps);
    for (Sweep& each : colliders.tiles.solid.empty() ? std::span<Sweep>{} : sweeps) {
        sweepAgainst(colliders.tiles, each);
    }
}

void Colliders::sweep(std::span<Sweep> sweeps) const {
    sweepAgainstShapes(*this, sweeps);
    if (query) {
        query(sweeps);
    }
}

void Colliders::Plane::describe(Fields& f) {
    f("point", point, {.unit = "px", .help = "Any point on it.", .required = true});
    describeAxis(f, "normal", normal, "Towards the open side.");
}

void Colliders::Segment::describe(Fields& f) {
    f("from", from, {.unit = "px", .help = "One end.", .required = true});
    f("to", to, {.unit = "px", .help = "The other.", .required = true});
    f.require(from != to, "to", "must differ from from");
}

void Colliders::Box::describe(Fields& f) {
    f("min", min, {.unit = "px", .help = "The least corner.", .required = true});
    f("max", max, {.unit = "px", .help = "The greatest corner.", .required = true});
    f.require(min.x <= max.x && min.y <= max.y && min.z <= max.z, "min", "must not exceed max");
}

void Colliders::Circle::describe(Fields& f) {
    f("center", center, {.unit = "px", .help = "Its middle.", .required = true});
    f("radius", radius, {.min = 0, .unit = "px", .help = "Half its width.", .required = true});
}

void Colliders::Tiles::describe(Fields& f) {
    f("origin", origin, {.unit = "px", .help = "The top left corner."});
    f("tileSize", tileSize, {.min = 1e-3f, .unit = "px", .help = "Width and height."});
    f("columns", columns, {.min = 1, .max = 1e6f, .help = "Tiles in a row."});
    f("solid", solid, {.min = 0, .max = 255, .help = "Row by row; not 0 where a tile is solid."});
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
