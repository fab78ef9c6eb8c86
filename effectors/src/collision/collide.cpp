#include "mote/effectors/collide.hpp"

#include "collision/contact_solver.hpp"
#include "collision/killing_planes.hpp"
#include "collision/level_index.hpp"
#include "collision/moving_level.hpp"
#include "mote/effectors/homing.hpp"
#include "mote/step.hpp"
#include "motion/movers.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/collide.cpp"
#include "kernels/kernels.hpp"
// After kernels.hpp.
#include "collision/swept_boxes.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

template <class Collider>
HWY_INLINE Mask overlapsAny(const std::vector<Collider>& colliders, const SweptBoxes& paths, Mask known) {
    for (const Collider& collider : colliders) {
        const auto [left, top, right, bottom] = areaOf(collider);
        known = known | ((paths.right >= left) & (paths.left <= right) & (paths.bottom >= top) & (paths.top <= bottom));
    }
    return known;
}

HWY_INLINE Mask overlapsAny(const ColliderGrid& grid, const SweptBoxes& paths, Mask isWanted) {
    std::array<std::array<float, lanes>, 4> sides{};
    std::array<float, lanes> overlaps{};
    store(paths.left, sides[0].data());
    store(paths.top, sides[1].data());
    store(paths.right, sides[2].data());
    store(paths.bottom, sides[3].data());
    store(select(isWanted, 1.f, 0.f), overlaps.data());
    for (std::size_t k = 0; k < lanes; ++k) {
        if (overlaps[k] != 0 && !grid.anyIn({sides[0][k], sides[1][k], sides[2][k], sides[3][k]},
                                            [](std::size_t /*number*/) { return true; })) {
            overlaps[k] = 0;
        }
    }
    return load(overlaps.data()) > 0.f;
}

/// Whether a block of tiles has a solid one, or is too large to be worth looking through. Its bounds are included.
bool mayHaveSolid(const Colliders::Tiles& tiles, float left, float right, float top, float bottom) {
    constexpr float mostTiles = 16;
    if (!((right - left + 1) * (bottom - top + 1) <= mostTiles) || tiles.columns < 1) {
        return true;
    }
    const std::int64_t columns = tiles.columns;
    const auto count = static_cast<std::int64_t>(tiles.solid.size());
    const auto first = std::max<std::int64_t>(static_cast<std::int64_t>(left), 0);
    const auto last = std::min<std::int64_t>(static_cast<std::int64_t>(right), columns - 1);
    for (auto row = std::max<std::int64_t>(static_cast<std::int64_t>(top), 0); row <= static_cast<std::int64_t>(bottom);
         ++row) {
        for (std::int64_t index = row * columns + first; index <= std::min(row * columns + last, count - 1); ++index) {
            if (tiles.solid[static_cast<std::size_t>(index)] != 0) {
                return true;
            }
        }
    }
    return false;
}

HWY_INLINE Mask mayHit(const Colliders::Tiles& tiles, const SweptBoxes& paths) {
    constexpr float margin = 0.02f;  // Tiles.
    constexpr float farthest = 1e5f; // Tiles from the origin, within which the margin covers the rounding.
    const Vec2 perPixel{1 / tiles.tileSize.x, 1 / tiles.tileSize.y};
    const Floats left = floor((paths.left - tiles.origin.x) * perPixel.x - margin);
    const Floats right = floor((paths.right - tiles.origin.x) * perPixel.x + margin);
    const Floats top = floor((paths.top - tiles.origin.y) * perPixel.y - margin);
    const Floats bottom = floor((paths.bottom - tiles.origin.y) * perPixel.y + margin);
    // A path that is well within one tile crosses no side.
    const Mask crosses = !(abs(right - left) + abs(bottom - top) <= 0.f);
    if (!any(crosses)) {
        return crosses;
    }
    const Mask isNear =
        (abs(left) + abs(right) + abs(top) + abs(bottom) < farthest) & (left <= right) & (top <= bottom);
    std::array<std::array<float, lanes>, 4> bounds{};
    std::array<float, lanes> isCandidate{};
    store(left, bounds[0].data());
    store(right, bounds[1].data());
    store(top, bounds[2].data());
    store(bottom, bounds[3].data());
    store(select(crosses & isNear, 1.f, 0.f), isCandidate.data());
    for (std::size_t k = 0; k < lanes; ++k) {
        if (isCandidate[k] != 0 && !mayHaveSolid(tiles, bounds[0][k], bounds[1][k], bounds[2][k], bounds[3][k])) {
            isCandidate[k] = 0;
        }
    }
    return (crosses & !isNear) | (load(isCandidate.data()) > 0.f);
}

/// The broad phase: true for every path that hits something, and for few others. It need not be right for those that
/// are not `isFree`.
HWY_INLINE Mask mayHit(const Colliders& colliders, const SweptBoxes& paths, Mask isFree) {
    Mask candidate = Floats{colliders.query ? 1.f : 0.f} > 0.f;
    for (const Colliders::Plane& plane : colliders.planes) {
        const Vectors origin{plane.point.x, plane.point.y, plane.point.z};
        const Vectors up{plane.normal.x, plane.normal.y, plane.normal.z};
        const Floats slack = (paths.slack + 2e-6f * mote::length(plane.point)) * mote::length(plane.normal);
        const Floats height = dot(paths.from - origin, up);
        candidate = candidate | ((height >= -slack) & (min(height, dot(paths.to - origin, up)) <= slack));
    }
    if (ColliderGrid::isWorthIt(colliders)) {
        candidate = candidate | overlapsAny(colliders.cache.index().grid(), paths, isFree & !candidate);
    } else {
        candidate = overlapsAny(colliders.circles, paths,
                                overlapsAny(colliders.boxes, paths, overlapsAny(colliders.segments, paths, candidate)));
    }
    return colliders.tiles.solid.empty() ? candidate : candidate | mayHit(colliders.tiles, paths);
}

/// Puts the particles that are stuck back where they began the step, and sets `isFree` to 0 for them.
void holdStuckParticles(const Collide& collide, const RawColumns3& start, float* isFree, RawBatch& batch) {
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

/// Sets `isFree` to 0 for the particles that a later `Homing` steers, whatever is in their way.
void passOverHomingParticles(const Collide& first, float* isFree, RawBatch& batch) {
    bool isLater = false;
    for (const Effector* effector : batch.effectors()) {
        isLater |= effector->as<Collide>() == &first;
        if (const Homing* homing = isLater ? effector->as<Homing>() : nullptr) {
            const RawColumn age = batch.read(homing->age);
            const RawColumn delay = batch.read(homing->delay);
            MOTE_FOR_VECTORS (i, batch.size()) {
                store(select(load(age, i) - load(batch.dt(), i) < load(delay, i), load(isFree + i), 0.f), isFree + i);
            }
        }
    }
}

HWY_INLINE void mark(Mask where, float* flags) {
    store(select(where, 1.f, load(flags)), flags);
}

/// Sets `isCandidate` to 1 where the path may hit one of the colliders.
void findCandidates(const Obstacles& obstacles, const RawColumns3& start, const float* isFree, float* isCandidate,
                    RawBatch& batch) {
    const RawColumns3 end = read3(batch, obstacles.collide.position);
    const auto markPaths = [&](const SweptBoxes& paths, std::size_t i) HWY_ATTR {
        const Floats radius = max(load(obstacles.radius, i), 0.f) * obstacles.radiusScale;
        mark(mayHit(obstacles.colliders, paths.grownBy(radius), load(isFree + i) > 0.f), isCandidate + i);
    };
    if (obstacles.followsEmitter()) {
        const BirthFrames frames{obstacles.collide, batch};
        MOTE_FOR_VECTORS (i, batch.size()) {
            markPaths(frames.toEmitter(load(start, i), load(end, i), i), i);
        }
    } else {
        MOTE_FOR_VECTORS (i, batch.size()) {
            markPaths({load(start, i), load(end, i)}, i);
        }
    }
}

void runCollide(const Collide& first, const CollideGroup& group, RawBatch& batch) {
    const RawColumns3 start = depenetrate(first, group, read3(batch, first.startPosition));
    float* isFree = batch.scratch();
    float* isCandidate = batch.scratch();
    MOTE_FOR_VECTORS (i, batch.size()) {
        store(select((load(batch.normalizedAge() + i) < 1.f) & (load(batch.dt(), i) > 0.f), 1.f, 0.f), isFree + i);
        store(0.f, isCandidate + i);
    }
    passOverHomingParticles(first, isFree, batch);
    group.forEach([&](const Collide& collide, const Colliders& colliders) {
        if (collide.response == Response::stick) {
            holdStuckParticles(collide, start, isFree, batch);
        }
        findCandidates(group.obstaclesOf(collide, colliders), start, isFree, isCandidate, batch);
    });

    std::optional<ContactSolver> solver;
    MOTE_FOR_VECTORS (i, batch.size()) {
        for (std::size_t slot = i, end = any(load(isFree + i) * load(isCandidate + i) > 0.f) ? i + lanes : i;
             slot < end; ++slot) {
            if (isFree[slot] * isCandidate[slot] > 0) {
                (solver ? *solver : solver.emplace(first, group, start)).add(slot);
            }
        }
    }
    if (solver) {
        solver->finish();
    }
}

} // namespace
} // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {
namespace {

bool listsAreEmpty(const Colliders& colliders) {
    return colliders.planes.empty() && colliders.segments.empty() && colliders.boxes.empty() &&
           colliders.circles.empty();
}

/// Whether no collider has been given. A grid counts as given even if all its tiles are open.
bool isEmpty(const Colliders& colliders) {
    return listsAreEmpty(colliders) && colliders.tiles.solid.empty();
}

bool hasNothingSolid(const Colliders& colliders) {
    return listsAreEmpty(colliders) && std::ranges::none_of(colliders.tiles.solid, std::identity{});
}

} // namespace

void Collide::describe(Fields& f) {
    f("colliders", colliders,
      {.help = "The effect's own colliders, placed by the emitter's pose at each particle's birth."});
    f("level", level, {.help = "Instead of colliders: the name under which the game provides its own."});
    f("response", response, {.help = "What a hit does to the particle."});
    f("restitution", restitution,
      {.min = 0, .max = 1, .help = "The share of its speed into the surface that it gets back."});
    f("friction", friction, {.min = 0, .max = 1000, .help = "Coulomb's coefficient."});
    f("restSpeed", restSpeed,
      {.min = 0, .unit = "px/s", .help = "Slower than this, a particle slides, and raises no hit."});
    f("event", event, {.help = "The name under which the game and children hear of hits."});
    f("radius", radius, {.min = 0, .unit = "px", .help = "Of the particle; 0 for a point."});
    f("layers", layers, {.max = allLayers, .help = "A bit for each layer whose colliders it hits."});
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
    } else if (hasNothingSolid(colliders)) {
        plan.warning = "has nothing to hit; give it colliders, or the name of a level";
    }
    if (hasOnlyKillingPlanes(*this)) {
        planTracing(plan, this);
        plan.events = {.atOnce = 1, .total = 1};
        plan.kills = true;
    }
}

void Collide::update(RawBatch& batch) const {
    const CollideGroup group{*this, batch};
    if (!group.isLeader()) {
        return;
    }
    bool onlyKills = hasOnlyKillingPlanes(*this);
    if (onlyKills) {
        group.forEach(
            [&](const Collide& each, const Colliders& /*colliders*/) { onlyKills &= hasOnlyKillingPlanes(each); });
    }
    if (onlyKills) {
        killAtPlanes(*this, group);
        return;
    }
    MOTE_DISPATCH(runCollide, *this, group, batch);
}

void Collide::endStep(Step& step) const {
    const Colliders* provided = level.empty() ? nullptr : step.provided<Colliders>(level);
    // A step of no length pushes no particle, so the level's move is kept for the next step.
    if (provided != nullptr && (step.dt() > 0 || step.get(lastLevel).empty())) {
        detail::LevelIndex& index = provided->cache.index();
        index.follow(*provided);
        step.share(lastLevel, index.places());
    }
}

} // namespace mote
#endif
