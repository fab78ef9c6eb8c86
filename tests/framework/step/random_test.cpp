#include "support.hpp"

#include <cmath>
#include <set>

namespace mote::test {
namespace {

double correlation(const std::vector<float>& a, const std::vector<float>& b) {
    const double meanA = mean(a);
    const double meanB = mean(b);
    double product = 0;
    double squareA = 0;
    double squareB = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        product += (a[k] - meanA) * (b[k] - meanB);
        squareA += (a[k] - meanA) * (a[k] - meanA);
        squareB += (b[k] - meanB) * (b[k] - meanB);
    }
    return std::abs(product / std::sqrt(squareA * squareB));
}

TEST(Random, FieldsSeedsAndNeighboursAreUncorrelated) {
    auto system = make({Burst{100'000}, StartValue{param::size, Range{0, 1}}, StartValue{param::angle, Range{0, 1}}},
                       {.capacity = 100'000});
    const auto sizes = all(system, param::size);
    EXPECT_NEAR(mean(sizes), 0.5, 0.005);
    EXPECT_LT(correlation(sizes, all(system, param::angle)), 0.02);
    EXPECT_LT(correlation({sizes.begin(), sizes.end() - 1}, {sizes.begin() + 1, sizes.end()}), 0.02);
    system.reset(2);
    EXPECT_LT(correlation(sizes, all(system, param::size)), 0.02);
}

TEST_P(AtAnyFrameRate, TheSameParticlesComeWhateverElseIsInserted) {
    auto reference = make({StreamEmitter{37}, Burst{{5, 15}, 0.25f, 3, 0.2f}, StartVelocity{{50, 150}}, Motion{}});
    auto edited = reference.clone();
    edited.insert(0, StartValue{param::size, Range{1, 2}});
    edited.insert(3, Spin{{-90, 90}});
    reference.update(1.0);
    run(edited, 1);

    const auto found = ids(edited);
    EXPECT_EQ(found, ids(reference));
    EXPECT_EQ(std::set(found.begin(), found.end()).size(), found.size());
    EXPECT_EQ(all(edited, param::velocity), all(reference, param::velocity));
    EXPECT_TRUE(areNear(all(edited, positionX), all(reference, positionX)));
    EXPECT_TRUE(std::ranges::is_sorted(all(edited, param::age), std::greater{}));
}

TEST(Random, ChildrenDeriveTheirSeedsFromTheRootsTheirNamesAndTheSalt) {
    const auto sizes = [](std::uint64_t seed, const char* name, std::uint32_t salt) {
        auto root = make({}, {.salt = salt});
        root.addChild(make({Burst{4}, StartValue{param::size, Range{}}}, {}, name));
        root.reset(seed);
        return all(root.child(name), param::size);
    };
    EXPECT_EQ(sizes(1, "a", 0), sizes(1, "a", 0));
    EXPECT_NE(sizes(1, "a", 0), sizes(2, "a", 0));
    EXPECT_NE(sizes(1, "a", 0), sizes(1, "b", 0));
    EXPECT_NE(sizes(1, "a", 0), sizes(1, "a", 1));
}

TEST(Random, AResetReplaysTheSameBits) {
    auto system = make({StreamEmitter{100}, StartVelocity{{1, 100}}, Turbulence{}, Motion{}});
    run(system, 1);
    const auto firstRun = bits(system);
    system.reset();
    EXPECT_EQ(living(system), 0);
    run(system, 1);
    EXPECT_EQ(bits(system), firstRun);
}

} // namespace
} // namespace mote::test
