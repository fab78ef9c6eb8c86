#include "compile/compilation.hpp"

#include "base/hash.hpp"
#include "mote/detail/checks.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace mote::detail {
namespace {

using Role = StandardParameter::Role;

/// A float cannot hold 1/60, so a step that is the nearest float to a whole frame rate's is taken as that.
Time fixedStepOf(float seconds) {
    const double rate = seconds > 0 ? std::round(1.0 / seconds) : 0;
    return rate > 0 && static_cast<float>(1 / rate) == seconds ? fromSeconds(1 / rate) : authoredTime(seconds);
}

void inheritSettings(const Compilation& compilation) {
    const Settings& settings = compilation.definition.settings;
    Program& program = compilation.program;
    const Program* parent = compilation.parentProgram();
    program.dimensions = settings.is3d || (parent != nullptr && parent->dimensions == 3) ? 3 : 2;
    if (settings.fixedStep && parent != nullptr) {
        compilation.report("fixedStep is for a root; a child goes with its parent", "fixedStep");
    }
    program.fixedStep = parent != nullptr ? parent->fixedStep : fixedStepOf(settings.fixedStep.value_or(0));
    if (settings.duration) {
        program.duration = authoredTime(*settings.duration);
        program.loop = settings.loop;
    } else if (parent != nullptr && parent->duration) {
        const double seconds = toSeconds(*parent->duration) * (settings.timeScale > 0 ? settings.timeScale : 1);
        program.duration = std::max(Time{1}, fromSeconds(std::min<double>(seconds, limits::seconds)));
        program.loop = parent->loop;
    }
}

/// Whether a system has given the parameter a value of its own, by declaring it or through a curve.
bool isPassedOn(const Scope& system, const Symbol& symbol) {
    if (const Parameter* declared = findParameter(system.parameters, symbol.name)) {
        return declared->kind != Parameter::Kind::varying;
    }
    const auto isOwn = [&](const auto& result) {
        return result.second >= symbol.first && result.second < symbol.first + symbol.count();
    };
    return symbol.role() == Role::plain && std::ranges::any_of(system.program.stages, [&](const Program::Stage& stage) {
               return std::ranges::any_of(stage.uniformResults, isOwn);
           });
}

void declareParameters(const Compilation& compilation) {
    Program& program = compilation.program;
    for (const Parameter& parameter : compilation.definition.parameters) {
        Symbol& symbol = program.symbols.add(parameter.name, parameter.value);
        symbol.initial = parameter.value;
        symbol.kind = parameter.kind;
        symbol.declared = true;
    }

    std::set<std::string_view> seen;
    std::size_t levels = 1;
    bool takesStandard = compilation.scope.inherits();
    for (const Scope* ancestor = compilation.scope.parent; ancestor != nullptr; ancestor = ancestor->parent, ++levels) {
        for (const auto& [name, theirs] : ancestor->program.symbols.all()) {
            if (!(takesStandard || isGamesOwn(name, theirs.kind)) || !isPassedOn(*ancestor, theirs) ||
                !seen.emplace(name).second) {
                continue;
            }
            const Symbol& symbol = program.symbols.add(name, theirs.initial);
            // A parent's forces are for its own particles.
            const bool fromBase = symbol.role() == Role::accumulator;
            for (std::size_t c = 0; !symbol.declared && c < std::max<std::size_t>(symbol.count(), 1); ++c) {
                program.inherited.push_back(
                    {levels, theirs.first + c, symbol.first + c, symbol.count() == 0, fromBase});
            }
        }
        takesStandard = takesStandard && ancestor->inherits();
    }
    const auto counts = [](const auto& entry) {
        return entry.second.standard == nullptr || !entry.second.standard->givesWay;
    };
    if (std::cmp_greater(std::ranges::count_if(program.symbols.all(), counts), limits::parameters)) {
        compilation.report("sees more than " + std::to_string(limits::parameters) + " parameters", "uniforms");
    }
}

/// The key of an effector's random numbers. It comes from its type and the parameters that it writes, not from its
/// place in the list, so that inserting another changes nothing.
std::uint64_t stableKey(const Effector& effector, const FieldSurvey& fields,
                        std::map<std::uint64_t, std::uint64_t>& seen) {
    std::uint64_t key = mix(0, effector.name());
    for (const auto& port : fields.ports) {
        if (port.member->access == Access::start || port.member->access == Access::modify) {
            key = mix(key, port.member->parameter);
        }
    }
    for (const auto& follows : fields.followed) {
        key = mix(key, follows.member->event);
    }
    return mix(key, seen[key]++);
}

void copyEffectors(Compilation& compilation) {
    Program& program = compilation.program;
    std::map<std::uint64_t, std::uint64_t> seen;
    for (const Definition::Entry& entry : compilation.definition.effectors) {
        Program::Stage& stage =
            program.stages.emplace_back(entry.effector, entry.provenance.id, 0, modelOf(entry.effector).hooks());
        Compilation::StageFacts& facts = compilation.facts.emplace_back();
        facts.enabled = entry.enabled;
        facts.fields.inspect(stage.effector);
        stage.key = stableKey(stage.effector, facts.fields, seen);
        for (const auto& [field, message] : facts.fields.problems) {
            compilation.report(program.stages.size() - 1, message, field);
        }
    }
}

std::string whyNotWritable(const Symbol& symbol, Access access, const Hooks& hooks) {
    if (symbol.role() == Role::kept || symbol.role() == Role::birthFrame) {
        return " is kept by the system, and cannot be written";
    }
    if (access == Access::modify) {
        const bool rebuildable = symbol.count() > 0 && symbol.name != param::lifetime.name;
        return rebuildable ? "" : " cannot be rebuilt in each step";
    }
    if (symbol.standard == nullptr && !symbol.declared) {
        return " is inherited, and a child cannot write it";
    }
    if (symbol.kind == Parameter::Kind::uniform && !hooks.reset && !hooks.beginStep && !hooks.endStep) {
        return " is declared uniform, but this writes it for each particle";
    }
    if (symbol.standard != nullptr && symbol.count() == 0 && symbol.name != param::history.name) {
        return " cannot differ between particles";
    }
    return "";
}

void resolveUse(Compilation& compilation, std::size_t stage, const std::string& name, const std::type_info* type,
                Compilation::Use use) {
    std::string problem;
    use.selection = compilation.program.symbols.select(name, type, problem);
    if (problem.empty() && use.access != Access::read && use.access != Access::before) {
        const std::string reason =
            whyNotWritable(*use.selection.symbol, use.access, compilation.program.stages[stage].hooks);
        problem = reason.empty() ? "" : quote(name) + reason;
    }
    if (!problem.empty()) {
        compilation.report(stage, problem, use.field);
        return;
    }
    use.binding->count = static_cast<std::uint8_t>(use.selection.count);
    compilation.facts[stage].uses.push_back(std::move(use));
}

void resolvePorts(Compilation& compilation, std::size_t stage) {
    for (const auto& [port, field, birthOnly] : compilation.facts[stage].fields.ports) {
        port->binding = {};
        if (port->access != Access::own && !port->parameter.empty()) {
            resolveUse(compilation, stage, port->parameter, port->type,
                       {&port->binding, {}, port->access, field, birthOnly});
        }
    }
}

void resolveNamedInput(Compilation& compilation, std::size_t stage, const FieldSurvey::FoundInput& named) {
    const auto& [input, field, info] = named;
    const bool isVec3 = input->components == 3; // Which a Vec2 serves as well.
    const std::type_info* type = input->components == 0 || isVec3 ? nullptr : &numericType(input->components);
    resolveUse(compilation, stage, input->parameter, type, {&input->binding, {}, Access::read, field, info.birthOnly});
    if (const std::size_t found = input->binding.count; isVec3 && found != 0 && !widensTo(found, 3)) {
        compilation.report(stage, quote(input->parameter) + " is a " + numericTypeName(found) + ", not a Vec3", field);
    }
}

void resolveInputs(Compilation& compilation, std::size_t stage) {
    for (const FieldSurvey::FoundInput& found : compilation.facts[stage].fields.inputs) {
        AnyInput& input = *found.member;
        input.binding = {};
        input.code.reset();
        const bool hasFormula = !input.distribution && !input.formula.empty();
        if (hasFormula && !bindFormula(compilation, stage, found)) {
            continue;
        }
        if (const auto extent = input.extent()) {
            input.binding.count = static_cast<std::uint8_t>(extent->min.count);
            if (input.components == 3 && compilation.program.dimensions == 2 &&
                (extent->min[2] != 0 || extent->max[2] != 0)) {
                compilation.report(stage, found.field + " has a z, but the system is not 3D", found.field);
            }
        } else if (!hasFormula) {
            resolveNamedInput(compilation, stage, found);
        }
    }
}

void resolveRaisedEvents(Compilation& compilation, std::size_t stage) {
    std::vector<std::string>& events = compilation.program.events;
    for (const auto& raised : compilation.facts[stage].fields.raised) {
        const auto index = static_cast<std::size_t>(std::ranges::find(events, raised.member->event) - events.begin());
        if (index == limits::events) {
            compilation.report(stage, "the system has more than " + std::to_string(limits::events) + " events",
                               raised.field);
            return;
        }
        if (index == events.size()) {
            events.push_back(raised.member->event);
        }
        raised.member->binding.index = static_cast<std::uint8_t>(index);
    }
}

void resolveFollowedEvent(Compilation& compilation, std::size_t stage, Follows& follows, const std::string& field) {
    if (compilation.scope.parent == nullptr) {
        compilation.report(stage, "follows " + quote(follows.event) + ", but the system has no parent", field);
        return;
    }
    const Program& parent = *compilation.parentProgram();
    const auto found = std::ranges::find(parent.events, follows.event);
    if (found == parent.events.end()) {
        const std::vector<std::string_view> known(parent.events.begin(), parent.events.end());
        compilation.report(stage, "the parent has no event " + quote(follows.event) + suggest(follows.event, known),
                           field);
        return;
    }
    follows.binding.index = static_cast<std::uint8_t>(found - parent.events.begin());
    compilation.program.parentEvents |= 1U << follows.binding.index;

    for (const std::string& name : follows.inherit) {
        std::string problem;
        const Selection theirs = parent.symbols.select(name, nullptr, problem);
        const Selection own = problem.empty()
                                  ? compilation.program.symbols.select(name, &numericType(theirs.count), problem)
                                  : Selection{};
        if (!problem.empty()) {
            compilation.report(stage, "cannot inherit: " + problem, "inherit");
        } else if (own.symbol->role() != Role::plain || own.symbol->name == param::position.name ||
                   own.symbol->name == param::velocity.name) {
            compilation.report(stage,
                               quote(name) + " cannot be inherited: the position always is, the velocity is by "
                                             "inheritVelocity, and forces and what the system keeps never are",
                               "inherit");
        } else if (own.symbol->kind == Parameter::Kind::uniform) {
            compilation.report(stage, quote(name) + " is declared uniform, but this inherits it for each particle",
                               "inherit");
        } else {
            compilation.facts[stage].inherits.emplace_back(&follows, own);
        }
    }
}

void listInitialValues(Program& program) {
    program.initialNumbers.resize(program.symbols.channelCount());
    program.initialObjects.resize(program.symbols.objectCount());
    for (const auto& [name, symbol] : program.symbols.all()) {
        if (symbol.count() > 0) {
            std::copy_n(symbol.initial.numbers().values.begin(), symbol.count(), &program.initialNumbers[symbol.first]);
        } else {
            program.initialObjects[symbol.first] = symbol.initial;
        }
    }
}

} // namespace

void bindNames(Compilation& compilation) {
    inheritSettings(compilation);
    declareParameters(compilation);
    listInitialValues(compilation.program);
    copyEffectors(compilation);
    for (std::size_t stage = 0; stage < compilation.facts.size(); ++stage) {
        resolvePorts(compilation, stage);
        resolveInputs(compilation, stage);
        resolveRaisedEvents(compilation, stage);
        for (const auto& follows : compilation.facts[stage].fields.followed) {
            resolveFollowedEvent(compilation, stage, *follows.member, follows.field);
        }
    }
}

} // namespace mote::detail
