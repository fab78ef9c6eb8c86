// The manual's snippets that need no display. pages_test.py holds the pages equal to them.

#include "support.hpp"

#include "mote/archive.hpp"
#include "mote/checkpoint.hpp"
#include "mote/default_library.hpp"
#include "mote/draw_order.hpp"
#include "mote/recipe.hpp"
#include "mote/signals.hpp"

#include <boost/archive/text_iarchive.hpp>
#include <boost/archive/text_oarchive.hpp>

#include <sstream>

namespace mote::test {
namespace {

TEST(Manual, SparksAreBuiltFromEffectors) {
    mote::ParticleSystem sparks{"sparks"};
    sparks.add(mote::StreamEmitter{120});
    sparks.add(mote::StartValue{mote::param::lifetime, mote::Range{0.4f, 1.2f}});
    sparks.add(mote::StartVelocity{.speed = {50, 150}, .direction = -90, .spread = 45});
    sparks.add(mote::Gravity{{0, 200}});
    sparks.add(mote::Motion{});
    sparks.add(mote::Fade{.in = 0.1f, .out = 0.5f});
    const mote::Effect effect{sparks};

    ParticleSystem playing{effect};
    playing.update(0.25);
    EXPECT_EQ(living(playing), 30);
}

TEST(Manual, ParametersAreDeclaredAndSet) {
    ParticleSystem system;

    constexpr mote::Param<float> throttle{"Throttle"};
    system.addUniform(throttle, 0.5f); // Declare your own parameter first.
    system.set(throttle, 1);           // Change it at any time. This does not allocate.
    system.set(mote::param::size, 12); // Standard parameters need no declaration.

    EXPECT_EQ(system.get(throttle), 1);
    EXPECT_EQ(system.get(param::size), 12);
}

TEST(Manual, CurvesDriveAnyParameter) {
    ParticleSystem system{"curves", Settings{.capacity = 100, .duration = 1, .loop = true}};
    const Color white{1, 1, 1};
    const Color yellow{1, 1, 0};
    const Color red{1, 0, 0};

    // Raise the emission rate through each loop.
    system.add(Animate{param::emissionRate, {0, 100}, Combine::set, param::progress});
    system.add(StreamEmitter{param::emissionRate});
    // Slow down over life. This goes before Motion.
    system.add(Animate{param::speedScale, {1, 0}});
    system.add(Motion{});
    // Go from one random size to another, and then stretch the width and the height separately.
    system.add(Animate{.parameter = param::size, .mode = Combine::set, .from = Range{8, 16}, .to = Range{0, 4}});
    system.add(Animate{param::scale, {Vec2{1, 1}, Vec2{3, 0.5f}}});
    // Pass through three colours, and fade out with easing.
    system.add(Animate{param::color, {{0, white}, {0.2f, yellow}, {1, red}}});
    system.add(Animate{param::alpha, {{0, 1, Ease::inQuad}, {1, 0}}});

    run(system, 0.9);
    EXPECT_NEAR(static_cast<double>(living(system)), 100 * 0.9 * 0.9 / 2, 2);
    const float age = first(system).age();
    EXPECT_NEAR(first(system).sprite().color.a, 1 - age * age, 0.001);
}

TEST(Manual, ARocketBurstsAtItsApex) {
    ParticleSystem rocket{"rocket"};
    rocket.set(param::lifetime, 5);
    rocket.add(Burst{1});
    rocket.add(StartVelocity{.speed = 400, .direction = -90, .spread = 0});
    rocket.add(Gravity{{0, 200}});
    rocket.add(Motion{});
    rocket.add(Trigger{.event = "apex", .kills = true});

    ParticleSystem& stars = rocket.addChild(ParticleSystem{"stars", 150});
    stars.add(SubEmitter{.on = "apex", .count = 150});
    stars.add(StartVelocity{.speed = {60, 120}});
    stars.add(Motion{});

    std::vector<Vec3> bangs;
    rocket.on("apex").connect([&](std::span<const Event> events) {
        for (const Event& event : events) {
            bangs.push_back(event.position);
        }
    });

    run(rocket, 2.5);
    EXPECT_EQ(living(stars), 150);
    ASSERT_EQ(bangs.size(), 1);
    EXPECT_TRUE(isNear(bangs.front(), {0, -400}, 0.1f));
}

TEST(Manual, AnEffectIsMadeOfADefinition) {
    mote::Definition sparks{.name = "sparks", .effectors = {mote::Burst{40}, mote::StartVelocity{200}, mote::Motion{}}};
    sparks.set(mote::param::size, 3);
    const mote::Effect effect{sparks}; // Throws mote::Error, with every problem, if it is not valid.

    const ParticleSystem system{effect};
    EXPECT_EQ(living(system), 40);
    EXPECT_EQ(first(system).get(mote::param::size), 3);
}

TEST(Manual, APlayIsFoundByItsHandle) {
    Manager effects;
    const Vec3 chimney{10, 20};

    const mote::Handle smoke = effects.play(mote::preset("smoke"), {.layer = 1}, {{mote::param::additive, 1}});
    if (mote::ParticleSystem* system = effects.find(smoke)) { // Null once the play has ended.
        system->setPosition(chimney);
    }
    effects.stop(smoke); // It stops emitting, and is removed when its last particle dies.

    ASSERT_NE(effects.find(smoke), nullptr);
    EXPECT_EQ(effects.find(smoke)->worldTransform().origin, chimney);
    EXPECT_EQ(first(*effects.find(smoke)).get(mote::param::additive), 1);
    EXPECT_FALSE(effects.find(smoke)->isEmitting());
    effects.update(60.0);
    EXPECT_EQ(effects.find(smoke), nullptr);
}

TEST(Manual, TheGameProvidesItsLevel) {
    Manager effects;
    std::size_t rays = 0;
    const auto castRays = [&](std::span<Sweep> sweeps) { rays += sweeps.size(); };

    const auto level = std::make_shared<mote::Colliders>();
    level->segments.push_back({{0, 500}, {800, 500}});
    level->query = castRays;         // Optional: your own physics. It gets a std::span<mote::Sweep>.
    effects.provide("Level", level); // Every Collide{.level = "Level"} now uses it.

    const Effect drop{make({Burst{1}, Gravity{}, Motion{}, Collide{.level = "Level", .response = Response::stick}})};
    const Handle handle = effects.play(drop, {.position = {400, 490}});
    run(effects, 0.9);
    EXPECT_TRUE(isNear(first(*effects.find(handle)).sprite().position, {400, 500}));
    EXPECT_GT(rays, 0);
}

TEST(Manual, TheGameDrawsParticlesItself) {
    const ParticleSystem system = make({Burst{3}});
    int glyphs = 0;
    const auto drawGlyph = [&](const Sprite&) { ++glyphs; };

    mote::forEachDrawn(system, [&](const mote::ParticleSystem& each) {
        for (const mote::Particle particle : each.particles()) {
            drawGlyph(particle.sprite());
        }
    });

    EXPECT_EQ(glyphs, 3);
}

TEST(Manual, ACheckpointAndASnapshotBringAManagerBack) {
    Manager effects;
    effects.play(preset("campfire"));
    const std::uint64_t before = effects.checksum();

    mote::Checkpoint checkpoint;
    checkpoint.save(effects);
    effects.update(0.1);
    checkpoint.restore(effects);

    EXPECT_EQ(effects.checksum(), before);

    const std::string bytes = mote::saveSnapshot(effects); // A manager or a system.
    effects.killAll();
    const mote::Diagnostics warnings = mote::loadSnapshot(effects, bytes);

    EXPECT_EQ(effects.checksum(), before);
    EXPECT_TRUE(warnings.empty());
}

struct Torch {
    mote::ParticleSystem flame;

    void serialize(auto& archive, unsigned /*version*/) { archive& BOOST_SERIALIZATION_NVP(flame); }
};

TEST(Manual, ASystemGoesIntoTheGamesArchive) {
    Torch saved{ParticleSystem{preset("fire")}};
    saved.flame.update(1.0);
    std::stringstream file;
    boost::archive::text_oarchive{file} << std::as_const(saved);
    Torch loaded;
    boost::archive::text_iarchive{file} >> loaded;
    EXPECT_EQ(loaded.flame.checksum(), saved.flame.checksum());
}

TEST(Manual, FilesAreLoadedImportedAndWatched) {
    const TemporaryFolder temporary;
    const std::filesystem::path assets = temporary / "";
    saveEffect(build({.burst = 5}), assets / "sparks.mote");
    Manager effects;
    std::string shown;
    const auto showMessage = [&](const char* message) { shown = message; };

    const mote::Effect sparks = mote::loadEffect(assets / "sparks.mote");
    mote::Reloader reloader = mote::hotReload(effects); // Files are watched while this object exists.
    reloader.onError().connect([&](const mote::Error& error) { showMessage(error.what()); });
    effects.play(sparks, {.position = {400, 300}});

    effects.update(0.01);
    temporary.write("sparks.mote", R"({"mote": 1, "delay": -1})");
    reloader.check();
    reloader.check();
    EXPECT_THAT(shown, testing::HasSubstr("sparks.mote:1"));
    EXPECT_EQ(effects.counts().living, 5);

#ifdef MOTE_WITH_IMPORT
    temporary.write("flame.json", fixture("legacy.json"));
    const std::string sparkFile = toUtf8(temporary.write("spark.png", library().encodePng(plainImage(2, 2))));

    mote::Diagnostics warnings;
    const mote::Effect flame = mote::loadEffect(assets / "flame.json", {.texture = sparkFile}, &warnings);

    EXPECT_THAT(ParticleSystem{flame}.get(param::texture).name, testing::EndsWith("spark.png"));
#endif
}

TEST(Manual, ALibraryReadsFromAPack) {
    const std::map<std::filesystem::path, std::string> pack{{"fx/boom.mote", R"({"mote": 1})"}};
    const auto readFromPack = [&](const std::filesystem::path& path, std::size_t /*limit*/) { return pack.at(path); };

    mote::Library packed = mote::standardLibrary();
    packed.readFile = readFromPack; // Takes a path and a limit in bytes, and returns a std::string.
    const mote::Effect boom = packed.load("fx/boom.mote");

    EXPECT_EQ(boom.name(), "boom");
}

} // namespace
} // namespace mote::test
