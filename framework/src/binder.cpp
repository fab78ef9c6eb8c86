#include "binder.hpp"

#include "hash.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace mote::detail {
namespace {

using Role = StandardParameter::Role;

/// A float cannot hold 1/60, so a step that is the nearest float to a whole frame rate's is taken as that.
Time fixedStepOf(float seconds) {
    const double rate = seconds > 0 ? std::round(1.0 / seconds) : 0;
    return rate > 0 && static_cast<float>(1 / rate) == seconds ? fromSeconds(1 / rate) : authoredTime(seconds);
}

void inheritSettings(const Binder& binder) {
    const Settings& settings = binder.node.settings;
    Program& program = binder.program;
    const Program* parent = binder.parent != nullptr ? &binder.parent->program : nullptr;
    program.dimensions = settings.is3d || (parent != nullptr && parent->dimensions == 3) ? 3 : 2;
    if (settings.fixedStep && parent != nullptr) {
        binder.report("fixedStep is for a root; a child goes with its parent", "fixedStep");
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
bool isPassedOn(const Program& program, const Symbol& symbol) {
    if (symbol.declared) {
        return symbol.kind != Parameter::Kind::varying;
    }
    const auto isOwn = [&](const auto& result) {
        return result.second >= symbol.first && result.second < symbol.first + symbol.count();
    };
    return symbol.role() == Role::plain && std::ranges::any_of(program.stages, [&](const Program::Stage& stage) {
               return std::ranges::any_of(stage.uniformResults, isOwn);
           });
}

void declareParameters(const Binder& binder) {
    Program& program = binder.program;
    for (const Parameter& parameter : binder.node.parameters) {
        Symbol& symbol = program.symbols.add(parameter.name, parameter.value);
        symbol.initial = parameter.value;
        symbol.kind = parameter.kind;
        symbol.declared = true;
    }

    std::set<std::string_view> seen;
    std::size_t levels = 1;
    bool takesStandard = binder.node.inherits();
    for (const Binder* ancestor = binder.parent; ancestor != nullptr; ancestor = ancestor->parent, ++levels) {
        for (const auto& [name, theirs] : ancestor->program.symbols.all()) {
            if ((theirs.standard != nullptr && !takesStandard) || !isPassedOn(ancestor->program, theirs) ||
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
        takesStandard = takesStandard && ancestor->node.inherits();
    }
    if (program.symbols.all().size() > limits::parameters) {
        binder.report("sees more than " + std::to_string(limits::parameters) + " parameters", "uniforms");
    }
}

/// From the type and the parameters written, and not the place in the list, so that inserting another changes nothing.
std::uint64_t stableKey(const Effector& effector, const Inspector& fields,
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

void copyEffectors(Binder& binder) {
    Program& program = binder.program;
    std::map<std::uint64_t, std::uint64_t> seen;
    for (const EffectorEntry& entry : binder.node.effectors) {
        Program::Stage& stage =
            program.stages.emplace_back(*entry.effector, entry.id, 0, modelOf(*entry.effector).hooks());
        Binder::StageFacts& facts = binder.facts.emplace_back();
        facts.enabled = entry.enabled;
        facts.fields.inspect(stage.effector);
        stage.key = stableKey(stage.effector, facts.fields, seen);
        for (const auto& [field, message] : facts.fields.problems) {
            binder.report(program.stages.size() - 1, message, field);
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

void resolveUse(Binder& binder, std::size_t stage, const std::string& name, const std::type_info* type,
                Binder::Use use) {
    std::string problem;
    use.selection = binder.program.symbols.select(name, type, problem);
    if (problem.empty() && use.access != Access::read && use.access != Access::before) {
        const std::string reason =
            whyNotWritable(*use.selection.symbol, use.access, binder.program.stages[stage].hooks);
        problem = reason.empty() ? "" : quote(name) + reason;
    }
    if (!problem.empty()) {
        binder.report(stage, problem, use.field);
        return;
    }
    use.binding->count = static_cast<std::uint8_t>(use.selection.count);
    binder.facts[stage].uses.push_back(std::move(use));
}

void resolvePorts(Binder& binder, std::size_t stage) {
    for (const auto& [port, field, birthOnly] : binder.facts[stage].fields.ports) {
        port->binding = {};
        if (port->access != Access::own && !port->parameter.empty()) {
            resolveUse(binder, stage, port->parameter, port->type,
                       {&port->binding, {}, port->access, field, birthOnly});
        }
    }
}

void resolveInputs(Binder& binder, std::size_t stage) {
    for (const auto& [input, field, birthOnly] : binder.facts[stage].fields.inputs) {
        const auto extent = input->extent();
        const bool isVec3 = input->components == 3; // Which a Vec2 serves as well.
        input->binding = {.count = static_cast<std::uint8_t>(extent ? extent->min.count : 0)};
        if (!extent) {
            const std::type_info* type = input->components == 0 || isVec3 ? nullptr : &numericType(input->components);
            resolveUse(binder, stage, input->parameter, type, {&input->binding, {}, Access::read, field, birthOnly});
            if (const std::size_t found = input->binding.count; isVec3 && found != 0 && !widensTo(found, 3)) {
                binder.report(stage, quote(input->parameter) + " is a " + numericTypeName(found) + ", not a Vec3",
                              field);
            }
        } else if (isVec3 && binder.program.dimensions == 2 && (extent->min[2] != 0 || extent->max[2] != 0)) {
            binder.report(stage, field + " has a z, but the system is not 3D", field);
        }
    }
}

void resolveRaisedEvents(Binder& binder, std::size_t stage) {
    std::vector<std::string>& events = binder.program.events;
    for (const auto& raised : binder.facts[stage].fields.raised) {
        const auto index = static_cast<std::size_t>(std::ranges::find(events, raised.member->event) - events.begin());
        if (index == limits::events) {
            binder.report(stage, "the system has more than " + std::to_string(limits::events) + " events",
                          raised.field);
            return;
        }
        if (index == events.size()) {
            events.push_back(raised.member->event);
        }
        raised.member->binding.index = static_cast<std::uint8_t>(index);
    }
}

void resolveFollowedEvent(Binder& binder, std::size_t stage, Follows& follows, const std::string& field) {
    if (binder.parent == nullptr) {
        binder.report(stage, "follows " + quote(follows.event) + ", but the system has no parent", field);
        return;
    }
    Program& parent = binder.parent->program;
    const auto found = std::ranges::find(parent.events, follows.event);
    if (found == parent.events.end()) {
        const std::vector<std::string_view> known(parent.events.begin(), parent.events.end());
        binder.report(stage, "the parent has no event " + quote(follows.event) + suggest(follows.event, known), field);
        return;
    }
    follows.binding.index = static_cast<std::uint8_t>(found - parent.events.begin());
    parent.followedEvents |= 1U << follows.binding.index;
    binder.program.followsParent = true;

    for (const std::string& name : follows.inherit) {
        std::string problem;
        const Selection theirs = parent.symbols.select(name, nullptr, problem);
        const Selection own =
            problem.empty() ? binder.program.symbols.select(name, &numericType(theirs.count), problem) : Selection{};
        if (!problem.empty()) {
            binder.report(stage, "cannot inherit: " + problem, "inherit");
        } else if (own.symbol->role() != Role::plain || own.symbol->name == param::position.name ||
                   own.symbol->name == param::velocity.name) {
            binder.report(stage,
                          quote(name) + " cannot be inherited: the position always is, the velocity is by "
                                        "inheritVelocity, and forces and what the system keeps never are",
                          "inherit");
        } else if (own.symbol->kind == Parameter::Kind::uniform) {
            binder.report(stage, quote(name) + " is declared uniform, but this inherits it for each particle",
                          "inherit");
        } else {
            binder.facts[stage].inherits.emplace_back(&follows, own);
        }
    }
}

/// See `Plan::hasFeedback`.
bool hasFeedback(const Binder& binder, std::size_t stage) {
    std::vector<bool> isFedBack(binder.program.symbols.channelCount());
    const auto mark = [&](std::size_t each, Access access) {
        for (const Binder::Use& use : binder.facts[each].uses) {
            for (auto [channel, end] = use.channels(); channel < end && use.access == access; ++channel) {
                isFedBack[channel] = true;
            }
        }
    };
    const auto readsMarked = [&](const Binder::Use& use) {
        const auto [first, end] = use.channels();
        return use.access == Access::read &&
               std::any_of(isFedBack.begin() + static_cast<std::ptrdiff_t>(first),
                           isFedBack.begin() + static_cast<std::ptrdiff_t>(end), std::identity{});
    };
    if (std::ranges::count(binder.facts[stage].uses, Access::write, &Binder::Use::access) == 0) {
        return false;
    }
    mark(stage, Access::write);
    for (std::size_t earlier = 0; earlier < stage; ++earlier) {
        if (std::ranges::any_of(binder.facts[earlier].uses, readsMarked)) {
            mark(earlier, Access::modify);
            mark(earlier, Access::write);
        }
    }
    return std::ranges::any_of(binder.facts[stage].uses, readsMarked);
}

void planEffectors(Binder& binder) {
    Program& program = binder.program;
    const auto duration =
        program.duration ? std::optional{static_cast<float>(toSeconds(*program.duration))} : std::nullopt;
    for (std::size_t stage = 0; stage < program.stages.size(); ++stage) {
        Plan& plan =
            binder.facts[stage].plan.emplace(duration, program.loop, program.dimensions,
                                             binder.node.settings.space == Space::local, hasFeedback(binder, stage));
        modelOf(program.stages[stage].effector).plan(plan);
        if (!plan.problem.empty()) {
            binder.report(stage, plan.problem, "");
        }
        if (binder.facts[stage].enabled) {
            program.provisions.insert(program.provisions.end(), plan.provisions.begin(), plan.provisions.end());
        }
    }
}

/// Each pass runs only on a system in which the ones before it found nothing.
void bindSystem(Binder& binder, bool parentIsBound) {
    const std::size_t problemsBefore = binder.problems.size();
    const auto isClean = [&] { return binder.problems.size() == problemsBefore; };

    inheritSettings(binder);
    declareParameters(binder);
    copyEffectors(binder);
    for (std::size_t stage = 0; stage < binder.facts.size(); ++stage) {
        resolvePorts(binder, stage);
        resolveInputs(binder, stage);
        resolveRaisedEvents(binder, stage);
        for (const auto& follows : binder.facts[stage].fields.followed) {
            resolveFollowedEvent(binder, stage, *follows.member, follows.field);
        }
    }
    if (isClean()) {
        planEffectors(binder);
    }
    if (isClean() && parentIsBound) {
        layOut(binder);
    }
    if (isClean() && parentIsBound) {
        analyse(binder);
    }
}

void bindSubtree(const Node& node, Binder* parent, const std::string& pointer, bool parentIsBound,
                 std::vector<std::shared_ptr<Program>>& programs, Diagnostics& problems) {
    const std::size_t problemsBefore = problems.size();
    Binder binder{node, parent, pointer, problems, *programs.emplace_back(std::make_shared<Program>())};
    bindSystem(binder, parentIsBound);
    const bool isBound = parentIsBound && problems.size() == problemsBefore;
    for (std::size_t index = 0; index < node.children.size(); ++index) {
        bindSubtree(nodeOf(node.children[index]), &binder, pointer + "/children/" + std::to_string(index), isBound,
                    programs, problems);
    }
    // These depend on what the children follow and inherit.
    if (isBound) {
        Program& program = binder.program;
        program.exportsChange = std::ranges::any_of(program.exports, [&](Source source) {
            return source.kind == Source::Kind::uniform && binder.changingUniforms[source.index];
        });
        findWarnings(binder);
    }
}

} // namespace

void Binder::report(std::string message, const std::string& field) const {
    problems.push_back({std::move(message), node.path(), pointer + '/' + field});
}

void Binder::report(std::size_t stage, std::string message, const std::string& field) const {
    problems.push_back({std::move(message), node.path() + ": " + std::string{program.stages[stage].effector.name()},
                        pointer + "/effectors/" + std::to_string(stage) + '/' + field});
}

void Binder::warn(std::string message, const std::string& field) const {
    program.warnings.push_back(
        {std::move(message), node.path(), pointer + '/' + field, {}, 0, Diagnostic::Severity::warning});
}

void Binder::warn(std::size_t stage, std::string message) const {
    warn(std::move(message), "effectors/" + std::to_string(stage));
    program.warnings.back().path += ": " + std::string{program.stages[stage].effector.name()};
}

const Value& Binder::declaredValue(std::string_view name) const {
    const Symbol& symbol = *program.symbols.find(name);
    return symbol.declared || parent == nullptr || !node.inherits() ? symbol.initial : parent->declaredValue(name);
}

std::vector<std::shared_ptr<Program>> bindTree(const Node& root, Diagnostics& problems) {
    std::vector<std::shared_ptr<Program>> programs;
    bindSubtree(root, nullptr, "", true, programs, problems);

    std::uint64_t capacity = 0;
    std::uint64_t bytes = 0;
    for (const auto& program : programs) {
        capacity += program->capacity;
        bytes += program->capacity * program->bytesPerParticle;
    }
    if (capacity > limits::capacity || bytes > limits::storage) {
        problems.push_back({"the effect needs " + std::to_string(capacity) + " particles in " + std::to_string(bytes) +
                                " bytes; the limits are " + std::to_string(limits::capacity) + " and " +
                                std::to_string(limits::storage),
                            root.path(), "/capacity"});
    }
    return programs;
}

} // namespace mote::detail
