#pragma once

#include "instance_pool.hpp"
#include "mote/detail/reviser.hpp"

#include <deque>
#include <exception>
#include <limits>

namespace mote::detail {

/// What is behind a `Manager`. Scoped effects share it weakly, and a checkpoint holds one that is never updated.
class ManagerCore {
public:
    /// What is plain data in a slot.
    struct Ticket {
        std::uint32_t generation = 0;
        std::uint64_t serial = 0;
        int layer = 0;
        float z = 0;
        int priority = 0;
        bool keep = false;
        bool wasFinished = false;
        bool awaitsStop = false; ///< It was endless before a live edit, which must not end it.
    };

    /// A slot holds a system, a sampled effect, or, if it is free, neither.
    struct Play : Ticket {
        InstancePool::Instance instance;
        std::exception_ptr failure;
        bool isQuiet = false; ///< From its step to the end of the update: it has nothing to announce.
        std::optional<SampledEffect> sampled;

        [[nodiscard]] bool isPlaying() const noexcept { return instance.system || sampled; }
        [[nodiscard]] bool isFinished() const {
            if (sampled) {
                return sampled->isFinished() && (!awaitsStop || sampled->isStopped());
            }
            return instance.system->isFinished() &&
                   (!awaitsStop || node().run.timeline.mode == Timeline::Mode::stopped);
        }
        [[nodiscard]] Node& node() const noexcept { return NodeAccess::node(*instance.system); }
    };

    /// What is plain data in the manager.
    struct Ledger {
        std::uint64_t seed = 1;
        std::uint64_t serial = 0;
        std::uint64_t budget = std::numeric_limits<std::uint64_t>::max();
        Counts ended;
        TimeScaler scaler;
        float timeScale = 1;
        bool paused = false;
    };

    ManagerCore();
    ~ManagerCore();

    [[nodiscard]] Play* find(Handle handle) noexcept;
    Handle play(const Effect& effect, const PlayOptions& options, std::initializer_list<Override> overrides);
    void stop(Handle handle) noexcept;
    void kill(Handle handle) noexcept;
    void killAll() noexcept;
    void setOrder(Handle handle, int layer, float z);
    void update(Time dt);
    [[nodiscard]] std::span<const Manager::Entry> order();
    [[nodiscard]] Counts counts();

    /// Takes on another's ledger and plays. A play that is there already keeps its signals.
    void assign(const ManagerCore& other);
    /// After `plays` has been written to.
    void rebuildOrder();

    Ledger ledger;
    std::deque<Play> plays;               ///< Never shrinks, and its elements never move.
    std::vector<std::uint32_t> vacancies; ///< The slots that are free, of the first `slotsUsed`; has room for all.
    std::size_t slotsUsed = 0;
    InstancePool pool;
    Provided provided;
    Executor* executor = nullptr;
    std::unique_ptr<Signal<Handle>> finished;
    std::weak_ptr<Reviser> reviser;
    std::uint64_t revision = 0; ///< The reviser's, which the plays are up to date with.

private:
    [[nodiscard]] Play& playOf(const Manager::Entry& entry) noexcept { return plays[entry.handle.index]; }
    [[nodiscard]] Manager::Entry entryFor(std::uint32_t index) const;
    void growTo(std::size_t slots);
    void revise();
    void step(Time dt, std::exception_ptr& failure);
    void shedOverBudget();
    void announce(std::exception_ptr& failure);

    std::vector<Manager::Entry> m_order;
    std::vector<Handle> m_handles; ///< Scratch.
    bool m_hasEnded = false;       ///< Something in `m_order` has.
    bool m_isSorted = true;
    bool m_isUpdating = false;
};

struct ManagerAccess {
    static ManagerCore& core(const Manager& manager) noexcept { return *manager.m_core; }
};

} // namespace mote::detail
