#pragma once

#include "mote/detail/origin.hpp"
#include "mote/raw_batch.hpp"
#include "program.hpp"
#include "ring.hpp"
#include "timeline.hpp"

#include <memory>
#include <string>
#include <vector>

namespace mote::detail {

class Mailbox;

struct EffectorEntry {
    /// What a new version of the effect must keep. Snapshots hold these numbers.
    enum class Author : std::uint8_t { effect, editedByGame, addedByGame };

    std::shared_ptr<const Effector> effector;
    std::uint32_t id = 0;
    bool enabled = true;
    Author author = Author::effect;

    void markEdited() noexcept { author = std::max(author, Author::editedByGame); }
};

/// What the game has shared by name.
using Provided = std::vector<std::pair<std::string, Value>>;
void provide(Provided& provided, std::string_view name, Value value);

/// The part of a system's state that is plain data.
struct Progress {
    Time clock{};
    Time driven{};    ///< In a root: by updates and seeks, before any time scale.
    Time unstepped{}; ///< In a root: of that, what no fixed step has covered yet.
    TimeScaler scaler{};
    Time shownTime{}; ///< The timeline's elapsed time when the uniforms were last rebuilt.
    Timeline timeline{};
    std::uint64_t seed = 1;
    std::uint64_t emittedByHand = 0;
    std::uint32_t breaks = 0; ///< Teleports and stops, each of which ends a ribbon.
    Counts counts{};          ///< This system's own; `living` is not kept.
    bool expectsMore = false; ///< An emitter has births to come.
    bool paused = false;
    bool released = false; ///< `start` has been called, so `Settings::emitting` no longer holds it back.
    bool primed = false;   ///< The `reset` hooks have set their uniforms.
    bool started = false;  ///< Time 0 has been run.
    bool placed = false;   ///< The game has said where it starts, so a move before the first update is a way.
    bool advanced = false; ///< As a root, it has done more than that. Until then, each change runs time 0 again.
    /// A child that has started since the tree last advanced, and for which each change runs time 0 again.
    bool isFresh = false;
    bool hasFreshChild = false; ///< In a root: at any depth.
    bool startsAged = false;    ///< In a root: it was played with an age, and has done nothing since.

    bool uniformsChanged = true;
    bool moving = false; ///< Its own pose, from `departure` to the settings'.
};

/// A `ParticleSystem`'s data. The operations on it are in the files that say so: binder, install, lifecycle, driver.
struct Node {
    static constexpr std::size_t hotSize = 704; ///< Bytes, about: what stepping and drawing touch, which comes first.

    std::shared_ptr<const Program> program; ///< Null until first bound.
    Progress run;
    Ring ring;
    std::vector<float> uniforms; ///< Each channel as rebuilt, and then each channel's base.
    std::vector<std::uint64_t> state;
    std::vector<std::unique_ptr<ParticleSystem>> children;
    Node* parent = nullptr;
    std::shared_ptr<Mailbox> mailbox; ///< Null until someone connects.

    bool stale = true;      ///< In a root: the tree was edited since it was bound.
    bool revived = false;   ///< In a root: the game has started something, so that it may finish anew.
    bool startIsDue = true; ///< In a root: time 0 is still to be run somewhere in the tree.

    Settings settings;
    Transform world;
    Magnification magnification; ///< Follows from `world`.
    std::vector<Value> objects;  ///< Uniforms, and the start values of varyings.
    Pose departure;
    std::vector<std::vector<float>> lists;
    std::uint64_t rootSeed = 1;
    Provided provided;
    const Provided* providedByManager = nullptr;
    std::shared_ptr<Mailbox> savedMailbox; ///< In a checkpoint: the original's, in case that ends before the rollback.

    std::optional<Effect> effect;  ///< What a root is a copy of.
    std::optional<Effect> adopted; ///< What a child was a copy of, if that may reload.
    /// In an `Effect` that code made of effects from files: that tree, with its `effect` and each `adopted`.
    std::shared_ptr<const Node> derivation;
    std::optional<Effect> base; ///< The file that this system builds on.
    std::string name;
    std::vector<Parameter> parameters;
    std::vector<EffectorEntry> effectors;
    std::uint32_t nextEffectorId = 0;

    [[nodiscard]] float* baseUniforms() noexcept { return uniforms.data() + uniforms.size() / 2; }
    [[nodiscard]] const float* baseUniforms() const noexcept { return uniforms.data() + uniforms.size() / 2; }
    [[nodiscard]] Style style() const noexcept {
        return *static_cast<const Style*>(boxOf(objects[slot::style])->get());
    }

    [[nodiscard]] float time() const noexcept {
        return static_cast<float>(toSeconds(std::max(run.timeline.elapsed, Time{})));
    }
    [[nodiscard]] float progress() const { return run.timeline.progress(program->duration, program->loop); }
    /// Sets `world` from its own pose and its parent's `world`.
    void place(const Pose& pose);
    /// What the game has provided to it, to an ancestor or to the manager; null if nothing. A null type matches any.
    [[nodiscard]] const Value* findProvided(std::string_view wanted, const std::type_info* type) const;
    /// Throws `Error` if it is not listed in `describe`.
    [[nodiscard]] std::vector<float>& listOf(const ListState& list);
    [[nodiscard]] bool inherits() const noexcept { return parent != nullptr && settings.inherit.value_or(true); }
    /// Throws `Error` for a missing name or another type.
    [[nodiscard]] Selection select(const ParamKey& key) const;

    [[nodiscard]] const Origin* origin() const noexcept { return effect ? originOf(*effect) : nullptr; }
    [[nodiscard]] Node& root() noexcept { return parent != nullptr ? parent->root() : *this; }
    [[nodiscard]] std::string path() const { return parent != nullptr ? parent->path() + '/' + name : name; }
    /// Throws `Error` with the path.
    [[noreturn]] void fail(std::string message) const { throw Error{Diagnostic{std::move(message), path()}}; }
    /// The same, for numbers that do not fit.
    void checkRange(std::string_view what, const Numbers& value, const FieldInfo& info) const;
    /// In a handler: throws the exception on as an `Error` with the path, with any other type nested in it.
    [[noreturn]] void rethrowWithPath() const;
};

/// The way into the public classes.
struct NodeAccess {
    static Node& node(const ParticleSystem& system) noexcept { return *system.m_node; }
    static Particles particles(const Node& node) noexcept { return Particles{node}; }
    static ParticleSystem wrap(std::unique_ptr<Node> node) noexcept { return ParticleSystem{std::move(node)}; }
    static const std::shared_ptr<const ParticleSystem>& prototype(const Effect& effect) noexcept {
        return effect.m_prototype;
    }
    static const std::shared_ptr<const Origin>& origin(const Effect& effect) noexcept { return effect.m_origin; }
    static Effect withOrigin(Effect effect, std::optional<Origin> origin) {
        effect.m_origin = origin ? std::make_shared<const Origin>(std::move(*origin)) : nullptr;
        return effect;
    }
};

inline Node& nodeOf(const std::unique_ptr<ParticleSystem>& child) noexcept {
    return NodeAccess::node(*child);
}

inline const Node& nodeOf(const Effect& effect) noexcept {
    return NodeAccess::node(*NodeAccess::prototype(effect));
}

/// An iterator into the parent's children.
template <class NodeOrConst>
auto findChild(NodeOrConst& parent, std::string_view name) {
    return std::ranges::find(parent.children, name,
                             [](const auto& child) -> std::string_view { return nodeOf(child).name; });
}

/// An empty system, for the caller to put among the parent's children.
[[nodiscard]] std::unique_ptr<ParticleSystem> makeChild(Node& parent);

/// Visits parents before their children.
template <class NodeOrConst, class Visit>
void forEachNode(NodeOrConst& node, const Visit& visit) {
    visit(node);
    for (const auto& child : node.children) {
        forEachNode<NodeOrConst>(nodeOf(child), visit);
    }
}

} // namespace mote::detail
