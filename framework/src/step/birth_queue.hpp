#pragma once

#include "mote/step.hpp"

#include <vector>

namespace mote::detail {

/// The births that one step has asked for, handed out in time order.
class BirthQueue {
public:
    struct Run {
        Births births; ///< With its origin on the clock.
        std::uint64_t firstId = 0;
        const Follows* follows = nullptr; ///< Set if they come from the parent's event of index `event`.
        std::size_t event = 0;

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

    void clear() {
        m_runs.clear();
        m_heap.clear();
        m_size = 0;
    }
    void add(const Run& run);

    /// Leaves out the births before `horizon`, and then the oldest beyond the newest `most`. Returns how many.
    /// Call it once, between `add` and `take`.
    std::uint64_t prepare(Time horizon, std::uint64_t most);

    [[nodiscard]] std::uint64_t size() const noexcept { return m_size; }
    /// The earliest births, as many as come before another run's, up to `most`.
    Piece take(std::size_t most);

private:
    [[nodiscard]] std::uint64_t countFrom(Time instant) const;
    void skipBefore(Time instant);

    std::vector<Run> m_runs;
    std::vector<Run*> m_heap;
    std::uint64_t m_size = 0;
};

} // namespace mote::detail
