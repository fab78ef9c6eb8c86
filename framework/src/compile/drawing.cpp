#include "compile/compilation.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Whether the stage runs when the particles are drawn.
bool runsWhenDrawn(const Compilation::StageFacts& facts) {
    return facts.enabled && facts.isCosmetic && !facts.hoisted;
}

void findDrawnColumns(const Compilation& compilation, Program& program) {
    std::vector<std::uint16_t>& columns = program.drawnColumns = {column::normalizedAge};
    const auto add = [&](Source source) {
        if (source.kind == Source::Kind::column && source.index < firstScratchColumn &&
            std::ranges::count(columns, source.index) == 0) {
            columns.push_back(source.index);
        }
    };
    const auto addChannels = [&](std::size_t first, std::size_t end) {
        for (const Program::Channel& channel : std::span{program.channels}.subspan(first, end - first)) {
            add(channel.cosmetic ? program.rebuiltFrom[channel.shown.index] : channel.shown);
        }
    };
    addChannels(standard::position, standard::velocity);
    addChannels(standard::angle, standard::spin);
    addChannels(standard::size, standard::tiling);
    for (std::size_t c = 0; program.seenVelocity && c < program.dimensions; ++c) {
        add({Source::Kind::column, static_cast<std::uint16_t>(*program.seenVelocity + c)});
    }
    if (program.cosmeticsReadAge) {
        add({Source::Kind::column, column::birthHigh});
        add({Source::Kind::column, column::birthLow});
        add(program.channels[standard::lifetime].base);
    }
    for (const Compilation::StageFacts& facts : compilation.facts) {
        if (!runsWhenDrawn(facts)) {
            continue;
        }
        for (const Compilation::Use& use : facts.uses) {
            if (use.selection.count > 0) {
                std::ranges::for_each(use.binding->from, add);
                std::ranges::for_each(use.binding->to, add); // The velocity, if it reads the speed.
            }
        }
        for (const auto& input : facts.fields.inputs) {
            if (input.member->distribution) {
                std::ranges::for_each(input.member->binding.from, add);
            }
        }
    }
}

std::optional<std::array<Growth, 3>> spriteGrowthOf(const Compilation& compilation) {
    static_assert(standard::scale == standard::size + 1);
    std::array<Growth, 3> sums{};
    for (const Compilation::StageFacts& facts : compilation.facts) {
        for (const Compilation::Use& use : facts.uses) {
            const auto [first, end] = use.channels();
            if (!runsWhenDrawn(facts) || use.access != Access::modify || first < standard::size ||
                end > standard::color) {
                continue;
            }
            const std::optional<Growth> growth = facts.plan->growth;
            if (!growth) {
                return std::nullopt;
            }
            for (Growth& sum : std::span{sums}.subspan(first - standard::size, end - first)) {
                sum = {sum.factor * growth->factor, sum.addend * growth->factor + growth->addend};
            }
        }
    }
    return sums;
}

} // namespace

void surveyDrawing(Compilation& compilation) {
    Program& program = compilation.program;
    findDrawnColumns(compilation, program);
    program.spriteGrowth = spriteGrowthOf(compilation);
}

} // namespace mote::detail
