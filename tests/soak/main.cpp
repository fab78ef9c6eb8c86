// Ten simulated hours of random use must end with flat memory and finite values.
//
//     mote_soak [SEED]

#include "allocations.hpp"
#include "game.hpp"

#include <algorithm>
#include <future>
#include <iostream>

namespace {

using namespace mote;

constexpr int hours = 10;

/// Returns the median of the bytes in use at the end of each minute. The hour has a thread of its own, whose scratch
/// memory ends with it: that follows the largest step so far, and would blur what is measured at rest.
std::size_t runAnHour(test::RandomGame& game) {
    std::array<std::size_t, 60> bytes{};
    game.freePools();
    const auto run = [&] {
        for (std::size_t& sample : bytes) {
            game.runFor(std::chrono::minutes{1});
            sample = test::bytesInUse();
        }
    };
    std::async(std::launch::async, run).get();
    std::ranges::sort(bytes);
    return bytes[bytes.size() / 2];
}

std::size_t bytesAtRest(test::RandomGame& game) {
    game.rest();
    return test::bytesInUse();
}

bool isFlat(const char* what, std::size_t before, std::size_t after, std::size_t allowance) {
    const bool flat = after <= before + allowance;
    std::cout << (flat ? "flat    " : "GROWING ") << what << ": " << before << " bytes, then " << after << '\n';
    return flat;
}

bool soak(std::uint64_t seed) {
    test::RandomGame game{seed};
    runAnHour(game);
    const std::size_t restedEarly = bytesAtRest(game);
    std::array<std::size_t, hours - 1> medians{};
    for (std::size_t& median : medians) {
        median = runAnHour(game);
    }
    const std::size_t restedLate = bytesAtRest(game);

    bool good = true;
    for (const char* act : {"plays", "stops", "edits", "reloads", "snapshots", "rollbacks", "particles checked",
                            "forces", "hits heard", "vertices drawn", "instances drawn", "lights"}) {
        good = game.tally().contains(act) && game.tally().at(act) > 0 && good;
    }
    for (const auto& [act, count] : game.tally()) {
        std::cout << count << ' ' << act << '\n';
    }
    // Pools follow what has been played of late, so in play there is more room than at rest.
    const std::size_t early = std::max({medians[0], medians[1], medians[2]});
    const std::size_t late = std::min({medians[hours - 4], medians[hours - 3], medians[hours - 2]});
    good = isFlat("in play", early, late, early / 2) && good;
    return isFlat("at rest", restedEarly, restedLate, 8192) && good;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return soak(argc > 1 ? std::stoull(argv[1]) : 1) ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
