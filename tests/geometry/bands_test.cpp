#include "support.hpp"

#include "mote/draw_list.hpp"

#include <bit>
#include <cmath>

namespace mote::test {
namespace {

using testing::SizeIs;

using Joints = std::vector<BandJoint>;

/// The joints of each band. With a texture, they say how far along it they are.
std::vector<Joints> bandsOf(const ParticleSystem& system, float tolerance = 0.5f) {
    const int texture = 0; // Any address serves as a handle.
    DrawList list{[&](const Texture&) { return TextureInfo{&texture, {64, 8}}; }};
    list.build(system, {.primitive = Primitive::instances, .tolerance = tolerance});
    std::vector<Joints> bands(1);
    for (const SpriteInstance& instance : list.instances().sprites) {
        bands.back().push_back(std::bit_cast<BandJoint>(instance));
        if (instance.frame == BandJoint::noLink) {
            bands.emplace_back();
        }
    }
    bands.pop_back();
    return bands;
}

ParticleSystem trails(std::initializer_list<Effector> effectors, const Settings& settings = {}) {
    auto system = make(effectors, settings);
    system.set(param::style, Style::trail);
    return system;
}

/// A ribbon through the points, which are 8 wide and white unless `change` says otherwise.
ParticleSystem ribbonAlong(std::size_t count, const std::function<void(const Newborn&, float)>& change) {
    auto system = make({}, {.capacity = count});
    system.addVarying(param::size, 8);
    system.addVarying(param::color, Color{});
    system.set(param::style, Style::ribbon);
    system.emit(count, [&](const Newborn& newborn) {
        const auto index = static_cast<float>(newborn.index());
        newborn.set(param::position, {5 * index, 0});
        change(newborn, index);
    });
    return system;
}

/// Whether a joint that was left out is near the segment that stands in for it.
testing::AssertionResult isNearSegment(const BandJoint& joint, const BandJoint& a, const BandJoint& b,
                                       bool isTextured) {
    const Vec2 chord = b.center - a.center;
    const Vec2 fromStart = joint.center - a.center;
    const float share = isTextured
                            ? static_cast<float>(joint.along - a.along) / static_cast<float>(b.along - a.along)
                            : (fromStart.x * chord.x + fromStart.y * chord.y) / (chord.x * chord.x + chord.y * chord.y);
    for (const float side : {-1.f, 1.f}) {
        const Vec2 stray = fromStart - chord * share + (joint.offset - a.offset - (b.offset - a.offset) * share) * side;
        if (std::hypot(stray.x, stray.y) > 0.51f) {
            return testing::AssertionFailure() << "an edge strays by " << stray.x << ", " << stray.y;
        }
    }
    for (const auto channel : {&VertexColor::r, &VertexColor::g, &VertexColor::b, &VertexColor::a}) {
        const float drawn =
            std::lerp(static_cast<float>(a.color.*channel), static_cast<float>(b.color.*channel), share);
        if (const float stray = drawn - static_cast<float>(joint.color.*channel);
            std::abs(stray) > 5) { // 4, and rounding.
            return testing::AssertionFailure() << "a colour strays by " << stray;
        }
    }
    return testing::AssertionSuccess();
}

/// Whether the bands keep to the default tolerance, with at most that share of their joints.
testing::AssertionResult keepsToTolerance(const ParticleSystem& system, float mostKept) {
    const std::vector<Joints> whole = bandsOf(system, 0);
    const std::vector<Joints> thinned = bandsOf(system);
    const bool isTextured = !system.get(param::texture).empty();
    float kept = 0;
    float count = 0;
    for (std::size_t band = 0; band < whole.size(); ++band) {
        std::size_t next = 0;
        for (const BandJoint& joint : whole[band]) {
            const Joints& joints = thinned.at(band);
            if (joint.center == joints.at(next).center) {
                ++next;
            } else if (auto result = isNearSegment(joint, joints.at(next - 1), joints[next], isTextured); !result) {
                return result << " in band " << band;
            }
        }
        kept += static_cast<float>(next);
        count += static_cast<float>(whole[band].size());
    }
    return testing::AssertionResult{kept / count <= mostKept} << kept << " of " << count << " joints are kept";
}

TEST(Bands, AStraightTrailHasTheSegmentsThatItsNarrowingNeeds) {
    auto system = trails({Burst{1}, StartVelocity{300, 20, 0}, Motion{}, Trail{0.16f}});
    run(system, 0.505);
    EXPECT_THAT(bandsOf(system, 0).at(0), SizeIs(18));
    // The middle of two triangles is off by a quarter of what their width grows by, so that may be 2 pixels.
    system.set(param::size, 1.8f);
    EXPECT_THAT(bandsOf(system).at(0), SizeIs(2));
    system.set(param::size, 6);
    EXPECT_THAT(bandsOf(system).at(0), SizeIs(5));
    EXPECT_THAT(bandsOf(system, 2).at(0), SizeIs(2));
}

TEST(Bands, TrailsKeepToTheTolerance) {
    for (const bool is3d : {false, true}) {
        auto system = trails({StreamEmitter{300}, StartValue{param::lifetime, Range{0.2f, 1}},
                              StartValue{param::size, Range{0.5f, 7}}, StartVelocity{{20, 900}},
                              Gravity{{0, 600, is3d ? 900.f : 0.f}}, Drag{2.6f}, Motion{}, Trail{0.2f}},
                             {.is3d = is3d, .pose = {.position = {300, 200}}});
        run(system, 1.003);
        EXPECT_THAT(bandsOf(system), SizeIs(living(system)));
        EXPECT_TRUE(keepsToTolerance(system, 0.5f)) << "discs";
        system.set(param::axis, {1, 2});
        EXPECT_TRUE(keepsToTolerance(system, 0.5f)) << "along an axis";
        system.set(param::texture, {"flame.png"});
        EXPECT_TRUE(keepsToTolerance(system, 0.6f)) << "textured";
    }
}

TEST(Bands, ARibbonKeepsTheJointsAtWhichItsCourseWidthOrColourChanges) {
    const auto xsOf = [](const std::function<void(const Newborn&)>& changeMiddle) {
        const auto system = ribbonAlong(41, [&](const Newborn& newborn, float index) {
            if (index == 13) {
                changeMiddle(newborn);
            }
        });
        const std::vector<Joints> bands = bandsOf(system);
        std::vector<float> xs;
        std::ranges::transform(bands.at(0), std::back_inserter(xs),
                               [](const BandJoint& joint) { return joint.center.x; });
        return xs;
    };
    EXPECT_TRUE(areNear(xsOf([](const Newborn&) {}), {0, 200}));
    EXPECT_TRUE(areNear(xsOf([](const Newborn& newborn) { newborn.set(param::size, 11); }), {0, 60, 65, 70, 200}));
    EXPECT_TRUE(
        areNear(xsOf([](const Newborn& newborn) { newborn.set(param::color, {1, 0.9f, 1}); }), {0, 60, 65, 70, 200}));
    EXPECT_THAT(xsOf([](const Newborn& newborn) { newborn.set(param::position, {65, 3}); }),
                testing::IsSupersetOf({60, 65, 70}));
}

TEST(Bands, RibbonsKeepToTheTolerance) {
    auto system = ribbonAlong(500, [](const Newborn& newborn, float index) {
        newborn.set(param::position, {index + index * index / 400, 60 * std::sin(index / 50)});
        newborn.set(param::size, 6 + 4 * std::cos(index / 70));
        newborn.set(param::color, {1, 0.5f + std::sin(index / 30) / 2, 0, index / 500});
    });
    EXPECT_TRUE(keepsToTolerance(system, 0.25f));
    system.set(param::texture, {"flame.png"});
    EXPECT_TRUE(keepsToTolerance(system, 0.25f));
    system.set(param::tiling, 4);
    EXPECT_THAT(bandsOf(system).at(0), SizeIs(500)); // Each segment shows a part of the texture.
}

TEST(Bands, ARibbonKeepsItsSideWhereItStandsStill) {
    const auto system = ribbonAlong(30, [](const Newborn& newborn, float index) {
        newborn.set(param::position, {0, 5 * (std::min(index, 5.f) + std::max(index - 22, 0.f))});
    });
    const std::vector<Joints> bands = bandsOf(system, 0);
    ASSERT_THAT(bands.at(0), SizeIs(30));
    for (const BandJoint& joint : bands[0]) {
        EXPECT_TRUE(isNear(joint.offset, {-4, 0}));
    }
}

TEST(Bands, NoSegmentReachesBehindTheCamera) {
    // From 100 in front of the camera to 200 behind it, in samples that are 30 apart.
    auto system = trails({Burst{1}, Motion{}, Trail{1.6f}}, {.is3d = true, .pose = {.position = {10, 0, -700}}});
    system.set(param::velocity, {0, 0, -300});
    run(system, 1);
    DrawList list;
    list.build(system);
    ASSERT_THAT(list.vertices(), SizeIs(3 * 6));
    EXPECT_NEAR(list.vertices().last(4).front().position.x, 10.f * 800 / 10, 0.1);
}

TEST(Bands, ShareARunWithSprites) {
    auto system = make({Burst{3}});
    system.addChild(trails({Burst{2}, StartVelocity{100}, Motion{}, Trail{0.1f}}));
    system.addChild(make({Burst{4}}, {}, "after"));
    run(system, 0.5);
    DrawList list;
    list.build(system, {.primitive = Primitive::instances});
    EXPECT_THAT(list.runs(), SizeIs(1));
    EXPECT_EQ(std::ranges::count(list.instances().sprites, BandJoint::noLink, &SpriteInstance::frame), 2);
}

} // namespace
} // namespace mote::test
