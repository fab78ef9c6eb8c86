#include "support.hpp"

#include "mote/manager.hpp"

#include <rapidcheck/gtest.h>

namespace mote::test {
namespace {

using testing::HasSubstr;

/// An exact effect, made of whatever the random numbers choose.
ParticleSystem randomSystem(std::minstd_rand& random, const std::string& name, int depth) {
    const auto chance = [&] { return random() % 2 == 0; };
    const auto upTo = [&](float most) { return most * static_cast<float>(1 + random() % 100) / 100; };
    Settings settings{.space = chance() ? Space::world : Space::local,
                      .delay = chance() ? upTo(0.3f) : 0,
                      .timeScale = chance() ? 1.f : 2.f,
                      .pose = {{upTo(50), 0}, upTo(90)}};
    if (chance()) {
        settings.duration = 0.5f + upTo(1);
        settings.loop = chance();
    }
    ParticleSystem system{name, settings};
    if (depth > 0 && chance()) {
        system.add(SubEmitter{{chance() ? event::born : event::died, {"Size"}}, {0, 2}, 0.5f});
    } else {
        system.add(StreamEmitter{.rate = upTo(30), .inheritVelocity = chance() ? 0.f : 0.5f});
        system.add(Burst{{1, 4}, upTo(0.2f), 2, upTo(0.3f)});
    }
    system.add(StartValue{param::lifetime, Range{0.1f, 0.2f + upTo(1)}});
    system.add(StartPosition{Disc{upTo(30)}});
    system.add(StartVelocity{{0, upTo(200)}});
    for (const Effector& optional :
         std::initializer_list<Effector>{Gravity{{0, upTo(300)}}, Drag{{0, upTo(4)}}, Wind{}, Spin{{-90, 90}, 30, 1}}) {
        if (chance()) {
            system.add(optional);
        }
    }
    system.add(Motion{});
    system.add(chance() ? Effector{Orbit{}} : Effector{Animate{param::size, {1, 0}}});
    if (depth < 2 && chance()) {
        system.addChild(randomSystem(random, "child", depth + 1));
    }
    return system;
}

bool lookAlike(const ParticleSystem& a, const ParticleSystem& b, float tolerance) {
    const auto same = [&](const Particle& p, const Particle& q) {
        const Sprite s = p.sprite();
        const Sprite t = q.sprite();
        return p.id() == q.id() && std::abs(p.age() - q.age()) < 1e-6f && isNear(s.position, t.position, tolerance) &&
               areNear({s.size.x, std::remainder(s.angle - t.angle, 360.f)}, {t.size.x, 0}, tolerance);
    };
    return std::ranges::equal(a.particles(), b.particles(), same) &&
           (a.childCount() == 0 || lookAlike(a.childAt(0), b.childAt(0), tolerance));
}

RC_GTEST_PROP(Sampling, EqualsSteppingOnRandomEffectsAndSteps,
              (std::uint32_t seed, const std::vector<std::uint16_t>& moves)) {
    std::minstd_rand random{seed};
    const Effect effect{randomSystem(random, "root", 0)};
    ParticleSystem stepped{effect, seed};
    SampledEffect sampled{effect, seed};
    Pose pose = sampled.pose();
    for (const std::uint16_t move : moves) {
        const double dt = static_cast<double>(10'000 + random() % 70'001) * 1.000001e-6;
        if (move % 3 != 0) {
            pose.position.y += static_cast<float>(move % 7);
            pose.rotation += static_cast<float>(move % 5);
            move % 11 == 0 ? stepped.teleportTo(pose) : stepped.moveTo(pose);
            move % 11 == 0 ? sampled.teleportTo(pose) : sampled.moveTo(pose);
        }
        stepped.update(dt);
        sampled.update(dt);
        if (move % 97 == 96) {
            stepped.stop();
            sampled.stop();
        }
    }
    Sampler sampler;
    RC_ASSERT(lookAlike(sampler.sample(sampled), stepped, 0.01f + 3.1e-5f * static_cast<float>(moves.size())));
    RC_ASSERT(!sampled.isFinished() || stepped.isFinished());
}

Effect fountain(const Settings& settings = {}) {
    auto system = make({StreamEmitter{100}, StartVelocity{}, Gravity{}, Motion{}}, settings);
    system.set(param::lifetime, 1);
    return Effect{system};
}

TEST(Sampling, TimeMayJumpAndRunBackwards) {
    SampledEffect sampled{fountain()};
    Sampler sampler;
    sampled.seek(2.505);
    const auto earlier = bits(sampler.sample(sampled));
    sampled.seek(7 * 86'400 + 0.005);
    EXPECT_EQ(living(sampler.sample(sampled)), 100);
    EXPECT_EQ(sampler.sample(sampled).counts().born, 100);
    sampled.seek(2.505);
    EXPECT_EQ(bits(sampler.sample(sampled)), earlier);
    EXPECT_THROW(sampled.seek(-1.0), Error);
    EXPECT_LT(sizeof(SampledEffect), 512);
}

TEST(Sampling, WhatHasNoClosedFormIsRefusedByName) {
    const auto refusal = [](std::initializer_list<Effector> effectors, const Settings& settings = {}) {
        auto root = make({}, {}, "root");
        root.addChild(make(effectors, settings, "child"));
        return errorOf([&] { SampledEffect{Effect{root}}; });
    };
    EXPECT_THAT(refusal({Burst{}, Motion{}, Collide{}}),
                HasSubstr("root/child: cannot be sampled: Collide is not exact"));
    EXPECT_THAT(refusal({StreamEmitter{param::emissionRate, 5}}),
                HasSubstr("StreamEmitter emits by what the game does"));
    EXPECT_THAT(refusal({DistanceEmitter{10, 5}}), HasSubstr("DistanceEmitter emits by what the game does"));
    EXPECT_THAT(refusal({Burst{11}}, {.capacity = 10}), HasSubstr("its pool may overflow"));
    EXPECT_THAT(refusal({Burst{}}, {.emitting = false}), HasSubstr("waits to be started"));
    EXPECT_EQ(refusal({Burst{10}}, {.capacity = 10}), "no error");
}

TEST(Sampling, TheManagerPlaysSampledAndSteppedEffectsSideBySide) {
    Manager manager;
    const Effect effect = fountain({.duration = 1});
    const Handle stepped = manager.play(effect, {.position = {40, 0}, .scale = 2, .seed = 5, .age = 0.3});
    const Handle sampled =
        manager.play(effect, {.position = {40, 0}, .scale = 2, .seed = 5, .age = 0.3, .sampled = true});
    const Handle stopped = manager.play(fountain(), {.sampled = true});
    run(manager, 0.505);
    manager.stop(stopped);
    EXPECT_EQ(living(*manager.find(stepped)), 80);
    EXPECT_TRUE(lookAlike(Sampler{}.sample(*manager.findSampled(sampled)), *manager.find(stepped), 0.01f));
    EXPECT_EQ(manager.find(sampled), nullptr);
    run(manager, 1.1);
    EXPECT_FALSE(manager.alive(stopped));
    EXPECT_TRUE(manager.alive(sampled));
    run(manager, 0.1);
    EXPECT_TRUE(manager.playing().empty());
    EXPECT_THROW(manager.play(effect, {.sampled = true}, {{param::size, 1}}), Error);
}

} // namespace
} // namespace mote::test
