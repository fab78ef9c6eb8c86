#pragma once

#include "mote/step.hpp"

#include <vector>

namespace mote::detail {

/// The births that the systems of a group have asked for in one step, handed out system by system in time order.
class BirthQueue {
public:
    struct Run {
        Births births; ///< With its origin on the clock.
        std::uint64_t firstId = 0;
        const Follows* follows = nullptr; ///< Set if they come from the parent's event of index `event`.
        std::size_t event = 0;
        bool turnsToNormal = false;

        std::uint64_t taken = 0;
        Time next{};
        std::size_t order = 0; ///< Breaks ties.
    };

    /// `count` births of `run`, from its `first`.
    struct Piece {
        const Run* run;
        std::uint64_t first;
        std::size_t count;

        /// Fills their fixed columns, from `slot` on, with their instants held within the step.
        void stamp(float* const* columns, std::size_t slot, Time start, Time end) const;
    };

    void clear() noexcept { m_runs.clear(); }
    /// The caller may complete the run before it adds another.
    Run& add(const Births& births, std::uint64_t firstId);
    [[nodiscard]] std::size_t runCount() const noexcept { return m_runs.size(); }

    /// Chooses the runs that the functions below work on, once all have been added.
    void select(std::size_t first, std::size_t count) noexcept;
    /// Leaves out the births before `horizon`, and then the oldest beyond the newest `most`. Returns how many.
    /// Call it before `take`.
    std::uint64_t prepare(Time horizon, std::uint64_t most);

    [[nodiscard]] std::uint64_t size() const noexcept { return m_size; }
    /// The earliest births, as many as come before another run's, up to `most`.
    Piece take(std::size_t most);

private:
    [[nodiscard]] std::uint64_t countFrom(Time instant) const;
    void skipBefore(Time instant);

    std::vector<Run> m_runs;
    std::span<Run> m_selected;
    std::vector<Run*> m_heap; ///< Unused while only one run is selected.
    std::uint64_t m_size = 0;
};

} // namespace mote::detail
