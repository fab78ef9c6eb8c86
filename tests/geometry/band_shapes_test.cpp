#include "support.hpp"

#include "mote/checkpoint.hpp"
#include "mote/draw_list.hpp"

#include <cmath>
#include <numbers>

namespace mote::test {
namespace {

std::vector<Vertex> verticesOf(const ParticleSystem& system) {
    DrawList list;
    list.build(system);
    return {list.vertices().begin(), list.vertices().end()};
}

float twiceTheArea(Vec2 a, Vec2 b, Vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// What two triangles cover counts twice.
float areaOf(const ParticleSystem& system) {
    const std::vector<Vertex> v = verticesOf(system);
    float area = 0;
    for (std::size_t first = 0; first < v.size(); first += 3) {
        area += std::abs(twiceTheArea(v[first].position, v[first + 1].position, v[first + 2].position)) / 2;
    }
    return area;
}

Bounds drawnBoundsOf(const ParticleSystem& system) {
    const std::vector<Vertex> vertices = verticesOf(system);
    Bounds box{vertices.at(0).position, vertices[0].position};
    for (const Vertex& vertex : vertices) {
        box = unionOf(box, {vertex.position, vertex.position});
    }
    const Bounds told = system.bounds().value();
    EXPECT_EQ(unionOf(box, told), told) << "bounds() holds all that is drawn";
    return box;
}

/// A ribbon 20 wide through the corners, with so many points from each to the next.
ParticleSystem ribbonThrough(const std::vector<Vec2>& corners, std::size_t pointsPerSide, const Band& band = {}) {
    auto system = make({});
    system.set(param::style, Style::ribbon);
    system.set(param::size, 20);
    system.set(param::band, band);
    system.emit(
        (corners.size() - (band.closed ? 0 : 1)) * pointsPerSide + (band.closed ? 0 : 1), [&](const Newborn& newborn) {
            const std::size_t side = newborn.index() / pointsPerSide;
            const float share = static_cast<float>(newborn.index() % pointsPerSide) / static_cast<float>(pointsPerSide);
            newborn.set(param::position,
                        corners[side] + (corners[(side + 1) % corners.size()] - corners[side]) * share);
        });
    return system;
}

// With mitred corners, a band that covers nothing twice has the area of its length times its width.
TEST(BandShapes, CornersKeepTheWidthAndCoverNothingTwice) {
    for (const std::size_t points : {1U, 7U, 50U}) {
        SCOPED_TRACE(points);
        const std::vector<Vec2> zigzag{{0, 0}, {100, 0}, {100, 100}, {200, 100}, {260, 20}};
        EXPECT_NEAR(areaOf(ribbonThrough(zigzag, points)), 400 * 20, 4);
        const auto frame = ribbonThrough({{0, 0}, {100, 0}, {100, 100}, {0, 100}}, points, {.closed = true});
        EXPECT_NEAR(areaOf(frame), 120 * 120 - 80 * 80, 4);
        EXPECT_TRUE(isNear(drawnBoundsOf(frame).min, {-10, -10}));
    }
}

TEST(BandShapes, ARingWiderThanItsRadiusIsADisc) {
    auto system = make({Burst{90}, StartPosition{Disc{.radius = 5, .edge = true, .fan = 90}}});
    system.set(param::style, Style::ribbon);
    system.set(param::size, 30);
    system.set(param::band, {.closed = true});
    system.set(param::tiling, 1);
    system.set(param::texture, {"mote:square"});
    EXPECT_NEAR(areaOf(system), std::numbers::pi * 20 * 20, 3);
}

TEST(BandShapes, ATrailThatBouncesIsNotPinchedAtTheWall) {
    auto system = make({Burst{1}, StartVelocity{800, 45, 0}, Motion{},
                        Collide{.colliders = {.planes = {{.point = {0, 200}}}}, .restitution = 1}, Trail{0.16f}});
    system.set(param::style, Style::trail);
    system.set(param::size, 60);
    run(system, 0.4, 1000);
    const std::vector<Vertex> v = verticesOf(system);
    ASSERT_FALSE(v.empty());
    for (std::size_t first = 0; first < v.size(); first += 3) {
        EXPECT_GE(twiceTheArea(v[first].position, v[first + 1].position, v[first + 2].position), -0.1f)
            << "folded over";
    }
}

TEST(BandShapes, EndsAreHalfDiscsOrPoints) {
    using enum Band::End;
    auto system = ribbonThrough({{0, 0}, {100, 0}}, 1, {.head = pointed, .tail = round});
    system.set(param::texture, {"mote:square"});
    EXPECT_NEAR(areaOf(system), 100 * 20 + 20 * 20 / 2.0 + std::numbers::pi * 10 * 10 / 2, 0.5);
    EXPECT_TRUE(isNear(drawnBoundsOf(system).min, {-10, -10}));
    EXPECT_TRUE(isNear(drawnBoundsOf(system).max, {120, 10}));

    // A disc's own left half is its round end. The softest is the last of a row, from 896 to 1024.
    system.set(param::texture, {});
    system.set(param::softness, 1);
    const std::vector<Vertex> v = verticesOf(system);
    EXPECT_EQ(v[0].position, (Vec2{-10, -10}));
    EXPECT_EQ(v[0].texCoords.x, 896);
    EXPECT_EQ(v[1].position, (Vec2{0, -10}));
    EXPECT_EQ(v[1].texCoords.x, 960);
}

TEST_P(AtAnyFrameRate, AnAttachedRibbonReachesItsEmitterUntilItStops) {
    auto system = make({StreamEmitter{10}});
    system.set(param::style, Style::ribbon);
    system.set(param::band, {.attached = true});
    system.teleportTo({});
    double time = 0;
    for (const Time dt : steps(0.55, GetParam())) {
        system.setPosition({static_cast<float>(100 * (time += toSeconds(dt))), 0});
        system.update(dt);
    }
    EXPECT_NEAR(drawnBoundsOf(system).max.x, 55, 0.01);
    ParticleSystem jumped = system.clone();
    jumped.teleportTo({.position = {900, 0}});
    EXPECT_NEAR(drawnBoundsOf(jumped).max.x, 50, 0.01);
    system.stop();
    EXPECT_NEAR(drawnBoundsOf(system).max.x, 50, 0.01);
}

TEST(BandShapes, InASubEmitterEachRibbonIsAttachedToItsParticle) {
    auto rockets = make(
        {Burst{2}, StartVelocity{.speed = 100, .direction = 90, .spread = 360, .fan = 2}, Motion{}, Pulse{.rate = 4}});
    rockets.set(param::size, 0);
    ParticleSystem& exhaust = rockets.addChild(make({SubEmitter{"pulse"}}, {}, "exhaust"));
    exhaust.set(param::size, 2);
    exhaust.set(param::style, Style::ribbon);
    exhaust.set(param::band, {.attached = true});
    run(rockets, 0.6);
    EXPECT_NEAR(areaOf(exhaust), 2 * (60 - 25) * 2, 0.1);
}

ParticleSystem tracer(bool outlivesParticle) {
    auto system =
        make({Burst{1}, StartVelocity{400, 0, 0}, Motion{},
              Collide{.colliders = {.planes = {{.point = {200, 0}, .normal = {-1, 0}}}}, .response = Response::die},
              Trail{0.25f, outlivesParticle}},
             {.capacity = 1});
    system.set(param::lifetime, 2);
    system.set(param::style, Style::trail);
    return system;
}

TEST_P(AtAnyFrameRate, ATrailDrainsIntoThePlaceOfDeath) {
    auto system = tracer(true);
    run(system, 0.6);
    EXPECT_EQ(living(system), 0);
    // It hit at 0.5 s. The tail is where it was 0.25 s ago, and the head has lost 0.1 of its 0.25.
    const Bounds box = drawnBoundsOf(system);
    EXPECT_TRUE(isNear(box.min, {140, -4 * 0.6f}, 0.05f));
    EXPECT_TRUE(isNear(box.max, {200, 4 * 0.6f}, 0.05f));
    run(system, 0.14);
    EXPECT_FALSE(system.isFinished());
    run(system, 0.02);
    EXPECT_TRUE(system.isFinished());
    EXPECT_TRUE(verticesOf(system).empty());

    auto vanishing = tracer(false);
    run(vanishing, 0.6);
    EXPECT_TRUE(vanishing.isFinished());
}

TEST(BandShapes, DrainingTrailsAreSampledRolledBackAndShifted) {
    Definition sparks{.effectors = {StreamEmitter{40}, StartVelocity{200}, Gravity{}, Motion{}, Trail{0.3f, true}}};
    sparks.set(param::style, Style::trail);
    sparks.set(param::lifetime, 0.21f);
    ParticleSystem stepped{Effect{sparks}};
    run(stepped, 2.01);
    const float area = areaOf(stepped);
    SampledEffect sampled{Effect{sparks}};
    sampled.seek(2.01);
    EXPECT_NEAR(areaOf(Sampler{}.sample(sampled)), area, area / 200);

    Checkpoint checkpoint;
    checkpoint.save(stepped);
    const Bounds before = drawnBoundsOf(stepped);
    stepped.clear();
    EXPECT_EQ(areaOf(stepped), 0);
    checkpoint.restore(stepped);
    stepped.shiftOrigin({1000, 0});
    EXPECT_TRUE(isNear(drawnBoundsOf(stepped).min, before.min + Vec3{1000, 0}));
    EXPECT_NEAR(areaOf(stepped), area, area / 200);
}

ParticleSystem beam(const Band& band) {
    auto system = make({Burst{1}}, {.space = Space::local});
    system.set(param::style, Style::beam);
    system.set(param::size, 2);
    system.set(param::target, {300, 0});
    system.set(param::band, band);
    return system;
}

TEST(BandShapes, ABeamRunsBetweenTwoMovingPoints) {
    auto system = beam({});
    system.teleportTo({.position = {10, 20}, .rotation = 90});
    EXPECT_TRUE(isNear(drawnBoundsOf(system).max, {11, 320}));

    system.aimAt({510, 20});
    EXPECT_TRUE(isNear(drawnBoundsOf(system).max, {510, 21}));
    system.moveTo({.position = {510, -100}});
    system.update(0.1);
    EXPECT_TRUE(isNear(drawnBoundsOf(system).min, {509, -100}));
    EXPECT_TRUE(isNear(drawnBoundsOf(system).max, {511, 20}));
    DrawList list;
    list.build(system, {.view = Bounds{{500, -50}, {520, -40}}});
    EXPECT_EQ(list.vertices().size(), 6) << "its middle is in view";
}

TEST(BandShapes, LightningStraysWithinItsJitterAndFlickersAtItsRate) {
    auto system = beam({.jitter = 20, .spacing = 10, .flicker = 10});
    const float length = areaOf(system) / 2;
    EXPECT_GT(length, 310);
    EXPECT_EQ(verticesOf(system).size(), 30 * 6);
    system.update(0.09);
    EXPECT_EQ(areaOf(system) / 2, length);
    for (int shape = 0; shape < 20; ++shape) {
        system.update(0.1);
        EXPECT_NE(areaOf(system) / 2, length);
        const Bounds box = drawnBoundsOf(system);
        EXPECT_LE(std::max(-box.min.y, box.max.y), 20 + 2);
        EXPECT_NEAR(box.max.x, 300, 1);
    }
}

TEST(BandShapes, ForksAreNarrowerBranches) {
    // Each is a triangle with 0.6 of the width, and half to all of the longest length.
    const float forks = areaOf(beam({.forks = 4, .forkLength = 0.2f})) - 300 * 2;
    EXPECT_GE(forks, 4 * 30 * 1.2f / 2);
    EXPECT_LE(forks, 4 * 60 * 1.2f / 2);
    const Bounds box = drawnBoundsOf(beam({.forks = 4}));
    EXPECT_GT(std::min(-box.min.y, box.max.y), 15) << "to both sides";
}

TEST(BandShapes, BoundsHoldEveryForkOfEveryShape) {
    for (const float forkLength : {0.05f, 0.4f, 1.f}) {
        for (const float jitter : {0.f, 5.f, 80.f}) {
            const Effect bolt{
                beam({.head = Band::End::pointed, .jitter = jitter, .forks = 16, .forkLength = forkLength})};
            for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
                SCOPED_TRACE(testing::Message{} << forkLength << ", " << jitter << ", seed " << seed);
                ParticleSystem system{bolt, seed};
                system.teleportTo({.rotation = 15 * static_cast<float>(seed), .scale = seed % 5 == 0 ? 2.5f : 1.f});
                drawnBoundsOf(system);
            }
        }
    }
}

// The middle of the texture, which a ramp shows as a core, crosses each quad's diagonal halfway along it. That is off
// the path by half of what the half width loses in the quad: 20 / 16 / 2 for a whole segment.
TEST(BandShapes, ATaperingTrailKeepsItsCoreStraightUnderARamp) {
    auto system = make({Burst{1}, StartVelocity{400, 0, 0}, Motion{}, Trail{0.5f}});
    system.set(param::style, Style::trail);
    system.set(param::size, 40);
    system.set(param::band, {.head = Band::End::pointed});
    system.set(param::material, {.ramp = {Color{0, 0, 1}, Color{1, 1, 1}}});
    run(system, 0.9);
    DrawList list;
    list.build(system, {.acceptsMaterial = [](const Material&) { return true; }});
    const std::span<const Vertex> v = list.vertices();
    ASSERT_FALSE(v.empty());
    for (std::size_t first = 0; first < v.size(); first += 6) {
        const Vec2 core = (v[first].position + v[first + 2].position) * 0.5f;
        if (core.x < 360) {
            EXPECT_NEAR(core.y, 0, 0.1) << "at " << core.x;
        }
    }
}

TEST(BandShapes, EachJointHasTheValuesOfItsOwnParticle) {
    auto system = make({});
    system.addVarying(param::erosion);
    system.set(param::style, Style::ribbon);
    system.set(param::material, {.erosion = Erosion{}});
    system.emit(3, [](const Newborn& newborn) {
        const auto index = static_cast<float>(newborn.index());
        newborn.set(param::position, {index * index * 25, 0});
        newborn.set(param::erosion, index / 4);
    });
    for (const Primitive primitive : {Primitive::triangles, Primitive::instances}) {
        DrawList list;
        list.build(system, {.primitive = primitive, .acceptsMaterial = [](const Material&) { return true; }});
        ASSERT_EQ(list.values().size(), primitive == Primitive::triangles ? 12 : 3);
        for (std::size_t index = 0; index < list.values().size(); ++index) {
            const float x = primitive == Primitive::triangles ? list.vertices()[index].position.x
                                                              : list.instances().sprites[index].center.x;
            EXPECT_FLOAT_EQ(list.values()[index].along, x / 100);
            EXPECT_FLOAT_EQ(list.values()[index].erosion, std::sqrt(x / 25) / 4);
        }
    }
}

} // namespace
} // namespace mote::test
