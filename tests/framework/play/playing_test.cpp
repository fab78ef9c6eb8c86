#include "support.hpp"

#include "mote/batch.hpp"
#include "mote/checkpoint.hpp"
#include "mote/signals.hpp"

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;

Effect shortLivedStream() {
    auto system = make({StreamEmitter{10}});
    system.set(param::lifetime, 0.5f);
    return Effect{system};
}

TEST_P(AtAnyFrameRate, APlayThatIsMovedBeforeItsFirstUpdateStartsThere) {
    const Effect smoke{make({Burst{3}, StreamEmitter{50}}, {.prewarm = 1})};
    Manager manager;
    const Handle handle = manager.play(smoke);
    const Handle sampled = manager.play(Effect{make({Burst{3}})}, {.sampled = true});
    EXPECT_EQ(manager.counts().living, 53);
    manager.find(handle)->setPosition({700, 500});
    manager.findSampled(sampled)->moveTo({{700, 500}});
    run(manager, 0.1);
    EXPECT_THAT(all(*manager.find(handle), param::position), AllOf(testing::SizeIs(58), Each(Vec3{700, 500})));
    EXPECT_EQ(first(Sampler{}.sample(*manager.findSampled(sampled))).sprite().position, (Vec3{700, 500}));
}

TEST(Playing, AnAgedPlayAndAChildThatWasJustAddedStartWhereTheyAreMoved) {
    const Effect puff{make({Burst{3}})};
    Manager manager;
    ParticleSystem& aged = *manager.find(manager.play(puff, {.age = 0.5}));
    SampledEffect& sampled = *manager.findSampled(manager.play(puff, {.age = 0.5, .sampled = true}));
    aged.setPosition({700, 500});
    sampled.moveTo({{700, 500}});
    manager.update(0.25);
    EXPECT_EQ(first(aged).sprite().position, (Vec3{700, 500}));
    EXPECT_EQ(first(aged).age(), 0.75f);
    EXPECT_EQ(first(Sampler{}.sample(sampled)).sprite().position, (Vec3{700, 500}));

    aged.addChild(ParticleSystem{puff}).setPosition({10, 0});
    manager.update(0.25);
    EXPECT_EQ(first(aged.childAt(0)).sprite().position, (Vec3{710, 500}));
}

TEST(Playing, APlayThatWasGivenAPositionTravelsFromThereInItsFirstUpdate) {
    const Effect tracer{make({StreamEmitter{4}})};
    Manager manager;
    const Handle handle = manager.play(tracer, {.position = {100, 0}});
    manager.find(handle)->setPosition({500, 0});
    manager.update(1.0);
    EXPECT_TRUE(areNear(all(*manager.find(handle), positionX), {200, 300, 400, 500}));
}

TEST_P(AtAnyFrameRate, SettingATimeScaleIsTheSameAsConfiguringIt) {
    for (const auto& [path, scale] : {std::pair{"stream", 2.f}, {"echo", 0.25f}}) {
        std::array<std::uint64_t, 2> checksums{};
        for (const bool configures : {false, true}) {
            ParticleSystem root{"root", Settings{.duration = 1}};
            root.set(param::lifetime, 0.1f);
            root.add(StreamEmitter{1000});
            root.addChild(ParticleSystem{"stream"}).add(StreamEmitter{100});
            root.addChild(ParticleSystem{"echo"}).add(SubEmitter{});
            root.update(0.0);

            ParticleSystem& child = root.child(path);
            Settings settings = child.settings();
            settings.timeScale = scale;
            configures ? child.configure(settings) : child.setTimeScale(scale);
            run(root, 1.2);
            EXPECT_EQ(child.counts().born, scale > 1 ? 200 : 1000);
            EXPECT_EQ(child.counts().dropped, 0);
            checksums.at(configures ? 1 : 0) = root.checksum();
        }
        EXPECT_EQ(checksums[0], checksums[1]);
    }
}

TEST_P(AtAnyFrameRate, AChildThatLeavesItsTreeKeepsWhatWasProvidedToItsAncestors) {
    ParticleSystem root;
    root.provide("floor", std::make_shared<Colliders>(Colliders{.planes = {{{0, 10}}}}));
    root.addChild(ParticleSystem{"middle"})
        .addChild(make({Burst{1}, Gravity{}, Motion{}, Collide{.level = "floor", .restitution = 0}}, {}, "drop"));
    std::array orphans{root.child("middle/drop").clone(), root.removeChild("middle/drop")};
    for (ParticleSystem& orphan : orphans) {
        run(orphan, 1);
        EXPECT_NEAR(first(orphan).get(positionY), 10, 0.01);
    }
}

TEST_P(AtAnyFrameRate, AScopedEffectEndsAPlayThatWouldNeverEndByItself) {
    const std::array<void (*)(ParticleSystem&), 3> freezes{[](ParticleSystem& s) { s.setPaused(true); },
                                                           [](ParticleSystem& s) { s.setTimeScale(0); },
                                                           [](ParticleSystem& s) { s.setEnabled(false); }};
    for (const auto freeze : freezes) {
        Manager manager;
        const Handle handle = manager.play(shortLivedStream());
        {
            const ScopedEffect owner{manager, handle};
            run(manager, 0.3);
            freeze(*owner.get());
        }
        run(manager, 0.6);
        EXPECT_FALSE(manager.alive(handle));
    }
}

TEST_P(AtAnyFrameRate, AScopedEffectThatIsGivenItsOwnPlayOrReleasedLetsItGoOn) {
    Manager manager;
    const Handle handle = manager.play(shortLivedStream());
    {
        ScopedEffect owner{manager, handle};
        owner = ScopedEffect{manager, handle};
        run(manager, 1);
        ASSERT_TRUE(manager.alive(handle));
        EXPECT_EQ(owner.release(), handle);
        EXPECT_EQ(owner.get(), nullptr);
    }
    run(manager, 1);
    ASSERT_TRUE(manager.alive(handle));
    EXPECT_TRUE(manager.find(handle)->isEmitting());
}

TEST_P(AtAnyFrameRate, ARollbackRevivesAPlayWithItsSlots) {
    auto blip = make({Burst{2}});
    blip.set(param::lifetime, 0.1f);
    blip.addChild(make({Burst{3}}, {}, "child")).set(param::lifetime, 0.1f);
    Manager manager;
    const Handle handle = manager.play(Effect{blip});
    std::size_t deaths = 0;
    for (const char* path : {"", "child"}) {
        manager.find(handle)->child(path).on(event::died).connect([&](auto events) { deaths += events.size(); });
    }
    Checkpoint checkpoint;
    checkpoint.save(manager);
    for (const std::size_t expected : {5U, 10U, 15U}) {
        run(manager, 0.3);
        EXPECT_FALSE(manager.alive(handle));
        EXPECT_EQ(deaths, expected);
        checkpoint.restore(manager);
    }
}

struct GenericDrift {
    static constexpr auto name = "GenericDrift";

    Writes<float> x = positionX;

    void describe(Fields& f) { f.internal("x", x); }
    void update(auto& batch) const { batch[x] += 10 * batch.dt(); }
};

TEST_P(AtAnyFrameRate, AHookThatIsATemplateRuns) {
    auto system = make({Burst{1}, GenericDrift{}});
    run(system, 1);
    EXPECT_NEAR(first(system).get(positionX), 10, 1e-3);
}

TEST(Playing, AnOverrideThatAnEffectorWouldOverwriteIsRefusedByItsName) {
    Manager manager;
    const auto errorWith = [&](const Effector& effector) {
        auto system = make({Burst{1}, effector});
        system.addChild(make({Burst{1}, effector}, {}, "child"));
        return errorOf([&] { manager.play(Effect{system}, {}, {{param::size, 40}}); });
    };
    EXPECT_THAT(errorWith(StartValue{param::size, 3}), HasSubstr("\"Size\" is set by the effector StartValue"));
    EXPECT_THAT(errorWith(Animate{param::size, {3, 4}, Combine::set}), HasSubstr("the effector Animate"));
    ParticleSystem group;
    group.addChild(make({Burst{1}, StartValue{param::size, 3}}));
    EXPECT_THROW(manager.play(Effect{group}, {}, {{param::size, 40}}), Error);
    EXPECT_TRUE(manager.playing().empty());
    EXPECT_EQ(errorWith(StartValue{param::size, 3, Combine::multiply}), "no error");
    EXPECT_EQ(first(*manager.playing().front().system).get(param::size), 120);
}

TEST(Playing, SpritesAndBoundsKeepTheAspectOfAnEmbeddedImage) {
    auto system = make({Burst{1}});
    system.set(param::size, 10);
    system.set(param::texture, {.image = std::make_shared<Image>(plainImage(2, 16))});
    system.set(param::sheet, {.keepAspect = true});
    EXPECT_EQ(first(system).sprite().size, (Vec2{10, 80}));
    EXPECT_GE(system.bounds()->max.y, 40);
}

} // namespace
} // namespace mote::test
