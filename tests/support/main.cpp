#include "kernels/targets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <string_view>

/// With an argument such as AVX2, runs the kernels of that Highway target, or skips if the CPU lacks it.
int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (argc > 1 && std::string_view{argv[1]} != "best") {
        constexpr int skipped = 77;
        const std::map<std::string_view, std::int64_t> targets{
            {"portable", HWY_SCALAR | HWY_EMU128}, {"SSE4", HWY_SSE4}, {"AVX2", HWY_AVX2}};
        const auto target = targets.find(argv[1]);
        if (target == targets.end()) {
            std::cerr << "no target " << argv[1] << '\n';
            return 2;
        }
        if ((hwy::SupportedTargets() & target->second) == 0) {
            return skipped;
        }
        hwy::SetSupportedTargetsForTest(target->second);
    }
    return RUN_ALL_TESTS();
}
