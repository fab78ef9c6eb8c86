// Takes a running system from one version of its effect to the next.

#include "install.hpp"
#include "lifecycle.hpp"
#include "mote/detail/reviser.hpp"

#include <algorithm>

namespace mote {
namespace detail {
namespace {

/// A system as it runs, as its effect had it, and as the new effect has it.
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
    settings.capacity = versions.of(&Settings::capacity).chosen();
    settings.timeScale = versions.of(&Settings::timeScale).chosen();
    settings.enabled = versions.of(&Settings::enabled).chosen();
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

/// Each takes the id, and so the state, of the next that had its type.
void replaceEffectors(Node& node, std::vector<EffectorEntry> effectors) {
    for (EffectorEntry& entry : effectors) {
        const auto former = std::ranges::find(node.effectors, entry.effector->name(),
                                              [](const EffectorEntry& each) { return each.effector->name(); });
        if (former == node.effectors.end()) {
            entry.id = node.nextEffectorId++;
        } else {
            entry.id = former->id;
            node.effectors.erase(former);
        }
    }
    node.effectors = std::move(effectors);
}

void mergeTree(Node& node, const Node& before, const Node& after) {
    const Versions<Node> versions{node, before, after};
    if (node.settings.space != after.settings.space) { // The particles' coordinates would mean something else.
        node.ring.clear();
    }
    if (node.run.timeline.mode == Timeline::Mode::waiting && after.settings.emitting && !before.settings.emitting) {
        forEachNode(node, [](Node& each) { each.run.timeline.mode = Timeline::Mode::running; });
    }
    node.settings = merged(versions.of(&Node::settings));
    node.parameters = merged(versions.of(&Node::parameters));
    replaceEffectors(node, after.effectors);
    node.name = after.name;
    node.base = after.base;

    std::vector<std::unique_ptr<ParticleSystem>> children;
    for (const auto& child : after.children) {
        const Node& model = nodeOf(child);
        const auto running = findChild(node, model.name);
        const auto former = findChild(before, model.name);
        if (running != node.children.end()) {
            children.push_back(std::move(*running));
            node.children.erase(running);
            mergeTree(nodeOf(children.back()), former != before.children.end() ? nodeOf(*former) : model, model);
        } else if (former == before.children.end()) { // Or else the game has removed it.
            children.push_back(makeChild(node));
            copyDefinitions(nodeOf(children.back()), model);
        }
    }
    for (auto& child : node.children) {
        if (findChild(before, nodeOf(child).name) == before.children.end()) {
            children.push_back(std::move(child));
        }
    }
    node.children = std::move(children);
}

} // namespace

std::weak_ptr<const void> identityOf(const Effect& effect) noexcept {
    return NodeAccess::prototype(effect);
}

const Effect* effectOf(const ParticleSystem& system) noexcept {
    const std::optional<Effect>& effect = NodeAccess::node(system).effect;
    return effect ? &*effect : nullptr;
}

Effect withRevisions(const Effect& effect, FunctionRef<std::uint64_t(const Texture&)> revisionOf) {
    Node copy;
    copyDefinitions(copy, nodeOf(effect));
    bool isChanged = false;
    forEachNode(copy, [&](Node& node) {
        for (Parameter& parameter : node.parameters) {
            const auto* texture = parameter.value.as<Texture>();
            if (texture != nullptr && !texture->image && !texture->name.empty()) {
                Texture revised = *texture;
                revised.revision = revisionOf(*texture);
                isChanged |= revised.revision != texture->revision;
                parameter.value = Value::of(std::move(revised));
            }
        }
    });
    if (!isChanged) {
        return effect;
    }
    const Origin* origin = originOf(effect);
    return NodeAccess::withOrigin(Effect{makePrototype(copy)},
                                  origin != nullptr ? std::optional{*origin} : std::nullopt);
}

} // namespace detail

void ParticleSystem::redefine(const Effect& effect) {
    detail::requireRoot(*m_node, "redefine");
    // One that was built by hand has no changes to keep but its place.
    detail::Node unplaced;
    if (!m_node->effect) {
        detail::copyDefinitions(unplaced, *m_node);
        unplaced.settings.pose = {};
    }
    const auto merge = [&](detail::Node& target) {
        if (!m_node->effect) {
            detail::forEachNode(target, [](detail::Node& node) { node.parameters.clear(); });
        }
        detail::mergeTree(target, m_node->effect ? detail::nodeOf(*m_node->effect) : unplaced, detail::nodeOf(effect));
    };
    detail::Node trial;
    detail::copyDefinitions(trial, *m_node);
    merge(trial);
    static_cast<void>(detail::makePrototype(trial));

    merge(*m_node);
    m_node->effect = effect;
    detail::refreshWorld(*m_node);
    detail::markEdited(*m_node);
}

} // namespace mote
