#include "step/spawner.hpp"

#include "instance/status.hpp"
#include "step/uniform_values.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Counts of births wrap while a float still holds them, at a multiple of every count up to 16.
constexpr std::uint64_t countWrap = 2'882'880;

Time birthOf(const BatchRunner& batch, std::size_t slot, Time now) {
    return now -
           SplitTime{batch.columns()[column::birthHigh][slot], batch.columns()[column::birthLow][slot]}.until(now);
}

/// Maps the vectors that start at `channel`. Components that are uniform stay as they are.
void turnVectors(BatchRunner& batch, std::size_t channel, const Workspace::BirthGroup& group) {
    const std::array from{batch.base(channel), batch.base(channel + 1), batch.base(channel + 2)};
    const std::array to{batch.baseColumn(channel), batch.baseColumn(channel + 1), batch.baseColumn(channel + 2)};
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

/// Moves the births back by the head starts.
void backdate(BatchRunner& batch) {
    const RawColumn headStart = batch.base(standard::headStart);
    if (headStart.isAlways(0)) {
        return;
    }
    const RawColumn lifetime = batch.base(standard::lifetime);
    float* high = batch.columns()[column::birthHigh];
    float* low = batch.columns()[column::birthLow];
    for (std::size_t slot = 0; slot < batch.size(); ++slot) {
        if (const float seconds = std::min({headStart[slot], lifetime[slot] - 1e-3f, limits::seconds}); seconds > 0) {
            const SplitTime birth =
                SplitTime::of(-SplitTime{high[slot], low[slot]}.until(Time{}) - authoredTime(seconds));
            high[slot] = birth.high;
            low[slot] = birth.low;
        }
    }
}

std::span<float> part(float* column, const Workspace::BirthGroup& group) {
    return column != nullptr ? std::span{column + group.first, group.count} : std::span<float>{};
}

class Spawner {
public:
    Spawner(const StepContext& context, HandEmission* byHand)
        : m_context(context), m_instance(context.instance), m_workspace(*context.workspace), m_byHand(byHand) {}

    void run(Time horizon);

private:
    [[nodiscard]] std::size_t mostBirths() const {
        return std::max({m_context.request.mostBirths, 2 * m_instance.ring.capacity(), columnAlignment});
    }
    /// The most births that the pool can have had room for in this step, however short their lives.
    [[nodiscard]] std::size_t mostTurnover() const;
    void spawnWithinBound();
    void initializeNewborns(BatchRunner& batch);
    void addBirthGroups(const BirthQueue::Piece& piece, std::size_t firstSlot);
    void readUniformsAtBirths(BatchRunner& batch) const;
    void markStrands(BatchRunner& batch) const;
    void fillBirthFrames(BatchRunner& batch) const;
    void inherit(BatchRunner& batch) const;
    /// Takes the newborns from the emitter's coordinates to the system's.
    void place(BatchRunner& batch) const;
    /// Takes each from its birth to the end of the step. Returns how many are alive then.
    std::size_t updateNewborns(BatchRunner& batch);
    /// Turns those of the `survivors` that the pool has no room for into holes. Returns how many.
    std::size_t refuseSurplus(const BatchRunner& batch, const float* agesAtEnd, std::size_t survivors) const;

    const StepContext& m_context;
    Instance& m_instance;
    Workspace& m_workspace;
    HandEmission* m_byHand;
};

std::size_t Spawner::mostTurnover() const {
    if (!m_context.program.followsParent() || m_context.program.capacityIsDerived) {
        return mostBirths();
    }
    const double refills = 1 + toSeconds(m_context.frame.end - m_context.frame.start) * limits::turnover;
    return static_cast<std::size_t>(
        std::min(static_cast<double>(mostBirths()), static_cast<double>(m_instance.ring.capacity()) * refills));
}

void Spawner::run(Time horizon) {
    BirthQueue& births = m_workspace.births;
    const Program& program = *m_instance.program;
    const double shortest = shortestLife(m_instance);
    const bool keepsNewest = m_instance.settings.overflow == Overflow::replaceOldest;
    m_instance.progress.counts.skipped += births.prepare(horizon, keepsNewest ? mostTurnover() : mostBirths());
    spawnWithinBound();
    // If early births used up the bound, the late ones, which would still be alive, get a turn of their own.
    const StepFrame& frame = m_context.frame;
    if (births.size() > 0 && program.followsParent() && m_byHand == nullptr && shortest > 0 &&
        shortest < toSeconds(frame.end - frame.start)) {
        const Time late = frame.end - fromSeconds(shortest * (1 - 1e-5));
        m_instance.progress.counts.dropped += births.prepare(late, mostBirths());
        spawnWithinBound();
    }
    m_instance.progress.counts.dropped += births.size();
}

void Spawner::spawnWithinBound() {
    Ring& ring = m_instance.ring;
    Counts& counts = m_instance.progress.counts;
    const BirthQueue& births = m_workspace.births;
    const bool replaces = m_instance.settings.overflow == Overflow::replaceOldest && ring.capacity() > 0;
    const std::uint64_t asked = births.size();
    // What one instant asks for is never skipped, so this bounds the work on a vast burst of the short-lived.
    const std::uint64_t most = 2 * mostTurnover();

    while (births.size() > 0 && (replaces || ring.living() < ring.capacity()) && asked - births.size() < most) {
        const auto done = static_cast<std::size_t>(asked - births.size());
        const std::size_t room = replaces ? ring.capacity() : ring.spareCells().count;
        const auto count = std::min<std::uint64_t>({births.size(), ring.spareCells().count, room});
        BatchRunner batch{m_context.frame, m_workspace, ring, static_cast<std::size_t>(count)};
        initializeNewborns(batch);
        if (m_byHand != nullptr && m_byHand->fill != nullptr) {
            batch.offer(*m_byHand->fill, done);
        }
        place(batch);
        backdate(batch);

        const std::size_t living = updateNewborns(batch);
        if (const std::size_t wanted = ring.living() + living; wanted > ring.capacity()) {
            counts.dropped += wanted - ring.capacity();
            ring.killOldest(wanted - ring.capacity());
        }
        ring.append(batch.columns(), batch.size(), living);
    }
}

void Spawner::initializeNewborns(BatchRunner& batch) {
    const StepFrame& frame = m_context.frame;
    float* const* columns = batch.columns();
    m_workspace.birthGroups.clear();
    for (std::size_t slot = 0; slot < batch.size();) {
        const BirthQueue::Piece piece = m_workspace.births.take(batch.size() - slot);
        addBirthGroups(piece, slot);
        piece.stamp(columns, slot, frame.start, frame.end);
        slot += piece.count;
    }
    readUniformsAtBirths(batch);
    batch.fillDefaults();
    if (m_instance.program->strand) {
        markStrands(batch);
    }
    if (m_instance.program->readsBirthFrame) {
        fillBirthFrames(batch);
    }
    inherit(batch);
    batch.initialize();
}

void Spawner::addBirthGroups(const BirthQueue::Piece& piece, std::size_t firstSlot) {
    const BirthQueue::Run& run = *piece.run;
    const StepFrame& step = m_context.frame;
    const bool inWorld = m_instance.settings.space == Space::world;
    const bool spread = m_context.motion.isMoving() && inWorld && run.births.interval > 0;
    const bool apart = spread && !m_context.motion.movesStraight();
    const float share = run.births.inheritVelocity;
    const bool takesVelocity = m_context.motion.isMoving() && inWorld && share != 0;

    const auto instantOf = [&](std::size_t k) {
        return std::clamp(run.births.instant(piece.first + k), step.start, step.end);
    };
    for (std::size_t k = 0; k < piece.count; k += apart ? 1 : piece.count) {
        const Time instant = instantOf(k);
        const Transform world = m_context.motion.worldAt(instant);
        const Vec3 velocity = takesVelocity ? m_context.motion.velocityAt(instant) * share : Vec3{};
        Workspace::BirthGroup& group = m_workspace.birthGroups.emplace_back(
            firstSlot + k, apart ? 1 : piece.count, inWorld ? world : Transform{}, velocity, &run, piece.first + k);
        if (spread && group.count > 1) {
            group.shift = (m_context.motion.worldAt(instantOf(piece.count - 1)).origin - world.origin) *
                          (1 / static_cast<float>(piece.count - 1));
        }
        if (run.follows != nullptr) {
            const Event& event = m_context.parentLog(*run.follows).events[run.event];
            const Transform toOwn = inWorld ? Transform{} : world.inverse();
            group.frame.origin = toOwn.point(event.position);
            group.velocity = toOwn.vector(event.velocity) * share;
        }
    }
}

void Spawner::readUniformsAtBirths(BatchRunner& batch) const {
    const std::span<float* const> columns = batch.beginBirths();
    if (columns.empty()) {
        return;
    }
    std::optional<Time> shown;
    for (std::size_t slot = 0; slot < padded(batch.size()); ++slot) {
        if (const Time birth = birthOf(batch, std::min(slot, batch.size() - 1), m_context.frame.end); birth != shown) {
            shown = birth;
            showUniformsAt(m_context, birth);
        }
        for (std::size_t index = 0; index < columns.size(); ++index) {
            columns[index][slot] = m_instance.uniforms.rebuilt()[m_instance.program->birthUniforms[index]];
        }
    }
    showUniformsAt(m_context, std::nullopt);
}

void Spawner::markStrands(BatchRunner& batch) const {
    const Program& program = *m_instance.program;
    const Time end = m_context.frame.end;
    const std::span<const Waypoint> path =
        m_instance.settings.space == Space::world ? m_context.request.path : std::span<const Waypoint>{};
    std::uint64_t breaks = m_instance.progress.breaks;
    std::size_t next = 1;
    for (const Workspace::BirthGroup& group : m_workspace.birthGroups) {
        // On a sampled effect's path, two waypoints of one time are a teleport.
        for (; next < path.size() && path[next].time < m_context.motion.onPath(birthOf(batch, group.first, end));
             ++next) {
            breaks += path[next].time == path[next - 1].time ? 1U : 0U;
        }
        const BirthQueue::Run& run = *group.run;
        std::uint64_t strand = breaks + std::uint64_t{run.births.strand} * 0x101 +
                               std::uint64_t{m_instance.progress.timeline.pass} * 0x1000;
        std::uint64_t serial = run.births.serial;
        if (run.follows != nullptr) {
            const Event& event = m_context.parentLog(*run.follows).events[run.event];
            strand = event.particle;
            serial = event.serial;
        }
        const std::uint64_t firstLink =
            group.firstBirth + (m_byHand != nullptr ? run.firstId : serial * run.births.count + run.births.firstIndex);
        // A steady stream runs on through a loop, unless the loop tells its newborns where to start.
        const bool startsOver = program.loop && run.follows == nullptr && m_byHand == nullptr &&
                                (run.births.interval == 0 || !program.birthUniforms.empty());
        for (std::size_t k = 0, slot = group.first; k < group.count; ++k, ++slot) {
            const Time position = m_instance.progress.timeline.earlier(end - birthOf(batch, slot, end)).position;
            const auto loop = startsOver ? static_cast<std::uint64_t>(position / *program.duration) : 0;
            batch.columns()[*program.strand][slot] = static_cast<float>((strand + loop * 0x10001) & 0xffffffU);
            batch.columns()[*program.strand + 1U][slot] = static_cast<float>((firstLink + k) % countWrap);
        }
    }
}

void Spawner::fillBirthFrames(BatchRunner& batch) const {
    for (const Workspace::BirthGroup& group : m_workspace.birthGroups) {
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

void Spawner::inherit(BatchRunner& batch) const {
    for (const Program::InheritedColumn& inherited : m_instance.program->inheritedColumns) {
        const std::vector<std::size_t>& carried = m_instance.parent->followers.channels;
        const auto place =
            static_cast<std::size_t>(std::ranges::find(carried, inherited.parentChannel) - carried.begin());
        for (const Workspace::BirthGroup& group : m_workspace.birthGroups) {
            if (group.run->follows == inherited.follows) {
                const float value =
                    m_context.parentLog(*inherited.follows).inherited[group.run->event * carried.size() + place];
                std::ranges::fill(part(batch.columns()[inherited.column], group), value);
            }
        }
    }
}

void Spawner::place(BatchRunner& batch) const {
    for (const Workspace::BirthGroup& group : m_workspace.birthGroups) {
        const Transform& frame = group.frame;
        const bool isUpright = frame == Transform{.origin = frame.origin};
        if (!isUpright) {
            for (const std::size_t channel :
                 {standard::position, standard::velocity, standard::axis, standard::normal}) {
                turnVectors(batch, channel, group);
            }
        }
        offsetVectors(batch, standard::position, group, frame.origin, group.shift);
        offsetVectors(batch, standard::velocity, group, group.velocity);
        if (isUpright) {
            continue;
        }
        const Numbers magnification = m_instance.emitter.magnification.alongAxes;
        for (std::size_t c = 0; c < 3; ++c) {
            for (float& acceleration : part(batch.baseColumn(standard::acceleration + c), group)) {
                acceleration *= magnification[c];
            }
        }
        const float sense = frame.mirrors() ? -1 : 1;
        const float rotation = m_instance.style() != Style::sprite ? 0 : frame.spriteRotation();
        for (float& angle : part(batch.baseColumn(standard::angle), group)) {
            angle = rotation + sense * angle;
        }
        for (float& spin : part(batch.baseColumn(standard::spin), group)) {
            spin *= sense;
        }
    }
}

std::size_t Spawner::refuseSurplus(const BatchRunner& batch, const float* agesAtEnd, std::size_t survivors) const {
    const std::size_t room = m_instance.ring.capacity() - m_instance.ring.living();
    if (survivors <= room || m_instance.settings.overflow == Overflow::replaceOldest) {
        return 0;
    }
    for (std::size_t slot = batch.size(), surplus = survivors - room; surplus > 0;) {
        if (agesAtEnd[--slot] < hole) {
            batch.columns()[column::normalizedAge][slot] = hole;
            --surplus;
        }
    }
    return survivors - room;
}

std::size_t Spawner::updateNewborns(BatchRunner& batch) {
    const StepFrame& frame = m_context.frame;
    float* normalizedAge = batch.columns()[column::normalizedAge];
    float* agesAtEnd = batch.scratch();
    float* dt = batch.scratch();
    const std::size_t expired = batch.age(agesAtEnd, dt);
    const std::size_t refused = refuseSurplus(batch, agesAtEnd, batch.size() - expired);
    std::size_t living = batch.size() - refused;
    m_instance.progress.counts.dropped += refused;
    m_instance.progress.counts.born += living;
    if (m_byHand != nullptr) {
        m_byHand->taken += living;
    }

    if (frame.wants(eventIndex::born) || m_instance.program->updateAtBirth) {
        batch.update({}, frame.wants(eventIndex::born));
        living -= batch.finish();
    }

    // Those that do not outlive the step go up to their last instant.
    ageToLastInstant(normalizedAge, dt, agesAtEnd, batch.base(standard::lifetime), batch.size());
    if (float* age = batch.ageColumn()) {
        std::copy_n(dt, batch.size(), age);
    }
    batch.update({dt});
    for (std::size_t slot = 0; frame.wants(eventIndex::died) && slot < batch.size(); ++slot) {
        if (agesAtEnd[slot] >= hole) {
            batch.kill(slot);
        }
    }
    living -= batch.finish();
    return expired > 0 ? living - expire(normalizedAge, agesAtEnd, batch.size()) : living;
}

} // namespace

void spawn(const StepContext& context, Time horizon, HandEmission* byHand) {
    Spawner{context, byHand}.run(horizon);
}

} // namespace mote::detail
