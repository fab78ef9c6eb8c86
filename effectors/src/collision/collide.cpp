#include "mote/effectors/collide.hpp"

#include "collision/contact_solver.hpp"
#include "collision/level_changes.hpp"
#include "collision/moving_level.hpp"
#include "mote/step.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/collide.cpp"
#include "kernels/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The straight paths of one SIMD vector of particles, and their bounding boxes. The boxes have some slack, because
/// `ContactSolver` rounds differently.
struct SweptBoxes {
    static constexpr float reach = 0.5f; ///< Pixels: room for `ContactSolver` to move a newborn off a surface.

    Vectors from;
    Vectors to;
    Floats slack;
    Floats left, right, top, bottom;

    HWY_INLINE SweptBoxes(const Vectors& start, const Vectors& end)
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

    [[nodiscard]] HWY_INLINE SweptBoxes toEmitter(const Vectors& from, const Vectors& to, std::size_t i) const {
        const Vectors x = load(m_axisX, i);
        const Vectors y = load(m_axisY, i);
        const Vectors start = from - load(m_origin, i);
        const Vectors end = to - load(m_origin, i);
        const Floats turned = abs(x.x - 1.f) + abs(x.y) + abs(x.z) + abs(y.x) + abs(y.y - 1.f) + abs(y.z) +
                              abs(load(m_handedness, i) - 1.f);
        if (!any(turned > 0.f)) {
            return {start, end};
        }
        const Vectors normal = cross(x, y);
        const Vectors z = normal * (load(m_handedness, i) * inverseOrZero(sqrt(length(normal))));
        const Floats factor = inverseOrZero(dot(normal, z));
        const std::array rows{cross(y, z) * factor, cross(z, x) * factor, normal * factor};
        return {{dot(rows[0], start), dot(rows[1], start), dot(rows[2], start)},
                {dot(rows[0], end), dot(rows[1], end), dot(rows[2], end)}};
    }

private:
    RawColumns3 m_origin, m_axisX, m_axisY;
    RawColumn m_handedness;
};

HWY_INLINE Mask overlaps(const SweptBoxes& paths, Vec2 a, Vec2 b) {
    return (paths.right >= std::min(a.x, b.x)) & (paths.left <= std::max(a.x, b.x)) &
           (paths.bottom >= std::min(a.y, b.y)) & (paths.top <= std::max(a.y, b.y));
}

/// The broad phase: true for every path that hits something, and for few others.
HWY_INLINE Mask mayHit(const Colliders& colliders, const SweptBoxes& paths) {
    Mask candidate = Floats{colliders.query ? 1.f : 0.f} > 0.f;
    for (const auto& [point, normal] : colliders.planes) {
        const Vectors origin{point.x, point.y, point.z};
        const Vectors up{normal.x, normal.y, normal.z};
        const Floats slack = (paths.slack + 2e-6f * mote::length(point)) * mote::length(normal);
        candidate = candidate | ((dot(paths.from - origin, up) >= -slack) & (dot(paths.to - origin, up) <= slack));
    }
    for (const auto& [from, to] : colliders.segments) {
        candidate = candidate | overlaps(paths, from, to);
    }
    for (const auto& [least, greatest] : colliders.boxes) {
        candidate = candidate | overlaps(paths, least.xy(), greatest.xy());
    }
    for (const auto& [center, radius] : colliders.circles) {
        candidate =
            candidate | overlaps(paths, {center.x - radius, center.y - radius}, {center.x + radius, center.y + radius});
    }
    if (const Colliders::Tiles& tiles = colliders.tiles; !tiles.solid.empty()) {
        // A path that is well within one tile crosses no side.
        constexpr float margin = 0.02f;
        const Vec2 perPixel{1 / tiles.tileSize.x, 1 / tiles.tileSize.y};
        candidate = candidate |
                    !(floor((paths.right - tiles.origin.x) * perPixel.x + margin) <=
                      (paths.left - tiles.origin.x) * perPixel.x - margin) |
                    !(floor((paths.bottom - tiles.origin.y) * perPixel.y + margin) <=
                      (paths.top - tiles.origin.y) * perPixel.y - margin);
    }
    return candidate;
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

HWY_INLINE void mark(Mask where, float* flags) {
    store(select(where, 1.f, load(flags)), flags);
}

/// Sets `isCandidate` to 1 where the path may hit one of the colliders.
void findCandidates(const Collide& collide, const Colliders& colliders, const RawColumns3& start, float* isCandidate,
                    RawBatch& batch) {
    const RawColumns3 end = read3(batch, collide.position);
    if (collide.level.empty()) {
        const BirthFrames frames{collide, batch};
        MOTE_FOR_VECTORS (i, batch.size()) {
            mark(mayHit(colliders, frames.toEmitter(load(start, i), load(end, i), i)), isCandidate + i);
        }
    } else {
        MOTE_FOR_VECTORS (i, batch.size()) {
            mark(mayHit(colliders, {load(start, i), load(end, i)}), isCandidate + i);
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
    group.forEach([&](const Collide& collide, const Colliders& colliders) {
        if (collide.response == Response::stick) {
            holdStuckParticles(collide, start, isFree, batch);
        }
        findCandidates(collide, colliders, start, isCandidate, batch);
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
}

void Collide::update(RawBatch& batch) const {
    if (const CollideGroup group{*this, batch}; group.isLeader()) {
        MOTE_DISPATCH(runCollide, *this, group, batch);
    }
}

void Collide::endStep(Step& step) const {
    const Colliders* provided = level.empty() ? nullptr : step.provided<Colliders>(level);
    // A step of no length pushes no particle, so the level's move is kept for the next step.
    if (provided != nullptr && (step.dt() > 0 || step.list(lastLevel).empty())) {
        rememberLevel(*provided, step.list(lastLevel));
    }
}

} // namespace mote
#endif
