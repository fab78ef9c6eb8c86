#include "play/copying.hpp"

#include "compile/compiled_effect.hpp"
#include "instance/mailbox.hpp"
#include "instance/status.hpp"
#include "play/changes.hpp"
#include "step/lifecycle.hpp"

namespace mote::detail {
namespace {

void resizeChildren(System& system, std::size_t count) {
    system.children.resize(count);
    for (auto& child : system.children) {
        child = child ? std::move(child) : SystemAccess::makeBlank();
    }
}

/// Sets the program, and an empty ring that fits it. The uniforms are the new program's already.
void useProgram(Instance& instance, const std::shared_ptr<const Program>& program, std::size_t capacity) {
    const bool fits = instance.program && program && haveSameColumns(*instance.program, *program);
    instance.program = program;
    if (!fits || instance.ring.capacity() != capacity) {
        instance.ring = program ? instance.makeRing(capacity) : Ring{};
    }
}

void instantiateSystem(System& target, std::shared_ptr<const Definition> definition, const ProgramTree& programs) {
    Instance& instance = target.instance;
    instance.settings = definition->settings;
    instance.progress = {};
    instance.emitter = {};
    instance.uniforms.load(*programs.program);
    instance.state.load(*programs.program);
    instance.mailbox = target.savedMailbox = nullptr;
    instance.provided.clear();
    instance.eventsForManager.clear();
    instance.quality = instance.budgetShare = 1;
    useProgram(instance, programs.program, programs.program->capacity);
    target.parameters = definition->parameters;
    target.source.reset();
    target.failure = nullptr;
    target.isEdited = false;

    resizeChildren(target, programs.children.size());
    for (std::size_t index = 0; index < programs.children.size(); ++index) {
        instantiateSystem(systemOf(target.children[index]), {definition, &definition->children[index]},
                          programs.children[index]);
    }
    target.definition = std::move(definition);
    linkChildren(target);
}

/// Copies all but the signals and what was provided. `copyChild` is called for each child.
void copySystem(System& target, const System& source, void (*copyChild)(System&, const System&)) {
    Instance& to = target.instance;
    const Instance& from = source.instance;
    to.settings = from.settings;
    to.progress = from.progress;
    to.emitter = from.emitter;
    to.uniforms = from.uniforms;
    to.state = from.state;
    to.rootSeed = from.rootSeed;
    to.quality = from.quality;
    to.budgetShare = from.budgetShare;
    to.eventsForManager.clear();
    to.isRevived = from.isRevived;
    useProgram(to, from.program, from.ring.capacity());
    to.ring.copyParticles(from.ring);
    to.spentTrails = from.spentTrails;
    target.definition = source.definition;
    target.parameters = source.parameters;
    target.source = source.source;
    target.failure = source.failure;
    target.isEdited = source.isEdited;

    resizeChildren(target, source.children.size());
    for (std::size_t index = 0; index < source.children.size(); ++index) {
        copyChild(systemOf(target.children[index]), systemOf(source.children[index]));
    }
    linkChildren(target);
}

void restoreSystem(System& target, const System& source) {
    Instance& instance = target.instance;
    if (instance.mailbox && target.parent != nullptr && target.name() != source.name()) {
        instance.mailbox.reset(); // It was another child's.
    }
    copySystem(target, source, restoreSystem);
    target.savedMailbox = source.instance.mailbox;
    if (source.savedMailbox) {
        instance.mailbox = source.savedMailbox;
    }
    if (instance.provided.empty()) {
        instance.provided = source.instance.provided;
    }
    if (instance.mailbox) {
        instance.mailbox->discard(!instance.progress.awaitsStartEvents() && isFinished(instance));
    }
}

} // namespace

void instantiate(System& target, const Effect& effect, std::uint64_t seed) {
    const std::shared_ptr<const CompiledEffect>& compiled = EffectAccess::compiled(effect);
    instantiateSystem(target, {compiled, &compiled->definition}, compiled->programs);
    target.source = effect;
    target.instance.rootSeed = seed;
    resetTree(target.instance);
}

void cloneTree(System& target, const System& source) {
    copySystem(target, source, cloneTree);
    target.instance.provided = source.instance.provided;
    target.instance.budgetShare = 1; // No manager would raise it again.
}

void restoreTree(System& target, const System& source) {
    restoreSystem(target, source);
    // The events of time 0 are still to come for a system that has not advanced.
    bool startsAgain = false;
    forEachInstance(target.instance, [&](const Instance& each) {
        startsAgain |=
            each.progress.awaitsStartEvents() && (each.mailbox || (each.program && eventsHeardByManager(each) != 0));
    });
    if (startsAgain) {
        applyChanges(target);
    }
}

} // namespace mote::detail
