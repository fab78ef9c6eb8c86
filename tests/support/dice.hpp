#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace mote::test {

/// Rolls the same with every standard library, which its distributions do not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : m_engine(seed) {}

    [[nodiscard]] std::size_t below(std::size_t end) { return m_engine() % end; }
    [[nodiscard]] bool oneIn(std::size_t times) { return below(times) == 0; }
    [[nodiscard]] float between(float min, float max) {
        return min + (max - min) * static_cast<float>(below(1001)) / 1000;
    }
    template <class Range>
    [[nodiscard]] decltype(auto) pick(Range&& range) {
        return *std::next(std::begin(range), static_cast<std::ptrdiff_t>(below(std::size(range))));
    }

private:
    std::mt19937_64 m_engine;
};

} // namespace mote::test
