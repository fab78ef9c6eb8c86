#include "support.hpp"

#include "mote/draw_list.hpp"
#include "mote/math.hpp"
#include "scenes.hpp"

#include <cmath>

namespace mote::test {
namespace {

using testing::HasSubstr;

struct Quad {
    Vec3 center;
    Vec3 across; ///< Along its width.
    Vec3 down;
    VertexColor color;
};

std::vector<Quad> quadsOf(const ParticleSystem& system, const DrawList::Options& options = {}) {
    DrawList list;
    list.build(system, options);
    std::vector<Quad> quads;
    for (auto v = list.vertices(); !v.empty(); v = v.subspan(6)) {
        quads.push_back({(v[0].position + v[2].position) * 0.5f, v[1].position - v[0].position,
                         v[5].position - v[0].position, v[0].color});
    }
    return quads;
}

std::vector<float> centersY(const std::vector<Quad>& quads) {
    std::vector<float> ys;
    std::ranges::transform(quads, std::back_inserter(ys), [](const Quad& quad) { return quad.center.y; });
    return ys;
}

TEST(DrawList, EveryQuadIsItsParticlesSprite) {
    for (const Space space : {Space::world, Space::local}) {
        for (const Style style : {Style::sprite, Style::facingVelocity}) {
            auto system = fountain(3000);
            system.configure({.space = space, .pose = {{40, -7}, 25, {-2, 2}}, .tint = {1, 0.5f, 1, 0.8f}});
            system.set(param::style, style);
            system.set(param::streak, 0.1f);
            system.set(param::scale, {1.5f, 0.5f});
            run(system, 2.5);

            const auto quads = quadsOf(system);
            ASSERT_EQ(quads.size(), living(system));
            auto quad = quads.begin();
            for (const Particle particle : system.particles()) {
                const Sprite sprite = particle.sprite();
                const Vec3 axis{math::cosDegrees(sprite.angle), math::sinDegrees(sprite.angle)};
                ASSERT_TRUE(isNear(quad->center, sprite.center));
                ASSERT_TRUE(isNear(quad->across, axis * sprite.size.x));
                ASSERT_TRUE(isNear(quad->down, Vec3{-axis.y, axis.x} * sprite.size.y));
                ASSERT_NEAR(quad->color.g, 255 * sprite.color.g * sprite.color.a, 0.501);
                ASSERT_NEAR((quad++)->color.a, 255 * sprite.color.a, 0.501);
            }
        }
    }
}

TEST(DrawList, AStreakTrailsItsParticleAndAStillOneStaysFinite) {
    auto system = make({});
    system.addVarying(param::velocity);
    system.set(param::style, Style::facingVelocity);
    system.set(param::streak, 0.1f);
    system.emit(2, [](const Newborn& newborn) {
        newborn.set(param::velocity, {0, 300 * static_cast<float>(newborn.index())});
    });
    const auto quads = quadsOf(system);
    EXPECT_TRUE(isNear(quads[0].across, {8, 0}));
    EXPECT_TRUE(isNear(quads[1].across, {0, 38}));
    EXPECT_TRUE(isNear(quads[1].center, {0, -15}));
}

TEST(DrawList, SpritesAreSortedAsAsked) {
    auto system = make({}, {.is3d = true});
    const std::array<Vec3, 4> places{{{0, 20, 0}, {0, -30, -400}, {0, 10, 800}, {0, 0, 10}}};
    system.emit(4, [&](const Newborn& newborn) { newborn.set(param::position, places[newborn.index()]); });
    const auto sorted = [&](Sort sort) {
        system.set(param::sort, sort);
        return centersY(quadsOf(system));
    };
    EXPECT_TRUE(areNear(sorted(Sort::oldestFirst), {20, -60, 5, 0}));
    EXPECT_TRUE(areNear(sorted(Sort::newestFirst), {0, 5, -60, 20}));
    EXPECT_TRUE(areNear(sorted(Sort::topFirst), {-60, 0, 5, 20}));
    EXPECT_TRUE(areNear(sorted(Sort::farthestFirst), {5, 0, 20, -60}));

    auto crowd = fountain(5000);
    crowd.set(param::sort, Sort::topFirst);
    run(crowd, 2.5);
    auto expected = all(crowd, positionY);
    std::ranges::sort(expected);
    EXPECT_TRUE(areNear(centersY(quadsOf(crowd)), expected));
}

TEST(DrawList, SortingIsExactAndStableHoweverTheSpritesCrowd) {
    for (const float outlier : {0.f, 300.f, -1e9f}) {
        for (const std::size_t count : {1U, 7U, 3000U}) {
            auto system = make({}, {.capacity = count});
            system.set(param::sort, Sort::topFirst);
            std::vector<Vec2> expected; // x counts the births.
            system.emit(count, [&](const Newborn& newborn) {
                const std::size_t index = newborn.index();
                const float y = index == 5 ? outlier : static_cast<float>(index * 7919 % 1009) / 1024 - 0.5f;
                newborn.set(param::position, expected.emplace_back(static_cast<float>(index), y));
            });
            std::ranges::sort(expected, {}, [](Vec2 place) { return std::pair{place.y, place.x}; });
            DrawList list;
            list.build(system, {.primitive = Primitive::instances});
            EXPECT_TRUE(std::ranges::equal(list.instances().sprites, expected, {}, &SpriteInstance::center));
        }
    }
}

TEST(DrawList, ACameraProjectsBillboardsAndHidesWhatIsBehindIt) {
    auto system = make({}, {.is3d = true});
    system.emit(2, [](const Newborn& newborn) {
        newborn.set(param::position, newborn.index() == 0 ? Vec3{0, -10, 30} : Vec3{300, 0, 0});
    });
    const auto quads = quadsOf(system, {.camera = {.position = {200, 0, 0}, .focalLength = 100, .center = {400, 300}}});
    EXPECT_TRUE(isNear(quads[0].center, {415, 295}));
    EXPECT_TRUE(isNear(quads[0].across, {4, 0}));
    EXPECT_EQ(quads[1].across, Vec3{});
    EXPECT_THAT(errorOf([&] { quadsOf(system, {.camera = {.position = {0, 5, 0}}}); }), HasSubstr("a camera needs"));
}

TEST(DrawList, AnOrientedSpriteKeepsItsAxisOrItsNormalInSpace) {
    auto system = make({Burst{1}}, {.is3d = true});
    system.set(param::style, Style::oriented);
    // Seen from 30 degrees above the ground, and from so far that there is no perspective.
    const DrawList::Options above{.camera = {.position = {0, -5e3f, -8660.254f}, .focalLength = 1e4f}};
    system.set(param::axis, {0, -1, 0});
    EXPECT_TRUE(isNear(quadsOf(system, above)[0].across, {8, 0}));
    EXPECT_TRUE(isNear(quadsOf(system, above)[0].down, {0, 6.928f}));
    system.set(param::axis, {0, 0, 1});
    system.set(param::normal, {0, -1, 0});
    EXPECT_TRUE(isNear(quadsOf(system, above)[0].across, {8, 0}));
    EXPECT_TRUE(isNear(quadsOf(system, above)[0].down, {0, 4}));
}

TEST(DrawList, InThePlaneAnOrientedSpriteIsAPlainOne) {
    auto system = fountain(1000); // Several blocks of sprites, with holes among them.
    system.add(StartValue{param::softness, Range{0, 1}});
    system.add(StartValue{param::additive, Range{0, 1}});
    system.set(param::scale, {1.5f, 0.5f});
    system.setTint({1, 0.5f, 1, 0.8f});
    run(system, 2.5);
    for (const Sort sort : {Sort::oldestFirst, Sort::topFirst}) {
        system.set(param::sort, sort);
        DrawList plain;
        system.set(param::style, Style::sprite);
        plain.build(system);
        DrawList oriented;
        system.set(param::style, Style::oriented);
        oriented.build(system);
        ASSERT_EQ(oriented.vertices().size(), 6 * living(system));
        for (std::size_t index = 0; index < oriented.vertices().size(); ++index) {
            ASSERT_TRUE(isNear(oriented.vertices()[index].position, plain.vertices()[index].position));
            ASSERT_EQ(oriented.vertices()[index].color, plain.vertices()[index].color);
            ASSERT_EQ(oriented.vertices()[index].texCoords, plain.vertices()[index].texCoords);
        }
    }
}

TEST(DrawList, AnAxisHoldsARibbonsSide) {
    auto system = make({});
    system.set(param::style, Style::ribbon);
    system.set(param::axis, {3, 4});
    system.emit(2, [](const Newborn& newborn) {
        newborn.set(param::position, {100 * static_cast<float>(newborn.index()), 0});
    });
    EXPECT_TRUE(isNear(quadsOf(system)[0].down, {4.8f, 6.4f}));
}

TEST(DrawList, SnappingPutsTheCornerOnTheGrid) {
    auto system = make({Burst{1}}, {.pose = {.position = {10.3f, -7.1f}}});
    system.set(param::size, 3);
    system.set(param::pixelSnap, 1);
    EXPECT_TRUE(isNear(quadsOf(system)[0].center, {10.5f, -7.5f}, 1e-5f));
}

TEST(DrawList, ARibbonJoinsTheLivingInOrderWithNoGaps) {
    auto system = make({});
    system.addVarying(param::lifetime);
    system.set(param::style, Style::ribbon);
    const std::array<Vec3, 4> places{{{0, 0}, {500, 500}, {100, 0}, {100, 100}}};
    system.emit(4, [&](const Newborn& newborn) {
        newborn.set(param::position, places[newborn.index()]);
        newborn.set(param::lifetime, newborn.index() == 1 ? 0.5f : 9);
    });
    system.update(1.0);

    DrawList list;
    list.build(system);
    const auto v = list.vertices();
    ASSERT_EQ(v.size(), 12);
    EXPECT_TRUE(isNear(v[0].position, {0, -4}));
    EXPECT_TRUE(isNear(v[1].position, {104, -4}));
    EXPECT_EQ(v[1].position, v[6].position);
    EXPECT_EQ(v[2].position, v[11].position);
    EXPECT_TRUE(isNear(v[8].position, {96, 100}));
    EXPECT_TRUE(quadsOf(system, {.view = Bounds{{200, 0}, {300, 100}}}).empty());
}

TEST_P(AtAnyFrameRate, ATrailIsAsLongAsThePathOfItsSeconds) {
    auto system = make({Burst{1}, StartVelocity{1004, 0, 0}, Motion{}, Trail{0.25f}}, {.capacity = 1});
    system.set(param::style, Style::trail);
    DrawList list;
    for (const auto& [wait, tail, head] : std::vector<std::tuple<double, float, float>>{
             {0.1, 0, 100.4f}, {0.9, 753, 1004}, {0.007, 760.028f, 1011.028f}}) {
        run(system, wait);
        list.build(system);
        EXPECT_NEAR(list.vertices().front().position.x, tail, 0.04);
        EXPECT_NEAR(list.vertices().last(4).front().position.x, head, 0.04);
        EXPECT_EQ(list.vertices().front().color.a, 0);
    }
    EXPECT_LE(system.bounds().value_or(Bounds{}).min.x, 760);
}

TEST(DrawList, ChildrenThatInheritAThresholdShareItsRunAndOtherPlaysDoNot) {
    auto puddle = make({Burst{1}});
    puddle.set(param::material, {.threshold = Threshold{}});
    puddle.addChild(make({Burst{2}}, {}, "drops"));
    const auto quadsByRun = [](const auto& drawn) {
        DrawList list;
        list.build(drawn, {.acceptsMaterial = [](const Material&) { return true; }});
        std::vector<std::size_t> quads;
        for (const DrawList::Run& each : list.runs()) {
            quads.push_back(each.count / 6);
        }
        return quads;
    };
    EXPECT_THAT(quadsByRun(puddle), testing::ElementsAre(3));

    const Effect effect{puddle};
    Manager effects;
    effects.play(effect);
    effects.play(effect);
    EXPECT_THAT(quadsByRun(effects), testing::ElementsAre(3, 3));

    puddle.childAt(0).set(param::threshold, 0.9f);
    EXPECT_THAT(quadsByRun(puddle), testing::ElementsAre(1, 2));
}

} // namespace
} // namespace mote::test
