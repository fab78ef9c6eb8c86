#include "compile/compilation.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Whether earlier effectors work out what this one reads from what it writes, as a force does from the position.
bool hasFeedback(const Compilation& compilation, std::size_t stage) {
    if (std::ranges::count(compilation.facts[stage].uses, Access::write, &Compilation::Use::access) == 0) {
        return false;
    }
    std::vector<bool> isFedBack(compilation.program.symbols.channelCount());
    const auto mark = [&](std::size_t each, Access access) {
        for (const Compilation::Use& use : compilation.facts[each].uses) {
            if (use.access == access) {
                use.mark(isFedBack);
            }
        }
    };
    const auto readsMarked = [&](const Compilation::Use& use) {
        return use.access == Access::read && use.touches(isFedBack);
    };
    mark(stage, Access::write);
    for (std::size_t earlier = 0; earlier < stage; ++earlier) {
        if (std::ranges::any_of(compilation.facts[earlier].uses, readsMarked)) {
            mark(earlier, Access::modify);
            mark(earlier, Access::write);
        }
    }
    return std::ranges::any_of(compilation.facts[stage].uses, readsMarked);
}

/// See `Plan::movers`.
std::vector<const Effector*> moversOf(const Compilation& compilation, std::size_t stage) {
    if (std::ranges::count(compilation.facts[stage].uses, Access::before, &Compilation::Use::access) == 0) {
        return {&compilation.program.stages[stage].effector};
    }
    std::vector<bool> isWatched(compilation.program.symbols.channelCount());
    for (const Compilation::Use& use : compilation.facts[stage].uses) {
        if (use.access == Access::before) {
            use.mark(isWatched);
        }
    }
    const auto moves = [&](const Compilation::Use& use) {
        return (use.access == Access::write || use.access == Access::modify) && use.touches(isWatched);
    };
    std::vector<const Effector*> movers;
    for (std::size_t each = 0; each < compilation.facts.size(); ++each) {
        const Compilation::StageFacts& facts = compilation.facts[each];
        if (each == stage || (facts.enabled && std::ranges::any_of(facts.uses, moves))) {
            movers.push_back(&compilation.program.stages[each].effector);
        }
    }
    return movers;
}

} // namespace

void planEffectors(Compilation& compilation) {
    Program& program = compilation.program;
    const auto duration =
        program.duration ? std::optional{static_cast<float>(toSeconds(*program.duration))} : std::nullopt;
    const bool isLocal = compilation.definition.settings.space == Space::local;
    for (std::size_t stage = 0; stage < program.stages.size(); ++stage) {
        Compilation::StageFacts& facts = compilation.facts[stage];
        Plan& plan = facts.plan.emplace(duration, program.loop, program.dimensions, isLocal,
                                        hasFeedback(compilation, stage), moversOf(compilation, stage));
        modelOf(program.stages[stage].effector).plan(plan);
        if (!plan.problem.empty()) {
            compilation.report(stage, plan.problem, "");
        }
        if (facts.enabled) {
            program.drainTime = std::max(program.drainTime, authoredTime(plan.drainTime));
            program.neighborRadius = std::max(program.neighborRadius, plan.neighborRadius);
            program.provisions.insert(program.provisions.end(), plan.provisions.begin(), plan.provisions.end());
        }
    }
}

} // namespace mote::detail
