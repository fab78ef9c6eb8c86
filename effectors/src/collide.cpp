#include "mote/effectors/collide.hpp"

#include "flights.hpp"
#include "level_memory.hpp"
#include "mote/step.hpp"
#include "moving_level.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The straight ways of a vector of particles, with some slack, since `Flights` rounds differently.
struct Ways {
    Vectors from;
    Vectors to;
    Floats slack;
    Floats left, right, top, bottom;

    HWY_INLINE Ways(const Vectors& start, const Vectors& end, float reach)
        : from(start), to(end),
          slack((abs(from.x) + abs(from.y) + abs(from.z) + abs(to.x) + abs(to.y) + abs(to.z)) * 2e-6f + reach),
          left(min(from.x, to.x) - slack), right(max(from.x, to.x) + slack), top(min(from.y, to.y) - slack),
          bottom(max(from.y, to.y) + slack) {}
};

/// `BirthFrame::toEmitter` for a batch.
class BirthFrames {
public:
    BirthFrames(const Collide& collide, RawBatch& batch)
        : m_origin(read3(batch, collide.origin)), m_axisX(read3(batch, collide.axisX)),
          m_axisY(read3(batch, collide.axisY)), m_handedness(batch.read(collide.handedness)) {}

    [[nodiscard]] HWY_INLINE Ways toEmitter(const Vectors& from, const Vectors& to, float reach, std::size_t i) const {
        const Vectors x = load(m_axisX, i);
        const Vectors y = load(m_axisY, i);
        const Vectors start = from - load(m_origin, i);
        const Vectors end = to - load(m_origin, i);
        const Floats turned = abs(x.x - 1.f) + abs(x.y) + abs(x.z) + abs(y.x) + abs(y.y - 1.f) + abs(y.z) +
                              abs(load(m_handedness, i) - 1.f);
        if (!any(turned > 0.f)) {
            return {start, end, reach};
        }
        const Vectors normal = cross(x, y);
        const Vectors z = normal * (load(m_handedness, i) * inverseOrZero(sqrt(length(normal))));
        const Floats factor = inverseOrZero(dot(normal, z));
        const std::array rows{cross(y, z) * factor, cross(z, x) * factor, normal * factor};
        return {{dot(rows[0], start), dot(rows[1], start), dot(rows[2], start)},
                {dot(rows[0], end), dot(rows[1], end), dot(rows[2], end)},
                reach};
    }

private:
    RawColumns3 m_origin, m_axisX, m_axisY;
    RawColumn m_handedness;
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
        const Floats slack = (ways.slack + 2e-6f * mote::length(point)) * mote::length(normal);
        suspect = suspect | ((dot(ways.from - origin, up) >= -slack) & (dot(ways.to - origin, up) <= slack));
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

/// Takes back their step, and sets `isFree` to 0 for them.
void holdTheStuck(const Collide& collide, const RawColumns3& start, float* isFree, RawBatch& batch) {
    const RawColumn hits = batch.read(collide.hits);
    for (std::size_t c = 0; c < batch.dimensions(); ++c) {
        float* position = batch.write(collide.position, c);
        float* velocity = batch.write(collide.velocity, c);
        MOTE_FOR_VECTORS (i, batch.size()) {
            const Mask isStuck = load(hits, i) > 0.f;
            store(select(isStuck, load(start[c], i), load(position + i)), position + i);
            store(select(isStuck, 0.f, load(velocity + i)), velocity + i);
            store(select(isStuck, 0.f, load(isFree + i)), isFree + i);
        }
    }
}

/// The youngest is the last that is alive.
bool hasFirstSteps(const RawBatch& batch) {
    std::size_t end = batch.size();
    while (end > 0 && !batch.alive(end - 1)) {
        --end;
    }
    return end > 0 && isInFirstStep(batch, end - 1);
}

HWY_INLINE void mark(Mask where, float* flags) {
    store(select(where, 1.f, load(flags)), flags);
}

/// Sets `isSuspect` to 1 where the way may hit one of the colliders.
void findSuspects(const Collide& collide, const Colliders& colliders, const RawColumns3& start, float* isSuspect,
                  RawBatch& batch) {
    const RawColumns3 end = read3(batch, collide.position);
    const float reach = hasFirstSteps(batch) ? 0.5f : 0; // Pixels; for `Flights::stepOffSurface`.
    if (collide.level.empty()) {
        const BirthFrames frames{collide, batch};
        MOTE_FOR_VECTORS (i, batch.size()) {
            mark(mayHit(colliders, frames.toEmitter(load(start, i), load(end, i), reach, i)), isSuspect + i);
        }
    } else {
        MOTE_FOR_VECTORS (i, batch.size()) {
            mark(mayHit(colliders, {load(start, i), load(end, i), reach}), isSuspect + i);
        }
    }
}

void runCollide(const Collide& first, const Walls& walls, RawBatch& batch) {
    const RawColumns3 start = pushAside(first, walls, read3(batch, first.startPosition));
    float* isFree = batch.scratch();
    float* isSuspect = batch.scratch();
    MOTE_FOR_VECTORS (i, batch.size()) {
        store(select((load(batch.normalizedAge() + i) < 1.f) & (load(batch.dt(), i) > 0.f), 1.f, 0.f), isFree + i);
        store(0.f, isSuspect + i);
    }
    walls.forEach([&](const Collide& collide, const Colliders& colliders) {
        if (collide.response == Response::stick) {
            holdTheStuck(collide, start, isFree, batch);
        }
        findSuspects(collide, colliders, start, isSuspect, batch);
    });

    std::optional<Flights> flights;
    MOTE_FOR_VECTORS (i, batch.size()) {
        for (std::size_t slot = i, end = any(load(isFree + i) * load(isSuspect + i) > 0.f) ? i + lanes : i; slot < end;
             ++slot) {
            if (isFree[slot] * isSuspect[slot] > 0) {
                (flights ? *flights : flights.emplace(first, walls, start)).add(slot);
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
namespace {

bool isEmpty(const Colliders& colliders) {
    return colliders.planes.empty() && colliders.segments.empty() && colliders.boxes.empty() &&
           colliders.circles.empty() && std::ranges::none_of(colliders.tiles.solid, std::identity{});
}

} // namespace

void Collide::describe(Fields& f) {
    f("colliders", colliders, {.help = "The effect's own, placed by the emitter's pose at each particle's birth."});
    f("level", level, {.help = "Instead: the name under which the game provides its colliders."});
    f("response", response, {.help = "What a hit does to the particle."});
    f("restitution", restitution,
      {.min = 0, .max = 1, .help = "The share of its speed into the surface that it gets back."});
    f("friction", friction, {.min = 0, .max = 1000, .help = "Coulomb's coefficient."});
    f("restSpeed", restSpeed,
      {.min = 0, .unit = "px/s", .help = "Slower than this, a particle slides, and raises no hit."});
    f("event", event, {.help = "The name under which the game and children hear of hits."});
    f.require(level.empty() || isEmpty(colliders), "level", "must not be given along with colliders");
    f.internal("startPosition", startPosition);
    f.internal("startVelocity", startVelocity);
    f.internal("position", position);
    f.internal("velocity", velocity);
    f.internal("hits", hits);
    if (level.empty()) {
        f.internal("origin", origin);
        f.internal("axisX", axisX);
        f.internal("axisY", axisY);
        f.internal("handedness", handedness);
    } else {
        f.internal("lastLevel", lastLevel);
    }
}

void Collide::plan(Plan& plan) const {
    if (!level.empty() && plan.isLocal) {
        plan.problem = "a level is in the world, so the system must be in world space";
    }
    if (!level.empty()) {
        plan.provisions = {level};
    } else if (isEmpty(colliders)) {
        plan.warning = "has nothing to hit; give it colliders, or the name of a level";
    }
}

void Collide::update(RawBatch& batch) const {
    if (const Walls walls{*this, batch}; walls.isItsTurn()) {
        MOTE_DISPATCH(runCollide, *this, walls, batch);
    }
}

void Collide::endStep(Step& step) const {
    const Colliders* provided = level.empty() ? nullptr : step.provided<Colliders>(level);
    // A step of no length has pushed nothing aside yet.
    if (provided != nullptr && (step.dt() > 0 || step.list(lastLevel).empty())) {
        rememberLevel(*provided, step.list(lastLevel));
    }
}

} // namespace mote
#endif
