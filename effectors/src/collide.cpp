#include "mote/effectors/collide.hpp"

#include "flights.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide.cpp"
#include "simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The straight ways of a vector of particles.
struct Ways {
    Vectors from;
    Vectors to;
    Floats left, right, top, bottom;
};

HWY_INLINE Mask overlaps(const Ways& ways, Vec2 a, Vec2 b) {
    return (ways.right >= std::min(a.x, b.x)) & (ways.left <= std::max(a.x, b.x)) &
           (ways.bottom >= std::min(a.y, b.y)) & (ways.top <= std::max(a.y, b.y));
}

/// True for every way that hits something, and for few others.
HWY_INLINE Mask mayHit(const Colliders& colliders, const Ways& ways) {
    Mask suspect = Floats{colliders.query ? 1.f : 0.f} > 0.f;
    for (const auto& [point, normal] : colliders.planes) {
        const Vectors origin{point.x, point.y, point.z};
        const Vectors up{normal.x, normal.y, normal.z};
        suspect = suspect | ((dot(ways.from - origin, up) >= 0.f) & (dot(ways.to - origin, up) <= 0.f));
    }
    for (const auto& [from, to] : colliders.segments) {
        suspect = suspect | overlaps(ways, from, to);
    }
    for (const auto& [least, greatest] : colliders.boxes) {
        suspect = suspect | overlaps(ways, least.xy(), greatest.xy());
    }
    for (const auto& [center, radius] : colliders.circles) {
        suspect =
            suspect | overlaps(ways, {center.x - radius, center.y - radius}, {center.x + radius, center.y + radius});
    }
    if (const Colliders::Tiles& tiles = colliders.tiles; !tiles.solid.empty()) {
        // A way that is well within one tile crosses no side.
        constexpr float margin = 0.02f;
        const Vec2 perPixel{1 / tiles.tileSize.x, 1 / tiles.tileSize.y};
        suspect = suspect |
                  !(floor((ways.right - tiles.origin.x) * perPixel.x + margin) <=
                    (ways.left - tiles.origin.x) * perPixel.x - margin) |
                  !(floor((ways.bottom - tiles.origin.y) * perPixel.y + margin) <=
                    (ways.top - tiles.origin.y) * perPixel.y - margin);
    }
    return suspect;
}

void holdTheStuck(const Collide& collide, RawBatch& batch) {
    const RawColumn hits = batch.read(collide.hits);
    for (std::size_t c = 0; c < batch.dimensions(); ++c) {
        const RawColumn start = batch.read(collide.startPosition, c);
        float* position = batch.write(collide.position, c);
        float* velocity = batch.write(collide.velocity, c);
        MOTE_FOR_VECTORS (i, batch.size()) {
            const Mask isStuck = load(hits, i) > 0.f;
            store(select(isStuck, load(start, i), load(position + i)), position + i);
            store(select(isStuck, 0.f, load(velocity + i)), velocity + i);
        }
    }
}

void runCollide(const Collide& collide, const Colliders& colliders, RawBatch& batch) {
    const bool sticks = collide.response == Response::stick;
    if (sticks) {
        holdTheStuck(collide, batch);
    }
    const RawColumns3 start = read3(batch, collide.startPosition);
    const RawColumns3 end = read3(batch, collide.position);
    const RawColumns3 origin = collide.level.empty() ? read3(batch, collide.origin) : RawColumns3{};
    const RawColumn stuck = sticks ? batch.read(collide.hits) : RawColumn{};
    std::optional<Flights> flights;
    MOTE_FOR_VECTORS (i, batch.size()) {
        const Vectors from = load(start, i) - load(origin, i);
        const Vectors to = load(end, i) - load(origin, i);
        const Ways ways{from, to, min(from.x, to.x), max(from.x, to.x), min(from.y, to.y), max(from.y, to.y)};
        const Mask moves =
            (load(batch.normalizedAge() + i) < 1.f) & (load(batch.dt(), i) > 0.f) & (load(stuck, i) <= 0.f);
        const Mask suspect = moves & mayHit(colliders, ways);
        if (!any(suspect)) {
            continue;
        }
        if (!flights) {
            flights.emplace(collide, colliders, batch);
        }
        std::array<float, lanes> flags{};
        store(select(suspect, 1.f, 0.f), flags.data());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (flags[lane] != 0) {
                flights->add(i + lane);
            }
        }
    }
    if (flights) {
        flights->finish();
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

void Collide::describe(Fields& f) {
    f("colliders", colliders,
      {.help = "The effect's own, counted from where the emitter was at each particle's birth."});
    f("level", level, {.help = "Instead: the name under which the game provides its colliders."});
    f("response", response, {.help = "What a hit does to the particle."});
    f("restitution", restitution,
      {.min = 0, .max = 1, .help = "The share of its speed into the surface that it gets back."});
    f("friction", friction, {.min = 0, .max = 1000, .help = "Coulomb's coefficient."});
    f("restSpeed", restSpeed,
      {.min = 0, .unit = "px/s", .help = "Slower than this, a particle slides, and raises no hit."});
    f("event", event, {.help = "The name under which the game and children hear of hits."});
    const bool hasOwn = !colliders.planes.empty() || !colliders.segments.empty() || !colliders.boxes.empty() ||
                        !colliders.circles.empty() || !colliders.tiles.solid.empty();
    f.require(level.empty() || !hasOwn, "level", "must not be given along with colliders");
    f.internal("startPosition", startPosition);
    f.internal("startVelocity", startVelocity);
    f.internal("position", position);
    f.internal("velocity", velocity);
    f.internal("hits", hits);
    if (level.empty()) {
        f.internal("origin", origin);
    }
}

void Collide::plan(Plan& plan) const {
    if (!level.empty() && plan.isLocal) {
        plan.problem = "a level is in the world, so the system must be in world space";
    }
}

void Collide::update(RawBatch& batch) const {
    MOTE_DISPATCH(runCollide, *this, level.empty() ? colliders : batch.provided<Colliders>(level), batch);
}

} // namespace mote
#endif
