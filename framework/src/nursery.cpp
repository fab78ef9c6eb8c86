#include "nursery.hpp"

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
void turnVectors(BatchRunner& batch, std::size_t channel, const Workspace::Cradle& cradle) {
    const std::array from{batch.base(channel), batch.base(channel + 1), batch.base(channel + 2)};
    const std::array to{batch.baseColumn(channel), batch.baseColumn(channel + 1), batch.baseColumn(channel + 2)};
    if (to[0] == nullptr && to[1] == nullptr && to[2] == nullptr) {
        return;
    }
    const Transform frame = cradle.frame;
    for (std::size_t slot = cradle.first; slot < cradle.first + cradle.count; ++slot) {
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
void offsetVectors(BatchRunner& batch, std::size_t channel, const Workspace::Cradle& cradle, const Numbers& offset,
                   const Numbers& shift = Vec3{}) {
    for (std::size_t c = 0; c < 3; ++c) {
        float* column = offset[c] != 0 || shift[c] != 0 ? batch.baseColumn(channel + c) : nullptr;
        const float first = offset[c];
        const float step = shift[c];
        for (int k = 0, count = column != nullptr ? static_cast<int>(cradle.count) : 0; k < count; ++k) {
            (column + cradle.first)[k] += first + step * static_cast<float>(k);
        }
    }
}

/// Moves the births back by the head starts.
void backdate(BatchRunner& batch) {
    const RawColumn headStart = batch.base(slot::headStart);
    if (headStart.isAlways(0)) {
        return;
    }
    const RawColumn lifetime = batch.base(slot::lifetime);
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

std::span<float> part(float* column, const Workspace::Cradle& cradle) {
    return column != nullptr ? std::span{column + cradle.first, cradle.count} : std::span<float>{};
}

} // namespace

void Nursery::deliver() {
    BirthQueue& births = m_workspace.births;
    const Program& program = *m_node.program;
    deliverWithinBound();
    // A flood of the short-lived must not use up the turn of those that the step would end with.
    const StepFrame& frame = m_stepper.m_frame;
    if (births.size() > 0 && program.followsParent && m_byHand == nullptr && program.shortestLife > 0 &&
        program.shortestLife < toSeconds(frame.end - frame.start)) {
        const Time horizon = frame.end - fromSeconds(program.shortestLife * (1 - 1e-5));
        m_node.run.counts.dropped += births.prepare(horizon, m_stepper.mostBirths());
        deliverWithinBound();
    }
    m_node.run.counts.dropped += births.size();
}

void Nursery::deliverWithinBound() {
    Ring& ring = m_node.ring;
    Counts& counts = m_node.run.counts;
    const BirthQueue& births = m_workspace.births;
    const bool replaces = m_node.settings.overflow == Overflow::replaceOldest && ring.capacity() > 0;
    const std::uint64_t asked = births.size();
    // What one instant asks for is never skipped, so this bounds the work on a vast burst of the short-lived.
    const std::uint64_t most = 2 * m_stepper.mostTurnover();

    while (births.size() > 0 && (replaces || ring.living() < ring.capacity()) && asked - births.size() < most) {
        const auto done = static_cast<std::size_t>(asked - births.size());
        const std::size_t room = replaces ? ring.capacity() : ring.spareCells().count;
        const auto count = std::min<std::uint64_t>({births.size(), ring.spareCells().count, room});
        BatchRunner batch{m_stepper.m_frame, m_workspace, static_cast<std::size_t>(count)};
        conceive(batch);
        batch.initialize();
        if (m_byHand != nullptr && m_byHand->fill != nullptr) {
            batch.offer(*m_byHand->fill, done);
        }
        place(batch);
        backdate(batch);

        const std::size_t living = raise(batch);
        if (const std::size_t wanted = ring.living() + living; wanted > ring.capacity()) {
            counts.dropped += wanted - ring.capacity();
            ring.killOldest(wanted - ring.capacity());
        }
        ring.append(batch.columns(), batch.size(), living);
    }
}

void Nursery::conceive(BatchRunner& batch) {
    const StepFrame& frame = m_stepper.m_frame;
    float* const* columns = batch.columns();
    m_workspace.cradles.clear();
    for (std::size_t slot = 0; slot < batch.size();) {
        const BirthQueue::Piece piece = m_workspace.births.take(batch.size() - slot);
        addCradles(piece, slot);
        piece.stamp(columns, slot, frame.start, frame.end);
        slot += piece.count;
    }
    readUniformsAtBirths(batch);
    batch.fillDefaults();
    if (m_node.program->strand) {
        markStrands(batch);
    }
    if (m_node.program->readsBirthFrame) {
        fillFromCradles(batch);
    }
    inherit(batch);
}

void Nursery::addCradles(const BirthQueue::Piece& piece, std::size_t firstSlot) {
    const BirthQueue::Run& run = *piece.run;
    const StepFrame& step = m_stepper.m_frame;
    const bool inWorld = m_node.settings.space == Space::world;
    const bool spread = m_stepper.m_moving && inWorld && run.births.interval > 0;
    const bool apart = spread && !m_stepper.movesStraight();
    const float share = run.births.inheritVelocity;
    const bool takesVelocity = m_stepper.m_moving && inWorld && share != 0;

    const auto instantOf = [&](std::size_t k) {
        return std::clamp(run.births.instant(piece.first + k), step.start, step.end);
    };
    for (std::size_t k = 0; k < piece.count; k += apart ? 1 : piece.count) {
        const Time instant = instantOf(k);
        const Transform world = m_stepper.worldAt(instant);
        const Vec3 velocity = takesVelocity ? m_stepper.velocityAt(instant) * share : Vec3{};
        Workspace::Cradle& cradle = m_workspace.cradles.emplace_back(
            firstSlot + k, apart ? 1 : piece.count, inWorld ? world : Transform{}, velocity, &run, piece.first + k);
        if (spread && cradle.count > 1) {
            cradle.shift = (m_stepper.worldAt(instantOf(piece.count - 1)).origin - world.origin) *
                           (1 / static_cast<float>(piece.count - 1));
        }
        if (run.follows != nullptr) {
            const Event& event = m_stepper.m_parent->m_workspace->logs[run.follows->binding.index].events[run.event];
            const Transform toOwn = inWorld ? Transform{} : world.inverse();
            cradle.frame.origin = toOwn.point(event.position);
            cradle.velocity = toOwn.vector(event.velocity) * share;
        }
    }
}

void Nursery::readUniformsAtBirths(BatchRunner& batch) const {
    const std::span<float* const> columns = batch.beginBirths();
    if (columns.empty()) {
        return;
    }
    std::optional<Time> shown;
    for (std::size_t slot = 0; slot < padded(batch.size()); ++slot) {
        if (const Time birth = birthOf(batch, std::min(slot, batch.size() - 1), m_stepper.m_frame.end);
            birth != shown) {
            shown = birth;
            m_stepper.showUniformsAt(birth);
        }
        for (std::size_t index = 0; index < columns.size(); ++index) {
            columns[index][slot] = m_node.uniforms[m_node.program->birthUniforms[index]];
        }
    }
    m_stepper.showUniformsAt(std::nullopt);
}

void Nursery::markStrands(BatchRunner& batch) const {
    const Program& program = *m_node.program;
    const Time end = m_stepper.m_frame.end;
    const std::span<const Waypoint> way =
        m_node.settings.space == Space::world ? m_stepper.m_stride.way : std::span<const Waypoint>{};
    std::uint64_t breaks = m_node.run.breaks;
    std::size_t next = 1;
    for (const Workspace::Cradle& cradle : m_workspace.cradles) {
        // On a sampled effect's way, two waypoints of one time are a teleport.
        for (; next < way.size() && way[next].time < m_stepper.onWay(birthOf(batch, cradle.first, end)); ++next) {
            breaks += way[next].time == way[next - 1].time ? 1U : 0U;
        }
        const BirthQueue::Run& run = *cradle.run;
        std::uint64_t strand =
            breaks + std::uint64_t{run.births.spell} * 0x101 + std::uint64_t{m_node.run.timeline.pass} * 0x1000;
        std::uint64_t serial = run.births.serial;
        if (run.follows != nullptr) {
            const Event& event = m_stepper.m_parent->m_workspace->logs[run.follows->binding.index].events[run.event];
            strand = event.particle;
            serial = event.serial;
        }
        const std::uint64_t firstLink =
            cradle.firstBirth + (m_byHand != nullptr ? run.firstId : serial * run.births.count + run.births.firstIndex);
        // A steady stream runs on through a loop, unless the loop tells its newborns where to start.
        const bool startsOver = program.loop && run.follows == nullptr && m_byHand == nullptr &&
                                (run.births.interval == 0 || !program.birthUniforms.empty());
        for (std::size_t k = 0, slot = cradle.first; k < cradle.count; ++k, ++slot) {
            const Time position = m_node.run.timeline.earlier(end - birthOf(batch, slot, end)).position;
            const auto loop = startsOver ? static_cast<std::uint64_t>(position / *program.duration) : 0;
            batch.columns()[*program.strand][slot] = static_cast<float>((strand + loop * 0x10001) & 0xffffffU);
            batch.columns()[*program.strand + 1U][slot] = static_cast<float>((firstLink + k) % countWrap);
        }
    }
}

void Nursery::fillFromCradles(BatchRunner& batch) const {
    for (const Workspace::Cradle& cradle : m_workspace.cradles) {
        const auto fillVector = [&](std::size_t channel, Vec3 value) {
            std::ranges::fill(part(batch.baseColumn(channel), cradle), value.x);
            std::ranges::fill(part(batch.baseColumn(channel + 1), cradle), value.y);
            std::ranges::fill(part(batch.baseColumn(channel + 2), cradle), value.z);
        };
        fillVector(slot::origin, {});
        offsetVectors(batch, slot::origin, cradle, cradle.frame.origin, cradle.shift);
        fillVector(slot::axisX, cradle.frame.x);
        fillVector(slot::axisY, cradle.frame.y);
        std::ranges::fill(part(batch.baseColumn(slot::handedness), cradle), cradle.frame.mirrors() ? -1.f : 1.f);
        std::uint64_t index = cradle.run->births.firstIndex + cradle.firstBirth;
        std::ranges::generate(part(batch.baseColumn(slot::birthIndex), cradle),
                              [&] { return static_cast<float>(index++ % countWrap); });
    }
}

void Nursery::inherit(BatchRunner& batch) const {
    for (const Program::Legacy& legacy : m_node.program->legacies) {
        for (const Workspace::Cradle& cradle : m_workspace.cradles) {
            if (cradle.run->follows == legacy.follows) {
                const EventLog& log = m_stepper.m_parent->m_workspace->logs[legacy.follows->binding.index];
                const float value =
                    log.exports[cradle.run->event * m_node.parent->program->exports.size() + legacy.exported];
                std::ranges::fill(part(batch.columns()[legacy.column], cradle), value);
            }
        }
    }
}

void Nursery::place(BatchRunner& batch) const {
    for (const Workspace::Cradle& cradle : m_workspace.cradles) {
        const Transform& frame = cradle.frame;
        const bool isUpright = frame == Transform{.origin = frame.origin};
        if (!isUpright) {
            for (const std::size_t channel : {slot::position, slot::velocity, slot::axis, slot::normal}) {
                turnVectors(batch, channel, cradle);
            }
        }
        offsetVectors(batch, slot::position, cradle, frame.origin, cradle.shift);
        offsetVectors(batch, slot::velocity, cradle, cradle.velocity);
        if (isUpright) {
            continue;
        }
        const Numbers magnification = m_node.magnification.alongAxes;
        for (std::size_t c = 0; c < 3; ++c) {
            for (float& acceleration : part(batch.baseColumn(slot::acceleration + c), cradle)) {
                acceleration *= magnification[c];
            }
        }
        const float sense = frame.mirrors() ? -1 : 1;
        const float rotation = m_node.style() != Style::sprite ? 0 : frame.spriteRotation();
        for (float& angle : part(batch.baseColumn(slot::angle), cradle)) {
            angle = rotation + sense * angle;
        }
        for (float& spin : part(batch.baseColumn(slot::spin), cradle)) {
            spin *= sense;
        }
    }
}

std::size_t Nursery::refuseSurplus(const BatchRunner& batch, const float* agesAtEnd, std::size_t survivors) const {
    const std::size_t room = m_node.ring.capacity() - m_node.ring.living();
    if (survivors <= room || m_node.settings.overflow == Overflow::replaceOldest) {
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

std::size_t Nursery::raise(BatchRunner& batch) {
    const StepFrame& frame = m_stepper.m_frame;
    float* normalizedAge = batch.columns()[column::normalizedAge];
    float* agesAtEnd = batch.scratch();
    float* dt = batch.scratch();
    const std::size_t expired = batch.age(agesAtEnd, dt);
    const std::size_t refused = refuseSurplus(batch, agesAtEnd, batch.size() - expired);
    std::size_t living = batch.size() - refused;
    m_node.run.counts.dropped += refused;
    m_node.run.counts.born += living;
    if (m_byHand != nullptr) {
        m_byHand->taken += living;
    }

    if (frame.wants(eventIndex::born) || m_node.program->updateAtBirth) {
        batch.update({}, frame.wants(eventIndex::born));
        living -= batch.finish();
    }

    // Those that do not outlive the step go up to their last instant.
    ageToLastInstant(normalizedAge, dt, agesAtEnd, batch.base(slot::lifetime), batch.size());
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

} // namespace mote::detail
