#include "contest.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

namespace mote::bench {
namespace {

using Clock = std::chrono::steady_clock;

double timeBatch(const Frame& frame) {
    constexpr int leastFrames = 30;
    constexpr std::chrono::milliseconds shortest{20};
    constexpr std::chrono::milliseconds longest{300};

    frame(); // Brings its memory back into the caches.
    std::size_t particles = 0;
    Clock::duration elapsed{};
    const Clock::time_point start = Clock::now();
    for (int frames = 0; (frames < leastFrames && elapsed < longest) || elapsed < shortest; ++frames) {
        particles += frame();
        elapsed = Clock::now() - start;
    }
    return std::chrono::duration<double, std::nano>{elapsed}.count() / static_cast<double>(particles);
}

} // namespace

std::vector<double> race(std::span<const Frame> contenders, int rounds) {
    std::vector best(contenders.size(), std::numeric_limits<double>::infinity());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contenders.size(); ++index) {
            best[index] = std::min(best[index], timeBatch(contenders[index]));
        }
    }
    return best;
}

} // namespace mote::bench
