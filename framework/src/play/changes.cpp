#include "play/changes.hpp"

#include "base/failures.hpp"
#include "compile/compiled_effect.hpp"
#include "compile/compiler.hpp"
#include "definition/field_survey.hpp"
#include "definition/merge.hpp"
#include "definition/validation.hpp"
#include "mote/detail/checks.hpp"
#include "step/driver.hpp"
#include "step/lifecycle.hpp"
#include "step/migration.hpp"
#include "step/uniform_values.hpp"

namespace mote::detail {
namespace {

/// Compiles the edited subtrees of a tree. The other systems keep their programs.
struct Recompilation {
    std::vector<std::pair<System*, ProgramTree>> subtrees;
    Storage storage;
    Diagnostics problems;

    void compileEdited(System& system, const Location& location) {
        if (system.isEdited) {
            storage.add(subtrees.emplace_back(&system, compile(definitionOf(system), location, problems)).second);
            return;
        }
        const Program& program = *system.instance.program;
        storage.add(program);
        const Scope scope{location.parent, program, system.parameters, system.instance.settings, location.pointer};
        for (std::size_t index = 0; index < system.children.size(); ++index) {
            compileEdited(systemOf(system.children[index]),
                          {&scope, scope.pointer + "/children/" + std::to_string(index)});
        }
    }
};

using Migrations = std::vector<std::pair<Instance*, FormerState>>;

void install(System& system, const ProgramTree& programs, Migrations& migrations) {
    migrations.emplace_back(&system.instance, replaceProgram(system.instance, programs.program));
    system.isEdited = false;
    for (std::size_t index = 0; index < system.children.size(); ++index) {
        install(systemOf(system.children[index]), programs.children[index], migrations);
    }
}

/// Does what `applyChanges` says, for subtrees that have been compiled.
void installAndStart(System& root, std::span<const std::pair<System*, ProgramTree>> subtrees) {
    root.failure = nullptr;
    keepFirstFailure(root.failure, [&] {
        Migrations migrations;
        for (const auto& [system, programs] : subtrees) {
            install(*system, programs, migrations);
        }
        if (!subtrees.empty()) {
            forEachInTree(root, linkChildren);
        }
        // From here on effectors run, which may throw; the tree is whole by now.
        clearOnFailure(root.instance, [&] {
            for (auto& [instance, former] : migrations) {
                migrateParticles(*instance, former);
            }
        });
        runTimeZero(root.instance);
    });
}

/// Writes a value through to the instance, if its program knows the name with the same type.
void loadUniform(Instance& instance, std::string_view name, const Value& value, bool holds = false) {
    const Symbol* symbol = instance.program ? instance.program->symbols.find(name) : nullptr;
    if (symbol != nullptr && symbol->initial.type() == value.type()) {
        instance.uniforms.set(*symbol, value, holds);
    }
}

/// Gives a standard parameter's new value to the descendants that take it from this system. One that was compiled
/// before the parameter was declared has no link to it.
void passDown(System& system, std::string_view name, const Value& value) {
    for (const auto& face : system.children) {
        System& child = systemOf(face);
        const Parameter* own = findParameter(child.parameters, name);
        if (!child.instance.settings.inherit.value_or(true) ||
            (own != nullptr && (own->kind != Parameter::Kind::varying || own->value.type() != value.type()))) {
            continue;
        }
        if (own == nullptr) {
            loadUniform(child.instance, name, value);
        }
        passDown(child, name, value);
    }
}

/// Whether the programs stay right when the system gives a standard parameter a value for the first time. They do not
/// if one of them would go on copying that parameter from an ancestor.
bool isMereValue(const System& system, std::string_view name) {
    if (hasEdits(system.root()) || name == param::lifetime.name || name == param::style.name) {
        return false;
    }
    const Symbol& symbol = *system.instance.program->symbols.find(name);
    if (symbol.standard == nullptr) {
        return false; // An ancestor's own has the name.
    }
    bool isLinked = false;
    forEachInstance(system.instance, [&](const Instance& each) {
        isLinked |= std::ranges::any_of(each.program->inherited, [&](const Program::Inherited& link) {
            return link.to == symbol.first && link.isObject == (symbol.count() == 0);
        });
    });
    return !isLinked;
}

/// Rebuilds the uniforms of a subtree. Returns whether a lifetime is now longer than a worked-out capacity allows for.
bool refreshAndCheckLifetimes(Instance& instance) {
    bool isOutgrown = false;
    forEachInstance(instance, [&](Instance& each) {
        ignoreFailure([&] { refreshUniforms(each); });
        const Program& program = *each.program;
        isOutgrown |= program.capacityIsDerived && program.lifetimeIsLive &&
                      each.uniforms.rebuilt()[standard::lifetime] > program.longestLife;
    });
    return isOutgrown;
}

/// Whether the tree needs it already, or the game has provided it.
bool isKnownProvision(const Instance& root, const std::string& name) {
    bool isKnown = false;
    forEachInstance(root, [&](const Instance& each) {
        isKnown |= each.findProvided(name, nullptr) != nullptr ||
                   (each.program && std::ranges::count(each.program->provisions, name) > 0);
    });
    return isKnown;
}

} // namespace

void applyChanges(System& system) {
    System& root = system.root();
    Recompilation recompilation;
    if (hasEdits(root)) {
        recompilation.compileEdited(root, {});
        recompilation.storage.check(root.name(), recompilation.problems);
    }
    if (recompilation.problems.empty()) {
        installAndStart(root, recompilation.subtrees);
    } else {
        root.failure = std::make_exception_ptr(Error{std::move(recompilation.problems)});
    }
}

void requireValid(System& root) {
    if (root.failure) {
        applyChanges(root);
        rethrowIfAny(root.failure);
    }
}

void commit(System& system) {
    System& root = system.root();
    requireValid(root);
    markRunning(root.instance);
}

void declareParameter(System& system, Parameter parameter) {
    Parameter* existing = findParameter(system.parameters, parameter.name);
    withPathOf(system, [&] {
        if (parameter.kind == Parameter::Kind::standard && standardValue(parameter.name) == nullptr) {
            failUndeclared(system.parameters, parameter.name);
        }
        parameter = checkParameter(std::move(parameter));
        checkSystemSize(system.parameters.size() + (existing != nullptr ? 0 : 1), 0);
    });
    loadUniform(system.instance, parameter.name, parameter.value);
    parameter.provenance.isOverride = true;
    (existing != nullptr ? *existing : system.parameters.emplace_back()) = std::move(parameter);
    system.isEdited = true;
}

void setParameter(System& system, std::string_view name, const Value& value) {
    const std::string_view whole = withoutSuffix(name);
    const Value changed = withPathOf(system, [&] { return valueAfterSetting(system.parameters, name, value); });
    if (Parameter* declared = findParameter(system.parameters, whole)) {
        withPathOf(system, [&] { checkValue(whole, changed); });
        loadUniform(system.instance, whole, changed, true);
        // Styles have columns of their own.
        system.isEdited |= whole == param::style.name && *changed.as<Style>() != *declared->value.as<Style>();
        declared->value = changed;
        declared->provenance.isOverride = true;
    } else {
        const bool needsProgram = system.isEdited || !isMereValue(system, whole);
        declareParameter(system, {std::string{whole}, changed, Parameter::Kind::standard});
        system.isEdited = needsProgram;
    }
    if (const Parameter::Kind kind = findParameter(system.parameters, whole)->kind;
        kind != Parameter::Kind::varying && !isGamesOwn(whole, kind)) {
        passDown(system, whole, changed);
    }
    // A system that is still being built gets the capacity of its final lifetime.
    const System& root = system.root();
    const bool isBeingBuilt = !root.source && !root.instance.progress.hasAdvanced();
    if ((whole == param::lifetime.name && isBeingBuilt) || hasEdits(root) ||
        refreshAndCheckLifetimes(system.instance)) {
        system.isEdited = true;
    }
}

void setPose(System& system, const Pose& pose) {
    checkPose(pose);
    system.instance.settings.pose = pose;
    system.instance.emitter.isMoving = false;
    refreshWorld(system.instance);
}

void replaceDefinition(System& system, Definition definition) {
    Instance& instance = system.instance;
    if (instance.settings.space != definition.settings.space) { // The particles' coordinates would mean something else.
        instance.clearParticles();
    }
    if (instance.progress.timeline.mode == Timeline::Mode::waiting && definition.settings.emitting &&
        !instance.settings.emitting) {
        forEachInstance(instance, [](Instance& each) { each.progress.timeline.mode = Timeline::Mode::running; });
    }
    std::vector<std::unique_ptr<ParticleSystem>> children;
    for (Definition& child : definition.children) {
        if (const auto running = findChild(system, child.name); running != system.children.end()) {
            children.push_back(std::move(*running));
            system.children.erase(running);
        } else {
            children.push_back(SystemAccess::makeBlank());
        }
        replaceDefinition(systemOf(children.back()), std::move(child));
    }
    system.children = std::move(children);
    setOwnDefinition(system, std::move(definition));
    linkChildren(system);
}

void redefine(System& root, Definition running, const Definition& before, const Effect& after) {
    merge(running, before, after.definition());
    validate(running);
    const std::array subtrees{std::pair{&root, compileRoot(running)}};
    requireProvisions(subtrees[0].second,
                      [&](const std::string& name) { return isKnownProvision(root.instance, name); });

    running.provenance.source = after;
    replaceDefinition(root, std::move(running));
    refreshWorld(root.instance);
    installAndStart(root, subtrees);
}

} // namespace mote::detail
