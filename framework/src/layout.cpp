#include "binder.hpp"
#include "hash.hpp"
#include "looks.hpp"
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
    explicit Layout(Binder& binder)
        : m_binder(binder), m_program(binder.program), m_channels(m_program.symbols.channelCount()) {}

    void run() {
        m_program.storedColumns = {"age", "birth high", "birth low", "id high", "id low"};
        surveyUses();
        placeBases();
        findLooks(m_binder);
        for (std::size_t stage = 0; stage < m_program.stages.size(); ++stage) {
            bindStage(stage);
        }
        findOffsetUpdates(m_binder);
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
        std::optional<std::uint8_t> look;
        bool hasOwnColumn = false;             ///< Into which it is rebuilt.
        std::optional<std::size_t> modifiedBy; ///< The last stage to have done so.
        std::optional<std::size_t> firstMover; ///< The first stage to write it without looking at its way.
        std::optional<std::size_t> firstSetter;
        bool awaitsReader = false;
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
                channel.flat = m_program.dimensions == 2 && symbol.standard != nullptr && symbol.count() == 3 && c == 2;
            }
            if (symbol.count() == 0 && symbol.kind == Parameter::Kind::varying) {
                makeVarying(symbol);
            }
        }
        for (std::size_t stage = 0; stage < m_binder.facts.size(); ++stage) {
            for (const Binder::Use& use : m_binder.facts[stage].uses) {
                noteWriter(stage, use);
                surveyUse(use, m_program.stages[stage].hooks.update && !use.birthOnly);
            }
            for (const auto& inherited : m_binder.facts[stage].inherits) {
                for (Channel& channel : channelsOf(inherited.second)) {
                    channel.written = true;
                }
            }
        }
    }

    void noteWriter(std::size_t stage, const Binder::Use& use) {
        const auto& uses = m_binder.facts[stage].uses;
        for (Channel& channel : use.access == Access::start ? channelsOf(use.selection) : std::span<Channel>{}) {
            channel.firstSetter = channel.firstSetter.value_or(stage);
        }
        if (use.access == Access::write && std::ranges::count(uses, Access::before, &Binder::Use::access) == 0) {
            for (Channel& channel : channelsOf(use.selection)) {
                channel.firstMover = channel.firstMover.value_or(stage);
            }
        }
    }

    void surveyUse(const Binder::Use& use, bool inUpdate) {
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
            const bool differs = m_binder.node.settings.space == Space::world || m_program.followsParent ||
                                 symbol.first == slot::birthIndex;
            return channel.read && differs;
        }
        return channel.written || symbol.kind == Parameter::Kind::varying || symbol.name == param::position.name;
    }

    void placeBases() {
        m_program.writtenUniforms.resize(m_channels.size());
        m_program.overwrittenBy.resize(m_channels.size());
        for (Channel& channel : m_channels) {
            const std::size_t index = indexOf(channel);
            const Role role = channel.symbol->role();
            channel.current = source(Kind::uniform, index);
            if (index == slot::normalizedAge) {
                channel.current = source(Kind::column, column::normalizedAge);
            } else if (index == slot::age && channel.read) {
                channel.current = scratchColumn(m_program.updateScratch);
                m_program.ageColumn = channel.current.index;
            } else if (index == slot::speed) {
                channel.current = source(Kind::speed, 0);
            } else if (isVarying(channel)) {
                m_program.readsBirthFrame |= role == Role::birthFrame;
                const bool lasts = channel.readInUpdate || (role != Role::atBirth && role != Role::birthFrame);
                channel.current = lasts ? storedColumn(channel.key) : scratchColumn(m_program.birthScratch);
                m_program.defaults.push_back({channel.current.index, source(Kind::uniform, index)});
            } else {
                m_program.writtenUniforms[index] = channel.written && !channel.flat;
            }
            m_program.channels.push_back({channel.current, channel.current, channel.current});
        }
        m_program.readsClock = m_channels[slot::time].read || m_channels[slot::progress].read;
    }

    /// Whether the effector only turns uniforms into uniforms, and so need not see the particles.
    [[nodiscard]] bool canHoist(std::size_t stage) {
        const Hooks& hooks = m_program.stages[stage].hooks;
        const Binder::StageFacts& facts = m_binder.facts[stage];
        const auto isUniform = [&](const Binder::Use& use) {
            return (use.access == Access::read || use.access == Access::modify) && use.selection.count > 0 &&
                   std::ranges::all_of(channelsOf(use.selection),
                                       [](const Channel& c) { return c.current.kind == Kind::uniform; });
        };
        return hooks.stepping == Stepping::pointwise && hooks.update && !hooks.initialize &&
               facts.fields.raised.empty() && std::ranges::all_of(facts.uses, isUniform) &&
               std::ranges::any_of(facts.uses, [](const auto& use) { return use.access == Access::modify; }) &&
               std::ranges::none_of(facts.fields.inputs,
                                    [](const auto& in) { return static_cast<bool>(in.member->distribution); }) &&
               std::ranges::none_of(facts.fields.ports,
                                    [](const auto& port) { return port.member->access == Access::own; });
    }

    void bindStage(std::size_t stage) {
        Binder::StageFacts& facts = m_binder.facts[stage];
        facts.hoisted = canHoist(stage);
        bindPrivateMembers(stage);
        // Reads come first, so that an effector that reads what it modifies does not count as its reader.
        for (const bool modifications : {false, true}) {
            for (const Binder::Use& use : facts.uses) {
                if ((use.access == Access::modify) == modifications) {
                    bindUse(stage, use);
                }
            }
        }
        for (const auto& [follows, own] : facts.inherits) {
            bindLegacy(*follows, own);
        }
        if (facts.enabled) {
            schedule(stage);
        }
    }

    void bindPrivateMembers(std::size_t stage) {
        const Program::Stage& owner = m_program.stages[stage];
        const Inspector& fields = m_binder.facts[stage].fields;
        const std::string prefix = '#' + std::to_string(owner.id) + '/';
        for (const auto& [input, field, birthOnly] : fields.inputs) {
            Binding& binding = input->binding;
            binding.from.fill(source(Kind::constant, 0));
            if (!input->distribution) {
                continue;
            }
            binding.key = mix(owner.key, field);
            const bool lasts = owner.hooks.update && !birthOnly;
            for (std::size_t c = 0; c < binding.count; ++c) {
                binding.from[c] =
                    lasts ? storedColumn(prefix + field + '.' + std::to_string(c)) : source(Kind::drawn, 0);
            }
            if (lasts) {
                m_program.drawn.push_back(input);
            }
        }
        for (const auto& [port, field, birthOnly] : fields.ports) {
            if (port->access != Access::own || !m_binder.facts[stage].plan->usesParticleState) {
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
                m_program.lists.push_back(prefix + field);
                continue;
            }
            state->binding.index = static_cast<std::uint16_t>(m_program.state.size());
            m_program.state.push_back({prefix + field, state->binding.initial, stage, state->binding.isInteger});
        }
    }

    void bindUse(std::size_t stage, const Binder::Use& use) {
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
                if (m_binder.facts[stage].enabled && m_binder.facts[stage].plan->overwrites) {
                    m_program.overwrittenBy[indexOf(channel)] = stage;
                }
            } else if (use.access == Access::read) {
                binding.from[c] = channel.current;
                m_program.looksReadAge |= m_binder.facts[stage].isLook && indexOf(channel) == slot::age;
                channel.awaitsReader = false;
                checkRead(stage, use, channel, c);
            } else if (use.access == Access::before) {
                binding.from[c] = before(stage, use, channel);
            } else {
                binding.from[c] = binding.to[c] = m_program.channels[indexOf(channel)].base;
                checkOrder(stage, use, channel, c);
                if (use.access == Access::start && channel.current.kind == Kind::column &&
                    m_binder.facts[stage].enabled && !m_binder.facts[stage].plan->buildsOnStart) {
                    m_program.overwrittenBy[indexOf(channel)] = stage;
                }
            }
            ++c;
        }
        if (binding.from[0].kind == Kind::speed) {
            for (c = 0; c < 3; ++c) {
                binding.to[c] = m_channels[slot::velocity + c].current;
            }
        }
    }

    void checkOrder(std::size_t stage, const Binder::Use& use, const Channel& channel, std::size_t component) const {
        if (use.access == Access::write && channel.hasOwnColumn && channel.modifiedBy && component == 0) {
            const std::string earlier{m_program.stages[*channel.modifiedBy].effector.name()};
            m_binder.report(stage,
                            "writes " + quote(channel.symbol->name) + " after " + earlier +
                                " has modified it; put it before " + earlier,
                            use.field);
        }
    }

    void checkRead(std::size_t stage, const Binder::Use& use, const Channel& channel, std::size_t component) const {
        const Hooks& hooks = m_program.stages[stage].hooks;
        const std::size_t index = indexOf(channel);
        std::string problem;
        if (channel.current.kind != Kind::uniform && !hooks.update && !hooks.initialize) {
            problem = " differs between particles, but this needs one value; a curve on it must run by Time, Progress "
                      "or another uniform";
        } else if (index == slot::progress && !m_program.duration) {
            problem = " needs a duration";
        } else if (index == slot::heading && channel.firstSetter > stage) {
            problem = " is read before it is set; put this after StartPosition";
        }
        if (!problem.empty() && component == 0) {
            m_binder.report(stage, quote(channel.symbol->name) + problem, use.field);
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
        channel.modifiedBy = stage;
        channel.awaitsReader = channel.symbol->role() == Role::accumulator;
        if (m_binder.facts[stage].hoisted) {
            // These stages run one at a time, and so share their columns.
            auto& results = m_program.stages[stage].uniformResults;
            if (results.size() == m_program.hoistedScratch.size()) {
                scratchColumn(m_program.hoistedScratch);
            }
            return source(Kind::column,
                          results.emplace_back(m_program.hoistedScratch[results.size()], channel.current.index).first);
        }
        if (m_binder.facts[stage].isLook && !channel.look) {
            channel.look = static_cast<std::uint8_t>(m_program.lookScratch.size());
            channel.current = markRebuilt(scratchColumn(m_program.lookScratch), channel.current);
        } else if (!channel.hasOwnColumn && !channel.look) {
            const Source column =
                channel.awaitsReader ? scratchColumn(m_program.updateScratch) : storedColumn(channel.key + " rebuilt");
            channel.current = markRebuilt(column, channel.current);
            channel.hasOwnColumn = true;
        }
        return channel.current;
    }

    Source before(std::size_t stage, const Binder::Use& use, const Channel& channel) {
        if (channel.symbol->role() != Role::plain) {
            m_binder.report(stage, quote(channel.symbol->name) + " is not remembered from the start of a step",
                            use.field);
        }
        if (channel.firstMover > stage && !std::exchange(m_binder.facts[stage].isMisplaced, true)) {
            const std::string later{m_program.stages[*channel.firstMover].effector.name()};
            m_binder.report(
                stage, "follows the change of " + quote(channel.symbol->name) + " in a step; put it after " + later,
                use.field);
        }
        if (channel.current.kind != Kind::column) {
            return channel.current;
        }
        m_program.updateAtBirth |= channel.hasOwnColumn;
        const auto taken = std::ranges::find(m_program.snapshots, channel.current.index,
                                             [](const auto& fill) { return fill.from.index; });
        if (taken != m_program.snapshots.end()) {
            return source(Kind::column, taken->column);
        }
        const Source column = scratchColumn(m_program.updateScratch);
        m_program.snapshots.push_back({column.index, channel.current});
        return column;
    }

    void bindLegacy(const Follows& follows, const Selection& own) {
        Program& parent = m_binder.parent->program;
        const std::size_t theirs = parent.symbols.find(own.symbol->name)->first + (own.first - own.symbol->first);
        for (std::size_t c = 0; c < own.count; ++c) {
            m_program.legacies.push_back(
                {&follows, m_program.channels[own.first + c].base.index, parent.exports.size()});
            parent.exports.push_back(parent.channels[theirs + c].result);
            parent.exportsLooks |= parent.channels[theirs + c].look.has_value();
        }
    }

    void schedule(std::size_t stage) {
        const Program::Stage& owner = m_program.stages[stage];
        const Binder::StageFacts& facts = m_binder.facts[stage];
        const auto addIf = [&](bool wanted, std::vector<Program::Call>& calls) {
            if (wanted) {
                calls.push_back({&modelOf(owner.effector), owner.key});
            }
        };
        addIf(owner.hooks.reset, m_program.resets);
        addIf(owner.hooks.beginStep, m_program.beginSteps);
        addIf(owner.hooks.initialize, m_program.initializers);
        addIf(owner.hooks.update && !facts.hoisted, facts.isLook ? m_program.looks : m_program.updates);
        addIf(owner.hooks.endStep, m_program.endSteps);
        m_program.effectors.push_back(&owner.effector);
        if (facts.hoisted) {
            m_program.hoisted.push_back(stage);
        }
        m_program.updateAtBirth |= facts.plan && facts.plan->updateAtBirth;
    }

    void addColumnsOfStyle() {
        const auto add = [&](std::initializer_list<const char*> keys, std::size_t count) {
            for (const char* key : std::span{keys}.first(count)) {
                m_program.defaults.push_back({storedColumn(key).index, source(Kind::constant, 0)});
            }
            return m_program.defaults[m_program.defaults.size() - count].column;
        };
        const Style style = *m_binder.declaredValue(param::style.name).as<Style>();
        if (style == Style::facingVelocity) {
            m_program.seenVelocity = add({"seen x", "seen y", "seen z"}, m_program.dimensions);
        } else if (style == Style::ribbon) {
            m_program.strand = add({"strand", "link"}, 2);
        }
    }

    Source shown(const Channel& channel) {
        const std::size_t first = channel.symbol->first;
        const bool moves =
            first == slot::position || first == slot::size || first == slot::scale || first == slot::angle;
        if (m_program.fixedStep == Time{} || !moves || channel.current.kind != Kind::column) {
            return channel.current;
        }
        const Source previous = storedColumn(channel.key + " previous");
        const Source blended = storedColumn(channel.key + " shown");
        m_program.interpolated.push_back({channel.current.index, previous.index, blended.index, first == slot::angle});
        m_program.updateAtBirth = true; // A newborn's previous values are those of its birth.
        return blended;
    }

    void finish() {
        const Symbol* reported = nullptr;
        for (const Channel& channel : m_channels) {
            m_program.channels[indexOf(channel)].result = channel.current;
            m_program.channels[indexOf(channel)].shown = shown(channel);
            m_program.channels[indexOf(channel)].look = channel.look;
            if (channel.awaitsReader && channel.modifiedBy && channel.symbol != reported) {
                reported = channel.symbol;
                const char* remedy = reported->first == slot::spinScale ? "add Spin after it" : "add Motion after it";
                m_binder.report(*channel.modifiedBy,
                                "changes " + quote(reported->name) + ", which nothing reads afterwards; " + remedy, "");
            }
        }
        if (m_channels[slot::pixelSnap].current.kind == Kind::column) {
            m_binder.report(quote(param::pixelSnap.name) + " cannot differ between particles", "effectors");
        }
        m_program.drawnColumns = drawnColumnsOf(m_program);
        m_program.bytesPerParticle += (m_program.storedColumns.size() + m_program.lookScratch.size()) * sizeof(float);
        if (std::max(m_program.storedColumns.size(), m_program.scratchColumnCount) > limits::columns) {
            m_binder.report("a particle carries more than " + std::to_string(limits::columns) + " numbers",
                            "effectors");
        }
    }

    Binder& m_binder;
    Program& m_program;
    std::vector<Channel> m_channels;
};

} // namespace

void layOut(Binder& binder) {
    Layout{binder}.run();
}

} // namespace mote::detail
