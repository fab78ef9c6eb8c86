#include "step/spawner.hpp"

#include "instance/status.hpp"
#include "step/birth_places.hpp"
#include "step/prefetch.hpp"
#include "step/thinning.hpp"
#include "step/uniform_values.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

using Newborns = Workspace::Newborns;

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

std::size_t mostBirths(const StepContext& context) {
    return std::max({context.request.mostBirths, 2 * context.instance.ring.capacity(), columnAlignment});
}

/// The most births that the pool can have had room for in this step, however short their lives.
std::size_t mostTurnover(const StepContext& context) {
    if (!context.program.followsParent() || context.program.capacityIsDerived) {
        return mostBirths(context);
    }
    const double refills = 1 + toSeconds(context.frame.end - context.frame.start) * limits::turnover;
    return static_cast<std::size_t>(std::min(static_cast<double>(mostBirths(context)),
                                             static_cast<double>(context.instance.ring.capacity()) * refills));
}

/// Fills a column for each of `Program::birthUniforms`, up to the slot `end`.
void readUniformsAtBirths(const Newborns& newborns, const BatchRunner& batch, std::span<float* const> columns,
                          std::size_t end) {
    const StepContext& context = *newborns.context;
    const std::size_t last = newborns.slots.first + newborns.slots.count - 1;
    std::optional<Time> shown;
    for (std::size_t slot = newborns.slots.first; slot < end; ++slot) {
        if (const Time birth = birthOf(batch, std::min(slot, last), context.frame.end);
            birth != shown && context.frame.end > context.frame.start) {
            shown = birth;
            showUniformsAt(context, birth);
        }
        for (std::size_t index = 0; index < columns.size(); ++index) {
            columns[index][slot] = context.instance.uniforms.rebuilt()[context.program.birthUniforms[index]];
        }
    }
    showUniformsAt(context, std::nullopt);
}

/// Turns the survivors that the pool has no room for into holes. Returns how many.
std::size_t refuseSurplus(const Newborns& newborns, const BatchRunner& batch, const float* agesAtEnd) {
    const Instance& instance = newborns.context->instance;
    const auto [first, count] = newborns.slots;
    const std::size_t room = instance.ring.capacity() - instance.ring.living();
    if (count <= room || instance.settings.overflow == Overflow::replaceOldest) {
        return 0;
    }
    const std::size_t refused = std::max(countLiving(agesAtEnd + first, count), room) - room;
    for (std::size_t slot = first + count, surplus = refused; surplus > 0;) {
        if (agesAtEnd[--slot] < hole) {
            batch.columns()[column::normalizedAge][slot] = hole;
            --surplus;
        }
    }
    return refused;
}

/// Collects the births of systems in a batch. Each system's are cut into the same pieces as if it were alone.
class Spawner {
public:
    Spawner(Workspace& workspace, HandEmission* byHand) : m_workspace(workspace), m_byHand(byHand) { clear(); }

    void add(StepContext& context);
    /// Turns the collected births into particles.
    void flush();

private:
    void clear();
    void addWithinBound(StepContext& context);
    void collect(StepContext& context, std::size_t count);
    void initializeNewborns(BatchRunner& batch) const;
    /// Takes each from its birth to the end of the step. Returns whether all are alive then.
    bool updateNewborns(BatchRunner& batch) const;

    Workspace& m_workspace;
    HandEmission* m_byHand;
    std::size_t m_size = 0;    ///< Of the batch so far.
    std::size_t m_offered = 0; ///< To `HandEmission::fill`, in earlier batches.
};

void Spawner::clear() {
    m_workspace.segments.clear();
    m_workspace.newborns.clear();
    m_workspace.birthGroups.clear();
    m_size = 0;
}

void Spawner::add(StepContext& context) {
    BirthQueue& births = m_workspace.births;
    Counts& counts = context.instance.progress.counts;
    const bool keepsNewest = context.instance.settings.overflow == Overflow::replaceOldest;
    births.select(context.runs.first, context.runs.count);
    counts.skipped += births.prepare(context.horizon, keepsNewest ? mostTurnover(context) : mostBirths(context));
    addWithinBound(context);
    // If early births used up the bound, the late ones, which would still be alive, get a turn of their own.
    if (births.size() > 0 && context.program.followsParent() && m_byHand == nullptr) {
        const StepFrame& frame = context.frame;
        if (const double shortest = shortestLife(context.instance);
            shortest > 0 && shortest < toSeconds(frame.end - frame.start)) {
            counts.dropped += births.prepare(frame.end - fromSeconds(shortest * (1 - 1e-5)), mostBirths(context));
            addWithinBound(context);
        }
    }
    counts.dropped += births.size();
}

void Spawner::addWithinBound(StepContext& context) {
    const Ring& ring = context.instance.ring;
    const BirthQueue& births = m_workspace.births;
    const bool replaces = context.instance.settings.overflow == Overflow::replaceOldest && ring.capacity() > 0;
    const std::uint64_t asked = births.size();
    // What one instant asks for is never skipped, so this bounds the work on a vast burst of the short-lived.
    const std::uint64_t most = 2 * mostTurnover(context);

    while (births.size() > 0 && (replaces || ring.living() < ring.capacity()) && asked - births.size() < most) {
        const std::size_t room = replaces ? ring.capacity() : ring.spareCells().count;
        const auto count =
            static_cast<std::size_t>(std::min<std::uint64_t>({births.size(), ring.spareCells().count, room}));
        if (m_size + count > Ring::batchSize) {
            flush();
        }
        collect(context, count);
        if (births.size() > 0) {
            flush(); // The room for the rest depends on these.
        }
    }
}

void Spawner::collect(StepContext& context, std::size_t count) {
    context.instance.ring.allocate();
    prefetchIds(context.instance.ring);
    const std::size_t firstGroup = m_workspace.birthGroups.size();
    for (std::size_t done = 0; done < count;) {
        const BirthQueue::Piece piece = m_workspace.births.take(count - done);
        addBirthGroups(context, piece, m_size + done);
        done += piece.count;
    }
    m_workspace.segments.push_back({&context.instance, context.frame.end, m_size, count, context.frame.pushedIn});
    m_workspace.newborns.push_back(
        {&context, {m_size, count}, {firstGroup, m_workspace.birthGroups.size() - firstGroup}});
    m_size += count;
}

void Spawner::flush() {
    if (m_size == 0) {
        return;
    }
    const StepContext& leader = *m_workspace.newborns.front().context;
    BatchRunner batch{leader.frame, m_workspace, leader.instance.ring, m_size};
    batch.share(m_workspace.segments,
                std::ranges::all_of(std::span{m_workspace.newborns}.subspan(1), [&](const Newborns& newborns) {
                    return newborns.context->instance.uniforms.matches(leader.instance.uniforms);
                }));
    initializeNewborns(batch);
    const bool allLive = updateNewborns(batch);

    for (const auto& [context, slots, groups] : m_workspace.newborns) {
        Ring& ring = context->instance.ring;
        const std::size_t living =
            allLive ? slots.count : countLiving(batch.columns()[column::normalizedAge] + slots.first, slots.count);
        if (const std::size_t wanted = ring.living() + living; wanted > ring.capacity()) {
            context->instance.progress.counts.dropped += wanted - ring.capacity();
            ring.killOldest(wanted - ring.capacity());
        }
        slots.count == m_size ? ring.append(batch.columns(), m_size, living)
                              : ring.appendPart(batch.columns(), slots, living);
    }
    m_offered += m_size;
    clear();
}

void Spawner::initializeNewborns(BatchRunner& batch) const {
    const std::span<const Newborns> all = m_workspace.newborns;
    const Program& program = all.front().context->program;
    for (const Newborns& newborns : all) {
        stampBirths(newborns, batch);
    }
    if (const std::span<float* const> columns = batch.beginBirths(); !columns.empty()) {
        for (const Newborns& newborns : all) {
            const std::size_t end = newborns.slots.first + newborns.slots.count;
            readUniformsAtBirths(newborns, batch, columns, end == m_size ? padded(end) : end);
        }
    }
    batch.fillDefaults();
    for (const Newborns& newborns : all) {
        if (program.strand) {
            markStrands(newborns, batch, m_byHand != nullptr);
        }
        if (program.readsBirthFrame) {
            fillBirthFrames(newborns, batch);
        }
        if (program.followsParent()) {
            inheritColumns(newborns, batch);
        }
    }
    batch.initialize();
    if (m_byHand != nullptr && m_byHand->fill != nullptr) {
        batch.offer(*m_byHand->fill, m_offered);
    }
    for (const Newborns& newborns : all) {
        place(newborns, batch);
    }
    backdate(batch);
}

bool Spawner::updateNewborns(BatchRunner& batch) const {
    const StepContext& leader = *m_workspace.newborns.front().context;
    const StepFrame& frame = leader.frame;
    float* normalizedAge = batch.columns()[column::normalizedAge];
    float* agesAtEnd = batch.scratch();
    float* dt = batch.scratch();
    std::size_t thinned = 0;
    for (const Newborns& newborns : m_byHand == nullptr ? m_workspace.newborns : std::span<const Newborns>{}) {
        const std::size_t own = thinNewborns(newborns, batch);
        newborns.context->instance.progress.counts.born -= own; // All the slots are counted below.
        thinned += own;
    }
    const std::size_t expired = batch.age(agesAtEnd, dt);
    std::size_t lost = expired + thinned;
    for (const Newborns& newborns : m_workspace.newborns) {
        Counts& counts = newborns.context->instance.progress.counts;
        const std::size_t refused = refuseSurplus(newborns, batch, agesAtEnd);
        counts.dropped += refused;
        counts.born += newborns.slots.count - refused;
        lost += refused;
    }
    if (m_byHand != nullptr) {
        m_byHand->taken += m_size - (lost - expired);
    }

    if (frame.wants(eventIndex::born) || leader.program.updateAtBirth) {
        batch.update({}, frame.wants(eventIndex::born));
        lost += batch.finish();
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
    lost += batch.finish();
    if (expired > 0) {
        expire(normalizedAge, agesAtEnd, batch.size());
    }
    return lost == 0;
}

} // namespace

void spawn(Group group, HandEmission* byHand) {
    Spawner spawner{group.front().workspace, byHand};
    for (StepContext& context : group) {
        if (context.runs.count > 0 && !context.failure) {
            spawner.add(context);
        }
    }
    spawner.flush();
}

} // namespace mote::detail
