#include "definition/merge.hpp"

#include <algorithm>
#include <set>

namespace mote::detail {
namespace {

/// A value as the game has it, as the effect had it, and as the effect's new version has it.
template <class T>
struct Versions {
    const T& running;
    const T& before;
    const T& after;

    template <class Member, std::same_as<T> Owner>
    [[nodiscard]] Versions<Member> of(Member Owner::* member) const {
        return {running.*member, before.*member, after.*member};
    }
    /// The game's value, if it has changed it.
    [[nodiscard]] T chosen() const { return running == before ? after : running; }
    /// With what the game has added.
    [[nodiscard]] T shifted() const { return before == after ? running : running - before + after; }
    /// With what the game has multiplied by.
    [[nodiscard]] T scaled() const { return before == after || before == 0 ? chosen() : running / before * after; }
};

Settings merged(const Versions<Settings>& versions) {
    Settings settings = versions.after;
    const auto choose = [&](auto... members) { ((settings.*members = versions.of(members).chosen()), ...); };
    choose(&Settings::capacity, &Settings::overflow, &Settings::space, &Settings::is3d, &Settings::delay,
           &Settings::duration, &Settings::loop, &Settings::timeScale, &Settings::prewarm, &Settings::emitting,
           &Settings::maxStep, &Settings::enabled, &Settings::drawOrder, &Settings::salt, &Settings::bounds,
           &Settings::fixedStep, &Settings::inherit, &Settings::worldForceScale, &Settings::followsQuality,
           &Settings::lightScale, &Settings::sortsAsOne);
    settings.loop = settings.loop && settings.duration;
    for (float Color::* channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
        settings.tint.*channel = versions.of(&Settings::tint).of(channel).scaled();
    }
    const Versions<Pose> pose = versions.of(&Settings::pose);
    settings.pose.position = pose.of(&Pose::position).shifted();
    settings.pose.rotation = pose.of(&Pose::rotation).shifted();
    settings.pose.tilt = pose.of(&Pose::tilt).chosen();
    for (float Scale::* axis : {&Scale::x, &Scale::y, &Scale::z}) {
        settings.pose.scale.*axis = pose.of(&Pose::scale).of(axis).scaled();
    }
    return settings;
}

std::vector<Parameter> merged(const Versions<std::vector<Parameter>>& versions) {
    std::vector<Parameter> parameters = versions.after;
    for (const Parameter& own : versions.running) {
        if (!own.provenance.isOverride) {
            continue;
        }
        if (const auto found = std::ranges::find(parameters, own.name, &Parameter::name); found == parameters.end()) {
            parameters.push_back(own);
        } else if (found->value.type() == own.value.type()) {
            found->value = own.value;
            found->provenance.isOverride = true;
        }
    }
    return parameters;
}

/// Each effector of the new version takes the id, and so the state, of the next running one of its type. What the game
/// has edited, removed or added stays so.
void mergeEffectors(Definition& system, const Definition& before, const Definition& after) {
    using Entry = Definition::Entry;
    const std::vector<Entry> running = std::exchange(system.effectors, {});
    std::vector<Entry>& merged = system.effectors;
    std::vector<bool> isMatched(running.size());
    std::multiset<std::string_view> formerTypes;
    for (const Entry& entry : before.effectors) {
        formerTypes.insert(entry.effector.name());
    }
    for (const Entry& entry : after.effectors) {
        const std::string_view type = entry.effector.name();
        const bool wasThere = !formerTypes.extract(type).empty();
        std::size_t index = 0;
        while (index < running.size() && (isMatched[index] || running[index].provenance.author == Author::addedByGame ||
                                          running[index].effector.name() != type)) {
            ++index;
        }
        if (index < running.size()) {
            isMatched[index] = true;
            const EffectorProvenance& own = running[index].provenance;
            merged.emplace_back(own.author == Author::editedByGame ? running[index] : entry).provenance.id = own.id;
        } else if (!wasThere) {
            merged.emplace_back(entry).provenance.id = system.provenance.nextEffectorId++;
        }
    }
    // One that the game added goes before the one that followed it.
    auto follower = merged.end();
    for (std::size_t index = running.size(); index-- > 0;) {
        if (running[index].provenance.author == Author::addedByGame) {
            follower = merged.insert(follower, running[index]);
        } else if (isMatched[index]) {
            follower = std::ranges::find(merged, running[index].provenance.id,
                                         [](const Entry& entry) { return entry.provenance.id; });
        }
    }
}

void mergeChildren(Definition& system, const Definition& before, const Definition& after) {
    std::vector<Definition> running = std::exchange(system.children, {});
    for (const Definition& child : after.children) {
        const Definition* former = before.findChild(child.name);
        if (const auto own = std::ranges::find(running, child.name, &Definition::name); own != running.end()) {
            merge(system.children.emplace_back(std::move(*own)), former != nullptr ? *former : child, child);
            running.erase(own);
        } else if (former == nullptr) { // Or else the game has removed it.
            system.children.push_back(child);
        }
    }
    for (Definition& child : running) {
        if (before.findChild(child.name) == nullptr) { // The game has added it.
            system.children.push_back(std::move(child));
        }
    }
}

} // namespace

void merge(Definition& running, const Definition& before, const Definition& after) {
    const Versions<Definition> versions{running, before, after};
    running.name = after.name;
    running.base = after.base;
    running.settings = merged(versions.of(&Definition::settings));
    running.parameters = merged(versions.of(&Definition::parameters));
    mergeEffectors(running, before, after);
    mergeChildren(running, before, after);
}

void forgetProvenance(Definition& root) {
    forEachSystem(root, [](Definition& system) {
        system.provenance = {};
        for (Parameter& parameter : system.parameters) {
            parameter.provenance = {};
        }
        for (Definition::Entry& entry : system.effectors) {
            entry.provenance = {.id = system.provenance.nextEffectorId++};
        }
    });
}

} // namespace mote::detail
