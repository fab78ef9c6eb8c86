#include "step/birth_places.hpp"

#include "kernels/vector_math.hpp"
#include "step/strands.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Counts of births wrap while a float still holds them, at a multiple of every count up to 16.
constexpr std::uint64_t countWrap = 2'882'880;

/// Maps the vectors that start at `channel`. Components that are uniform stay as they are.
void turnVectors(const Instance& instance, BatchRunner& batch, std::size_t channel,
                 const Workspace::BirthGroup& group) {
    const std::array to{batch.baseColumn(channel), batch.baseColumn(channel + 1), batch.baseColumn(channel + 2)};
    const float* uniforms = instance.uniforms.rebuilt() + channel;
    const std::array<RawColumn, 3> from{{{to[0], uniforms[0]}, {to[1], uniforms[1]}, {to[2], uniforms[2]}}};
    if (to[0] == nullptr && to[1] == nullptr && to[2] == nullptr) {
        return;
    }
    const Transform frame = group.frame;
    for (std::size_t slot = group.first; slot < group.first + group.count; ++slot) {
        const Vec3 mapped = frame.x * from[0][slot] + frame.y * from[1][slot] + frame.z * from[2][slot];
        const std::array components{mapped.x, mapped.y, mapped.z};
        for (std::size_t c = 0; c < 3; ++c) {
            if (to[c] != nullptr) {
                to[c][slot] = components[c];
            }
        }
    }
}

/// Adds `offset` to the first of them, and `shift` more to each next.
void offsetVectors(BatchRunner& batch, std::size_t channel, const Workspace::BirthGroup& group, const Numbers& offset,
                   const Numbers& shift = Vec3{}) {
    for (std::size_t c = 0; c < 3; ++c) {
        float* column = offset[c] != 0 || shift[c] != 0 ? batch.baseColumn(channel + c) : nullptr;
        const float first = offset[c];
        const float step = shift[c];
        for (int k = 0, count = column != nullptr ? static_cast<int>(group.count) : 0; k < count; ++k) {
            (column + group.first)[k] += first + step * static_cast<float>(k);
        }
    }
}

/// Axes of the given length whose up, which is against y, is a normal of length 1. They are turned the shortest way.
Transform turnedTo(Vec3 normal, float scale) {
    const bool isInPlane = normal.z == 0 || normal.y > 0.9999f;
    const Vec3 x =
        isInPlane ? Vec3{-normal.y, normal.x} : Vec3{1, 0, 0} - (normal + Vec3{0, -1, 0}) * (normal.x / (1 - normal.y));
    return {x * scale, normal * -scale, cross(normal, x) * scale};
}

std::span<float> part(float* column, const Workspace::BirthGroup& group) {
    return column != nullptr ? std::span{column + group.first, group.count} : std::span<float>{};
}

std::span<const Workspace::BirthGroup> groupsOf(const Workspace::Newborns& newborns) {
    return std::span{newborns.context->workspace.birthGroups}.subspan(newborns.groups.first, newborns.groups.count);
}

/// Moves a sub-emitter's births to their event. `toOwn` leads from the world to the space that they are kept in.
void placeAt(const Event& event, const Transform& toOwn, Workspace::BirthGroup& group) {
    if (group.run->turnsToNormal && event.normal != Vec3{}) {
        group.frame = turnedTo(normalized(toOwn.vector(event.normal)), group.frame.spriteScale());
    }
    group.frame.origin = toOwn.point(event.position);
    group.velocity = toOwn.vector(event.velocity) * group.run->births.inheritVelocity;
}

} // namespace

Time birthOf(const BatchRunner& batch, std::size_t slot, Time now) {
    return now -
           SplitTime{batch.columns()[column::birthHigh][slot], batch.columns()[column::birthLow][slot]}.until(now);
}

void addBirthGroups(const StepContext& context, const BirthQueue::Piece& piece, std::size_t firstSlot) {
    const BirthQueue::Run& run = *piece.run;
    const StepFrame& step = context.frame;
    const bool inWorld = context.instance.settings.space == Space::world;
    if (!context.motion.isMoving() && run.follows == nullptr) {
        context.workspace.birthGroups.emplace_back(
            firstSlot, piece.count, inWorld ? context.instance.emitter.world : Transform{}, Vec3{}, &run, piece.first);
        return;
    }
    const bool spread = context.motion.isMoving() && inWorld && run.births.interval > 0;
    const bool apart = spread && !context.motion.movesStraight();
    const float share = run.births.inheritVelocity;
    const bool takesVelocity = context.motion.isMoving() && inWorld && share != 0;

    const auto instantOf = [&](std::size_t k) {
        return std::clamp(run.births.instant(piece.first + k), step.start, step.end);
    };
    for (std::size_t k = 0; k < piece.count; k += apart ? 1 : piece.count) {
        const Time instant = instantOf(k);
        const Transform world = context.motion.worldAt(instant);
        const Vec3 velocity = takesVelocity ? context.motion.velocityAt(instant) * share : Vec3{};
        Workspace::BirthGroup& group = context.workspace.birthGroups.emplace_back(
            firstSlot + k, apart ? 1 : piece.count, inWorld ? world : Transform{}, velocity, &run, piece.first + k);
        if (spread && group.count > 1) {
            group.shift = (context.motion.worldAt(instantOf(piece.count - 1)).origin - world.origin) *
                          (1 / static_cast<float>(piece.count - 1));
        }
        if (run.follows != nullptr) {
            placeAt(Workspace::parentLog(context, *run.follows).events[run.event],
                    inWorld ? Transform{} : world.inverse(), group);
        }
    }
}

void stampBirths(const Workspace::Newborns& newborns, BatchRunner& batch) {
    const StepFrame& frame = newborns.context->frame;
    for (const Workspace::BirthGroup& group : groupsOf(newborns)) {
        BirthQueue::Piece{group.run, group.firstBirth, group.count}.stamp(batch.columns(), group.first, frame.start,
                                                                          frame.end);
    }
}

void markStrands(const Workspace::Newborns& newborns, BatchRunner& batch, bool isByHand) {
    const StepContext& context = *newborns.context;
    const Program& program = context.program;
    const Time end = context.frame.end;
    const std::span<const Waypoint> path =
        context.instance.settings.space == Space::world ? context.request.path : std::span<const Waypoint>{};
    std::uint64_t breaks = context.instance.progress.breaks;
    std::size_t next = 1;
    for (const Workspace::BirthGroup& group : groupsOf(newborns)) {
        // On a sampled effect's path, two waypoints of one time are a teleport.
        for (; next < path.size() && path[next].time < context.motion.onPath(birthOf(batch, group.first, end));
             ++next) {
            breaks += path[next].time == path[next - 1].time ? 1U : 0U;
        }
        const BirthQueue::Run& run = *group.run;
        std::uint64_t strand = strandOfEmitter(breaks, run.births.strand, context.instance.progress.timeline.pass);
        std::uint64_t serial = run.births.serial;
        if (run.follows != nullptr) {
            const Event& event = Workspace::parentLog(context, *run.follows).events[run.event];
            strand = event.particle;
            serial = event.serial;
        }
        const std::uint64_t firstLink =
            group.firstBirth + (isByHand ? run.firstId : serial * run.births.count + run.births.firstIndex);
        // A steady stream runs on through a loop, unless the loop tells its newborns where to start.
        const bool startsOver = program.loop && run.follows == nullptr && !isByHand &&
                                (run.births.interval == 0 || !program.birthUniforms.empty());
        for (std::size_t k = 0, slot = group.first; k < group.count; ++k, ++slot) {
            const Time position = context.instance.progress.timeline.earlier(end - birthOf(batch, slot, end)).position;
            const auto loop = startsOver ? static_cast<std::uint64_t>(position / *program.duration) : 0;
            batch.columns()[*program.strand][slot] = strandValue(strand, loop);
            batch.columns()[*program.strand + 1U][slot] = static_cast<float>((firstLink + k) % countWrap);
        }
    }
}

void fillBirthFrames(const Workspace::Newborns& newborns, BatchRunner& batch) {
    for (const Workspace::BirthGroup& group : groupsOf(newborns)) {
        const auto fillVector = [&](std::size_t channel, Vec3 value) {
            std::ranges::fill(part(batch.baseColumn(channel), group), value.x);
            std::ranges::fill(part(batch.baseColumn(channel + 1), group), value.y);
            std::ranges::fill(part(batch.baseColumn(channel + 2), group), value.z);
        };
        fillVector(standard::origin, {});
        offsetVectors(batch, standard::origin, group, group.frame.origin, group.shift);
        fillVector(standard::axisX, group.frame.x);
        fillVector(standard::axisY, group.frame.y);
        std::ranges::fill(part(batch.baseColumn(standard::handedness), group), group.frame.mirrors() ? -1.f : 1.f);
        std::uint64_t index = group.run->births.firstIndex + group.firstBirth;
        std::ranges::generate(part(batch.baseColumn(standard::birthIndex), group),
                              [&] { return static_cast<float>(index++ % countWrap); });
    }
}

void inheritColumns(const Workspace::Newborns& newborns, BatchRunner& batch) {
    const StepContext& context = *newborns.context;
    for (const Program::InheritedColumn& inherited : context.program.inheritedColumns) {
        const std::vector<std::size_t>& carried = context.instance.parent->followers.channels;
        const auto place =
            static_cast<std::size_t>(std::ranges::find(carried, inherited.parentChannel) - carried.begin());
        for (const Workspace::BirthGroup& group : groupsOf(newborns)) {
            if (group.run->follows == inherited.follows) {
                const float value = Workspace::parentLog(context, *inherited.follows)
                                        .inherited[group.run->event * carried.size() + place];
                std::ranges::fill(part(batch.columns()[inherited.column], group), value);
            }
        }
    }
}

void place(const Workspace::Newborns& newborns, BatchRunner& batch) {
    const StepContext& context = *newborns.context;
    for (const Workspace::BirthGroup& group : groupsOf(newborns)) {
        const Transform& frame = group.frame;
        const bool isUpright = frame == Transform{.origin = frame.origin};
        if (!isUpright) {
            for (const std::size_t channel :
                 {standard::position, standard::velocity, standard::axis, standard::normal}) {
                turnVectors(context.instance, batch, channel, group);
            }
        }
        offsetVectors(batch, standard::position, group, frame.origin, group.shift);
        if (group.velocity != Vec3{}) {
            offsetVectors(batch, standard::velocity, group, group.velocity);
        }
        if (isUpright) {
            continue;
        }
        const Numbers magnification = context.instance.emitter.magnification.alongAxes;
        for (std::size_t c = 0; c < 3; ++c) {
            for (float& acceleration : part(batch.baseColumn(standard::acceleration + c), group)) {
                acceleration *= magnification[c];
            }
        }
        const float sense = frame.mirrors() ? -1 : 1;
        const float rotation = context.instance.style() != Style::sprite ? 0 : frame.spriteRotation();
        for (float& angle : part(batch.baseColumn(standard::angle), group)) {
            angle = rotation + sense * angle;
        }
        for (float& spin : part(batch.baseColumn(standard::spin), group)) {
            spin *= sense;
        }
    }
}

} // namespace mote::detail
