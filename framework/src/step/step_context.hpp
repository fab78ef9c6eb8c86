#pragma once

#include "step/batch_runner.hpp"
#include "step/emitter_motion.hpp"

namespace mote::detail {

/// What the stages of one system's step share.
struct StepContext {
    enum class Hook : std::uint8_t { reset, beginStep, endStep };

    /// The step runs from `start` to the instance's clock.
    StepContext(Instance& stepped, const StepRequest& asked, Time start, const StepContext* parents)
        : instance(stepped), program(*stepped.program), request(asked), parent(parents),
          frame{stepped, start, stepped.progress.clock},
          motion(stepped, asked, start, frame.end, parents != nullptr ? &parents->motion : nullptr) {}

    Instance& instance;
    const Program& program;
    const StepRequest& request;
    const StepContext* parent; ///< Null unless the parent takes part in this step.
    Workspace::Lease workspace;
    StepFrame frame;
    EmitterMotion motion;
    Window window{};
    Hook runningHook = Hook::reset; ///< The kind that is being called, or was last.

    /// The parent's events of this step that a sub-emitter follows.
    [[nodiscard]] const EventLog& parentLog(const Follows& follows) const {
        return parent->workspace->logs[follows.binding.index];
    }
};

} // namespace mote::detail
