#include "binder.hpp"

#include <algorithm>
#include <cmath>

namespace mote::detail {
namespace {

/// Follows which channels change within a step. An effector that sums over time is exact if none of its inputs do.
class DataFlow {
public:
    explicit DataFlow(const Binder& binder)
        : m_binder(binder), m_changes(binder.program.channels.size()), m_lastWriter(m_changes.size()) {
        for (const std::size_t channel : {slot::normalizedAge, slot::age, slot::time, slot::progress}) {
            m_changes[channel] = true;
        }
        for (const Program::Inherited& inherited : binder.program.inherited) {
            const Binder* ancestor = &binder;
            for (std::size_t level = 0; level < inherited.levels; ++level) {
                ancestor = ancestor->parent;
            }
            if (!inherited.isObject && !inherited.fromBase) {
                m_changes[inherited.to] = ancestor->changingUniforms[inherited.from];
            }
        }
        for (std::size_t stage = 0; stage < binder.facts.size(); ++stage) {
            forChannels(stage, Access::write, [&](std::size_t channel) {
                m_changes[channel] = true;
                m_lastWriter[channel] = stage;
            });
        }
    }

    /// Runs the stages that work on uniforms, which a step runs first, and returns which uniforms change.
    std::vector<bool> followUniforms() {
        for (const std::size_t stage : m_binder.program.hoisted) {
            follow(stage);
        }
        std::vector<bool> changing = m_changes;
        for (std::size_t channel = 0; channel < changing.size(); ++channel) {
            if (m_lastWriter[channel] && !m_binder.program.writtenUniforms[channel]) {
                changing[channel] = false;
            }
        }
        return changing;
    }

    /// Says what keeps the system from being exact.
    std::vector<std::string> inexactParts(const std::vector<bool>& changingUniforms) {
        std::vector<std::string> causes;
        // What a newborn takes from a changing uniform depends on the step that it is born in.
        if (std::ranges::any_of(m_binder.program.defaults, [&](const Program::Fill& fill) {
                return fill.from.kind == Source::Kind::uniform && changingUniforms[fill.from.index];
            })) {
            causes.emplace_back("newborns start from a uniform that changes");
        }
        for (std::size_t stage = 0; stage < m_binder.facts.size(); ++stage) {
            if (m_binder.facts[stage].enabled && !m_binder.facts[stage].hoisted && !follow(stage)) {
                causes.push_back(std::string{m_binder.program.stages[stage].effector.name()} +
                                 " is not exact, or reads something that changes within a step");
            }
        }
        return causes;
    }

private:
    template <class Visit>
    void forChannels(std::size_t stage, Access access, const Visit& visit) const {
        for (const Binder::Use& use : m_binder.facts[stage].uses) {
            const auto [first, end] = use.channels();
            for (std::size_t channel = first; channel < end && use.access == access && m_binder.facts[stage].enabled;
                 ++channel) {
                visit(channel);
            }
        }
    }

    /// Returns whether the stage is exact.
    bool follow(std::size_t stage) {
        const Hooks& hooks = m_binder.program.stages[stage].hooks;
        bool readsChange = false;
        bool readsStale = false;
        forChannels(stage, Access::read, [&](std::size_t channel) {
            const bool isUniform = m_binder.program.channels[channel].base.kind == Source::Kind::uniform;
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

    const Binder& m_binder;
    std::vector<bool> m_changes;
    std::vector<std::optional<std::size_t>> m_lastWriter;
};

void boundLifetimes(const Binder& binder) {
    Program& program = binder.program;
    const auto isLifetime = [](const Selection& s) { return s.count > 0 && s.first == slot::lifetime; };

    // Until an effector sets it, it is the uniform's value.
    program.lifetimeIsLive = true;
    program.shortestLife = program.longestLife = binder.declaredValue(param::lifetime.name).numbers()[0];

    const auto bound = [&](const std::optional<Extent>& extent) {
        program.lifetimeIsLive = false;
        program.shortestLife = extent ? std::max(0.f, extent->min[0]) : 0;
        program.longestLife = extent ? std::max(0.f, extent->max[0]) : forever;
    };
    for (const Binder::StageFacts& facts : binder.facts) {
        if (std::ranges::any_of(facts.inherits, isLifetime, [](const auto& entry) { return entry.second; })) {
            bound(std::nullopt);
        }
    }
    for (const Access access : {Access::start, Access::write}) {
        for (const Binder::StageFacts& facts : binder.facts) {
            const auto writes = [&](const Binder::Use& use) {
                return use.access == access && isLifetime(use.selection);
            };
            if (facts.enabled && facts.plan && std::ranges::any_of(facts.uses, writes)) {
                bound(access == Access::start ? facts.plan->startValues : std::nullopt);
            }
        }
    }
}

/// A bound on how often the parent raises the event, in this system's time.
std::optional<Plan::BirthBound> parentEventBound(const Binder& binder, const Follows& follows) {
    const Program& parent = binder.parent->program;
    const float timeScale = binder.node.settings.timeScale;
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

std::optional<Plan::BirthBound> birthBound(const Binder& binder, const Binder::StageFacts& facts,
                                           Plan::BirthBound births) {
    const Program& program = binder.program;
    if (!facts.fields.followed.empty()) {
        const auto events = parentEventBound(binder, *facts.fields.followed.front().member);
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

void deriveCapacity(const Binder& binder) {
    Program& program = binder.program;
    program.births = Plan::BirthBound{.total = 0};
    double needed = 0;
    std::optional<std::size_t> unknown;
    for (std::size_t stage = 0; stage < binder.facts.size(); ++stage) {
        const Binder::StageFacts& facts = binder.facts[stage];
        if (!program.stages[stage].hooks.beginStep || !facts.plan) {
            continue;
        }
        const auto births = facts.plan->births ? birthBound(binder, facts, *facts.plan->births) : std::nullopt;
        needed += mostAlive(births, program.longestLife);
        program.births = together(program.births, births);
        if (std::isinf(needed) && !unknown) {
            unknown = stage;
        }
    }
    if (program.births && program.births->total == 0) {
        program.births.reset(); // The game emits, at any rate it likes.
    }

    program.capacityIsDerived = !binder.node.settings.capacity;
    if (binder.node.settings.capacity) {
        program.capacity = *binder.node.settings.capacity;
        if (needed > static_cast<double>(program.capacity)) {
            program.againstSampling.emplace_back(
                "its pool may overflow; raise its capacity, or leave that to be worked out");
        }
    } else if (unknown) {
        binder.report(*unknown, "how many particles this needs cannot be known; give the system a capacity", "");
    } else if (needed > limits::capacity) {
        binder.report("the emitters need more than the limit of " + std::to_string(limits::capacity) + " particles",
                      "effectors");
    } else {
        program.capacity = static_cast<std::size_t>(std::ceil(needed));
    }
}

void findBirthUniforms(const Binder& binder) {
    std::vector<std::uint16_t>& channels = binder.program.birthUniforms;
    const auto note = [&](Source source) {
        if (source.kind == Source::Kind::uniform && binder.changingUniforms[source.index] &&
            std::ranges::count(channels, source.index) == 0) {
            channels.push_back(source.index);
        }
    };
    std::ranges::for_each(binder.program.defaults, note, &Program::Fill::from);
    for (std::size_t stage = 0; stage < binder.facts.size(); ++stage) {
        for (const Binder::Use& use : binder.facts[stage].uses) {
            if (binder.program.stages[stage].hooks.initialize && use.access == Access::read) {
                std::ranges::for_each(std::span{use.binding->from}.first(use.selection.count), note);
            }
        }
    }
}

void surveyEmitters(const Binder& binder) {
    Program& program = binder.program;
    if (!binder.node.settings.emitting) {
        program.againstSampling.emplace_back("it waits to be started");
    }
    for (std::size_t stage = 0; stage < binder.facts.size(); ++stage) {
        const Binder::StageFacts& facts = binder.facts[stage];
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

void analyse(Binder& binder) {
    DataFlow flow{binder};
    binder.changingUniforms = flow.followUniforms();
    binder.program.againstSampling = flow.inexactParts(binder.changingUniforms);
    binder.program.exact = binder.program.againstSampling.empty();
    findBirthUniforms(binder);
    boundLifetimes(binder);
    deriveCapacity(binder);
    surveyEmitters(binder);
}

} // namespace mote::detail
