#pragma once

#include "compile/program.hpp"
#include "instance/list_value.hpp"
#include "instance/ring.hpp"
#include "instance/surroundings.hpp"
#include "instance/timeline.hpp"
#include "instance/uniforms.hpp"
#include "mote/counts.hpp"
#include "mote/detail/spent_trail.hpp"
#include "mote/error.hpp"
#include "mote/event.hpp"
#include "mote/raw_batch.hpp"
#include "mote/settings.hpp"

#include <memory>
#include <vector>

namespace mote::detail {

class Mailbox;

enum class Phase : std::uint8_t {
    unstarted, ///< Time 0 is still to be run.
    atStart,   ///< Time 0 and the prewarm have run, and run again whenever the game changes something.
    aged,      ///< A root that was played with an age, and has done nothing since.
    running,
};

/// How far a system has come since its last reset.
struct Progress {
    Time clock{};
    Time driven{};    ///< In a root: the sum of the updates and seeks, before any time scale.
    Time unstepped{}; ///< In a root: the part of `driven` that no fixed step has covered yet.
    TimeScaler scaler{};
    Timeline timeline{};
    std::uint64_t seed = 1;
    std::uint64_t emittedByHand = 0;
    Counts counts{};          ///< This system's own; `living` is not kept.
    std::uint32_t breaks = 0; ///< Teleports and stops, each of which ends a ribbon.
    Phase phase = Phase::unstarted;
    bool expectsMore = false; ///< An emitter has births to come.
    bool paused = false;
    bool released = false;         ///< `start` has been called, so `Settings::emitting` no longer holds it back.
    bool isStartDelivered = false; ///< The events of time 0 have been delivered, so running it again raises none.

    [[nodiscard]] bool hasAdvanced() const noexcept { return phase > Phase::atStart; }
    [[nodiscard]] bool awaitsStartEvents() const noexcept { return !hasAdvanced() && !isStartDelivered; }
};

/// Where a system is. The pose that it has, or travels to, is in its settings.
struct Emitter {
    bool isMoving = false;     ///< It travels from `departure` during the next update.
    bool isPlaced = false;     ///< The game has said where it starts, so even a move before the first update is travel.
    std::optional<Vec3> aim{}; ///< The point in the world that the game has aimed it at.
    Transform world{};
    Magnification magnification{}; ///< Follows from `world`.
    Pose departure{};
};

/// What effectors remember between steps, in the order of `Program::state` and `Program::lists`.
struct EffectorState {
    std::vector<std::uint64_t> words;
    std::vector<ListValue> lists;

    /// Back to the initial values. Once it has held them, this does not allocate.
    void load(const Program& program);
};

/// What a system's sub-emitters need of its steps.
struct Followers {
    std::uint32_t events = 0;            ///< A bit for each that one follows.
    bool inheritsCosmetic = false;       ///< One of `channels` is the result of a cosmetic effector.
    bool inheritsChange = false;         ///< One of `channels` is a uniform that changes within a step.
    std::vector<std::size_t> channels{}; ///< Those that each event carries, for newborns to inherit.

    void clear() noexcept;
    void add(const Program& parent, const Program& child);
};

/// The running state of one system. It is data: the functions that step it are in step/.
struct Instance {
    static constexpr std::size_t hotSize = 720; ///< Bytes, about: what stepping and drawing touch, which comes first.

    struct NamedEvent {
        std::size_t name; ///< An index into `Program::events`.
        Event event;
    };

    std::shared_ptr<const Program> program; ///< Null until the system has been valid once.
    Progress progress;
    Ring ring;
    Uniforms uniforms;
    EffectorState state;
    Followers followers;
    Instance* parent = nullptr;
    const Surroundings* surroundings = nullptr; ///< In a root that a manager plays.
    float quality = 1;                          ///< In a root.
    float budgetShare = 1; ///< In a root: what the manager's budget has thinned it to, and so lets be born.
    std::vector<Instance*> children;
    std::shared_ptr<Mailbox> mailbox; ///< Null until the game asks for a signal.
    Emitter emitter;
    Settings settings; ///< With the pose, tint and time scale that the game has given.

    std::vector<SpentTrail> spentTrails; ///< In the order of their deaths.
    std::uint64_t rootSeed = 1;
    bool isRevived = false; ///< The game has started something in it, so that it may finish anew.
    Provided provided;
    std::vector<NamedEvent> eventsForManager; ///< Until the end of its update.

    [[nodiscard]] const Instance& root() const noexcept {
        const Instance* top = this;
        while (top->parent != nullptr) {
            top = top->parent;
        }
        return *top;
    }
    /// From the emitter's coordinates to the particles'.
    [[nodiscard]] Transform emitterFrame() const noexcept {
        return settings.space == Space::world ? emitter.world : Transform{};
    }

    [[nodiscard]] Style style() const noexcept {
        return *static_cast<const Style*>(boxOf(uniforms.objects[standard::style])->get());
    }
    [[nodiscard]] const Band& band() const noexcept {
        return *static_cast<const Band*>(boxOf(uniforms.objects[standard::band])->get());
    }
    /// The value of `param::time`.
    [[nodiscard]] float timeValue() const noexcept {
        return static_cast<float>(toSeconds(std::max(progress.timeline.elapsed, Time{})));
    }
    /// The value of `param::progress`.
    [[nodiscard]] float progressValue() const { return progress.timeline.progress(program->duration, program->loop); }

    /// Sets `emitter.world` from a pose and the parent's transform.
    void place(const Pose& pose);
    /// Makes `param::target` the point that the emitter is aimed at, if it is.
    void followAim() noexcept;
    /// Removes the particles, and what is left of the dead.
    void clearParticles() {
        ring.clear();
        spentTrails.clear();
    }
    [[nodiscard]] bool hasAnythingToDraw() const noexcept {
        return ring.living() > 0 || (program && program->drainTime > Time{} && !spentTrails.empty());
    }
    /// An empty ring for the program's columns.
    [[nodiscard]] Ring makeRing(std::size_t capacity) const;
    /// What the game has provided to it, to an ancestor or to the manager; null if nothing. A null type matches any.
    [[nodiscard]] const Value* findProvided(std::string_view name, const std::type_info* type) const;
    /// Throws `Error` for a missing name or another type.
    [[nodiscard]] Selection select(const ParamKey& key) const;

    [[nodiscard]] const std::string& path() const noexcept { return program->path; }
    /// Throws `Error` with the path.
    [[noreturn]] void fail(std::string message) const { throw Error{Diagnostic{std::move(message), path()}}; }
};

/// Whether rings of the two programs hold the same things, as after an edit of a rate.
[[nodiscard]] bool haveSameColumns(const Program& a, const Program& b);

/// Visits parents before their children.
template <class InstanceOrConst, class Visit>
void forEachInstance(InstanceOrConst& root, const Visit& visit) {
    visit(root);
    for (InstanceOrConst* child : root.children) {
        forEachInstance(*child, visit);
    }
}

} // namespace mote::detail
