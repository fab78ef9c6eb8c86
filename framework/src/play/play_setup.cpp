#include "play/play_setup.hpp"

#include "base/hash.hpp"
#include "mote/detail/spelling.hpp"
#include "play/changes.hpp"
#include "play/copying.hpp"
#include "step/lifecycle.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

Pose poseOf(const Effect& effect, const PlayOptions& options) {
    Pose pose = effect.definition().settings.pose;
    pose.position = pose.position + options.position;
    pose.rotation += options.rotation;
    pose.scale = {pose.scale.x * options.scale.x, pose.scale.y * options.scale.y, pose.scale.z * options.scale.z};
    return pose;
}

/// With no position given, the game may still say where the play starts.
bool isPlaced(const PlayOptions& options) {
    return options.position != Vec3{};
}

/// Whether a value of the parameter would show, here or in a descendant that inherits it. Sets `overwriter` to an
/// effector that keeps it from showing somewhere.
bool wouldShow(const Instance& instance, const Selection& selection, const Effector*& overwriter) {
    const Program& program = *instance.program;
    const auto stages = std::span{program.overwrittenBy}.subspan(selection.first, selection.count);
    if (std::ranges::all_of(stages, [](const auto& stage) { return stage.has_value(); })) {
        overwriter = &program.stages[*stages.front()].effector;
    } else if (instance.children.empty() || !program.stages.empty()) { // Or else it only holds its children.
        return true;
    }
    return std::ranges::any_of(instance.children, [&](const Instance* child) {
        const Instance& inheritor = *child;
        const Symbol* symbol = inheritor.program->symbols.find(selection.symbol->name);
        return symbol != nullptr && !symbol->declared &&
               (inheritor.settings.inherit.value_or(true) || symbol->standard == nullptr) &&
               wouldShow(inheritor,
                         {symbol, symbol->first + selection.first - selection.symbol->first, selection.count},
                         overwriter);
    });
}

void refuseIfOverwritten(const Instance& instance, const Override& change) {
    std::string problem;
    const Selection selection =
        change.value.isNumeric() ? instance.program->symbols.select(change.name, nullptr, problem) : Selection{};
    const Effector* overwriter = nullptr;
    if (selection.count > 0 && !wouldShow(instance, selection, overwriter) && overwriter != nullptr) {
        instance.fail(quote(change.name) + " is set by the effector " + std::string{overwriter->name()} +
                      ", so overriding it would do nothing; edit that effector instead");
    }
}

std::uint64_t hashOfNames(std::initializer_list<Override> overrides) {
    std::uint64_t hash = 0;
    for (const Override& change : overrides) {
        hash = mix(mix(hash, change.path), change.name);
    }
    return hash;
}

void setOverrides(ParticleSystem& root, std::initializer_list<Override> overrides) {
    for (const Override& change : overrides) {
        setParameter(SystemAccess::of(root.child(change.path)), change.name, change.value);
    }
}

/// A few overrides, such as a style or a longer lifetime, need other programs. The bucket keeps those, so that all the
/// plays with such overrides share them.
void applyOverrides(const SystemPool::Loan& loan, const Effect& effect, std::initializer_list<Override> overrides) {
    System& root = systemOf(loan.system);
    setOverrides(*loan.system, overrides);
    if (hasEdits(root)) {
        const Effect variant{definitionOf(root)};
        loan.bucket->variants.insert_or_assign(hashOfNames(overrides), variant);
        instantiate(root, variant, root.instance.rootSeed);
        root.source = effect;
        setOverrides(*loan.system, overrides);
    }
    for (const Override& change : overrides) {
        refuseIfOverwritten(SystemAccess::of(loan.system->child(change.path)).instance, change);
    }
}

} // namespace

void startSystem(SystemPool& pool, SystemPool::Loan& loan, const Effect& effect, std::uint64_t seed,
                 const PlayOptions& options, std::initializer_list<Override> overrides,
                 const Surroundings& surroundings, float quality) {
    loan = pool.take(effect, seed, hashOfNames(overrides));
    System& root = systemOf(loan.system);
    root.instance.surroundings = &surroundings;
    applyOverrides(loan, effect, overrides);
    root.instance.quality = quality;
    setPose(root, poseOf(effect, options));
    root.instance.emitter.isPlaced = isPlaced(options);
    if (options.target) {
        aimTree(root.instance, *options.target);
    }
    loan.system->setTint(effect.definition().settings.tint * options.tint);
    applyChanges(root);
    if (options.age.time() > Time{}) {
        loan.system->seek(options.age);
        root.instance.progress.phase = Phase::aged;
    }
}

SampledEffect startSampled(const Effect& effect, std::uint64_t seed, const PlayOptions& options) {
    SampledEffect sampled{effect, seed};
    isPlaced(options) ? sampled.teleportTo(poseOf(effect, options)) : sampled.moveTo(poseOf(effect, options));
    sampled.setTint(effect.definition().settings.tint * options.tint);
    if (options.target) {
        sampled.aimAt(*options.target);
    }
    sampled.seek(options.age);
    return sampled;
}

} // namespace mote::detail
