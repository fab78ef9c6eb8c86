// The manual's snippets that draw. pages_test.py holds the pages equal to them.

#include "canvas.hpp"

#include "mote/default_library.hpp"

namespace mote::test {
namespace {

TEST(Manual, AnExplosionIsPlayedAndDrawn) {
    Canvas canvas;
    sf::RenderTarget& window = canvas.target;
    window.setView(sf::View{{200, 100}, {64, 64}});
    const double dt = 0.1;

    mote::Manager effects;
    mote::SfmlRenderer renderer;
    const mote::Effect boom = mote::preset("explosion"); // Or mote::loadEffect("boom.mote").

    effects.play(boom, {.position = {200, 100}}); // Fire and forget.

    effects.update(dt); // In each frame, with its seconds.
    renderer.draw(window, effects);

    EXPECT_GT(canvas.at(32, 32).front(), 100);
}

TEST(Manual, AFrameMovesThenUpdatesThenDraws) {
    Canvas canvas;
    sf::RenderTexture& window = canvas.target;
    Manager effects;
    SfmlRenderer renderer;
    const Handle exhaust = effects.play(Effect{make({StreamEmitter{100}})}, {.position = {8, 32}});
    sf::RectangleShape ship;
    const sf::Time elapsed = sf::seconds(0.1f);
    const auto updateWorld = [&](sf::Time /*dt*/) { ship.setPosition({56, 32}); };

    updateWorld(elapsed);
    if (mote::ParticleSystem* system = effects.find(exhaust)) {
        system->setPosition(mote::Vec3::from(ship.getPosition()));
    }
    effects.update(mote::toTime(elapsed));

    window.clear();
    renderer.drawLayer(window, effects, 0);
    window.draw(ship);
    renderer.drawLayer(window, effects, 1);
    window.display();

    EXPECT_TRUE(canvas.shows(32, 32, sf::Color::White)) << "births are spread along the way";
}

TEST(Manual, ManagersLayersAndSystemsAreDrawn) {
    Canvas canvas;
    sf::RenderTarget& window = canvas.target;
    const ParticleSystem system = make({Burst{1}});
    Manager effects;
    effects.play(Effect{system}, {.position = {16, 32}, .layer = 1});
    const sf::Transform transform = sf::Transform{}.translate({48, 32});

    mote::SfmlRenderer renderer;
    renderer.draw(window, effects);           // A manager, or one system.
    renderer.drawLayer(window, effects, 1);   // One layer, among the game's own sprites.
    renderer.draw(window, system, transform); // A system, somewhere else.

    EXPECT_EQ(renderer.statistics().drawCalls, 3);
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
    effects.play(mote::preset("default"), {.sampled = true}); // Or beside stepped effects in a manager.

    EXPECT_GT(renderer.statistics().vertices, 0);
    EXPECT_NE(effects.playing().front().sampled, nullptr);
}

} // namespace
} // namespace mote::test
