// Sizes, colours and frames that only drawing reads are no part of a system's state. The effectors that make them are
// cosmetic: they run when the particles are read, into scratch memory, so that their results never leave the caches.

#include "compile/compilation.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

bool isOnlyDrawn(const Compilation::Use& use) {
    const std::size_t first = use.selection.first;
    return use.selection.count > 0 &&
           (first == standard::angle || (first >= standard::size && first <= standard::frame));
}

/// Whether a stage's results could be had again from the ring alone.
bool canWait(const Compilation& compilation, std::size_t stage) {
    const Compilation::StageFacts& facts = compilation.facts[stage];
    const Hooks& hooks = compilation.program.stages[stage].hooks;
    const auto isFit = [](const Compilation::Use& use) {
        return use.access == Access::modify
                   ? isOnlyDrawn(use)
                   : use.access == Access::read && use.selection.symbol->role() != StandardParameter::Role::accumulator;
    };
    return facts.plan->isCosmetic && hooks.stepping == Stepping::pointwise && !hooks.initialize &&
           facts.fields.raised.empty() && std::ranges::all_of(facts.uses, isFit) &&
           std::ranges::none_of(facts.fields.ports,
                                [](const auto& port) { return port.member->access == Access::own; });
}

} // namespace

void findCosmetics(Compilation& compilation) {
    if (compilation.program.fixedStep != Time{}) {
        return; // Fixed steps interpolate sizes from the step before, so those must be stored.
    }
    // The channels that later stages, which run in each step, use and change.
    std::vector<bool> isUsed(compilation.program.symbols.channelCount());
    std::vector<bool> isChanged(isUsed.size());
    const auto conflicts = [&](const Compilation::Use& use) {
        return use.touches(use.access == Access::modify ? isUsed : isChanged);
    };
    for (std::size_t stage = compilation.facts.size(); stage-- > 0;) {
        Compilation::StageFacts& facts = compilation.facts[stage];
        facts.isCosmetic = canWait(compilation, stage) && std::ranges::none_of(facts.uses, conflicts);
        for (const Compilation::Use& use : facts.uses) {
            if (!facts.isCosmetic && use.access != Access::start) {
                use.mark(isUsed);
            }
            if (!facts.isCosmetic && (use.access == Access::write || use.access == Access::modify)) {
                use.mark(isChanged);
            }
        }
    }
}

} // namespace mote::detail
