#include "step/living.hpp"

#include "mote/detail/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace mote::detail {
namespace {

constexpr std::size_t batchesPerTask = 4;

/// Takes copies of the dying up to their last instant, for the sake of the events that they raise.
void updateDying(const StepContext& context, const BatchRunner& batch, Ring::Span span, const float* agesAtEnd,
                 std::size_t count) {
    Ring& ring = context.instance.ring;
    BatchRunner dying{context.frame, *context.workspace, ring, count};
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
    batch.update({nullptr, static_cast<float>(toSeconds(context.frame.end - context.frame.start))});
    return deaths + batch.finish();
}

} // namespace

void updateLiving(const StepContext& context) {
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
            deaths += updateBatch(context, *context.workspace, ring.batch(index));
        }
    }
    ring.removeDead(deaths);
}

} // namespace mote::detail
