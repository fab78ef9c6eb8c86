#include "compile/compilation.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

/// Follows which channels change within a step. An effector that sums over time is exact if none of its inputs do.
class DataFlow {
public:
    explicit DataFlow(const Compilation& compilation)
        : m_compilation(compilation), m_changes(compilation.program.channels.size()), m_lastWriter(m_changes.size()) {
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
        bool readsChange = false;
        bool readsStale = false;
        forChannels(stage, Access::read, [&](std::size_t channel) {
            const bool isUniform = m_compilation.program.channels[channel].base.kind == Source::Kind::uniform;
            readsChange |= m_changes[channel] && (hooks.update || isUniform);
            readsStale |= m_lastWriter[channel] > stage;
        });
        const bool steps = hooks.update || hooks.beginStep || hooks.endStep;
        const bool pointwise = hooks.stepping == Stepping::pointwise;
        forChannels(stage, Access::modify,
                    [&](std::size_t channel) { m_changes[channel] = m_changes[channel] || readsChange || !pointwise; });
        if (steps && hooks.stepping == Stepping::approximate) {
            return false;
        }
        return pointwise && !hooks.initialize ? !readsStale : !readsChange;
    }

    const Compilation& m_compilation;
    std::vector<bool> m_changes;
    std::vector<std::optional<std::size_t>> m_lastWriter;
};

void boundLifetimes(const Compilation& compilation) {
    Program& program = compilation.program;
    const auto isLifetime = [](const Selection& s) { return s.count > 0 && s.first == standard::lifetime; };

    // Until an effector sets it, it is the uniform's value.
    program.lifetimeIsLive = true;
    program.shortestLife = program.longestLife = compilation.scope.declaredValue(param::lifetime.name).numbers()[0];

    const auto bound = [&](const std::optional<Extent>& extent) {
        program.lifetimeIsLive = false;
        program.shortestLife = extent ? std::max(0.f, extent->min[0]) : 0;
        program.longestLife = extent ? std::max(0.f, extent->max[0]) : forever;
    };
    for (const Compilation::StageFacts& facts : compilation.facts) {
        if (std::ranges::any_of(facts.inherits, isLifetime, [](const auto& entry) { return entry.second; })) {
            bound(std::nullopt);
        }
    }
    for (const Access access : {Access::start, Access::write}) {
        for (const Compilation::StageFacts& facts : compilation.facts) {
            const auto writes = [&](const Compilation::Use& use) {
                return use.access == access && isLifetime(use.selection);
            };
            if (facts.enabled && facts.plan && std::ranges::any_of(facts.uses, writes)) {
                bound(access == Access::start ? facts.plan->startValues : std::nullopt);
            }
        }
    }
}

/// A bound on how often the parent raises the event, in this system's time.
std::optional<Plan::BirthBound> parentEventBound(const Compilation& compilation, const Follows& follows) {
    const Program& parent = *compilation.parentProgram();
    const float timeScale = compilation.definition.settings.timeScale;
    if (follows.binding.index > eventIndex::died || !parent.births || timeScale == 0) {
        return std::nullopt;
    }
    Plan::BirthBound events = *parent.births;
    if (follows.binding.index == eventIndex::died && events.perSecond > 0) {
        // Particles born this far apart can die together. What is not exact may kill at any age.
        events.atOnce += std::isinf(parent.longestLife)
                             ? forever
                             : events.perSecond * (parent.longestLife - (parent.exact ? parent.shortestLife : 0));
    }
    events.perSecond /= timeScale;
    return events;
}

std::optional<Plan::BirthBound> birthBound(const Compilation& compilation, const Compilation::StageFacts& facts,
                                           Plan::BirthBound births) {
    const Program& program = compilation.program;
    if (!facts.fields.followed.empty()) {
        const auto events = parentEventBound(compilation, *facts.fields.followed.front().member);
        if (!events || births.perEvent == 0) {
            return events ? std::optional{Plan::BirthBound{.total = 0}} : std::nullopt;
        }
        return Plan::BirthBound{events->perSecond * births.perEvent, events->atOnce * births.perEvent,
                                events->total.value_or(forever) * births.perEvent};
    }
    if (program.duration && !program.loop) {
        births.total =
            std::min(births.total.value_or(forever), births.atOnce + births.perSecond * toSeconds(*program.duration));
    }
    return births;
}

/// How many of an emitter's particles can be alive at once.
double mostAlive(const std::optional<Plan::BirthBound>& births, double longestLife) {
    if (!births) {
        return forever;
    }
    const double steady = births->perSecond > 0 ? births->perSecond * longestLife : 0;
    return std::min(births->total.value_or(forever), std::floor(births->atOnce + steady));
}

std::optional<Plan::BirthBound> together(const std::optional<Plan::BirthBound>& a,
                                         const std::optional<Plan::BirthBound>& b) {
    if (!a || !b) {
        return std::nullopt;
    }
    return Plan::BirthBound{a->perSecond + b->perSecond, a->atOnce + b->atOnce,
                            a->total.value_or(forever) + b->total.value_or(forever)};
}

void deriveCapacity(const Compilation& compilation) {
    Program& program = compilation.program;
    program.births = Plan::BirthBound{.total = 0};
    double needed = 0;
    std::optional<std::size_t> unknown;
    for (std::size_t stage = 0; stage < compilation.facts.size(); ++stage) {
        const Compilation::StageFacts& facts = compilation.facts[stage];
        if (!program.stages[stage].hooks.beginStep || !facts.plan) {
            continue;
        }
        const auto births = facts.plan->births ? birthBound(compilation, facts, *facts.plan->births) : std::nullopt;
        needed += mostAlive(births, program.longestLife);
        program.births = together(program.births, births);
        if (std::isinf(needed) && !unknown) {
            unknown = stage;
        }
    }
    if (program.births && program.births->total == 0) {
        program.births.reset(); // The game emits, at any rate it likes.
    }

    program.capacityIsDerived = !compilation.definition.settings.capacity;
    if (compilation.definition.settings.capacity) {
        program.capacity = *compilation.definition.settings.capacity;
        if (needed > static_cast<double>(program.capacity)) {
            program.againstSampling.emplace_back(
                "its pool may overflow; raise its capacity, or leave that to be worked out");
        }
    } else if (unknown) {
        compilation.report(*unknown, "how many particles this needs cannot be known; give the system a capacity", "");
    } else if (needed > limits::capacity) {
        compilation.report(
            "the emitters need more than the limit of " + std::to_string(limits::capacity) + " particles", "effectors");
    } else {
        program.capacity = static_cast<std::size_t>(std::ceil(needed));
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

} // namespace

void analyse(Compilation& compilation) {
    DataFlow flow{compilation};
    compilation.program.changingUniforms = flow.followUniforms();
    compilation.program.againstSampling = flow.inexactParts(compilation.program.changingUniforms);
    compilation.program.exact = compilation.program.againstSampling.empty();
    findBirthUniforms(compilation);
    boundLifetimes(compilation);
    deriveCapacity(compilation);
    surveyEmitters(compilation);
}

} // namespace mote::detail
