// The manual's snippets that draw. pages_test.py holds the pages equal to them.

#include "canvas.hpp"

#include "mote/sfml.hpp"

namespace mote::test {
namespace {

TEST(Manual, AMaterialBurnsAParticleAway) {
    auto system = square({0, 0, 1});
    system.set(param::lifetime, 1);

    system.set(mote::param::material,
               {.erosion = mote::Erosion{.edgeWidth = 0.1f, .edgeColor = {1, 0.5f, 0.1f}}, .glow = mote::Glow{}});
    system.add(mote::Animate{mote::param::erosion, {0, 1}, mote::Combine::set});

    EXPECT_TRUE(Canvas{}.draw(system).shows(32, 32, sf::Color::Blue));
    system.update(0.9999);
    EXPECT_TRUE(Canvas{}.draw(system).shows(32, 32, sf::Color::Black));
}

TEST(Manual, AnExplosionIsPlayedAndDrawn) {
    Canvas canvas;
    sf::RenderTarget& window = canvas.target;
    window.setView(sf::View{{200, 100}, {64, 64}});
    sf::RectangleShape ship;
    ship.setPosition({200, 100});
    sf::Clock clock;

    const mote::Effect boom = mote::preset("explosion"); // Or mote::loadEffect("boom.mote").

    sf::sleep(sf::milliseconds(20));
    const sf::Time atLeast = clock.getElapsedTime();

    mote::SfmlManager effects;                                                    // Once.
    effects.play(boom, {.position = ship.getPosition(), .tint = sf::Color::Red}); // When something explodes.
    effects.update(clock.restart());                                              // In every frame.
    window.draw(effects);

    // On a busy machine the clock may pass the whole explosion, so the picture is checked at a known age.
    for (const Manager::Entry& entry : effects.playing()) {
        EXPECT_GE(entry.system->age(), toTime(atLeast));
        EXPECT_GT(effects.renderer().statistics().vertices, 0);
    }
    effects.killAll();
    effects.play(boom, {.position = ship.getPosition(), .tint = sf::Color::Red, .age = 0.1});
    window.draw(effects);
    EXPECT_GT(canvas.at(32, 32)[0], 100);
    EXPECT_LE(canvas.at(32, 32)[1], 1);
}

TEST(Manual, SfmlsTypesGoInAndComeOut) {
    Canvas canvas;
    sf::Texture leaf;
    ASSERT_TRUE(leaf.loadFromImage(detail::toSfml(plainImage(2, 2))));
    const Effect leaves{make({Burst{1}})};
    ParticleSystem system{leaves};
    SfmlManager effects;
    sf::CircleShape marker;

    system.set(mote::param::color, sf::Color::Green);
    system.setPosition(sf::Vector2i{40, 30});
    system.update(sf::milliseconds(16));
    for (const mote::Particle particle : system.particles()) {
        marker.setPosition(particle.sprite().position);
        marker.setFillColor(particle.sprite().color);
    }
    const sf::Time age = mote::toSfml(system.age());

    EXPECT_EQ(marker.getPosition(), sf::Vector2f(40, 30));
    EXPECT_EQ(marker.getFillColor(), sf::Color::Green);
    EXPECT_EQ(age.asMilliseconds(), 16);

    system.set(mote::param::texture, leaf);                   // For a system.
    effects.play(leaves, {}, {{mote::param::texture, leaf}}); // For one play.

    canvas.draw(system).draw(effects);
    EXPECT_TRUE(canvas.shows(43, 33, sf::Color::Green));
    EXPECT_TRUE(canvas.shows(3, 3, sf::Color::White));
}

TEST(Manual, AFrameMovesThenUpdatesThenDraws) {
    Canvas canvas;
    sf::RenderTexture& window = canvas.target;
    SfmlManager effects;
    const Handle exhaust = effects.play(Effect{make({StreamEmitter{100}})}, {.position = {8, 32}});
    sf::RectangleShape ship;
    const sf::Time elapsed = sf::seconds(0.1f);
    const auto updateWorld = [&](sf::Time /*dt*/) { ship.setPosition({56, 32}); };

    updateWorld(elapsed);
    if (mote::ParticleSystem* system = effects.find(exhaust)) {
        system->setPosition(ship.getPosition());
    }
    effects.update(elapsed);

    window.clear();
    window.draw(effects.layer(0));
    window.draw(ship);
    window.draw(effects.layer(1));
    window.display();

    EXPECT_TRUE(canvas.shows(32, 32, sf::Color::White)) << "births are spread along the way";
}

TEST(Manual, ManagersLayersAndSystemsAreDrawn) {
    Canvas canvas;
    sf::RenderTarget& window = canvas.target;
    const ParticleSystem system = make({Burst{1}});
    SfmlManager effects;
    effects.play(Effect{system}, {.position = {16, 32}, .layer = 1});
    const sf::Transform transform = sf::Transform{}.translate({48, 32});

    window.draw(effects);          // All the effects of an SfmlManager.
    window.draw(effects.layer(1)); // One layer, among the game's own sprites.

    mote::SfmlRenderer renderer;
    renderer.draw(window, system, transform); // A system that no manager plays.

    EXPECT_EQ(effects.renderer().statistics().drawCalls, 2);
    EXPECT_TRUE(canvas.shows(16, 32, sf::Color::White));
    EXPECT_TRUE(canvas.shows(48, 32, sf::Color::White));
}

TEST(Manual, ASampledEffectIsDrawnAtAnyTime) {
    Canvas canvas;
    sf::RenderTarget& window = canvas.target;
    SfmlRenderer renderer;
    Manager effects;

    mote::SampledEffect sampled{mote::preset("default")};
    sampled.seek(3600.0); // Any time, in any order.
    renderer.draw(window, sampled);
    effects.play(mote::preset("default"), {.sampled = true}); // A manager can play sampled effects too.

    EXPECT_GT(renderer.statistics().vertices, 0);
    EXPECT_NE(effects.playing().front().sampled, nullptr);
}

TEST(DrawingSnippets, AnAimedPlayKeepsItsTargetThroughASave) {
    Manager effects;
    const Effect lightning{make({Burst{1}})};
    const Vec2 wand{100, 50};
    const Vec2 enemy{400, 90};
    const mote::Handle bolt = effects.play(lightning, {.position = wand, .target = enemy});
    effects.find(bolt)->aimAt(enemy); // Call this whenever the enemy moves.

    Manager loaded;
    loadSnapshot(loaded, saveSnapshot(effects));
    loaded.find(bolt)->teleportTo({.position = {0, 0}});
    EXPECT_EQ(loaded.find(bolt)->get(param::target), Vec3{enemy});
    EXPECT_EQ(effects.find(bolt)->get(param::target), (Vec3{300, 40}));
}

} // namespace
} // namespace mote::test
