#include "compile/capacity.hpp"
#include "compile/compilation.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

/// Follows which channels change within a step. An effector that sums over time is exact if none of its inputs do.
class DataFlow {
public:
    explicit DataFlow(const Compilation& compilation)
        : m_compilation(compilation), m_changes(compilation.program.channels.size()), m_lastWriter(m_changes.size()),
          m_isUntraceable(m_changes.size()) {
        for (const std::size_t channel : {standard::normalizedAge, standard::age, standard::time, standard::progress}) {
            m_changes[channel] = true;
        }
        for (const Program::Inherited& inherited : compilation.program.inherited) {
            const Scope* ancestor = &compilation.scope;
            for (std::size_t level = 0; level < inherited.levels; ++level) {
                ancestor = ancestor->parent;
            }
            if (!inherited.isObject && !inherited.fromBase) {
                m_changes[inherited.to] = ancestor->program.changingUniforms[inherited.from];
            }
        }
        for (std::size_t stage = 0; stage < compilation.facts.size(); ++stage) {
            forChannels(stage, Access::write, [&](std::size_t channel) {
                m_changes[channel] = true;
                m_lastWriter[channel] = stage;
            });
        }
    }

    /// Runs the stages that work on uniforms, which a step runs first, and returns which uniforms change.
    std::vector<bool> followUniforms() {
        for (const std::size_t stage : m_compilation.program.hoisted) {
            follow(stage);
        }
        std::vector<bool> changing = m_changes;
        for (std::size_t channel = 0; channel < changing.size(); ++channel) {
            if (m_lastWriter[channel] && !m_compilation.program.writesUniform(channel)) {
                changing[channel] = false;
            }
        }
        return changing;
    }

    /// Says what keeps the system from being exact.
    std::vector<std::string> inexactParts(const std::vector<bool>& changingUniforms) {
        std::vector<std::string> causes;
        // What a newborn takes from a changing uniform depends on the step that it is born in.
        if (std::ranges::any_of(m_compilation.program.defaults, [&](const Program::Fill& fill) {
                return fill.from.kind == Source::Kind::uniform && changingUniforms[fill.from.index];
            })) {
            causes.emplace_back("newborns start from a uniform that changes");
        }
        for (std::size_t stage = 0; stage < m_compilation.facts.size(); ++stage) {
            if (m_compilation.facts[stage].enabled && !m_compilation.facts[stage].hoisted && !follow(stage)) {
                causes.push_back(std::string{m_compilation.program.stages[stage].effector.name()} +
                                 " is not exact, or reads something that changes within a step");
            }
        }
        return causes;
    }

    /// After `inexactParts`: which channels are columns that change.
    [[nodiscard]] std::vector<bool> changingColumns() const {
        std::vector<bool> changing = m_changes;
        for (std::size_t channel = 0; channel < changing.size(); ++channel) {
            if (m_compilation.program.channels[channel].result.kind == Source::Kind::uniform) {
                changing[channel] = false;
            }
        }
        return changing;
    }

private:
    template <class Visit>
    void forChannels(std::size_t stage, Access access, const Visit& visit) const {
        for (const Compilation::Use& use : m_compilation.facts[stage].uses) {
            const auto [first, end] = use.channels();
            for (std::size_t channel = first;
                 channel < end && use.access == access && m_compilation.facts[stage].enabled; ++channel) {
                visit(channel);
            }
        }
    }

    /// Returns whether the stage is exact.
    bool follow(std::size_t stage) {
        const Hooks& hooks = m_compilation.program.stages[stage].hooks;
        std::vector<bool> isTraced(m_changes.size());
        isTraced[standard::age] = isTraced[standard::normalizedAge] = true;
        forChannels(stage, Access::before, [&](std::size_t channel) { isTraced[channel] = !m_isUntraceable[channel]; });
        for (const Compilation::Use& use : m_compilation.facts[stage].uses) {
            if (const auto [first, end] = use.channels(); use.isInFormula) { // No effector traces a formula.
                std::fill_n(isTraced.begin() + static_cast<std::ptrdiff_t>(first), end - first, false);
            }
        }

        bool readsChange = false;
        bool readsUntraced = false;
        bool readsStale = false;
        forChannels(stage, Access::read, [&](std::size_t channel) {
            const bool isUniform = m_compilation.program.channels[channel].base.kind == Source::Kind::uniform;
            const bool changes = m_changes[channel] && (hooks.update || isUniform);
            readsChange |= changes;
            readsUntraced |= changes && !isTraced[channel];
            readsStale |= m_lastWriter[channel] > stage;
        });
        const bool steps = hooks.update || hooks.beginStep || hooks.endStep;
        const bool pointwise = hooks.stepping == Stepping::pointwise;
        forChannels(stage, Access::modify, [&](std::size_t channel) {
            m_changes[channel] = m_changes[channel] || readsChange || !pointwise;
            m_isUntraceable[channel] = m_isUntraceable[channel] || readsUntraced;
        });
        const Plan& plan = *m_compilation.facts[stage].plan;
        if (plan.tracesStep) {
            return !readsUntraced;
        }
        if (steps && (hooks.stepping == Stepping::approximate || plan.isApproximate)) {
            return false;
        }
        return pointwise && !hooks.initialize ? !readsStale : !readsChange;
    }

    const Compilation& m_compilation;
    std::vector<bool> m_changes;
    std::vector<std::optional<std::size_t>> m_lastWriter;
    std::vector<bool> m_isUntraceable; ///< It is modified by something that changes with more than the age.
};

void markInexact(Program& program, std::string cause) {
    program.exact = false;
    program.againstSampling.push_back(std::move(cause));
}

/// Finds the effectors that trace a step, but whose kills or events one long step would get wrong.
void checkTracers(const Compilation& compilation, bool poolHasRoom) {
    Program& program = compilation.program;
    const bool hasHeadStart = program.channels[standard::headStart].base.kind == Source::Kind::column ||
                              compilation.scope.declaredValue(param::headStart.name).numbers()[0] != 0;
    for (std::size_t stage = 0; stage < compilation.facts.size(); ++stage) {
        const Plan& plan = *compilation.facts[stage].plan;
        if (!compilation.facts[stage].enabled || !plan.tracesStep || !plan.events) {
            continue;
        }
        if (plan.kills && !poolHasRoom) { // Newborns are refused before it is known which of them it kills.
            markInexact(program, compilation.nameOf(stage) + " is not exact in a pool that may overflow");
        } else if (hasHeadStart) {
            markInexact(program, compilation.nameOf(stage) + " is not exact for particles with a head start");
        } else if (mostWithin(*plan.events, program.longestLife) > limits::pulsesPerStep) {
            markInexact(program, compilation.nameOf(stage) + " is not exact past " +
                                     std::to_string(limits::pulsesPerStep) + " events in a life");
        }
    }
}

/// What newborns inherit is read at the end of the parent's step, so it must not change between the event and then.
void checkInheritance(const Compilation& compilation) {
    const Program* parent = compilation.parentProgram();
    const auto isStale = [&](const Program::InheritedColumn& inherited) {
        return parent->exact && parent->eventFacts[inherited.follows->binding.index].isWithinStep &&
               parent->changingColumns[inherited.parentChannel];
    };
    if (std::ranges::any_of(compilation.program.inheritedColumns, isStale)) {
        markInexact(compilation.program, "it inherits something that changes within a step");
    }
}

/// One step must have room for all the events from which the system's living particles descend.
void checkEventsPerStep(const Compilation& compilation) {
    double reach = compilation.program.longestLife; // In the seconds of `scope`.
    for (const Scope* scope = &compilation.scope; scope->program.followsParent(); scope = scope->parent) {
        const Program& parent = scope->parent->program;
        reach = (scope->settings.timeScale > 0 ? reach / scope->settings.timeScale : forever) + parent.longestLife;
        for (std::size_t event = eventIndex::died + 1; parent.exact && event < parent.events.size(); ++event) {
            const Program::EventFacts& facts = parent.eventFacts[event];
            const double most = facts.bound ? mostWithin(*facts.bound, reach + parent.longestLife)
                                            : static_cast<double>(parent.capacity) * facts.perParticle;
            if ((scope->program.parentEvents >> event & 1U) != 0 && most > limits::eventsPerStep) {
                markInexact(compilation.program, "one step has no room for every " + quote(parent.events[event]));
                return;
            }
        }
    }
}

void findBirthUniforms(const Compilation& compilation) {
    std::vector<std::uint16_t>& channels = compilation.program.birthUniforms;
    const auto note = [&](Source source) {
        if (source.kind == Source::Kind::uniform && compilation.program.changingUniforms[source.index] &&
            std::ranges::count(channels, source.index) == 0) {
            channels.push_back(source.index);
        }
    };
    std::ranges::for_each(compilation.program.defaults, note, &Program::Fill::from);
    for (std::size_t stage = 0; stage < compilation.facts.size(); ++stage) {
        for (const Compilation::Use& use : compilation.facts[stage].uses) {
            if (compilation.program.stages[stage].hooks.initialize && use.access == Access::read) {
                std::ranges::for_each(std::span{use.binding->from}.first(use.selection.count), note);
            }
        }
    }
}

void surveyEmitters(const Compilation& compilation) {
    Program& program = compilation.program;
    if (!compilation.definition.settings.emitting) {
        program.againstSampling.emplace_back("it waits to be started");
    }
    for (std::size_t stage = 0; stage < compilation.facts.size(); ++stage) {
        const Compilation::StageFacts& facts = compilation.facts[stage];
        if (!facts.enabled || !facts.plan || !program.stages[stage].hooks.beginStep || !facts.fields.followed.empty()) {
            continue;
        }
        if (facts.plan->isLive) {
            program.againstSampling.push_back(std::string{program.stages[stage].effector.name()} +
                                              " emits by what the game does");
        }
        const double until = facts.plan->births ? facts.plan->births->until.value_or(forever) : forever;
        const double end = program.duration && !program.loop ? toSeconds(*program.duration) : forever;
        program.lastBirth = std::max(program.lastBirth.value_or(0), std::min(until, end));
    }
}

/// Whether the particles are moved by a velocity that they keep: by `Motion`, or by a game's effector that reads it.
bool hasInertia(const Compilation& compilation) {
    const auto movesByVelocity = [](const Compilation::StageFacts& facts) {
        const auto has = [&](Access access, std::size_t channel) {
            return std::ranges::any_of(facts.uses, [&](const Compilation::Use& use) {
                return use.access == access && use.selection.count > 0 && use.selection.first == channel;
            });
        };
        return facts.enabled && has(Access::write, standard::position) &&
               (has(Access::read, standard::acceleration) || has(Access::read, standard::velocity));
    };
    return compilation.program.channels[standard::velocity].base.kind == Source::Kind::column &&
           std::ranges::any_of(compilation.facts, movesByVelocity);
}

bool isSparse(const Program& program) {
    constexpr double few = 4;
    return static_cast<double>(program.capacity) <= few ||
           (program.births && mostWithin(*program.births, program.longestLife) <= few);
}

} // namespace

void analyse(Compilation& compilation) {
    DataFlow flow{compilation};
    compilation.program.changingUniforms = flow.followUniforms();
    compilation.program.againstSampling = flow.inexactParts(compilation.program.changingUniforms);
    compilation.program.exact = compilation.program.againstSampling.empty();
    compilation.program.changingColumns = flow.changingColumns();
    findBirthUniforms(compilation);
    boundLifetimes(compilation);
    checkTracers(compilation, deriveCapacity(compilation));
    checkInheritance(compilation);
    checkEventsPerStep(compilation);
    boundEvents(compilation);
    surveyEmitters(compilation);
    compilation.program.hasInertia = hasInertia(compilation);
    compilation.program.isSparse = isSparse(compilation.program);
}

} // namespace mote::detail
