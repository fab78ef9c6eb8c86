#include "support.hpp"

#include "mote/draw_list.hpp"
#include "mote/sampled_effect.hpp"

#include <cmath>
#include <map>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Le;
using testing::SizeIs;

ParticleSystem ribbon(std::initializer_list<Effector> effectors, const Settings& settings = {}) {
    auto system = make(effectors, settings);
    system.set(param::style, Style::ribbon);
    return system;
}

/// The length of each quad of the bands, along its middle.
std::vector<float> segmentsOf(const ParticleSystem& system) {
    DrawList list;
    list.build(system, {.tolerance = 0});
    std::vector<float> lengths;
    for (auto v = list.vertices(); !v.empty(); v = v.subspan(6)) {
        const Vec2 along = (v[1].position + v[2].position - v[0].position - v[5].position) * 0.5f;
        lengths.push_back(std::hypot(along.x, along.y));
    }
    return lengths;
}

TEST_P(AtAnyFrameRate, ARibbonBreaksAtATeleportAndBetweenStopAndStart) {
    auto system = ribbon({StreamEmitter{20}, StartVelocity{100, 90, 0}, Motion{}});
    run(system, 0.5);
    system.teleportTo({{900, 0}});
    run(system, 0.5);
    system.stop();
    run(system, 2);
    system.start();
    run(system, 0.5);
    EXPECT_TRUE(areNear(segmentsOf(system), std::vector<float>(27, 5))); // Three bands of ten points.
}

TEST_P(AtAnyFrameRate, ASampledRibbonBreaksAtATeleportToo) {
    auto system = ribbon({StreamEmitter{20}, StartVelocity{100, 90, 0}, Motion{}});
    system.set(param::lifetime, 9);
    SampledEffect sampled{Effect{system}};
    run(sampled, 0.52);
    sampled.teleportTo({{900, 0}});
    run(sampled, 0.5);
    EXPECT_TRUE(areNear(segmentsOf(Sampler{}.sample(sampled)), std::vector<float>(18, 5)));
}

TEST_P(AtAnyFrameRate, ARibbonBreaksWhereALoopStartsOverElsewhere) {
    const Settings loop{.duration = 1, .loop = true};
    auto swipe = ribbon({StreamEmitter{60}, StartCurve{positionX, {0, 300}}}, loop);
    swipe.set(param::lifetime, 0.8f);
    run(swipe, 1.4);
    EXPECT_THAT(segmentsOf(swipe), AllOf(SizeIs(48 - 2), Each(Le(5.01f))));

    auto steady = ribbon({StreamEmitter{10}, StartVelocity{100, 0, 0}, Motion{}}, loop);
    run(steady, 1.5);
    EXPECT_THAT(segmentsOf(steady), SizeIs(15 - 1));
}

TEST_P(AtAnyFrameRate, ARibbonBreaksBetweenTheSpellsOfACycle) {
    auto system = ribbon({CycleEmitter{20, 0.25f, 0.5f}, StartVelocity{100, 90, 0}, Motion{}});
    run(system, 1.6);
    EXPECT_TRUE(areNear(segmentsOf(system), std::vector<float>(8, 5)));
}

TEST_P(AtAnyFrameRate, ASubEmitterDrawsARibbonForEachParentParticle) {
    auto rockets = make({Burst{3}, StartVelocity{200, -90, 90, 3}, Motion{}, Pulse{.rate = 20}});
    const ParticleSystem& tails = rockets.addChild(ribbon({SubEmitter{"pulse"}}));
    run(rockets, 0.52);
    EXPECT_TRUE(areNear(segmentsOf(tails), std::vector<float>(27, 10)));
}

TEST_P(AtAnyFrameRate, APointOfATiledRibbonKeepsItsTexelAsTheTailDies) {
    auto system = ribbon({StreamEmitter{20}, StartCurve{positionX, {{0, 0}, {10, 200}}, Combine::set, param::time}});
    system.set(param::lifetime, 0.5f);
    system.set(param::tiling, 4);
    system.set(param::texture, {"tile.png"});
    const int texture = 0; // Any address serves as a handle.
    DrawList list{[&](const Texture&) { return TextureInfo{&texture, {64, 8}}; }};
    std::map<long, float> texelAt; // By x, which is each point's number.
    for (const Time dt : steps(1.5, GetParam())) {
        system.update(dt);
        list.build(system, {.tolerance = 0});
        for (auto v = list.vertices(); !v.empty(); v = v.subspan(6)) {
            const float texel = v[0].texCoords.x;
            ASSERT_EQ(texelAt.try_emplace(std::lround(v[0].position.x), texel).first->second, texel);
        }
    }
    EXPECT_EQ(std::fmod(texelAt.at(21) + 16, 64.f), texelAt.at(22));
}

} // namespace
} // namespace mote::test
