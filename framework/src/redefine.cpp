// Takes a running system from one version of its effect to the next.

#include "redefine.hpp"

#include "install.hpp"
#include "lifecycle.hpp"
#include "mote/detail/reviser.hpp"
#include "mote/detail/spelling.hpp"

#include <algorithm>
#include <set>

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
    const auto choose = [&](auto... members) { ((settings.*members = versions.of(members).chosen()), ...); };
    choose(&Settings::capacity, &Settings::overflow, &Settings::space, &Settings::is3d, &Settings::delay,
           &Settings::duration, &Settings::loop, &Settings::timeScale, &Settings::prewarm, &Settings::emitting,
           &Settings::maxStep, &Settings::enabled, &Settings::drawOrder, &Settings::salt, &Settings::bounds,
           &Settings::fixedStep, &Settings::inherit);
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

/// Each of the new version's takes the id, and so the state, of the next that had its type. What the game has edited,
/// removed or added stays so.
void mergeEffectors(Node& node, const Node& before, const Node& after) {
    using Author = EffectorEntry::Author;
    const std::vector<EffectorEntry> running = std::exchange(node.effectors, {});
    std::vector<bool> isMatched(running.size());
    std::multiset<std::string_view> formerTypes;
    for (const EffectorEntry& entry : before.effectors) {
        formerTypes.insert(entry.effector->name());
    }
    for (const EffectorEntry& entry : after.effectors) {
        const std::string_view type = entry.effector->name();
        const bool wasThere = !formerTypes.extract(type).empty();
        std::size_t index = 0;
        while (index < running.size() && (isMatched[index] || running[index].author == Author::addedByGame ||
                                          running[index].effector->name() != type)) {
            ++index;
        }
        if (index < running.size()) {
            isMatched[index] = true;
            node.effectors.emplace_back(running[index].author == Author::editedByGame ? running[index] : entry).id =
                running[index].id;
        } else if (!wasThere) {
            node.effectors.emplace_back(entry).id = node.nextEffectorId++;
        }
    }
    // One that the game added goes before the one that followed it.
    auto follower = node.effectors.end();
    for (std::size_t index = running.size(); index-- > 0;) {
        if (running[index].author == Author::addedByGame) {
            follower = node.effectors.insert(follower, running[index]);
        } else if (isMatched[index]) {
            follower = std::ranges::find(node.effectors, running[index].id, &EffectorEntry::id);
        }
    }
}

void mergeTree(Node& node, const Node& before, const Node& after) {
    const Versions<Node> versions{node, before, after};
    const Settings settings = merged(versions.of(&Node::settings));
    if (node.settings.space != settings.space) { // The particles' coordinates would mean something else.
        node.ring.clear();
    }
    if (node.run.timeline.mode == Timeline::Mode::waiting && after.settings.emitting && !before.settings.emitting) {
        forEachNode(node, [](Node& each) { each.run.timeline.mode = Timeline::Mode::running; });
    }
    node.settings = settings;
    node.parameters = merged(versions.of(&Node::parameters));
    mergeEffectors(node, before, after);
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

void requireNewProvisions(const Node& before, const Node& after, FunctionRef<bool(std::string_view)> isProvided) {
    forEachNode(after, [&](const Node& node) {
        for (const std::string& name : node.program->provisions) {
            bool isOld = false;
            forEachNode(before, [&](const Node& each) {
                isOld |= each.program && std::ranges::count(each.program->provisions, name) > 0;
            });
            if (!isOld && !isProvided(name)) {
                node.fail("the game has not provided " + quote(name) + "; check its spelling, or call provide()");
            }
        }
    });
}

void redefine(Node& root, const Node& before, const Effect& after) {
    Node trial;
    copyDefinitions(trial, root);
    mergeTree(trial, before, nodeOf(after));
    requireNewProvisions(root, NodeAccess::node(makePrototype(trial)), [&](std::string_view name) {
        bool isProvided = false;
        forEachNode(root, [&](const Node& node) { isProvided |= node.findProvided(name, nullptr) != nullptr; });
        return isProvided;
    });

    mergeTree(root, before, nodeOf(after));
    root.effect = after;
    refreshWorld(root);
    markEdited(root);
}

std::vector<Effect> sourcesOf(const Effect& effect) {
    std::vector<Effect> sources;
    if (const Node* changes = nodeOf(effect).derivation.get()) {
        forEachNode(*changes, [&](const Node& node) {
            if (const std::optional<Effect>& source = node.parent == nullptr ? node.effect : node.adopted) {
                sources.push_back(*source);
            }
        });
    }
    return sources;
}

Effect withSources(const Effect& effect, std::span<const Effect> sources) {
    const Node& changes = *nodeOf(effect).derivation;
    auto root = std::make_unique<Node>();
    copyDefinitions(*root, changes);
    root->effect = changes.effect;
    const auto sourceOf = [](Node& node) -> std::optional<Effect>& {
        return node.parent == nullptr ? node.effect : node.adopted;
    };
    std::vector<Node*> copies;
    forEachNode(*root, [&](Node& node) {
        if (sourceOf(node)) {
            copies.push_back(&node);
        }
    });
    // Descendants first, since a merge may remove them.
    for (std::size_t index = copies.size(); index-- > 0;) {
        Node& node = *copies[index];
        const std::string name = node.name;
        mergeTree(node, nodeOf(*sourceOf(node)), nodeOf(sources[index]));
        node.name = name;
        sourceOf(node) = sources[index];
    }
    return Effect{NodeAccess::wrap(std::move(root))};
}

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
    const Effect revised{makePrototype(copy)};
    NodeAccess::node(*NodeAccess::prototype(revised)).derivation = nodeOf(effect).derivation;
    return NodeAccess::withOrigin(revised, origin != nullptr ? std::optional{*origin} : std::nullopt);
}

} // namespace detail

void ParticleSystem::redefine(const Effect& effect) {
    detail::requireRoot(*m_node, "redefine");
    if (const std::optional<Effect> before = m_node->effect) {
        detail::redefine(*m_node, detail::nodeOf(*before), effect);
        return;
    }
    // One that was built by hand has no changes to keep but its place.
    detail::Node unplaced;
    detail::copyDefinitions(unplaced, *m_node);
    unplaced.settings.pose = {};
    const auto adopt = [&](detail::Node& root) {
        detail::forEachNode(root, detail::forgetAuthorship);
        detail::redefine(root, unplaced, effect);
    };
    const ParticleSystem trial = clone();
    adopt(detail::NodeAccess::node(trial)); // Throws before anything has changed.
    adopt(*m_node);
}

} // namespace mote
