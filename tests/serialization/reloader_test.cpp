#include "support.hpp"

#include "mote/default_library.hpp"
#include "mote/images.hpp"
#include "mote/signals.hpp"

namespace mote::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string jetFile(int speed, const std::string& more = "") {
    return R"({"mote": 1, )" + more + R"("effectors": [{"type": "StreamEmitter", "rate": 10},
        {"type": "StartVelocity", "spread": 0, "speed": )" +
           std::to_string(speed) + R"(}, {"type": "Motion"}]})";
}

class Reloading : public testing::Test {
protected:
    Reloading() {
        m_reloader.onReloaded().connect([this](const Effect&, const Diagnostics&) { ++m_reloads; });
        m_reloader.onError().connect([this](const Error& error) { m_errors.emplace_back(error.what()); });
    }

    Effect load(const std::string& text) { return loadEffect(m_folder.write("jet.mote", text)); }

    void settle() {
        m_reloader.check();
        m_reloader.check();
    }

    /// Of the next particle to be born.
    float nextSpeed(Handle handle) {
        settle();
        m_manager.update(0.1);
        return all(*m_manager.find(handle), param::speed).back();
    }

    TemporaryFolder m_folder;
    Manager m_manager;
    Reloader m_reloader = hotReload(m_manager);
    int m_reloads = 0;
    std::vector<std::string> m_errors;
};

TEST_F(Reloading, TheNextBirthHasTheNewSpeedAndThePlayKeepsItsOwn) {
    const Effect jet = load(jetFile(100));
    const Handle handle = m_manager.play(jet, {.position = {40, 30}}, {{param::size, 3}});
    EXPECT_EQ(nextSpeed(handle), 100);

    m_folder.write("jet.mote", jetFile(200, R"("parameters": {"Size": 20, "Softness": 1},)"));
    EXPECT_EQ(nextSpeed(handle), 200);
    const ParticleSystem& system = *m_manager.find(handle);
    EXPECT_THAT(all(system, param::speed), ElementsAre(100, 200));
    EXPECT_EQ(system.settings().pose.position, (Vec3{40, 30}));
    EXPECT_EQ(system.get(param::size), 3);
    EXPECT_EQ(system.get(param::softness), 1);
    EXPECT_EQ(nextSpeed(m_manager.play(jet)), 200);
    EXPECT_EQ(m_reloads, 1);
}

TEST_F(Reloading, SavingTheSameAHundredTimesChangesNothing) {
    const Effect jet = load(jetFile(100));
    Manager unwatched;
    for (Manager* manager : {&m_manager, &unwatched}) {
        manager->play(jet);
        for (int save = 0; save < 100; ++save) {
            m_folder.write("jet.mote", jetFile(100) + (save % 2 == 0 ? "" : "// A comment."));
            settle();
            manager->update(0.013);
        }
    }
    EXPECT_EQ(m_manager.checksum(), unwatched.checksum());
}

TEST_F(Reloading, TheLastGoodVersionPlaysOnWhileAFileIsBad) {
    const Handle handle = m_manager.play(load(jetFile(100)));
    m_folder.write("jet.mote", jetFile(200).substr(0, 40));
    m_reloader.check();
    EXPECT_THAT(m_errors, IsEmpty()); // It may still be being written.
    for (int look = 0; look < 3; ++look) {
        EXPECT_EQ(nextSpeed(handle), 100);
    }
    EXPECT_THAT(m_errors, ElementsAre(HasSubstr("jet.mote:1: the file is cut off")));

    std::filesystem::remove(m_folder / "jet.mote");
    m_reloader.check();
    std::filesystem::rename(m_folder.write("jet.tmp", jetFile(300)), m_folder / "jet.mote");
    EXPECT_EQ(nextSpeed(handle), 300);
    EXPECT_EQ(m_errors.size(), 1);
}

TEST_F(Reloading, AnEditFromBeforeTheFirstPlayCounts) {
    const Effect jet = load(jetFile(100));
    m_folder.write("jet.mote", jetFile(200));
    EXPECT_EQ(m_manager.find(m_manager.play(jet))->effector(1).as<StartVelocity>()->speed.constant[0], 200);
}

TEST_F(Reloading, FilesThatAreUsedAreWatchedEvenIfTheyWereMissing) {
    m_folder.write("first.mote", jetFile(100));
    const Handle handle = m_manager.play(load(R"({"mote": 1, "file": "first.mote"})"));
    m_folder.write("first.mote", jetFile(200));
    EXPECT_EQ(nextSpeed(handle), 200);
    m_folder.write("jet.mote", R"({"mote": 1, "file": "second.mote"})");
    EXPECT_EQ(nextSpeed(handle), 200);
    m_folder.write("second.mote", jetFile(300));
    EXPECT_EQ(nextSpeed(handle), 300);
}

TEST_F(Reloading, SampledPlaysAndSystemsOutsideAManagerFollowToo) {
    const Effect jet = load(jetFile(100));
    const Handle sampled = m_manager.play(jet, {.age = 0.15, .sampled = true});
    ParticleSystem alone{jet};
    m_folder.write("jet.mote", jetFile(200));
    settle();
    m_manager.update(0.0);
    m_reloader.refresh(alone);
    alone.update(0.15);
    EXPECT_EQ(first(alone).get(param::speed), 200);
    EXPECT_EQ(first(Sampler{}.sample(*m_manager.findSampled(sampled))).get(param::speed), 200);
}

TEST_F(Reloading, OverridesLastThroughASnapshotAndThenAReload) {
    const Handle handle = m_manager.play(load(jetFile(100)), {}, {{param::size, 3}});
    loadSnapshot(m_manager, saveSnapshot(m_manager));
    m_manager.update(0.0);
    m_folder.write("jet.mote", jetFile(200, R"("parameters": {"Size": 20},)"));
    EXPECT_EQ(nextSpeed(handle), 200);
    EXPECT_EQ(m_manager.find(handle)->get(param::size), 3);
}

TEST_F(Reloading, ATextureGetsANewRevisionOnceItIsWhole) {
    const std::string picture = encodePng(plainImage(8, 8));
    auto made = make({Burst{1}});
    made.set(param::texture, {toUtf8(m_folder.write("dot.png", encodePng(plainImage(2, 2))))});
    const Handle handle = m_manager.play(Effect{made});
    const auto revision = [&] {
        static_cast<void>(nextSpeed(handle));
        return m_manager.find(handle)->get(param::texture).revision;
    };
    m_folder.write("dot.png", picture.substr(0, 45));
    EXPECT_EQ(revision() + revision(), 0);
    EXPECT_THAT(m_errors, ElementsAre(HasSubstr("dot.png: is an image that is damaged")));
    m_folder.write("dot.png", picture);
    EXPECT_GT(revision(), 0);
}

TEST_F(Reloading, WhatTheGameHasLetGoOfIsNotWatched) {
    m_manager.kill(m_manager.play(load(jetFile(100))));
    m_folder.write("jet.mote", jetFile(200));
    settle();
    EXPECT_EQ(m_reloads, 0);
}

TEST_F(Reloading, LoadingASnapshotAgainLeavesNoOldEffectsBehind) {
    m_manager.play(load(jetFile(100)));
    const std::string snapshot = saveSnapshot(m_manager);
    for (int time = 0; time < 5; ++time) {
        loadSnapshot(m_manager, snapshot);
        m_manager.update(0.1);
    }
    m_folder.write("jet.mote", jetFile(200));
    settle();
    EXPECT_EQ(m_reloads, 1);
}

TEST_F(Reloading, AnOverrideThatAnEditHasOutdatedIsReportedAndDoesNotThrow) {
    const Effect jet = load(jetFile(100, R"("uniforms": {"Gust": 1},)"));
    m_folder.write("jet.mote", jetFile(200));
    EXPECT_EQ(nextSpeed(m_manager.play(jet, {}, {{Param<float>{"Gust"}, 2}})), 200);
    EXPECT_THAT(m_errors, ElementsAre(HasSubstr("Gust")));
}

TEST_F(Reloading, ALevelThatIsNotProvidedIsAnErrorOfTheEdit) {
    const std::string good =
        replaced(jetFile(100), R"("Motion"})", R"("Motion"}, {"type": "Collide", "level": "Level"})");
    m_manager.provide("Level", std::make_shared<Colliders>());
    const Effect jet = load(good);
    const Handle handle = m_manager.play(jet);
    m_folder.write("jet.mote", replaced(replaced(good, "Level", "Levle"), "100", "200"));
    EXPECT_EQ(nextSpeed(handle), 100);
    settle();
    EXPECT_THAT(m_errors, ElementsAre(HasSubstr("has not provided \"Levle\"")));
    EXPECT_EQ(nextSpeed(m_manager.play(jet)), 100);
    m_folder.write("jet.mote", replaced(good, "100", "300"));
    EXPECT_EQ(nextSpeed(handle), 300);
}

TEST_F(Reloading, APlayOutlastsAnEditThatMutesItsOnlyEmitter) {
    const Handle handle = m_manager.play(load(jetFile(100)));
    m_folder.write("jet.mote", replaced(jetFile(100), "10}", R"(10, "enabled": false})"));
    settle();
    run(m_manager, 2);
    ASSERT_TRUE(m_manager.alive(handle));
    m_folder.write("jet.mote", jetFile(200));
    EXPECT_EQ(nextSpeed(handle), 200);
    m_manager.stop(handle);
    run(m_manager, 1.1);
    EXPECT_FALSE(m_manager.alive(handle));
}

TEST_F(Reloading, EffectorsThatCodeHasAddedLastThroughAReload) {
    const Effect jet = load(jetFile(100));
    const StartValue doubled{param::velocity, Vec3{2, 2, 2}, Combine::multiply};
    ParticleSystem changed{jet};
    changed.insert(2, doubled);
    const Effect derived{changed};
    const std::array handles{m_manager.play(derived), m_manager.play(jet)};
    m_manager.find(handles[1])->insert(2, doubled);
    for (const int speed : {200, 300}) {
        m_folder.write("jet.mote", jetFile(speed));
        for (const Handle handle : {handles[0], handles[1]}) {
            EXPECT_EQ(nextSpeed(handle), 2 * speed);
        }
    }
    EXPECT_EQ(nextSpeed(m_manager.play(derived)), 600);

    const std::string snapshot = saveSnapshot(m_manager);
    m_folder.write("jet.mote", jetFile(400));
    loadSnapshot(m_manager, snapshot);
    EXPECT_EQ(nextSpeed(handles[0]), 800);
    m_folder.write("jet.mote", jetFile(500));
    EXPECT_EQ(nextSpeed(handles[0]), 1000);
}

TEST_F(Reloading, AFileThatCodeHasMadeAChildStillReloads) {
    ParticleSystem root{"ship"};
    ParticleSystem& engine = root.addChild(ParticleSystem{load(jetFile(100))});
    engine.rename("engine");
    engine.set(param::size, 3);
    const Handle handle = m_manager.play(Effect{root});
    for (const int speed : {200, 300}) {
        m_folder.write("jet.mote", jetFile(speed, R"("parameters": {"Size": 20},)"));
        settle();
        m_manager.update(0.1);
        const ParticleSystem& running = m_manager.find(handle)->child("engine");
        EXPECT_EQ(all(running, param::speed).back(), speed);
        EXPECT_EQ(running.get(param::size), 3);
    }
}

#ifdef MOTE_WITH_IMPORT
TEST_F(Reloading, AnEditToALibgdxEmitterCountsInTheMiddleOfItsCycle) {
    const std::string text = replaced(replaced(fixture("jet.p"), "Min: 1000", "Min: 9000"), "Max: 1000", "Max: 9000");
    const Handle handle = m_manager.play(loadEffect(m_folder.write("jet.p", text)));
    run(m_manager, 1);
    m_folder.write("jet.p", replaced(replaced(text, "highMin: 10.0", "highMin: 100"), "highMax: 10.0", "highMax: 101"));
    settle();
    run(m_manager, 1);
    EXPECT_NEAR(static_cast<double>(m_manager.find(handle)->counts().born), 11 + 100, 2);
}

TEST_F(Reloading, AnImportedEffectKeepsItsLookWhileItsAtlasOrItsImageIsGone) {
    const std::string atlas =
        R"({"meta": {"image": "page.png"}, "frames": {"spark": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}})";
    const std::string page = encodePng(plainImage(8, 8));
    m_folder.write("page.json", atlas);
    m_folder.write("page.png", page);
    const Handle handle = m_manager.play(loadEffect(m_folder.write(
        "e.json",
        R"({"lifetime": {"min": 9, "max": 9}, "behaviors": [{"type": "textureSingle", "config": {"texture": "spark"}}]})")));
    const auto size = [&] {
        static_cast<void>(nextSpeed(handle));
        return m_manager.find(handle)->get(param::size);
    };
    m_folder.write("page.json", atlas.substr(0, 50));
    EXPECT_EQ(size(), 4);
    m_folder.write("page.json", replaced(atlas, "4", "6"));
    EXPECT_EQ(size(), 6);
    std::filesystem::remove(m_folder / "page.png");
    EXPECT_EQ(size(), 6);
    EXPECT_THAT(m_errors, ElementsAre(HasSubstr("page.json"), HasSubstr("page.png: cannot be read")));
}
#endif

} // namespace
} // namespace mote::test
