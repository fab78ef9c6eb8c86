#pragma once

#include "base/failures.hpp"
#include "mote/neighbors.hpp"
#include "step/emitter_motion.hpp"

namespace mote::detail {

struct StepContext;
struct Workspace;

/// The most systems that step together. Their particles should fit the second-level cache.
inline constexpr std::size_t mostTogether = 32;

/// What the batches of one system's step share.
struct StepFrame {
    const Instance& instance;
    Time start{};
    Time end{};
    std::uint32_t wantedEvents = 0;        ///< A bit for each that a listener or a sub-emitter would hear of.
    bool standsStill = false;              ///< Effectors get a dt of 0.
    const StepRequest* pushedIn = nullptr; ///< This step, if world forces act in it.
    const Neighbors* neighbors = nullptr;  ///< Set if an effector has planned for them.

    [[nodiscard]] bool wants(std::size_t event) const noexcept { return (wantedEvents >> event & 1U) != 0; }
};

/// A system that is to take a step.
struct Participant {
    Instance* instance;
    const StepRequest* request;
    std::exception_ptr* failure; ///< Its tree's. Once that is set, the tree takes no further part.
    const StepContext* parent;   ///< Null unless the parent takes part in this step.
};

/// What the stages of one system's step share.
struct StepContext {
    enum class Hook : std::uint8_t { reset, beginStep, endStep };

    /// The step runs from `start` to the instance's clock.
    StepContext(const Participant& participant, Workspace& shared, Time start)
        : instance(*participant.instance), program(*instance.program), request(*participant.request),
          failure(*participant.failure), parent(participant.parent), workspace(shared),
          frame{instance, start, instance.progress.clock},
          motion(instance, request, start, frame.end, parent != nullptr ? &parent->motion : nullptr) {}

    Instance& instance;
    const Program& program;
    const StepRequest& request;
    std::exception_ptr& failure;
    const StepContext* parent;
    Workspace& workspace; ///< Shared with the systems that it steps together with.
    StepFrame frame;
    EmitterMotion motion;
    Window window{};
    Time horizon{};                 ///< On the clock: earlier births leave nothing behind by the end of the step.
    Ring::Span runs{};              ///< Its part of `Workspace::births`.
    Ring::Span ramps{};             ///< Its part of `Workspace::ramps`.
    std::uint32_t heardEvents = 0;  ///< A bit for each that the game hears of.
    Hook runningHook = Hook::reset; ///< The kind that is being called, or was last.
};

/// Systems of one program that step together. One whose events are wanted is alone in its group.
using Group = std::span<StepContext>;

/// Runs `action` for a system unless its tree has failed. What it throws fails the tree.
template <class Action>
void attempt(const StepContext& context, const Action& action) {
    if (!context.failure) {
        keepFirstFailure(context.failure, [&] { withPathOf(context.instance, action); });
    }
}

/// Calls `action(Group)` for the whole group if its program shares batches, and otherwise for each system alone.
/// What it throws fails all that it was called for.
template <class Action>
void attemptInBatches(Group group, const Action& action) {
    if (!group.front().program.sharesBatches) {
        for (StepContext& context : group) {
            attempt(context, [&] { action(Group{&context, 1}); });
        }
        return;
    }
    try {
        withPathOf(group.front().instance, [&] { action(group); });
    } catch (...) {
        for (const StepContext& context : group) {
            context.failure = context.failure ? context.failure : std::current_exception();
        }
    }
}

} // namespace mote::detail
