// The expected figures are those that docs/effectors.md gives for the flow in 2D. Effect files depend on them.

#include "support.hpp"

#include <cmath>
#include <numbers>

namespace mote::test {
namespace {

using Places = std::vector<Vec3>;
using Flow = std::vector<Vec3>;

constexpr float stirStrength = 100;
constexpr float eddySize = 50;
constexpr float renewalsPerSecond = 2;

/// The accelerations of particles at rest, from the first moment of their fall.
Flow flowAt(const Places& places, double seconds = 0, bool is3d = false) {
    auto system = make({Turbulence{stirStrength, eddySize, renewalsPerSecond}, Motion{}},
                       {.capacity = places.size(), .is3d = is3d});
    system.update(seconds);
    system.emit(places.size(), [&](const Newborn& newborn) { newborn.set(param::position, places[newborn.index()]); });
    system.update(1e-4);
    Flow flow = all(system, param::velocity);
    for (Vec3& acceleration : flow) {
        acceleration = acceleration * 1e4f;
    }
    return flow;
}

/// Spread evenly over 200 eddies each way, in no pattern that a lattice has.
Places scattered(std::size_t count, Vec3 offset = {}) {
    const auto spread = [](std::size_t k, double stride) {
        return 200 * eddySize * static_cast<float>(std::fmod(static_cast<double>(k) * stride, 1) - 0.5);
    };
    Places places;
    for (std::size_t k = 0; k < count; ++k) {
        places.push_back(offset + Vec3{spread(k, 0.7548776662), spread(k, 0.5698402910)});
    }
    return places;
}

Vec3 towards(double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    return {static_cast<float>(std::cos(radians)), static_cast<float>(std::sin(radians))};
}

double meanProduct(const Flow& a, const Flow& b) {
    double sum = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        sum += a[k].x * b[k].x + a[k].y * b[k].y + a[k].z * b[k].z;
    }
    return sum / static_cast<double>(a.size());
}

double rootMeanSquare(const Flow& flow) {
    return std::sqrt(meanProduct(flow, flow));
}

double correlation(const Flow& a, const Flow& b) {
    return meanProduct(a, b) / (rootMeanSquare(a) * rootMeanSquare(b));
}

/// The longest second difference of evenly spaced samples.
float sharpestBend(const Flow& flow) {
    float sharpest = 0;
    for (std::size_t k = 2; k < flow.size(); ++k) {
        const Vec3 bend = flow[k] - flow[k - 1] * 2.f + flow[k - 2];
        sharpest = std::max(sharpest, std::hypot(bend.x, bend.y, bend.z));
    }
    return sharpest;
}

TEST(Turbulence, IsAsStrongAtAnyTimeAndFavoursNoDirection) {
    for (const double seconds : {0.0, 0.25, 7.1}) {
        const Flow flow = flowAt(scattered(8000), seconds);
        EXPECT_NEAR(rootMeanSquare(flow), 0.88 * stirStrength, 0.06 * stirStrength) << seconds;
        std::array<double, 12> shares{};
        for (const Vec3 acceleration : flow) {
            const double turns = std::atan2(acceleration.y, acceleration.x) / (2 * std::numbers::pi) + 1;
            shares[static_cast<std::size_t>(std::lround(turns * 12)) % 12] += 12 / static_cast<double>(flow.size());
        }
        EXPECT_THAT(shares, testing::Each(testing::DoubleNear(1, 0.15))) << seconds;
    }
}

TEST(Turbulence, HasEddiesOfItsSizeInEveryDirection) {
    const Flow here = flowAt(scattered(4000), 0.1);
    for (const double degrees : {0, 15, 45, 90, 135}) {
        for (const auto& [sizes, expected] : {std::pair{1.f / 3, 0.5}, {0.58f, 0}, {0.8f, -0.18}, {2.f, 0}}) {
            const Flow there = flowAt(scattered(4000, towards(degrees) * (sizes * eddySize)), 0.1);
            EXPECT_NEAR(correlation(here, there), expected, 0.05) << sizes << " sizes at " << degrees << " degrees";
        }
    }
}

TEST(Turbulence, IsRenewedAtItsRateOfEvolution) {
    const Places places = scattered(4000);
    const Flow before = flowAt(places, 0.125);
    const auto after = [&](double renewals) {
        return correlation(before, flowAt(places, 0.125 + renewals / renewalsPerSecond));
    };
    EXPECT_NEAR(after(0.2), 0.9, 0.05);
    EXPECT_NEAR(after(0.5), 0.5, 0.07);
    for (const double renewals : {1.25, 2.0, 3.0, 4.0, 8.0, 16.0, 64.0}) {
        EXPECT_NEAR(after(renewals), 0, 0.2) << renewals;
    }
}

TEST(Turbulence, ShowsNoGridOfCalmOrStrongPlaces) {
    Places patch;
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 10; ++column) {
            patch.push_back(Vec3{static_cast<float>(column), static_cast<float>(row)} * (0.2f * eddySize));
        }
    }
    std::vector<Flow> histories(patch.size());
    for (int moment = 0; moment < 200; ++moment) {
        const Flow flow = flowAt(patch, 0.37 * moment);
        for (std::size_t k = 0; k < patch.size(); ++k) {
            histories[k].push_back(flow[k]);
        }
    }
    for (const Flow& history : histories) {
        EXPECT_NEAR(rootMeanSquare(history), 0.88 * stirStrength, 0.3 * stirStrength);
    }
}

// A seam would give a second difference as large as its jump, and a crease one of about 1 at these spacings.
TEST(Turbulence, IsSmoothInSpaceAndTime) {
    for (const bool is3d : {false, true}) {
        Places line;
        for (int k = -2000; k < 2000; ++k) {
            line.push_back((towards(33) + Vec3{0, 0, is3d ? 0.4f : 0}) * (0.002f * eddySize * static_cast<float>(k)));
        }
        EXPECT_LT(sharpestBend(flowAt(line, 0.3, is3d)), 0.2f);
        Flow history;
        for (int moment = 0; moment < 400; ++moment) {
            history.push_back(flowAt({{13, -21}}, 0.004 / renewalsPerSecond * moment, is3d)[0]);
        }
        EXPECT_LT(sharpestBend(history), 0.2f);
    }
}

TEST(Turbulence, MovesAParticleTheSameInAnyCrowd) {
    const Places places = scattered(600);
    const Flow crowd = flowAt(places);
    for (std::size_t k = 0; k < places.size(); k += 37) {
        EXPECT_EQ(flowAt({places[k]})[0], crowd[k]) << k;
    }
}

TEST(Turbulence, StaysFiniteWhereAFloatCannotTellEddiesApart) {
    for (const bool is3d : {false, true}) {
        auto system = make({Burst{50}, StartPosition{Disc{1e9f}}, Turbulence{100, 1e-3f}, Motion{}}, {.is3d = is3d});
        run(system, 0.1);
        EXPECT_TRUE(allFinite(system));
    }
}

} // namespace
} // namespace mote::test
