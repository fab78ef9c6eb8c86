#pragma once

#include "mote/detail/reloading.hpp"
#include "play/manager_events.hpp"
#include "play/play_keys.hpp"
#include "play/step_order.hpp"
#include "play/system_pool.hpp"

#include <deque>
#include <exception>
#include <limits>

namespace mote::detail {

/// What is behind a `Manager`. Scoped effects share it weakly, and a checkpoint holds one that is never updated.
class ManagerCore {
public:
    /// The part of a play that is plain data.
    struct PlayState {
        std::uint32_t generation = 0;
        std::uint64_t serial = 0;
        int layer = 0;
        float z = 0;
        int priority = 0;
        bool keep = false;
        std::uint64_t tag = 0;
        bool isSaved = true;
        bool wasFinished = false;
        bool awaitsStop = false; ///< It was endless before a live edit, which must not end it.
    };

    /// What a handle's index names. It holds a system, a sampled effect, or, while it is vacant, neither.
    struct Play : PlayState {
        SystemPool::Loan loan;
        std::exception_ptr failure;
        bool isEnding = false; ///< It is about to be killed with others, which leave the draw order together.
        std::optional<SampledEffect> sampled;

        [[nodiscard]] bool isPlaying() const noexcept { return loan.system || sampled; }
        [[nodiscard]] bool isFinished() const;
        [[nodiscard]] System& system() noexcept { return systemOf(loan.system); }
        [[nodiscard]] const System& system() const noexcept { return systemOf(loan.system); }
    };

    /// The part of the manager that is plain data.
    struct ManagerState {
        std::uint64_t seed = 1;
        std::uint64_t serial = 0;
        std::uint64_t budget = std::numeric_limits<std::uint64_t>::max();
        Counts ended;
        TimeScaler scaler;
        float timeScale = 1;
        bool paused = false;
        float quality = 1;
        std::uint64_t forcesAdded = 0;
    };

    /// How many particles the budget could take from a play.
    struct Spare {
        Instance* root = nullptr;
        double particles = 0;
    };

    ManagerCore();
    ~ManagerCore();

    [[nodiscard]] bool isAlive(Handle handle) const noexcept;
    [[nodiscard]] Play* find(Handle handle) noexcept { return isAlive(handle) ? &plays[handle.index] : nullptr; }
    Handle play(const Effect& effect, const PlayOptions& options, std::initializer_list<Override> overrides);
    void stop(Handle handle) noexcept;
    void kill(Handle handle) noexcept;
    void killAll() noexcept;
    void setOrder(Handle handle, int layer, float z);
    void update(Time dt);
    /// Runs time 0 again in the plays that are still there, after a change of what they see of the manager.
    void runStartsAgain();
    /// The plays, in draw order.
    [[nodiscard]] std::span<const Manager::Entry> order() const noexcept { return m_order; }
    [[nodiscard]] Counts counts() const;

    /// Takes on another's state and plays. A play that is there already keeps its signals.
    void assign(const ManagerCore& other);
    /// Takes on plays that `pool` has lent, by their indices, and leaves its own in their place, to be given back.
    void exchangePlays(std::vector<Play>& others);

    ManagerState state;
    std::deque<Play> plays;               ///< Never shrinks, and its elements never move.
    std::size_t playCount = 0;            ///< How many of `plays`, vacant or not, belong to the present state.
    std::vector<std::uint32_t> vacancies; ///< The indices of the vacant among those; has room for all.
    SystemPool pool;
    Surroundings surroundings;
    PlayKeys keys;
    ManagerEvents events;
    std::vector<PlayLight> lights;
    std::optional<Sampler> sampler; ///< For the lights of sampled plays.
    Executor* executor = nullptr;
    std::unique_ptr<Signal<Handle>> finished;
    std::weak_ptr<ReloadSource> reloadSource;
    std::uint64_t revision = 0; ///< The reload source's, which the plays are up to date with.

private:
    [[nodiscard]] Play& playOf(const Manager::Entry& entry) noexcept { return plays[entry.handle.index]; }
    [[nodiscard]] Manager::Entry entryFor(std::uint32_t index) const;
    /// Where a play is in the draw order, or would go.
    [[nodiscard]] std::vector<Manager::Entry>::iterator placeInOrder(const PlayState& play);
    /// The entry of a play that is alive; the end if it is ending.
    [[nodiscard]] std::vector<Manager::Entry>::iterator findInOrder(Handle handle);
    void growTo(std::size_t count);
    void addToStepOrder(std::uint32_t index) noexcept;
    void requireNoUpdate() const;
    /// Fills the draw order and the step order, which are empty, after a restore.
    void orderPlays();
    /// Returns whether any has failed.
    bool stepPlays(std::span<const StepOrder::Entry> entries, Time dt);
    /// Kills the plays of `m_handles`, in one pass over the draw order.
    void killListed();
    void reload();
    void step(Time dt, std::exception_ptr& failure);
    void ageForces(Time dt);
    /// Takes up to `wanted` particles from the plays, and leaves each system one. Returns how many it took.
    std::uint64_t thinEvenly(std::span<const Handle> handles, std::uint64_t wanted);
    void raiseBudgetShares(float factor);
    void keepBudget(Time dt);
    void announce(std::exception_ptr& failure);

    std::vector<Manager::Entry> m_order;
    StepOrder m_stepOrder;
    std::vector<Handle> m_handles; ///< Scratch.
    std::vector<Spare> m_spares;   ///< Scratch.
    /// By index, from the step to the end of the update: the play has nothing to announce. Threads write it.
    std::vector<std::uint8_t> m_isQuiet;
    bool m_isUpdating = false;
};

/// Throws `Error` for a field that is out of range.
void checkForce(const WorldForce& force);
void shiftForce(WorldForce& force, Vec3 offset);

/// The private members of `Manager`.
struct ManagerAccess {
    static ManagerCore& core(Manager& manager) noexcept { return *manager.m_core; }
    static const ManagerCore& core(const Manager& manager) noexcept { return *manager.m_core; }
};

} // namespace mote::detail
