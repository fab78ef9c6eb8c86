#include "model/tracks.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

/// Steams from 1 s to 3 s. Its child has a delay of a quarter of the root's second, and bursts twice.
Definition kettle() {
    Definition root{.settings = {.delay = 1, .duration = 2}, .effectors = {StreamEmitter{1000}}};
    root.children.push_back({.name = "pops",
                             .settings = {.delay = 0.5f, .timeScale = 2},
                             .effectors = {Burst{.count = 1, .time = 1, .cycles = 0, .interval = 2}}});
    return root;
}

/// The root's times at which a system's count of births rises, to a hundredth of a second.
std::vector<float> birthTimesOf(const Definition& root, const std::string& path) {
    ParticleSystem system{Effect{root}};
    std::vector<float> times;
    std::uint64_t born = 0;
    for (int step = 1; step <= 600; ++step) {
        system.update(0.01);
        const std::uint64_t now =
            path.empty() ? system.counts().born - system.childAt(0).counts().born : system.child(path).counts().born;
        if (std::exchange(born, now) != now) {
            times.push_back(static_cast<float>(step) / 100);
        }
    }
    return times;
}

std::vector<float> burstTimesOf(const editor::Track& track) {
    std::vector<float> times;
    std::ranges::transform(track.bursts, std::back_inserter(times),
                           [](const auto& burst) { return static_cast<float>(burst.time); });
    return times;
}

TEST(Tracks, ShowWhenEachSystemReallyEmits) {
    for (const bool loops : {false, true}) {
        for (const float prewarm : {0.f, 0.5f}) {
            Definition root = kettle();
            root.settings.loop = loops;
            root.settings.prewarm = prewarm;
            const std::vector<editor::Track> tracks = editor::tracksOf(root, 6);
            const std::vector<float> steam = birthTimesOf(root, "");
            EXPECT_NEAR(tracks[0].start, steam.front(), 0.011);
            EXPECT_NEAR(loops ? 6 : *tracks[0].end, steam.back(), 0.011);
            EXPECT_TRUE(areNear(burstTimesOf(tracks[1]), birthTimesOf(root, "pops"), 0.011f));
        }
    }
    EXPECT_EQ(editor::tracksOf(kettle(), 6)[1].lastDeath, 2.75 + 0.5);
}

TEST(Tracks, GoWhereTheyAreDraggedAndNoEarlierThanTheirParent) {
    Definition root = kettle();
    const auto pops = [&] { return editor::tracksOf(root, 6)[1]; };
    editor::moveStart(root, pops(), 2);
    editor::moveEnd(root, pops(), 2.75);
    editor::moveBurst(root, pops(), 0, 2.25);
    EXPECT_EQ(pops().end, 2.75);
    EXPECT_TRUE(areNear(birthTimesOf(root, "pops"), {2.25f}, 0.011f));
    editor::moveStart(root, pops(), 0);
    EXPECT_EQ(pops().start, 1);
}

} // namespace
} // namespace mote::test
