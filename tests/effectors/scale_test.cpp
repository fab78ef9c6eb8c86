#include "support.hpp"

#include "mote/draw_order.hpp"
#include "random_effects.hpp"

namespace mote::test {
namespace {

using testing::Each;
using testing::FloatNear;

TEST_P(AtAnyFrameRate, AScaleMagnifiesGravityAndATurnOrAMirrorLeavesIt) {
    const auto placeAfterASecond = [](const Pose& pose) {
        auto jet = make({Burst{1}, StartVelocity{200, -90, 0}, Gravity{{0, 200}}, Motion{}}, {.pose = pose});
        run(jet, 1);
        return first(jet).sprite().position;
    };
    EXPECT_TRUE(isNear(placeAfterASecond({.scale = 2}), {0, -400 + 200}));
    EXPECT_TRUE(isNear(placeAfterASecond({.rotation = 90, .scale = 2}), {400, 200}));
    EXPECT_TRUE(isNear(placeAfterASecond({.scale = {2, -2}}), {0, 400 + 200}));
}

TEST_P(AtAnyFrameRate, AnEffectsOwnCollidersScaleAndTurnWithIt) {
    const Collide shelf{.colliders = {.segments = {{{-50, 50}, {50, 50}}}}, .restitution = 0};
    auto scaled =
        make({Burst{300}, StartPosition{Disc{40}}, Gravity{{0, 400}}, Motion{}, shelf}, {.pose = {.scale = 3}});
    run(scaled, 1);
    EXPECT_THAT(all(scaled, positionY), Each(FloatNear(150, 0.02f)));

    auto turned = make({Burst{300}, StartPosition{Disc{40}}, Gravity{{-400, 0}}, Motion{}, shelf},
                       {.pose = {.position = {7, 0}, .rotation = 90}});
    run(turned, 1);
    EXPECT_THAT(all(turned, positionX), Each(FloatNear(7 - 50, 0.02f)));
}

/// The places and sizes after a second on the move, divided by the scale.
std::vector<float> shapeAtScale(std::uint64_t seed, float scale) {
    Dice dice{seed};
    ParticleSystem system = randomEffect(dice);
    Pose pose{.rotation = dice.between(-180, 180), .scale = scale};
    system.teleportTo(pose);
    for (const Time dt : steps(1, dice.pick(std::array{30, 60, 144}))) {
        system.update(dt);
        pose.position.x += 97 * scale * static_cast<float>(toSeconds(dt));
        system.moveTo(pose);
    }
    std::vector<float> numbers;
    forEachDrawn(system, [&](const ParticleSystem& each) {
        for (const Particle particle : each.particles()) {
            const Sprite sprite = particle.sprite();
            for (const float length : {sprite.position.x, sprite.position.y, sprite.size.x, sprite.size.y}) {
                numbers.push_back(length / scale);
            }
        }
    });
    return numbers;
}

TEST(Scale, AnEffectAtScaleKIsTheSameEffectKTimesAsLarge) {
    std::size_t compared = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const std::vector<float> plain = shapeAtScale(seed, 1);
        compared += plain.size();
        for (const float scale : {0.3f, 2.f, 7.5f}) {
            ASSERT_TRUE(areNear(shapeAtScale(seed, scale), plain, 0.1f)) << "seed " << seed << ", scale " << scale;
        }
    }
    EXPECT_GT(compared, 4000);
}

} // namespace
} // namespace mote::test
