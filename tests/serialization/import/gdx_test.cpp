#include "gdx_text.hpp"
#include "importing.hpp"

#include <cmath>
#include <numbers>
#include <set>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::FloatNear;
using testing::HasSubstr;

class Gdx : public Importing {
protected:
    Gdx() : Importing("e.p") {}

    ParticleSystem jet(double seconds, const std::string& text, std::uint64_t seed = 1) {
        return at(seconds, text, {}, seed).removeChild("jet");
    }
    Sprite spriteAt(double seconds, const std::string& text) { return first(jet(seconds, text)).sprite(); }
    /// Of 2000 particles that have just been born.
    ParticleSystem crowd(const std::string& shape) {
        return jet(1e-6, gdxText({{"Count", "min: 2000\nmax: 2000"}, {"Spawn Shape", shape}}));
    }
};

TEST_F(Gdx, OneComesAtOnceAndTheRestAtTheRate) {
    const auto system = jet(0.55, gdxText());
    EXPECT_EQ(living(system), 6);
    EXPECT_TRUE(system.isExact());
    const Sprite sprite = first(system).sprite();
    EXPECT_TRUE(isNear(sprite.position, {0, -55}));
    EXPECT_TRUE(areNear({sprite.size.x, sprite.size.y, sprite.color.r, sprite.color.b, sprite.color.a},
                        {32, 16, 0.725f, 0.275f, 0.5f}, 1e-4f));
    EXPECT_EQ(system.get(param::blend), Blend::additive);
    EXPECT_EQ(warnings(), "");

    const auto ended = at(3.05, gdxText());
    EXPECT_EQ(ended.counts().born, 11);
    EXPECT_TRUE(ended.isFinished());
}

TEST_F(Gdx, ItEmitsThroughTheFrameInWhichTheDurationEnds) {
    for (const char* count : {"min: 0\nmax: 999", "min: 1\nmax: 999"}) { // A stream, and cycles.
        const auto births = [&](float duration) {
            return at(0.2,
                      gdxText({{"Duration", ranged(duration, duration)}, {"Emission", always(1000)}, {"Count", count}}))
                .counts()
                .born;
        };
        // The first, and one for each millisecond of 1, 2 and 7 frames.
        EXPECT_EQ(births(0), 1 + 16);
        EXPECT_EQ(births(20), 1 + 33);
        EXPECT_EQ(births(100), 1 + 116);
    }
}

TEST_F(Gdx, TheOpeningBurstReadsItsCurvesOneFrameIn) {
    const auto lives = all(jet(0.01, gdxText({{"Duration", ranged(30, 30)},
                                              {"Count", "min: 3\nmax: 3"},
                                              {"Life", scaled({100, 100}, {400, 400}, {0, 1})}})),
                           param::lifetime);
    // The first comes before the timer moves, from -1 to 15.67 ms, which makes 100 + 300 * 15.67 / 30.
    EXPECT_TRUE(areNear(lives, {0.1f, 0.2567f, 0.2567f}, 1e-4f));
}

TEST_F(Gdx, TimeIsSavedUpWhileTheRateIsZero) {
    // The rate leaves 0 in the 31st frame, at 3.1 a second, when 0.517 s are saved.
    const std::string text = gdxText({{"Emission", scaled({}, {100, 100}, {0, 0, 1})}});
    EXPECT_EQ(at(30 / 60.0, text).counts().born, 1);
    EXPECT_EQ(at(31 / 60.0, text).counts().born, 2);
}

TEST_F(Gdx, AContinuousEmitterEmitsForOneMoreFrameAndThenWaitsAgain) {
    // A cycle is 30 frames of waiting and 61 of births, which are 1016 or 1017 ms.
    const std::string text =
        with("continuous", gdxText({{"Delay", ranged(500, 500)}, {"Emission", always(1000)}, {"Life", always(100)}}));
    EXPECT_EQ(at(0.45, text).counts().born, 0);
    EXPECT_EQ(at(2, text).counts().born, 1 + 1016 + 17);
    EXPECT_NEAR(static_cast<double>(at((10 * 91 + 29) / 60.0, text).counts().born), 1 + (10 * 61 + 1) * 1000 / 60.0, 1);
}

TEST_F(Gdx, WhatIsLeftOfAMillisecondAfterABirthIsLost) {
    // At 43 a second a birth takes 23.26 ms, and so costs 24: the 1016 ms of the run pay for 42.
    for (const char* count : {"min: 0\nmax: 999", "min: 1\nmax: 999"}) { // A stream, and cycles.
        EXPECT_EQ(at(1.5, gdxText({{"Emission", always(43)}, {"Count", count}})).counts().born, 1 + 42);
    }
}

TEST_F(Gdx, AShortLifeEndsWithAFrame) {
    // The sixth frame of a life of 100 ms is its end, so the births of five frames, or 84 ms, are seen.
    EXPECT_EQ(living(jet(0.5, gdxText({{"Emission", always(1000)}, {"Life", always(100)}}))), 84);
}

TEST_F(Gdx, TheRateFollowsItsCurveThroughTheCycle) {
    // 1000 + 1000 t at the end of each frame, summed over 30 frames and over all 61, less half a birth a frame.
    const std::string text =
        gdxText({{"Emission", scaled({1000, 1000}, {2000, 2000}, {0, 1})}, {"Count", "min: 0\nmax: 2000"}});
    EXPECT_NEAR(static_cast<double>(at(0.5, text).counts().born), 1 + 629 - 15, 6);
    EXPECT_NEAR(static_cast<double>(at(2, text).counts().born), 1 + 1540 - 30, 10);
}

TEST_F(Gdx, TheCountIsMadeUpToItsMinimumAndHeldToItsMaximum) {
    EXPECT_EQ(living(jet(0.01, gdxText({{"Count", "min: 30\nmax: 50"}}))), 30);
    // In the frames 0, 15, 30, 45 and 60, also where a step spans several.
    const std::string brief = gdxText({{"Count", "min: 30\nmax: 50"}, {"Life", always(250)}, {"Emission", always(0)}});
    for (const int rate : {20, 60}) {
        ParticleSystem system = at(0, brief);
        run(system, 2, rate);
        EXPECT_EQ(system.counts().born, 5 * 30);
    }
    EXPECT_EQ(living(jet(1, gdxText({{"Count", "min: -1\nmax: 4"}}))), 4);
}

TEST_F(Gdx, ACyclesParticlesShareALifeUnlessItIsIndependent) {
    const auto lives = [&](const std::string& independent) {
        const auto each = all(jet(1.5, with("continuous", gdxText({{"Life", scaled({}, {2000, 4000}) + independent}}))),
                              param::lifetime);
        return std::set<float>{each.begin(), each.end()};
    };
    EXPECT_THAT(lives(""), AllOf(testing::SizeIs(2), Each(FloatNear(3, 1))));
    EXPECT_THAT(lives("\nindependent: true"), AllOf(testing::SizeIs(16), Each(FloatNear(3, 1))));

    const std::string shrinking = scaled({1000, 1000}, {2000, 2000}, {1, 0}, true);
    for (const char* independent : {"", "\nindependent: true"}) {
        const auto each = all(jet(0.5, gdxText({{"Life", shrinking + independent}})), param::lifetime);
        // The last comes with the timer at 499 ms.
        EXPECT_TRUE(areNear({each.front(), each.back()}, {3, 2.002f}, 1e-4f));
    }
}

TEST_F(Gdx, ALifeOffsetAgesNewbornsButNeverToTheirDeath) {
    EXPECT_TRUE(isNear(spriteAt(0, gdxText({{"Life Offset", always(500)}})).position, {0, -50}));
    EXPECT_NEAR(first(jet(0, gdxText({{"Life Offset", always(9000)}}))).get(param::age), 1.999f, 1e-5f);
}

TEST_F(Gdx, LowAndHighAreDrawnApart) {
    // Half way, the mean of two even draws from 0..100, whose deviation is 100 / sqrt(24).
    const auto sizes =
        all(jet(1, gdxText({{"Count", "min: 2000\nmax: 2000"}, {"X Scale", scaled({100, 0}, {0, 100}, {0, 1})}})),
            param::size);
    double squares = 0;
    for (const float size : sizes) {
        squares += (size - 50) * (size - 50);
    }
    EXPECT_NEAR(mean(sizes), 50, 1.5);
    EXPECT_NEAR(std::sqrt(squares / 2000), 100 / std::sqrt(24.0), 1);
    EXPECT_NEAR(spriteAt(1, gdxText({{"X Scale", scaled({10, 10}, {30, 30}, {0, 1}, true)}})).size.x, 25, 1e-3f);
}

TEST_F(Gdx, WindAndGravityAreVelocities) {
    EXPECT_TRUE(isNear(spriteAt(1.5, gdxText({{"Wind", always(20)}, {"Gravity", always(-40)}})).position, {30, -90}));
    EXPECT_TRUE(isNear(spriteAt(1.5, gdxText({{"Wind", always(20)}, {"Velocity", "active: false"}})).position, {}));
    // 100 u over half a life of 2 s, summed at the end of each of 60 steps.
    EXPECT_NEAR(spriteAt(1, gdxText({{"Velocity", scaled({}, {100, 100}, {0, 1})}})).position.y, -25.f * 61 / 60,
                0.01f);
}

TEST_F(Gdx, AnAngleThatTurnsEvenlyMakesACircle) {
    // A whole turn in 2 s at 100 px/s, anticlockwise from the right: after 1 s it is a diameter up.
    const Vec3 position = spriteAt(1, gdxText({{"Angle", scaled({}, {360, 360}, {0, 1})}})).position;
    EXPECT_TRUE(isNear(position, {0, -200 / std::numbers::pi_v<float>}, 2));
}

TEST_F(Gdx, RotationIsAnticlockwiseAndAlignedAddsTheHeading) {
    const std::string turning = scaled({}, {80, 80}, {0, 1});
    EXPECT_NEAR(spriteAt(1, gdxText({{"Rotation", turning}})).angle, -40, 1e-3f);
    EXPECT_NEAR(spriteAt(1, with("aligned", gdxText({{"Rotation", turning}}))).angle, -130, 1e-3f);
    EXPECT_NEAR(spriteAt(1, with("aligned", gdxText({{"Rotation", turning}, {"Angle", turning}}))).angle, -80, 1e-3f);
    EXPECT_NEAR(spriteAt(1, with("aligned", gdxText({{"Angle", turning}}))).angle, 0, 1e-3f);
}

TEST_F(Gdx, ASquareIsCentredALineIsNotAndAnEllipseIsFilled) {
    EXPECT_THAT(all(crowd("shape: square"), positionX),
                AllOf(Each(FloatNear(0, 20)), testing::Contains(testing::Lt(-19))));
    const auto line = crowd("shape: line");
    EXPECT_TRUE(
        areNear({static_cast<float>(mean(all(line, positionX))), static_cast<float>(mean(all(line, positionY)))},
                {20, -10}, 1));

    const auto radius = [](Vec3 p) { return std::hypot(p.x / 20, p.y / 10); };
    const auto filled = all(crowd("shape: ellipse\nedges: false\nside: both"), param::position);
    EXPECT_NEAR(static_cast<double>(std::ranges::count_if(filled, [&](Vec3 p) { return radius(p) < 0.5f; })), 500, 60);
    const auto rim = crowd("shape: ellipse\nedges: true\nside: bottom");
    for (const Particle particle : rim.particles()) {
        const Vec3 p = particle.get(param::position);
        ASSERT_TRUE(p.y <= 0 && std::abs(radius(p) - 1) < 1e-4f);
        ASSERT_TRUE(isNear(particle.get(param::velocity), {p.x * 5, p.y * 10}));
    }
}

TEST_F(Gdx, AnEllipseWithNoHeightIsAPointThatKeepsTheAngle) {
    for (const std::string& height : {always(0), scaled({}, {50, 50}, {0, 0, 1})}) {
        const auto system =
            jet(0.95, gdxText({{"Spawn Shape", "shape: ellipse\nedges: true\nside: top"}, {"Spawn Height", height}}));
        ASSERT_EQ(living(system), 10);
        for (const Particle particle : system.particles()) {
            const float age = particle.get(param::age);
            if (height == always(0) || age > 0.45f) {
                EXPECT_TRUE(isNear(particle.get(param::position), {0, -100 * age}));
            } else { // libGDX's top is the half that lies below.
                EXPECT_GE(particle.get(param::velocity).y, 0);
            }
        }
    }
}

TEST_F(Gdx, AnAlignedSpriteOnAnEdgeFacesOutwardsOnlyIfItMoves) {
    const auto onEdge = [&](const std::string& velocity) {
        return jet(0.5, with("aligned", gdxText({{"Spawn Shape", "shape: ellipse\nedges: true\nside: both"},
                                                 {"Rotation", always(10)},
                                                 {"Velocity", velocity}})));
    };
    EXPECT_THAT(all(onEdge("active: false"), param::angle), AllOf(testing::SizeIs(6), Each(FloatNear(-100, 1e-3f))));
    const auto moving = onEdge(always(1));
    const float heading = (first(moving).get(param::angle) + 10) * std::numbers::pi_v<float> / 180;
    EXPECT_TRUE(isNear(first(moving).get(param::velocity), {std::cos(heading), std::sin(heading)}));
}

TEST_F(Gdx, AShapeMayGrowAndBeOffset) {
    const auto system = jet(0.95, gdxText({{"Spawn Shape", "shape: ellipse\nedges: true\nside: both"},
                                           {"Velocity", "active: false"},
                                           {"Y Offset", ranged(7, 7)},
                                           {"Spawn Width", scaled({}, {200, 200}, {0, 1})},
                                           {"Spawn Height", scaled({}, {200, 200}, {0, 1})}}));
    for (const Particle particle : system.particles()) {
        const Vec3 p = particle.get(param::position);
        EXPECT_NEAR(std::hypot(p.x, p.y + 7), 100 * (0.95f - particle.get(param::age)), 2);
    }
}

TEST_F(Gdx, AttachedParticlesMoveWithTheEmitter) {
    auto effect = at(0.5, with("attached", gdxText()));
    effect.teleportTo({.position = {9, 0}});
    EXPECT_TRUE(isNear(first(effect.child("jet")).sprite().position, {9, -50}));
}

TEST_F(Gdx, SeveralImagesShareOneTextureAndKeepTheirShapes) {
    const auto text = [](const std::string& mode) {
        return replaced(gdxText({{"Image Paths", "C:\\art\\dot.png\ntall.png\n"}}), "single", mode);
    };
    EXPECT_EQ(spriteAt(1.5, text("single")).size, (Vec2{32, 16}));
    EXPECT_EQ(spriteAt(0.5, text("animated")).size, (Vec2{32, 16}));
    // At the first frame's scale, which is 8 both ways, or 8 and 2.5.
    EXPECT_EQ(spriteAt(1.5, text("animated")).size, (Vec2{16, 48}));
    EXPECT_EQ(spriteAt(1.5, replaced(text("animated"), "Y Scale -\nactive: false", "Y Scale -\n" + always(5))).size,
              (Vec2{16, 15}));
    EXPECT_THAT(all(jet(1, text("random")), param::frame),
                AllOf(testing::Contains(testing::Lt(1)), testing::Contains(testing::Gt(1))));
    EXPECT_EQ(spriteAt(0, gdxText({{"Y Scale", always(5)}})).size, (Vec2{32, 5}));
}

TEST_F(Gdx, APremultipliedImageIsNotPremultipliedAgain) {
    m_folder.write("dot.png", encodePng({3, 1, {51, 17, 0, 51, 0, 0, 0, 0, 102, 34, 0, 0}}));
    // The last pixel adds light and hides nothing. Its colour times its new alpha is that light.
    EXPECT_THAT(library().loadImage(jet(0, with("premultipliedAlpha", gdxText())).get(param::texture))->pixels,
                testing::ElementsAre(255, 85, 0, 51, 0, 0, 0, 0, 255, 85, 0, 102));
    EXPECT_EQ(library().loadImage(jet(0, gdxText()).get(param::texture))->pixels[0], 51);
}

TEST_F(Gdx, ReadsTheOldEditionAndEmittersOfAnyName) {
    const std::string old = replaced(
        replaced(replaced(gdxText(), "X Scale", "Scale"), "- Y Scale -\nactive: false\n", ""), "Paths", "Path");
    EXPECT_EQ(bits(at(0.5, old)), bits(at(0.5, gdxText())));
    const auto effect =
        at(0, old + "\n\n" + old + "\n\n" + replaced(old, "jet", "a/b: caf\xE9") + "\n\n" + replaced(old, "jet", ""));
    for (const char* name : {"jet", "jet 2", "a-b: caf", "emitter"}) {
        EXPECT_EQ(living(effect.child(name)), 1);
    }
}

TEST_F(Gdx, MistakesNameTheLineAndTheCause) {
    EXPECT_THAT(problems(gdxText({{"Duration", "lowMin: 1,5\nlowMax: 2"}})),
                AllOf(HasSubstr("e.p:5: - Duration - lowMin must be"), HasSubstr("decimal point")));
    EXPECT_THAT(problems(gdxText({{"Count", "min: 0\nmax: 2000000000"}})), HasSubstr("max must be"));
    EXPECT_THAT(problems(gdxText({{"Spawn Shape", "shape: sqare"}})), HasSubstr(R"(did you mean "square"?)"));
    EXPECT_THAT(problems(replaced(gdxText(), "colorsCount: 6", "colorsCount: 3")), HasSubstr("to fit the timeline"));
    EXPECT_THAT(problems(gdxText() + "\n\nsmoke\n"), HasSubstr("cut off"));
    EXPECT_THAT(problems(gdxText() + replaced(gdxText(), "Delay", "Dealy")), HasSubstr("the next emitter lacks"));
    EXPECT_THAT(problems("{assets:[]}"), HasSubstr("3D"));
    EXPECT_THAT(problems("program Hello;\nbegin\nend."), HasSubstr("not a libGDX effect"));
}

TEST_F(Gdx, AnImageInAFolderWhoseNameIsNotUtf8IsFoundAndCanBeSaved) {
#ifdef __linux__
    m_folder.write("caf\xE9/far.png", encodePng(plainImage(3, 3)));
#else // No folder can have such a name.
    m_folder.write("far.png", encodePng(plainImage(3, 3)));
#endif
    saveEffect(at(0, gdxText({{"Image Paths", "caf\xE9/far.png\n"}})), m_folder / "e.mote");
    EXPECT_EQ(
        library().loadImage(ParticleSystem{loadEffect(m_folder / "e.mote")}.child("jet").get(param::texture))->width,
        3);
}

} // namespace
} // namespace mote::test
