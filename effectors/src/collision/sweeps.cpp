#include "collision/sweeps.hpp"

#include "common/columns.hpp"
#include "mote/error.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace mote {
namespace {

/// The slab test: the fractions of a path at which it enters and leaves a box, and the face by which it enters.
struct SlabTest {
    double enters = -std::numeric_limits<double>::infinity();
    double leaves = std::numeric_limits<double>::infinity();
    Vec3 normal;

    SlabTest(const Colliders::Box& box, const Sweep& sweep) {
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            const double from = sweep.from.*axis;
            const double delta = sweep.to.*axis - from;
            if (axis == &Vec3::z && box.min.z == box.max.z) {
                continue;
            }
            if (delta == 0) {
                leaves = from < box.min.*axis || from > box.max.*axis ? -1 : leaves;
                continue;
            }
            const double near = ((delta > 0 ? box.min : box.max).*axis - from) / delta;
            leaves = std::min(leaves, ((delta > 0 ? box.max : box.min).*axis - from) / delta);
            if (near > enters) {
                enters = near;
                normal = {};
                normal.*axis = delta > 0 ? -1.f : 1.f;
            }
        }
    }
};

/// One axis of a walk through the cells of a grid, which starts at most one cell outside it. A path that starts on
/// a side starts in the cell behind it, and so hits that side.
struct GridWalk {
    double from;
    double delta;
    std::int64_t cell;

    GridWalk(double start, double end, std::int64_t cells)
        : from(start), delta(end - start),
          cell(static_cast<std::int64_t>(
              std::clamp(delta > 0 ? std::ceil(from) - 1 : std::floor(from), -1.0, static_cast<double>(cells)))) {}

    [[nodiscard]] double nextCrossing() const {
        return delta == 0 ? std::numeric_limits<double>::infinity()
                          : (static_cast<double>(cell + (delta > 0 ? 1 : 0)) - from) / delta;
    }
    /// Returns the normal of the side that it crosses.
    float cross() {
        cell += delta > 0 ? 1 : -1;
        return delta > 0 ? -1.f : 1.f;
    }
    [[nodiscard]] bool hasLeft(std::int64_t cells) const {
        return (cell < 0 && delta <= 0) || (cell >= cells && delta >= 0);
    }
};

/// The sign that `side` has above the segment, or to the left of an upright one.
double upperSideOf(const Colliders::Segment& segment) {
    return std::pair{segment.from.x, segment.to.y} < std::pair{segment.to.x, segment.from.y} ? -1 : 1;
}

/// Towards where `side` has the sign of `towards`.
Vec3 normalOf(const Colliders::Segment& segment, double towards) {
    return normalized({segment.from.y - segment.to.y, segment.to.x - segment.from.x}) * (towards > 0 ? 1.f : -1.f);
}

} // namespace

Vec3 upOf(const Colliders::Segment& segment) {
    return normalOf(segment, upperSideOf(segment));
}

void sweepPoint(const Colliders::Plane& plane, Sweep& sweep) {
    const double before = dot(sweep.from - plane.point, plane.normal);
    const double after = dot(sweep.to - plane.point, plane.normal);
    if (before >= 0 && after <= 0 && after < before) {
        noteHit(sweep, before / (before - after), normalized(plane.normal), plane);
    }
}

double side(Vec2 a, Vec2 b, Vec2 point) {
    return (double{b.x} - a.x) * (double{point.y} - a.y) - (double{b.y} - a.y) * (double{point.x} - a.x);
}

void sweepPoint(const Colliders::Segment& segment, Sweep& sweep) {
    const double before = side(segment.from, segment.to, sweep.from.xy());
    const double after = side(segment.from, segment.to, sweep.to.xy());
    // A point on the line is above it.
    const double startSide = before != 0 ? before : upperSideOf(segment);
    if (startSide * after > 0 || before == after || (segment.oneWay && startSide * upperSideOf(segment) < 0) ||
        side(sweep.from.xy(), sweep.to.xy(), segment.from) * side(sweep.from.xy(), sweep.to.xy(), segment.to) > 0) {
        return;
    }
    noteHit(sweep, before / (before - after), normalOf(segment, startSide), segment);
}

void sweepPoint(const Colliders::Box& box, Sweep& sweep) {
    if (const SlabTest slabs{box, sweep}; slabs.enters <= slabs.leaves && (!box.oneWay || slabs.normal.y < 0)) {
        noteHit(sweep, slabs.enters, slabs.normal, box);
    }
}

void sweepPoint(const Colliders::Circle& circle, Sweep& sweep) {
    const auto wideDot = [](Vec3 a, Vec3 b) { return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z; };
    const Vec3 start = sweep.from - circle.center;
    const Vec3 delta = sweep.to - sweep.from;
    const double approach = -wideDot(start, delta);
    const double clearance = wideDot(start, start) - double{circle.radius} * circle.radius;
    const double discriminant = approach * approach - wideDot(delta, delta) * clearance;
    if (clearance >= 0 && approach > 0) {
        const Vec3 end = sweep.to - circle.center;
        // An end that is inside has hit, whatever the rounding says.
        const double latest = wideDot(end, end) < double{circle.radius} * circle.radius ? 1 : 2;
        const double fraction =
            discriminant >= 0 ? std::min(clearance / (approach + std::sqrt(discriminant)), latest) : latest;
        noteHit(sweep, fraction, normalized(start + delta * static_cast<float>(fraction)), circle);
    }
}

TileMap::TileMap(const Colliders::Tiles& tiles)
    : columns(tiles.columns), rows((std::ssize(tiles.solid) + columns - 1) / std::max<std::int64_t>(columns, 1)),
      m_tiles(tiles) {
    if (tiles.columns < 1 || !(tiles.tileSize.x > 0) || !(tiles.tileSize.y > 0)) {
        throw Error{"the tiles need at least one column, and a tileSize above 0"};
    }
}

const Colliders::Tiles::Kind* TileMap::kindAt(std::int64_t column, std::int64_t row, Layers layers) const {
    static constexpr Colliders::Tiles::Kind plain;
    const std::int64_t index = row * columns + column;
    const bool isInGrid = column >= 0 && column < columns && index >= 0 && index < std::ssize(m_tiles.solid);
    const std::size_t value = isInGrid ? m_tiles.solid[static_cast<std::size_t>(index)] : 0;
    if (value == 0) {
        return nullptr;
    }
    const Colliders::Tiles::Kind& kind = value <= m_tiles.kinds.size() ? m_tiles.kinds[value - 1] : plain;
    return (kind.layers & layers) != 0 ? &kind : nullptr;
}

std::array<double, 2> TileMap::inTiles(Vec3 place) const {
    return {(double{place.x} - m_tiles.origin.x) / m_tiles.tileSize.x,
            (double{place.y} - m_tiles.origin.y) / m_tiles.tileSize.y};
}

void sweepPoint(const Colliders::Tiles& tiles, Sweep& sweep) {
    const TileMap map{tiles};
    const auto from = map.inTiles(sweep.from);
    const auto to = map.inTiles(sweep.to);
    if (!std::isfinite(from[0] + from[1] + to[0] + to[1])) {
        return;
    }
    GridWalk x{from[0], to[0], map.columns};
    GridWalk y{from[1], to[1], map.rows};
    const Colliders::Tiles::Kind* kind = map.kindAt(x.cell, y.cell, sweep.layers);
    while (!x.hasLeft(map.columns) && !y.hasLeft(map.rows)) {
        const double fraction = std::min(x.nextCrossing(), y.nextCrossing());
        if (fraction > 1) {
            return;
        }
        const bool wasInside = kind != nullptr && !kind->oneWay;
        const Vec3 normal = x.nextCrossing() == fraction ? Vec3{x.cross(), 0} : Vec3{0, y.cross()};
        kind = map.kindAt(x.cell, y.cell, sweep.layers);
        if (kind != nullptr && !wasInside && (!kind->oneWay || normal.y < 0)) {
            noteHit(sweep, fraction, normal, *kind);
            return;
        }
    }
}

} // namespace mote
