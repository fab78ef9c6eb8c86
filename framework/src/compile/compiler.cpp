#include "compile/compiler.hpp"

#include "compile/compilation.hpp"

namespace mote::detail {
namespace {

/// Under a parent that has a problem, only the system's names can be checked.
void runPasses(Compilation& compilation, bool isParentValid) {
    const std::size_t problemsBefore = compilation.problems.size();
    const auto isValid = [&] { return compilation.problems.size() == problemsBefore; };
    bindNames(compilation);
    if (isValid()) {
        planEffectors(compilation);
    }
    if (isValid() && isParentValid) {
        findCosmetics(compilation);
        layOut(compilation);
        checkOrder(compilation);
    }
    if (isValid() && isParentValid) {
        analyse(compilation);
        findSharing(compilation);
        surveyDrawing(compilation);
    }
}

ProgramTree compileSubtree(const Definition& definition, const Location& location, bool isParentValid,
                           Diagnostics& problems, Diagnostics* warnings) {
    const auto program = std::make_shared<Program>();
    program->name = definition.name;
    program->path = (location.parent != nullptr ? location.parent->program.path + '/' : "") + definition.name;
    const Scope scope{location.parent, *program, definition.parameters, definition.settings, location.pointer};
    Compilation compilation{definition, scope, *program, problems};
    const std::size_t problemsBefore = problems.size();
    runPasses(compilation, isParentValid);
    const bool isValid = isParentValid && problems.size() == problemsBefore;

    warnings = definition.base ? nullptr : warnings;
    Diagnostics childrensWarnings;
    ProgramTree tree{program};
    std::uint32_t followedEvents = 0;
    for (const Definition& child : definition.children) {
        const Location inside{&scope, scope.pointer + "/children/" + std::to_string(tree.children.size())};
        tree.children.push_back(
            compileSubtree(child, inside, isValid, problems, warnings != nullptr ? &childrensWarnings : nullptr));
        followedEvents |= tree.children.back().program->parentEvents;
    }
    if (isValid && warnings != nullptr) {
        findWarnings(compilation, followedEvents, *warnings);
        warnings->insert(warnings->end(), childrensWarnings.begin(), childrensWarnings.end());
    }
    return tree;
}

} // namespace

ProgramTree compile(const Definition& definition, const Location& location, Diagnostics& problems,
                    Diagnostics* warnings) {
    return compileSubtree(definition, location, true, problems, warnings);
}

ProgramTree compileRoot(const Definition& root, Diagnostics* warnings) {
    Diagnostics problems;
    ProgramTree programs = compile(root, {}, problems, warnings);
    Storage storage;
    storage.add(programs);
    storage.check(root.name, problems);
    if (!problems.empty()) {
        throw Error{std::move(problems)};
    }
    return programs;
}

void Storage::add(const Program& program) {
    particles += program.capacity;
    bytes += std::uint64_t{program.capacity} * program.bytesPerParticle;
}

void Storage::add(const ProgramTree& tree) {
    forEachProgram(tree, [this](const Program& program) { add(program); });
}

void Storage::check(const std::string& path, Diagnostics& problems) const {
    if (particles > limits::capacity || bytes > limits::storage) {
        problems.push_back({"the effect needs " + std::to_string(particles) + " particles in " + std::to_string(bytes) +
                                " bytes; the limits are " + std::to_string(limits::capacity) + " and " +
                                std::to_string(limits::storage),
                            path, "/capacity"});
    }
}

} // namespace mote::detail
