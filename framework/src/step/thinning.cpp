#include "step/thinning.hpp"

#include "instance/status.hpp"

namespace mote::detail {
namespace {

/// Whether the events that a system raises come from particles that have been thinned, or from their offspring.
bool raisesThinnedEvents(const Instance& instance) {
    return (mayBeThinned(instance) && !instance.program->beginSteps.empty()) ||
           (instance.program->followsParent() && raisesThinnedEvents(*instance.parent));
}

/// Steps of the golden ratio fill any run of births evenly, and fall in step with no pattern of the index, as every
/// second birth would. Birth 0 is kept, and so is all that a lower quality keeps.
bool isKept(std::uint64_t birth, float quality) {
    return static_cast<double>(static_cast<std::uint32_t>(birth) * 0x9e3779b9U) < double{quality} * 0x1p32;
}

} // namespace

std::size_t thinNewborns(const Workspace::Newborns& newborns, const BatchRunner& batch) {
    const StepContext& context = *newborns.context;
    const Instance& root = context.instance.root();
    const float quality = root.quality * root.budgetShare;
    if (quality >= 1 || !mayBeThinned(context.instance)) {
        return 0;
    }
    std::size_t thinned = 0;
    for (const Workspace::BirthGroup& group :
         std::span{context.workspace.birthGroups}.subspan(newborns.groups.first, newborns.groups.count)) {
        const BirthQueue::Run& run = *group.run;
        if (run.follows != nullptr && raisesThinnedEvents(*context.instance.parent)) {
            continue;
        }
        const std::uint64_t serial = run.follows != nullptr
                                         ? Workspace::parentLog(context, *run.follows).events[run.event].serial
                                         : run.births.serial;
        // The length of a stream's run depends on the step, so only bursts count on from each other.
        const std::uint64_t first =
            (run.births.interval == 0 ? serial * run.births.count : 0) + run.births.firstIndex + group.firstBirth;
        for (std::size_t k = 0; k < group.count; ++k) {
            if (!isKept(first + k, quality)) {
                batch.columns()[column::normalizedAge][group.first + k] = hole;
                ++thinned;
            }
        }
    }
    return thinned;
}

} // namespace mote::detail
