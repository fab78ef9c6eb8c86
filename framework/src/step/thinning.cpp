#include "step/thinning.hpp"

#include "instance/status.hpp"

#include <cmath>

namespace mote::detail {
namespace {

/// Whether the events that a system raises come from particles that have been thinned, or from their offspring.
bool raisesThinnedEvents(const Instance& instance) {
    return mayBeThinned(instance) || (instance.program->followsParent() && raisesThinnedEvents(*instance.parent));
}

/// Of any run of births, this keeps the share `quality` to within one, and it keeps birth 0.
bool isKept(std::uint64_t birth, double quality) {
    const auto number = static_cast<double>(birth & 0xffff'ffffU);
    return std::ceil((number + 1) * quality) > std::ceil(number * quality);
}

} // namespace

std::size_t thinNewborns(const Workspace::Newborns& newborns, const BatchRunner& batch) {
    const StepContext& context = *newborns.context;
    const float quality = context.instance.root().quality;
    if (quality >= 1 || !mayBeThinned(context.instance)) {
        return 0;
    }
    // Without this, 0.1 would be a little more than a tenth, and keep 11 of 100.
    const double share = std::round(double{quality} * 1e6) / 1e6 * (1 - 1e-15);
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
            if (!isKept(first + k, share)) {
                batch.columns()[column::normalizedAge][group.first + k] = hole;
                ++thinned;
            }
        }
    }
    return thinned;
}

} // namespace mote::detail
