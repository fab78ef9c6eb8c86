#include "base/hash.hpp"
#include "compile/compilation.hpp"
#include "formula/code.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

using Kind = Source::Kind;
using Role = StandardParameter::Role;

Source source(Kind kind, std::size_t index) {
    return {kind, static_cast<std::uint16_t>(index)};
}

class Layout {
public:
    explicit Layout(Compilation& compilation)
        : m_compilation(compilation), m_program(compilation.program), m_channels(m_program.symbols.channelCount()) {}

    void run() {
        m_program.storedColumns = {"age", "birth high", "birth low", "id high", "id low"};
        surveyUses();
        placeBases();
        for (std::size_t stage = 0; stage < m_program.stages.size(); ++stage) {
            bindStage(stage);
        }
        findOffsetUpdates();
        addColumnsOfStyle();
        finish();
    }

private:
    struct Channel {
        const Symbol* symbol = nullptr;
        std::string key;
        bool flat = false; ///< The z of a standard vector in a 2D system.
        bool written = false;
        bool read = false;
        bool readInUpdate = false;
        Source current; ///< As the effectors so far leave it.
        std::optional<std::uint8_t> cosmetic;
        bool hasOwnColumn = false; ///< Into which it is rebuilt.
    };

    std::span<Channel> channelsOf(const Selection& selection) {
        return selection.count == 0 ? std::span<Channel>{}
                                    : std::span{m_channels}.subspan(selection.first, selection.count);
    }
    [[nodiscard]] std::size_t indexOf(const Channel& channel) const {
        return static_cast<std::size_t>(&channel - m_channels.data());
    }

    Source storedColumn(std::string key) {
        m_program.storedColumns.push_back(std::move(key));
        return source(Kind::column, std::min(m_program.storedColumns.size(), limits::columns) - 1);
    }

    Source scratchColumn(std::vector<std::uint16_t>& neededBy) {
        const Source column =
            source(Kind::column, firstScratchColumn + m_program.scratchColumnCount++ % limits::columns);
        neededBy.push_back(column.index);
        return column;
    }

    void makeVarying(const Symbol& object) {
        if (!m_program.objectColumn(object.first)) {
            m_program.objectColumns.push_back(object.first);
            m_program.bytesPerParticle += boxOf(object.initial)->size();
        }
    }

    void surveyUses() {
        for (const auto& [name, symbol] : m_program.symbols.all()) {
            for (std::size_t c = 0; c < symbol.count(); ++c) {
                Channel& channel = m_channels[symbol.first + c];
                channel.symbol = &symbol;
                channel.key = name + '.' + std::to_string(c);
                channel.flat = symbol.isFlatIn(m_program.dimensions) && c == 2;
            }
            if (symbol.count() == 0 && symbol.kind == Parameter::Kind::varying) {
                makeVarying(symbol);
            }
        }
        for (std::size_t stage = 0; stage < m_compilation.facts.size(); ++stage) {
            for (const Compilation::Use& use : m_compilation.facts[stage].uses) {
                surveyUse(use, m_program.stages[stage].hooks.update && !use.birthOnly);
            }
            for (const auto& inherited : m_compilation.facts[stage].inherits) {
                for (Channel& channel : channelsOf(inherited.second)) {
                    channel.written = true;
                }
            }
        }
    }

    void surveyUse(const Compilation::Use& use, bool inUpdate) {
        const bool writes = use.access == Access::start || use.access == Access::write;
        if (use.selection.count == 0 && writes && use.selection.symbol->kind != Parameter::Kind::uniform) {
            makeVarying(*use.selection.symbol);
        }
        for (Channel& channel : channelsOf(use.selection)) {
            channel.written |= writes;
            channel.read |= use.access != Access::start;
            channel.readInUpdate |= use.access != Access::start && inUpdate;
        }
    }

    [[nodiscard]] bool isVarying(const Channel& channel) const {
        const Symbol& symbol = *channel.symbol;
        if (channel.flat || symbol.kind == Parameter::Kind::uniform) {
            return false;
        }
        if (symbol.role() == Role::birthFrame) {
            const bool differs = m_compilation.definition.settings.space == Space::world || m_program.followsParent() ||
                                 symbol.first == standard::birthIndex;
            return channel.read && differs;
        }
        return channel.written || symbol.kind == Parameter::Kind::varying || symbol.name == param::position.name;
    }

    void placeBases() {
        m_program.overwrittenBy.resize(m_channels.size());
        for (Channel& channel : m_channels) {
            const std::size_t index = indexOf(channel);
            const Role role = channel.symbol->role();
            channel.current = source(Kind::uniform, index);
            if (index == standard::normalizedAge) {
                channel.current = source(Kind::column, column::normalizedAge);
            } else if (index == standard::age && channel.read) {
                channel.current = scratchColumn(m_program.updateScratch);
                m_program.ageColumn = channel.current.index;
            } else if (index == standard::speed) {
                channel.current = source(Kind::speed, 0);
            } else if (isVarying(channel)) {
                m_program.readsBirthFrame |= role == Role::birthFrame;
                const bool lasts = channel.readInUpdate || (role != Role::atBirth && role != Role::birthFrame);
                channel.current = lasts ? storedColumn(channel.key) : scratchColumn(m_program.birthScratch);
                m_program.defaults.push_back({channel.current.index, source(Kind::uniform, index)});
            } else if (channel.written && !channel.flat) {
                m_program.writtenUniforms.push_back(index);
            }
            m_program.channels.push_back({channel.current, channel.current, channel.current});
        }
        m_program.readsClock = m_channels[standard::time].read || m_channels[standard::progress].read;
    }

    /// Whether the effector only turns uniforms into uniforms, and so need not see the particles.
    [[nodiscard]] bool canHoist(std::size_t stage) {
        const Hooks& hooks = m_program.stages[stage].hooks;
        const Compilation::StageFacts& facts = m_compilation.facts[stage];
        const auto isUniform = [&](const Compilation::Use& use) {
            return (use.access == Access::read || use.access == Access::modify) && use.selection.count > 0 &&
                   std::ranges::all_of(channelsOf(use.selection),
                                       [](const Channel& c) { return c.current.kind == Kind::uniform; });
        };
        return hooks.stepping == Stepping::pointwise && hooks.update && !hooks.initialize &&
               facts.fields.raised.empty() && std::ranges::all_of(facts.uses, isUniform) &&
               std::ranges::any_of(facts.uses, [](const auto& use) { return use.access == Access::modify; }) &&
               std::ranges::none_of(facts.fields.inputs,
                                    [](const auto& in) {
                                        return in.member->distribution ||
                                               (in.member->code && in.member->code->isRandom);
                                    }) &&
               std::ranges::none_of(facts.fields.ports,
                                    [](const auto& port) { return port.member->access == Access::own; });
    }

    void bindStage(std::size_t stage) {
        Compilation::StageFacts& facts = m_compilation.facts[stage];
        facts.hoisted = canHoist(stage);
        bindPrivateMembers(stage);
        // Reads come first, so that an effector that reads what it modifies does not count as its reader.
        for (const bool modifications : {false, true}) {
            for (const Compilation::Use& use : facts.uses) {
                if ((use.access == Access::modify) == modifications) {
                    bindUse(stage, use);
                }
            }
        }
        for (const auto& [follows, own] : facts.inherits) {
            bindInheritedColumns(*follows, own);
        }
        if (facts.enabled) {
            schedule(stage);
        }
    }

    /// Until its use is bound, a named input is a constant too.
    void bindInput(const Program::Stage& owner, const FieldSurvey::FoundInput& found, const std::string& prefix) {
        const auto& [input, field, info] = found;
        Binding& binding = input->binding;
        binding.from.fill(source(Kind::constant, 0));
        binding.key = mix(owner.key, field);
        if (input->code) {
            std::fill_n(binding.from.begin(), binding.count, source(Kind::formula, 0));
            input->constant = {};
        } else if (input->distribution && owner.hooks.update && !info.birthOnly) {
            for (std::size_t c = 0; c < binding.count; ++c) {
                binding.from[c] = storedColumn(prefix + field + '.' + std::to_string(c));
            }
            m_program.drawn.push_back(input);
        } else if (input->distribution) {
            std::fill_n(binding.from.begin(), binding.count, source(Kind::drawn, 0));
        }
    }

    void bindPrivateMembers(std::size_t stage) {
        const Program::Stage& owner = m_program.stages[stage];
        const FieldSurvey& fields = m_compilation.facts[stage].fields;
        const std::string prefix = '#' + std::to_string(owner.id) + '/';
        for (const FieldSurvey::FoundInput& input : fields.inputs) {
            bindInput(owner, input, prefix);
        }
        for (const auto& [port, field, birthOnly] : fields.ports) {
            if (port->access != Access::own || !m_compilation.facts[stage].plan->usesParticleState) {
                continue;
            }
            Binding& binding = port->binding;
            while (numericType(++binding.count) != *port->type) {
            }
            for (std::size_t c = 0; c < binding.count; ++c) {
                binding.from[c] = binding.to[c] = storedColumn(prefix + field + '.' + std::to_string(c));
                m_program.defaults.push_back({binding.to[c].index, source(Kind::constant, 0)});
            }
        }
        for (const auto& [state, field, birthOnly] : fields.states) {
            if (state->binding.isList) {
                state->binding.index = static_cast<std::uint16_t>(m_program.lists.size());
                m_program.lists.push_back({prefix + field, state->binding.startsWithPoint});
                continue;
            }
            state->binding.index = static_cast<std::uint16_t>(m_program.state.size());
            m_program.state.push_back({prefix + field, state->binding.initial, stage, state->binding.isInteger});
        }
    }

    void bindUse(std::size_t stage, const Compilation::Use& use) {
        Binding& binding = *use.binding;
        if (use.selection.count == 0) {
            const auto column = m_program.objectColumn(use.selection.first);
            binding.from[0] = binding.to[0] =
                column ? source(Kind::column, *column) : source(Kind::uniform, use.selection.first);
            return;
        }
        std::size_t c = 0;
        for (Channel& channel : channelsOf(use.selection)) {
            if (channel.flat) {
                binding.from[c] = source(Kind::constant, 0);
            } else if (use.access == Access::modify) {
                binding.from[c] = binding.to[c] = modify(stage, channel);
                if (m_compilation.facts[stage].enabled && m_compilation.facts[stage].plan->overwrites) {
                    m_program.overwrittenBy[indexOf(channel)] = stage;
                }
            } else if (use.access == Access::read) {
                binding.from[c] = channel.current;
                m_program.cosmeticsReadAge |=
                    m_compilation.facts[stage].isCosmetic && indexOf(channel) == standard::age;
            } else if (use.access == Access::before) {
                binding.from[c] = before(channel);
            } else {
                binding.from[c] = binding.to[c] = m_program.channels[indexOf(channel)].base;
                if (use.access == Access::start && channel.current.kind == Kind::column &&
                    m_compilation.facts[stage].enabled && !m_compilation.facts[stage].plan->buildsOnStart) {
                    m_program.overwrittenBy[indexOf(channel)] = stage;
                }
            }
            ++c;
        }
        if (binding.from[0].kind == Kind::speed) {
            for (c = 0; c < 3; ++c) {
                binding.to[c] = m_channels[standard::velocity + c].current;
            }
        }
    }

    /// Returns the column, marked.
    Source markRebuilt(Source column, Source from) {
        m_program.isRebuilt.set(column.index);
        m_program.rebuiltFrom[column.index] = from;
        if (column.index < firstScratchColumn) {
            m_program.storedRebuilt.push_back(column.index);
        }
        column.isRebuilt = true;
        return column;
    }

    Source modify(std::size_t stage, Channel& channel) {
        if (m_compilation.facts[stage].hoisted) {
            // These stages run one at a time, and so share their columns.
            auto& results = m_program.stages[stage].uniformResults;
            if (results.size() == m_program.hoistedScratch.size()) {
                scratchColumn(m_program.hoistedScratch);
            }
            return source(Kind::column,
                          results.emplace_back(m_program.hoistedScratch[results.size()], channel.current.index).first);
        }
        if (m_compilation.facts[stage].isCosmetic && !channel.cosmetic) {
            channel.cosmetic = static_cast<std::uint8_t>(m_program.cosmeticScratch.size());
            channel.current = markRebuilt(scratchColumn(m_program.cosmeticScratch), channel.current);
        } else if (!channel.hasOwnColumn && !channel.cosmetic) {
            const Source column = channel.symbol->role() == Role::accumulator ? scratchColumn(m_program.updateScratch)
                                                                              : storedColumn(channel.key + " rebuilt");
            channel.current = markRebuilt(column, channel.current);
            channel.hasOwnColumn = true;
        }
        return channel.current;
    }

    Source before(const Channel& channel) {
        if (channel.current.kind != Kind::column) {
            return channel.current;
        }
        m_program.updateAtBirth |= channel.hasOwnColumn;
        const auto taken = std::ranges::find(m_program.copiesBefore, channel.current.index,
                                             [](const auto& fill) { return fill.from.index; });
        if (taken != m_program.copiesBefore.end()) {
            return source(Kind::column, taken->column);
        }
        const Source column = scratchColumn(m_program.updateScratch);
        m_program.copiesBefore.push_back({column.index, channel.current});
        return column;
    }

    void bindInheritedColumns(const Follows& follows, const Selection& own) {
        const Symbol& theirs = *m_compilation.parentProgram()->symbols.find(own.symbol->name);
        for (std::size_t channel = own.first; channel < own.first + own.count; ++channel) {
            m_program.inheritedColumns.push_back(
                {&follows, m_program.channels[channel].base.index, theirs.first + channel - own.symbol->first});
        }
    }

    void schedule(std::size_t stage) {
        const Program::Stage& owner = m_program.stages[stage];
        const Compilation::StageFacts& facts = m_compilation.facts[stage];
        const auto addIf = [&](bool wanted, std::vector<Program::Call>& calls) {
            if (wanted) {
                calls.push_back({&modelOf(owner.effector), owner.key});
            }
        };
        addIf(owner.hooks.reset, m_program.resets);
        addIf(owner.hooks.beginStep, m_program.beginSteps);
        addIf(owner.hooks.initialize, m_program.initializers);
        addIf(owner.hooks.update && !facts.hoisted, facts.isCosmetic ? m_program.cosmetics : m_program.updates);
        addIf(owner.hooks.endStep, m_program.endSteps);
        m_program.effectors.push_back(&owner.effector);
        if (facts.hoisted) {
            m_program.hoisted.push_back(stage);
        }
        m_program.updateAtBirth |= facts.plan && facts.plan->updateAtBirth;
    }

    void findOffsetUpdates() {
        std::vector<bool> isNeeded(m_channels.size());
        std::fill_n(isNeeded.begin() + standard::position, 3, true);
        const auto modifiesNeeded = [&](const Compilation::Use& use) {
            return use.access == Access::modify && use.touches(isNeeded);
        };
        for (std::size_t index = m_program.stages.size(); index-- > 0;) {
            const Compilation::StageFacts& facts = m_compilation.facts[index];
            const Program::Stage& stage = m_program.stages[index];
            if (facts.enabled && !facts.hoisted && stage.hooks.update && stage.hooks.stepping == Stepping::pointwise &&
                std::ranges::any_of(facts.uses, modifiesNeeded)) {
                m_program.offsetUpdates.insert(m_program.offsetUpdates.begin(), {&modelOf(stage.effector), stage.key});
                std::ranges::for_each(facts.uses, [&](const Compilation::Use& use) { use.mark(isNeeded); });
            }
        }
    }

    void addColumnsOfStyle() {
        const auto add = [&](std::initializer_list<const char*> keys, std::size_t count) {
            for (const char* key : std::span{keys}.first(count)) {
                m_program.defaults.push_back({storedColumn(key).index, source(Kind::constant, 0)});
            }
            return m_program.defaults[m_program.defaults.size() - count].column;
        };
        const Style style = m_compilation.style();
        if (style == Style::facingVelocity) {
            m_program.seenVelocity = add({"seen x", "seen y", "seen z"}, m_program.dimensions);
        } else if (style == Style::ribbon) {
            m_program.strand = add({"strand", "link"}, 2);
        }
    }

    Source shown(const Channel& channel) {
        const std::size_t first = channel.symbol->first;
        const bool moves = first == standard::position || first == standard::size || first == standard::scale ||
                           first == standard::angle;
        if (m_program.fixedStep == Time{} || !moves || channel.current.kind != Kind::column) {
            return channel.current;
        }
        const Source previous = storedColumn(channel.key + " previous");
        const Source blended = storedColumn(channel.key + " shown");
        m_program.interpolated.push_back(
            {channel.current.index, previous.index, blended.index, first == standard::angle});
        m_program.updateAtBirth = true; // A newborn's previous values are those of its birth.
        return blended;
    }

    void finish() {
        for (const Channel& channel : m_channels) {
            m_program.channels[indexOf(channel)].result = channel.current;
            m_program.channels[indexOf(channel)].shown = shown(channel);
            m_program.channels[indexOf(channel)].cosmetic = channel.cosmetic;
        }
        if (m_channels[standard::pixelSnap].current.kind == Kind::column) {
            m_compilation.report(quote(param::pixelSnap.name) + " cannot differ between particles", "effectors");
        }
        if (m_channels[standard::threshold].current.kind == Kind::column &&
            !m_compilation.scope.declaresOwn(param::threshold.name)) {
            m_compilation.report(quote(param::threshold.name) + " cannot differ between particles", "effectors");
        }
        if (m_compilation.style() != Style::trail || !m_program.objectColumn(standard::history)) {
            m_program.drainTime = {};
        }
        m_program.bytesPerParticle += m_program.storedColumns.size() * sizeof(float);
        if (std::max(m_program.storedColumns.size(), m_program.scratchColumnCount) > limits::columns) {
            m_compilation.report("a particle carries more than " + std::to_string(limits::columns) + " numbers",
                                 "effectors");
        }
    }

    Compilation& m_compilation;
    Program& m_program;
    std::vector<Channel> m_channels;
};

} // namespace

void layOut(Compilation& compilation) {
    Layout{compilation}.run();
}

} // namespace mote::detail
