#include "compile/compilation.hpp"

#include <algorithm>

namespace mote::detail {

void findSharing(Compilation& compilation) {
    Program& program = compilation.program;
    // A batch has one list, one provided value and one array of each object, so those cannot differ within it.
    program.sharesBatches = program.objectColumns.empty() && program.neighborRadius == 0;
    program.sharesCosmetics = true;
    for (std::size_t stage = 0; stage < program.stages.size(); ++stage) {
        const Compilation::StageFacts& facts = compilation.facts[stage];
        const Hooks& hooks = program.stages[stage].hooks;
        const auto isList = [](const auto& state) { return state.member->binding.isList; };
        const auto isObject = [](const Compilation::Use& use) { return use.selection.count == 0; };
        const auto isVaryingObject = [&](const Compilation::Use& use) {
            return isObject(use) && program.objectColumn(use.selection.first);
        };
        const bool shares = facts.fields.sharesBatches && facts.plan->provisions.empty() &&
                            std::ranges::none_of(facts.fields.states, isList);
        if (facts.isCosmetic && !facts.hoisted) {
            program.sharesCosmetics &= !facts.enabled || (shares && std::ranges::none_of(facts.uses, isVaryingObject));
        } else if (hooks.initialize || hooks.update) {
            // Even a disabled effector has its distributions drawn at birth.
            program.sharesBatches &= shares && std::ranges::none_of(facts.uses, isObject);
        }
        const auto isDrawn = [](const auto& input) { return static_cast<bool>(input.member->distribution); };
        program.sharesBatches &= !facts.isCosmetic || shares || std::ranges::none_of(facts.fields.inputs, isDrawn);
    }
    // Particles that may share a batch with strangers cannot act on each other.
    const auto mayCountTheLiving = [](const Program::Stage& stage) {
        return stage.hooks.endStep || (stage.hooks.beginStep && stage.hooks.stepping == Stepping::approximate);
    };
    program.leavesNoTrace = program.sharesBatches && program.capacityIsDerived &&
                            !program.changingUniforms[standard::lifetime] &&
                            std::ranges::none_of(program.stages, mayCountTheLiving);
}

} // namespace mote::detail
