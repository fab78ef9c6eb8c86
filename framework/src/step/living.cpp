#include "step/living.hpp"

#include "mote/detail/parallel.hpp"
#include "step/batch_runner.hpp"

#include <algorithm>
#include <atomic>

namespace mote::detail {

struct NeighborsAccess {
    static void fill(Neighbors& neighbors, std::size_t count, float cellSize, std::size_t dimensions,
                     FunctionRef<void(Neighbor*)> write) {
        neighbors.fill(count, cellSize, dimensions, write);
    }
};

namespace {

constexpr std::size_t batchesPerTask = 4;
/// Working on more holes than this between two rings costs more than starting another batch.
constexpr std::size_t widestGap = 48;

float secondsOf(const StepFrame& frame) {
    return static_cast<float>(toSeconds(frame.end - frame.start));
}

/// Takes copies of the dying up to their last instant, for the sake of the events that they raise.
void updateDying(const StepContext& context, const BatchRunner& batch, Ring::Span span, const float* agesAtEnd,
                 std::size_t count) {
    Ring& ring = context.instance.ring;
    BatchRunner dying{context.frame, context.workspace, ring, count};
    float* const* from = batch.columns();
    float* const* to = dying.columns();
    for (std::size_t slot = 0, copied = 0; copied < count; ++slot) {
        if (from[column::normalizedAge][slot] < hole && agesAtEnd[slot] >= hole) {
            for (std::size_t c = 0; c < ring.columnCount(); ++c) {
                to[c][copied] = from[c][slot];
            }
            for (std::size_t c = 0; c < context.program.objectColumns.size(); ++c) {
                ring.objects(c).copy(ring.spareCells().first + copied, ring.objects(c), span.first + slot);
            }
            ++copied;
        }
    }

    const RawColumn lifetime = dying.base(standard::lifetime);
    float* dt = dying.scratch();
    float* age = dying.ageColumn();
    for (std::size_t slot = 0; slot < count; ++slot) {
        const Time ageAtStart =
            SplitTime{to[column::birthHigh][slot], to[column::birthLow][slot]}.until(context.frame.start);
        dt[slot] = std::max(0.f, static_cast<float>(lifetime[slot] - toSeconds(ageAtStart)));
        to[column::normalizedAge][slot] = lastInstant;
        if (age != nullptr) {
            age[slot] = std::max(lifetime[slot], ageInSeconds(ageAtStart));
        }
    }
    dying.update({dt});
    for (std::size_t slot = 0; slot < count; ++slot) {
        dying.kill(slot);
    }
    dying.finish();
}

/// Returns how many died.
std::size_t updateBatch(const StepContext& context, Workspace& workspace, Ring::Span span) {
    BatchRunner batch{context.frame, workspace, context.instance.ring, span};
    float* normalizedAge = batch.columns()[column::normalizedAge];
    float* agesAtEnd = context.frame.wantedEvents != 0 ? batch.scratch() : normalizedAge;
    const std::size_t deaths = batch.age(agesAtEnd, batch.ageColumn());
    if (agesAtEnd != normalizedAge) {
        if (deaths > 0) {
            updateDying(context, batch, span, agesAtEnd, deaths);
        }
        std::copy_n(agesAtEnd, span.count, normalizedAge);
    }
    batch.update({nullptr, secondsOf(context.frame)});
    return deaths + batch.finish();
}

void updateAlone(const StepContext& context) {
    Ring& ring = context.instance.ring;
    const std::size_t batches = ring.batchCount();
    const std::size_t tasks = (batches + batchesPerTask - 1) / batchesPerTask;
    std::size_t deaths = 0;
    // Events are logged in ring order, so a system whose events are wanted takes its batches in turn.
    if (context.request.executor != nullptr && tasks > 1 && context.frame.wantedEvents == 0) {
        std::atomic<std::size_t> total = 0;
        runInParallel(context.request.executor, tasks, [&](std::size_t task) {
            const Workspace::Lease workspace;
            for (std::size_t index = task * batchesPerTask; index < std::min(batches, (task + 1) * batchesPerTask);
                 ++index) {
                total += updateBatch(context, *workspace, ring.batch(index));
            }
        });
        deaths = total;
    } else {
        for (std::size_t index = 0; index < batches; ++index) {
            deaths += updateBatch(context, context.workspace, ring.batch(index));
        }
    }
    ring.removeDead(deaths);
}

/// Short rings in neighbouring seats, which take one batch.
class AdjacentRings {
public:
    explicit AdjacentRings(Workspace& workspace) : m_workspace(workspace), m_segments(workspace.segments) {
        m_segments.clear();
    }

    /// Updates those before it, if the system cannot join them.
    void add(const StepContext& context) {
        const Ring& ring = context.instance.ring;
        const auto [start, count] = ring.window();
        const float* first = ring.column(0) + start;
        if (!m_segments.empty() && !fits(ring, first, count)) {
            update();
        }
        m_first = m_segments.empty() ? first : m_first;
        m_contexts[m_segments.size()] = &context;
        m_segments.push_back({&context.instance, context.frame.end, static_cast<std::size_t>(first - m_first), count,
                              context.frame.pushedIn});
    }

    void update() {
        if (m_segments.size() == 1) {
            updateAlone(*m_contexts.front());
        } else if (m_segments.size() > 1) {
            updateTogether();
        }
        m_segments.clear();
    }

private:
    [[nodiscard]] std::size_t end() const { return m_segments.back().first + m_segments.back().count; }

    [[nodiscard]] bool fits(const Ring& ring, const float* first, std::size_t count) const {
        if (!ring.isSeatedAfter(m_segments.back().instance->ring)) {
            return false;
        }
        const auto slot = static_cast<std::size_t>(first - m_first);
        return slot - end() <= widestGap && slot + count <= Ring::batchSize;
    }

    void updateTogether() {
        const StepContext& leader = *m_contexts.front();
        BatchRunner batch{
            leader.frame, m_workspace, leader.instance.ring, {leader.instance.ring.window().first, end()}};
        batch.share(m_segments,
                    std::ranges::all_of(std::span{m_contexts}.subspan(1, m_segments.size() - 1),
                                        [&](const StepContext* context) {
                                            return context->instance.uniforms.matches(leader.instance.uniforms);
                                        }));
        if (float* age = batch.ageColumn()) {
            fillColumn(age, 0, end());
        }
        std::array<std::size_t, mostTogether> deaths;
        std::ranges::transform(m_segments, deaths.begin(), [&](const Segment& segment) { return batch.age(segment); });
        batch.update(batch.perSegment([&](const Segment& segment) {
            return secondsOf(m_contexts[static_cast<std::size_t>(&segment - m_segments.data())]->frame);
        }));
        const bool hasKilled = batch.finish() > 0;
        for (std::size_t index = 0; index < m_segments.size(); ++index) {
            Ring& ring = m_contexts[index]->instance.ring;
            const float* ages = batch.columns()[column::normalizedAge] + m_segments[index].first;
            ring.removeDead(hasKilled ? ring.living() - countLiving(ages, m_segments[index].count) : deaths[index]);
        }
    }

    Workspace& m_workspace;
    std::vector<Segment>& m_segments;
    std::array<const StepContext*, mostTogether> m_contexts; ///< One for each segment.
    const float* m_first = nullptr;                          ///< The first slot's place in the first column.
};

} // namespace

void findNeighbors(StepContext& context) {
    const Instance& instance = context.instance;
    const Ring& ring = instance.ring;
    const auto write = [&](Neighbor* next) {
        std::array<RawColumn, 6> columns;
        static_assert(standard::velocity == standard::position + 3);
        for (std::size_t c = 0; c < columns.size(); ++c) {
            const Source base = context.program.channels[standard::position + c].base;
            columns[c] = base.kind == Source::Kind::column
                             ? RawColumn{ring.column(base.index)}
                             : RawColumn{nullptr, instance.uniforms.rebuilt()[base.index]};
        }
        const auto& [x, y, z, speedX, speedY, speedZ] = columns;
        for (std::size_t index = 0; index < ring.batchCount(); ++index) {
            const auto [first, count] = ring.batch(index);
            for (std::size_t slot = first; slot < first + count; ++slot) {
                if (ring.column(column::normalizedAge)[slot] < hole) {
                    *next++ = {{x[slot], y[slot], z[slot]},
                               {speedX[slot], speedY[slot], speedZ[slot]},
                               joinId(ring.column(column::idHigh)[slot], ring.column(column::idLow)[slot])};
                }
            }
        }
    };
    NeighborsAccess::fill(context.workspace.neighbors, ring.living(),
                          context.program.neighborRadius * instance.emitter.magnification.overall,
                          context.program.dimensions, write);
    context.frame.neighbors = &context.workspace.neighbors;
}

void updateLiving(Group group) {
    AdjacentRings adjacent{group.front().workspace};
    for (const StepContext& context : group) {
        const Ring& ring = context.instance.ring;
        if (ring.living() > 0 && context.frame.end > context.frame.start && !context.failure) {
            ring.isShort() ? adjacent.add(context) : updateAlone(context);
        }
    }
    adjacent.update();
}

} // namespace mote::detail
