#include "support.hpp"

#include "mote/archive.hpp"
#include "mote/signals.hpp"
#include "sealing.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>
#include <boost/archive/xml_iarchive.hpp>
#include <boost/archive/xml_oarchive.hpp>

#include <bit>
#include <sstream>

namespace mote::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;

ParticleSystem dripping() {
    auto system = make({StreamEmitter{10}, StartVelocity{}, Turbulence{}, Motion{}, Trail{}}, {.capacity = 20});
    system.set(param::lifetime, 2);
    return system;
}

TEST_P(AtAnyFrameRate, ALoadedManagerGoesOnAsIfUnbrokenAndNoEventFiresTwice) {
    Manager unbroken;
    unbroken.kill(unbroken.play(preset("sparks")));
    const Handle handle = unbroken.play(Effect{dripping()}, {.position = {5, 6}, .layer = 2}, {{param::size, 3}});
    const Handle sampled = unbroken.play(preset("default"), {.sampled = true});
    unbroken.findSampled(sampled)->moveTo({.position = {50, 0}});
    run(unbroken, 1.05);

    Manager loaded{99};
    loaded.play(preset("fire"));
    EXPECT_TRUE(loadSnapshot(loaded, saveSnapshot(unbroken)).empty());
    ASSERT_EQ(living(*loaded.find(handle)), 10);
    std::size_t births = 0;
    loaded.find(handle)->on(event::born).connect([&](auto events) { births += events.size(); });
    for (Manager* manager : {&unbroken, &loaded}) {
        manager->play(preset("sparks"));
        run(*manager, 2);
    }
    EXPECT_EQ(loaded.checksum(), unbroken.checksum());
    EXPECT_EQ(bits(*loaded.find(handle)), bits(*unbroken.find(handle)));
    EXPECT_EQ(bits(Sampler{}.sample(*loaded.findSampled(sampled))),
              bits(Sampler{}.sample(*unbroken.findSampled(sampled))));
    EXPECT_EQ(births, 20);
}

TEST(Snapshot, KeepsWhatTheGameChangedOfAnEffectThatHasNoFile) {
    ParticleSystem parent = dripping();
    parent.addChild(make({Burst{1}}, {}, "child"));
    ParticleSystem played{Effect{parent}};
    played.child("child").setTimeScale(2);
    played.setCapacity(7);
    played.update(0.1);

    ParticleSystem loaded;
    for (int times = 0; times < 2; ++times) {
        loadSnapshot(loaded, saveSnapshot(times == 0 ? played : loaded));
    }
    parent.set(param::size, 30);
    loaded.redefine(Effect{parent});
    EXPECT_EQ(loaded.get(param::size), 30);
    EXPECT_EQ(loaded.child("child").settings().timeScale, 2);
    EXPECT_EQ(loaded.settings().capacity, 7);
}

TEST(Snapshot, KeepsEditsImagesAndVaryingsOfOtherTypes) {
    constexpr Param<std::string> label{"Label"};
    const auto image = std::make_shared<Image>(1, 1, std::vector<std::uint8_t>{1, 2, 3, 255});
    ParticleSystem system{"edited", Settings{.fixedStep = 0.02f}};
    system.addVarying(label, "née");
    system.addVarying(Param<int>{"Count"}, -3);
    system.add(Burst{2});
    system.add(StreamEmitter{3, 4});
    system.add(StartPosition{ImageShape{{.image = image}}});
    system.set(param::lifetime, immortal);
    run(system, 0.51);
    system.remove(0);
    system.emit(40);
    system.setPosition({9, 9});

    ParticleSystem loaded;
    loadSnapshot(loaded, saveSnapshot(system));
    run(system, 1);
    run(loaded, 1);
    EXPECT_EQ(loaded.checksum(), system.checksum());
    EXPECT_THAT(all(loaded, label), AllOf(testing::SizeIs(46), Each("née")));

    system.addVarying(Param<Blend>{"Exotic"});
    EXPECT_THAT(errorOf([&] { static_cast<void>(saveSnapshot(system)); }), HasSubstr("\"Exotic\" cannot be saved"));
}

TEST_P(AtAnyFrameRate, ASavedPlayGoesOnUnderTheNewVersionOfItsFileAsOnAHotReload) {
    const TemporaryFolder folder;
    const std::array<std::string, 4> names{"changed.mote", "commented.mote", "same.mote", "gone.mote"};
    Manager manager;
    std::vector<Handle> handles;
    for (const std::string& name : names) {
        saveEffect(dripping(), folder / name);
        handles.push_back(manager.play(loadEffect(folder / name), {.position = {70, 0}}, {{param::size, 3}}));
    }
    run(manager, 1.05);
    const std::string snapshot = saveSnapshot(manager);
    auto faster = dripping();
    faster.replace(0, StreamEmitter{20});
    faster.setCapacity(50);
    faster.set(param::size, 9);
    saveEffect(faster, folder / names[0]);
    folder.write(names[1], "// A comment.\n" + folder.read(names[1]));
    std::filesystem::remove(folder / names[3]);

    Manager loaded;
    const Diagnostics warnings = loadSnapshot(loaded, snapshot);
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_THAT(warnings[0].text(), HasSubstr("gone.mote: warning: the effect goes on as it was saved"));
    manager.find(handles[0])->redefine(loadEffect(folder / names[0]));
    run(manager, 0.8);
    run(loaded, 0.8);
    for (const Handle handle : handles) {
        EXPECT_EQ(bits(*loaded.find(handle)), bits(*manager.find(handle)));
    }
    EXPECT_THAT(all(*loaded.find(handles[0]), param::size), AllOf(testing::SizeIs(10 + 16), Each(3)));
}

TEST(Snapshot, APoolThatGrewLoadsWhateverBecameOfIt) {
    ParticleSystem shortened;
    shortened.set(param::lifetime, 5);
    shortened.add(StreamEmitter{50});
    auto refilled = shortened.clone();
    shortened.update(4.0);
    shortened.set(param::lifetime, 0.1f);
    refilled.emit(900);
    refilled.reset();
    refilled.emit(600);
    for (ParticleSystem* system : {&shortened, &refilled}) {
        ParticleSystem loaded;
        loadSnapshot(loaded, saveSnapshot(*system));
        for (ParticleSystem* each : {system, &loaded}) {
            each->replace(0, StreamEmitter{100});
            each->update(0.05);
        }
        EXPECT_EQ(loaded.checksum(), system->checksum());
    }
}

TEST(Snapshot, EveryPresetGoesOnTheSameWhateverRanInBetween) {
    for (const auto& [name, entry] : library().presets()) {
        ParticleSystem original{preset(name), 7};
        original.update(0.13);
        ParticleSystem loaded;
        loadSnapshot(loaded, saveSnapshot(original));
        for (int step = 0; step < 5; ++step) {
            original.update(0.13);
            ParticleSystem{preset("default")}.update(step * 0.3);
            loaded.update(0.13);
        }
        EXPECT_EQ(loaded.checksum(), original.checksum()) << name;
    }
}

TEST(Snapshot, AStoppedPlayStaysStoppedThoughItsFileHasChangedAndTwinsShareTheirEffect) {
    const TemporaryFolder folder;
    saveEffect(dripping(), folder / "e.mote");
    Manager manager;
    const Handle stopped = manager.play(loadEffect(folder / "e.mote"));
    const std::array twins{manager.play(preset("default"), {.sampled = true}),
                           manager.play(preset("default"), {.sampled = true})};
    run(manager, 0.5);
    manager.stop(stopped);
    const std::string snapshot = saveSnapshot(manager);
    folder.write("e.mote", replaced(folder.read("e.mote"), "10", "20"));
    loadSnapshot(manager, snapshot);
    run(manager, 2.5);
    EXPECT_FALSE(manager.alive(stopped));
    EXPECT_EQ(manager.findSampled(twins[0])->effect(), manager.findSampled(twins[1])->effect());
}

class DamagedSnapshot : public testing::Test {
protected:
    DamagedSnapshot() {
        m_manager.play(Effect{make({StreamEmitter{10}, Trail{}}, {.capacity = 4})});
        run(m_manager, 0.15);
        m_bytes = saveSnapshot(m_manager);
        run(m_manager, 0.1);
    }

    Manager m_manager;
    std::string m_bytes;
};

TEST_F(DamagedSnapshot, EveryTruncationAndFlippedByteIsRefusedAndChangesNothing) {
    const std::uint64_t before = m_manager.checksum();
    for (std::size_t at = 0; at < m_bytes.size(); ++at) {
        std::string flipped = m_bytes;
        flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
        ASSERT_THROW(loadSnapshot(m_manager, flipped), Error) << at;
        ASSERT_THROW(loadSnapshot(m_manager, m_bytes.substr(0, at)), Error) << at;
    }
    ParticleSystem system;
    EXPECT_THAT(errorOf([&] { loadSnapshot(system, m_bytes); }), HasSubstr("is of a manager, not a system"));
    m_bytes[8] = 3;
    EXPECT_THAT(errorOf([&] { loadSnapshot(m_manager, m_bytes); }),
                HasSubstr("has version 3, and this Mote reads up to 2"));
    EXPECT_EQ(m_manager.checksum(), before);
}

TEST_F(DamagedSnapshot, EveryTruncationUnderARightHeaderIsRefused) {
    EXPECT_EQ(sealed(m_bytes), m_bytes);
    for (std::size_t size = snapshotHeaderSize; size < m_bytes.size(); ++size) {
        ASSERT_THAT(errorOf([&] { loadSnapshot(m_manager, sealed(m_bytes.substr(0, size))); }),
                    HasSubstr("does not fit its length"))
            << size;
    }
}

TEST_F(DamagedSnapshot, AParticleThatIsBornAfterTheClockIsRefused) {
    const auto bytesOf = [](Time time) {
        const auto bytes = std::bit_cast<std::array<char, sizeof(Time)>>(time);
        return std::string{bytes.begin(), bytes.end()};
    };
    auto system = dripping();
    system.update(0.5);
    std::string forged = saveSnapshot(system);
    forged.replace(forged.find(bytesOf(fromSeconds(0.5))), sizeof(Time), bytesOf(fromSeconds(0.25)));
    EXPECT_THAT(errorOf([&] { loadSnapshot(system, sealed(forged)); }), HasSubstr("birth"));
}

TEST_F(DamagedSnapshot, ForgeryUnderARightCrcIsRefusedOrHarmless) {
    std::size_t refused = 0;
    for (std::size_t at = snapshotHeaderSize; at < m_bytes.size(); ++at) {
        std::string forged = m_bytes;
        forged[at] = at % 3 == 0 ? '\xff' : '\x7f';
        Manager target;
        try {
            loadSnapshot(target, sealed(forged));
        } catch (const Error&) {
            ASSERT_TRUE(target.playing().empty());
            ++refused;
            continue;
        }
        static_cast<void>(errorOf([&] { target.update(0.01); }));
        ASSERT_LE(target.counts().living, 4);
    }
    EXPECT_GT(refused, m_bytes.size() / 3); // The rest are values, and names of records that may be missing.
}

template <class Out, class In>
void expectRoundTrip() {
    auto system = dripping();
    system.setCapacity(400);
    system.emit(300); // More than one piece.
    run(system, 1.05);
    int score = 7;
    std::stringstream stream;
    {
        Out archive{stream};
        archive& BOOST_SERIALIZATION_NVP(system) & BOOST_SERIALIZATION_NVP(score);
    }
    ParticleSystem loaded;
    int loadedScore = 0;
    In archive{stream};
    archive& boost::make_nvp("system", loaded) & boost::make_nvp("score", loadedScore);
    run(system, 0.5);
    run(loaded, 0.5);
    EXPECT_EQ(bits(loaded), bits(system));
    EXPECT_EQ(loadedScore, 7);
}

TEST(Snapshot, ASystemGoesIntoAGamesOwnArchive) {
    using namespace boost::archive;
    expectRoundTrip<text_oarchive, text_iarchive>();
    expectRoundTrip<xml_oarchive, xml_iarchive>();
    expectRoundTrip<binary_oarchive, binary_iarchive>();
}

} // namespace
} // namespace mote::test
