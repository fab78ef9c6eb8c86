#include "step/birth_queue.hpp"

#include "base/column_kernels.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace mote {

Time Births::instant(std::uint64_t j) const {
    const double ticks = (offset + static_cast<double>(j)) * interval;
    constexpr double never = 0x1p62;
    // Rounds by a sum, because a call to llround would cost more than the rest of a birth.
    return origin +
           Time{static_cast<std::int64_t>(std::clamp(ticks, 0.0, never) + 0.5)}; // NOLINT(bugprone-incorrect-roundings)
}

std::uint64_t Births::countBefore(Time time) const {
    std::uint64_t low = 0;
    std::uint64_t high = count;
    while (low < high) {
        const std::uint64_t middle = std::midpoint(low, high);
        if (instant(middle) < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

namespace detail {
namespace {

bool isLater(const BirthQueue::Run* a, const BirthQueue::Run* b) {
    return std::tie(a->next, a->order) > std::tie(b->next, b->order);
}

} // namespace

void BirthQueue::Piece::stamp(float* const* columns, std::size_t slot, Time start, Time end) const {
    // Ids stay below 2^53, so that they survive a trip through a double.
    constexpr std::uint64_t idMask = (std::uint64_t{1} << 53U) - 1;
    // Copies, which the stores cannot be taken to change.
    const Births births = run->births;
    const std::uint64_t firstBirth = first;
    const std::uint64_t firstId = run->firstId + first;
    float* birthHigh = columns[column::birthHigh] + slot;
    float* birthLow = columns[column::birthLow] + slot;
    float* idHigh = columns[column::idHigh] + slot;
    float* idLow = columns[column::idLow] + slot;
    std::fill_n(columns[column::normalizedAge] + slot, count, 0.f);
    for (std::size_t k = 0, last = count; k < last; ++k) {
        const SplitTime birth = SplitTime::of(std::clamp(births.instant(firstBirth + k), start, end));
        birthHigh[k] = birth.high;
        birthLow[k] = birth.low;
        splitId((firstId + k) & idMask, idHigh[k], idLow[k]);
    }
}

BirthQueue::Run& BirthQueue::add(const Births& births, std::uint64_t firstId) {
    m_runs.reserve(256);
    Run& run = m_runs.emplace_back(births, firstId);
    run.order = m_runs.size();
    return run;
}

void BirthQueue::select(std::size_t first, std::size_t count) noexcept {
    m_selected = std::span{m_runs}.subspan(first, count);
    m_size = 0;
    for (const Run& run : m_selected) {
        m_size += run.births.count;
    }
}

std::uint64_t BirthQueue::prepare(Time horizon, std::uint64_t most) {
    const std::uint64_t asked = m_size;
    if (horizon > Time::min()) {
        skipBefore(horizon);
    }
    if (m_size > most) {
        // Finds the latest instant that keeps enough. What is born together stays together.
        Time low{0};
        Time high = Time::max();
        while (high - low > Time{1}) {
            const Time middle = low + (high - low) / 2;
            (countFrom(middle) >= most ? low : high) = middle;
        }
        skipBefore(low);
    }
    if (m_selected.size() == 1) {
        return asked - m_size;
    }
    m_heap.clear();
    m_heap.reserve(m_runs.capacity());
    for (Run& run : m_selected) {
        if (run.taken < run.births.count) {
            run.next = run.births.instant(run.taken);
            m_heap.push_back(&run);
        }
    }
    std::ranges::make_heap(m_heap, isLater);
    return asked - m_size;
}

BirthQueue::Piece BirthQueue::take(std::size_t most) {
    if (m_selected.size() == 1) {
        const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(m_size, most));
        m_size -= count;
        Run& only = m_selected.front();
        return {&only, std::exchange(only.taken, only.taken + count), count};
    }
    std::ranges::pop_heap(m_heap, isLater);
    Run& run = *m_heap.back();
    const std::uint64_t first = run.taken;
    const std::uint64_t end = std::min<std::uint64_t>(run.births.count, first + most);
    if (m_heap.size() == 1) {
        run.taken = end;
    } else {
        do {
            run.next = run.births.instant(++run.taken);
        } while (run.taken < end && !isLater(&run, m_heap.front()));
    }
    if (run.taken == run.births.count) {
        m_heap.pop_back();
    } else {
        std::ranges::push_heap(m_heap, isLater);
    }
    m_size -= run.taken - first;
    return {&run, first, static_cast<std::size_t>(run.taken - first)};
}

std::uint64_t BirthQueue::countFrom(Time instant) const {
    std::uint64_t count = 0;
    for (const Run& run : m_selected) {
        count += run.births.count - std::max(run.taken, run.births.countBefore(instant));
    }
    return count;
}

void BirthQueue::skipBefore(Time instant) {
    for (Run& run : m_selected) {
        const std::uint64_t taken = std::max(run.taken, run.births.countBefore(instant));
        m_size -= taken - run.taken;
        run.taken = taken;
    }
}

} // namespace detail
} // namespace mote
