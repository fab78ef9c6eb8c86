#include "looks.hpp"

#include "batch_runner.hpp"
#include "binder.hpp"

#include <algorithm>
#include <mutex>

namespace mote::detail {
namespace {

bool isOnlyDrawn(const Binder::Use& use) {
    const std::size_t first = use.selection.first;
    return use.selection.count > 0 && (first == slot::angle || (first >= slot::size && first <= slot::frame));
}

/// Whether a stage's results could be had again from the ring alone.
bool canWait(const Binder& binder, std::size_t stage) {
    const Binder::StageFacts& facts = binder.facts[stage];
    const Hooks& hooks = binder.program.stages[stage].hooks;
    const auto isFit = [](const Binder::Use& use) {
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

void findLooks(Binder& binder) {
    // By the stages that come later, and run in each step.
    std::vector<bool> isUsed(binder.program.symbols.channelCount());
    std::vector<bool> isChanged(isUsed.size());
    const auto conflicts = [&](const Binder::Use& use) {
        const auto [first, end] = use.channels();
        const std::vector<bool>& taken = use.access == Access::modify ? isUsed : isChanged;
        return std::any_of(taken.begin() + static_cast<std::ptrdiff_t>(first),
                           taken.begin() + static_cast<std::ptrdiff_t>(end), std::identity{});
    };
    // Fixed steps interpolate sizes from the step before.
    for (std::size_t stage = binder.program.fixedStep == Time{} ? binder.facts.size() : 0; stage-- > 0;) {
        Binder::StageFacts& facts = binder.facts[stage];
        facts.isLook = canWait(binder, stage) && std::ranges::none_of(facts.uses, conflicts);
        for (const Binder::Use& use : facts.uses) {
            for (auto [channel, end] = use.channels(); channel < end && !facts.isLook && use.access != Access::start;
                 ++channel) {
                isUsed[channel] = true;
                isChanged[channel] = isChanged[channel] || use.access == Access::write || use.access == Access::modify;
            }
        }
    }
}

void findOffsetUpdates(Binder& binder) {
    Program& program = binder.program;
    std::vector<bool> isNeeded(program.symbols.channelCount());
    std::fill_n(isNeeded.begin() + slot::position, 3, true);
    const auto modifiesNeeded = [&](const Binder::Use& use) {
        const auto [first, end] = use.channels();
        return use.access == Access::modify &&
               std::any_of(isNeeded.begin() + static_cast<std::ptrdiff_t>(first),
                           isNeeded.begin() + static_cast<std::ptrdiff_t>(end), std::identity{});
    };
    for (std::size_t index = binder.facts.size(); index-- > 0;) {
        const Binder::StageFacts& facts = binder.facts[index];
        const Program::Stage& stage = program.stages[index];
        if (!facts.enabled || facts.hoisted || !stage.hooks.update || stage.hooks.stepping != Stepping::pointwise ||
            std::ranges::none_of(facts.uses, modifiesNeeded)) {
            continue;
        }
        program.offsetUpdates.insert(program.offsetUpdates.begin(), {&modelOf(stage.effector), stage.key});
        for (const Binder::Use& use : facts.uses) {
            for (auto [channel, end] = use.channels(); channel < end; ++channel) {
                isNeeded[channel] = true;
            }
        }
    }
}

std::vector<std::uint16_t> drawnColumnsOf(const Program& program) {
    std::vector<std::uint16_t> columns{column::normalizedAge};
    for (std::size_t index = slot::position; index <= slot::frame; ++index) {
        const Program::Channel& channel = program.channels[index];
        const Source source = channel.look ? channel.base : channel.shown;
        const bool isDrawn = index < slot::velocity || (index >= slot::angle && index != slot::spin);
        if (isDrawn && source.kind == Source::Kind::column && source.index < firstScratchColumn) {
            columns.push_back(source.index);
        }
    }
    return columns;
}

void visitLooks(const Node& node, Ring::Span span, FunctionRef<void(const float* const*)> visit) {
    const Workspace::Lease workspace;
    // Looks write nothing but scratch memory.
    BatchRunner batch{{const_cast<Node&>(node), node.run.clock, node.run.clock}, *workspace, span};
    batch.showAsStored();
    std::array<const float*, BatchRunner::mostLooks> looks{};
    try {
        looks = batch.runLooks();
    } catch (...) {
        node.rethrowWithPath();
    }
    visit(looks.data());
}

const float* storedLook(const Node& node, std::size_t look) {
    Ring& ring = const_cast<Ring&>(node.ring);
    if (!ring.looksAreCurrent.isSet()) {
        static std::mutex mutex;
        const std::scoped_lock lock{mutex};
        for (std::size_t index = 0; !ring.looksAreCurrent.isSet() && index < ring.batchCount(); ++index) {
            const Ring::Span span = ring.batch(index);
            visitLooks(node, span, [&](const float* const* columns) {
                for (std::size_t c = 0; c < node.program->lookScratch.size(); ++c) {
                    std::copy_n(columns[c], span.count, ring.column(ring.columnCount() + c) + span.first);
                }
            });
        }
        ring.looksAreCurrent.set();
    }
    return ring.column(ring.columnCount() + look);
}

} // namespace mote::detail
