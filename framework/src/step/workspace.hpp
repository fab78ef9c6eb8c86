#pragma once

#include "instance/mailbox.hpp"
#include "mote/detail/column_allocator.hpp"
#include "mote/limits.hpp"
#include "mote/pose.hpp"
#include "mote/raw_batch.hpp"
#include "step/birth_queue.hpp"
#include "step/step_context.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

namespace mote {
class ParticleSystem;
}

namespace mote::detail {

/// The slots of a batch that hold the particles of one system.
struct Segment {
    const Instance* instance;
    Time end; ///< Of its step.
    std::size_t first;
    std::size_t count;
    const StepRequest* pushedIn = nullptr; ///< As in its `StepFrame`.
};

/// The memory that a step works in. It belongs to a thread and only grows, so that a warm step allocates nothing.
struct Workspace {
    /// Borrows one of this thread's workspaces. Leases nest: a child steps while its parent holds its events.
    class Lease {
    public:
        Lease();
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease();

        Workspace& operator*() const noexcept { return *m_workspace; }
        Workspace* operator->() const noexcept { return m_workspace; }

    private:
        Workspace* m_workspace;
    };

    /// An event that waits for the end of its batch.
    struct Pending {
        std::uint8_t event;
        std::size_t slot;
        std::optional<Occurrence> occurrence; ///< If unset, the particle as the batch leaves it.
    };

    /// Consecutive newborns, and the emitter as they were born.
    struct BirthGroup {
        std::size_t first;
        std::size_t count;
        Transform frame;
        Vec3 velocity; ///< The part of the emitter's, or of the parent particle's, that they inherit.
        const BirthQueue::Run* run;
        std::uint64_t firstBirth;
        Vec3 shift{}; ///< Of the frame, from each newborn to the next.
    };

    /// The newborns that one system has in a batch.
    struct Newborns {
        StepContext* context;
        Ring::Span slots;
        Ring::Span groups; ///< Its part of `birthGroups`.
    };

    /// A uniform that went evenly from `first` to `last` over a part of the step; see `Step::setDuring`.
    struct Ramp {
        std::size_t channel;
        Time from;
        Time to;
        float first;
        float last;
        float atEnd = 0; ///< Of the step.
    };

    /// A system of a tree that is being drawn.
    struct Drawn {
        int order;
        const ParticleSystem* system;
    };

    /// A column of `Ring::batchSize` floats. Lower `columnsInUse` to give columns back.
    [[nodiscard]] HWY_INLINE float* takeColumn() {
        if (columnsInUse == columns.size()) [[unlikely]] {
            addColumn();
        }
        return columns[columnsInUse++];
    }
    void takeColumns(std::size_t count, float** taken) {
        while (columnsInUse + count > columns.size()) {
            addColumn();
        }
        std::copy_n(columns.data() + std::exchange(columnsInUse, columnsInUse + count), count, taken);
    }
    HWY_NOINLINE void addColumn();

    /// The parent's events of this step that a sub-emitter follows.
    [[nodiscard]] static const EventLog& parentLog(const StepContext& context, const Follows& follows) {
        return context.parent->workspace.logs[follows.binding.index];
    }

    std::vector<AlignedFloats> storage;
    std::vector<float*> columns; ///< Those of `storage`.
    std::size_t columnsInUse = 0;
    std::vector<StepContext> group; ///< Has room for `mostTogether`, so its elements stay where they are.
    std::vector<Segment> segments;
    BirthQueue births;
    std::vector<Newborns> newborns;
    std::vector<BirthGroup> birthGroups;
    std::vector<Ramp> ramps;
    std::vector<float*> birthUniforms; ///< A column for each of `Program::birthUniforms`.
    std::vector<Pending> pending;
    std::vector<SpentTrail> spentTrails; ///< Of this step's dead.
    std::vector<Drawn> drawn;
    Neighbors neighbors;
    std::uint64_t skippedEvents = 0; ///< Past the limit, since the step began.
    std::vector<std::shared_ptr<Mailbox>> mailboxes;
    std::array<EventLog, limits::events> logs;
    std::unique_ptr<Workspace> inner;
    Workspace* outer = nullptr;
};

} // namespace mote::detail
