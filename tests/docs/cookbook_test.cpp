// The cookbook's snippets. With MOTE_PICTURES set to docs/cookbook, these tests also draw its pictures.

#include "canvas.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/mote.hpp"

#include <cstdlib>

namespace mote::test {
namespace {

class Cookbook : public testing::Test {
public:
    Cookbook() {
        EXPECT_TRUE(detail::create(window, {480, 180}));
        window.clear({34, 38, 52});
        effects.provide("Level", level);
    }

    static Effect asset(const std::string& name) { return loadEffect(MOTE_SAMPLES "/platformer/" + name + ".mote"); }

    void fill(Vec2 corner, Vec2 size, sf::Color color) {
        sf::RectangleShape shape{size};
        shape.setPosition(corner);
        shape.setFillColor(color);
        window.draw(shape);
    }

    /// Draws the level's boxes and the effects.
    void show() {
        for (const Colliders::Box& box : level->boxes) {
            fill(box.min.xy(), (box.max - box.min).xy(),
                 box.surface == "metal" ? sf::Color{104, 122, 142} : sf::Color{110, 88, 66});
        }
        window.draw(effects);
    }

    [[nodiscard]] sf::Image picture() {
        window.display();
        return window.getTexture().copyToImage();
    }

    void TearDown() override {
        if (const char* folder = std::getenv("MOTE_PICTURES")) { // NOLINT(concurrency-mt-unsafe)
            const std::string name = detail::lowerCase(testing::UnitTest::GetInstance()->current_test_info()->name());
            EXPECT_TRUE(picture().saveToFile(folder + ('/' + name) + ".png"));
        }
    }

    sf::RenderTexture window;
    SfmlManager effects;
    std::shared_ptr<Colliders> level = std::make_shared<Colliders>();
};

TEST_F(Cookbook, Surfaces) {
    level->boxes.push_back({.min = {0, 0}, .max = {30, 180}, .surface = "stone"});
    level->boxes.push_back({.min = {450, 0}, .max = {480, 180}, .surface = "metal"});
    level->boxes.push_back({.min = {180, 130}, .max = {300, 136}, .layers = 2, .oneWay = true});
    effects.provide("Level", level);

    const Handle left = effects.play(asset("shot"), {.position = {240, 80}, .rotation = 180});
    const Handle right = effects.play(asset("shot"), {.position = {240, 80}});
    effects.play(asset("loot"), {.position = {240, 150}, .scale = 0.7f, .age = 0.3});
    run(effects, 0.45);
    show();
    EXPECT_THAT(all(effects.find(left)->child("dust"), positionX),
                testing::AllOf(testing::SizeIs(12), testing::Each(testing::Gt(30))));
    EXPECT_EQ(effects.find(left)->child("sparks").counts().born, 0U);
    EXPECT_EQ(effects.find(right)->child("sparks").counts().born, 30U);
}

TEST_F(Cookbook, Forces) {
    const Handle smoke = effects.play(preset("smoke"), {.position = {50, 175}, .scale = 0.6f});
    effects.play(preset("snow"), {.position = {240, -20}, .scale = 0.6f});
    const Vec3 bomb{400, 90};
    run(effects, 0.1);

    const mote::ForceHandle gale = effects.addForce(mote::WindZone{.area = {{0, 0}, {240, 130}}, .velocity = {150, 0}});
    effects.update(2.0);                                                        // Two seconds of your game go by.
    effects.addForce(mote::Blast{.center = bomb, .radius = 120, .speed = 500}); // A blast removes itself.
    effects.removeForce(gale);

    run(effects, 0.2);
    show();
    EXPECT_GT(mean(all(*effects.find(smoke), positionX)), 65);
}

TEST_F(Cookbook, Quality) {
    std::vector<double> counts;
    for (const float quality : {1.f, 0.5f, 0.2f}) {
        effects.killAll();

        effects.setQuality(quality); // From 0 to 1.
        effects.setBudget(20'000);   // The most particles alive.

        effects.play(preset("confetti"),
                     {.position = {80 + 160 * static_cast<float>(counts.size()), 160}, .scale = 0.45f, .age = 0.5});
        show();
        counts.push_back(static_cast<double>(effects.counts().living));
    }
    EXPECT_NEAR(counts[1] / counts[0], 0.5, 0.05);
    EXPECT_NEAR(counts[2] / counts[0], 0.2, 0.05);
}

TEST_F(Cookbook, Slices) {
    auto ring = make({Burst{70}, StartPosition{Disc{.radius = 150, .edge = true, .fan = 70}},
                      Formula{positionY, "100 + (Position.y - 100) / 3"}});
    ring.set(param::color, {1, 0.6f, 0.1f});
    ring.set(param::softness, 0);
    ring.set(param::size, 14);
    effects.play(Effect{ring}, {.position = {240, 100}});
    std::vector<sf::RectangleShape> trees;
    for (const Vec2 foot : {Vec2{300, 40}, Vec2{240, 100}, Vec2{180, 170}}) {
        sf::RectangleShape& tree = trees.emplace_back(sf::Vector2f{40, 90});
        tree.setOrigin({20, 90});
        tree.setPosition(foot);
        tree.setFillColor({60, 150, 90});
    }

    auto slices = effects.slices(window);
    for (const auto& tree : trees) { // Sorted by y.
        slices.drawUpTo(tree.getPosition().y);
        window.draw(tree);
    }
    slices.drawRest();

    const Image seen = detail::fromSfml(picture());
    const auto redAt = [&](std::size_t x, std::size_t y) { return seen.pixels[4 * (480 * y + x)]; };
    EXPECT_EQ(redAt(240, 50), 60) << "the far side of the ring is behind the middle tree";
    EXPECT_EQ(redAt(180, 146), 60) << "and the near side behind the nearest";
    EXPECT_GT(redAt(240, 150), 200);
}

TEST_F(Cookbook, Lights) {
    effects.play(preset("campfire"), {.position = {90, 140}, .scale = 0.5f});
    effects.play(preset("smoke"), {.position = {240, 160}, .scale = 0.5f, .age = 2.0});
    effects.play(preset("magic_aura"), {.position = {380, 90}, .scale = 0.3f, .age = 2.0});
    std::vector<Color> colors;
    const auto addLight = [&](Vec3 position, Color color, float reach) {
        colors.push_back(color);
        for (int ring = 1; ring <= 40; ++ring) {
            sf::CircleShape disc{reach * static_cast<float>(ring) / 40, 60};
            disc.setPosition(position.xy() - Vec2{disc.getRadius(), disc.getRadius()});
            disc.setFillColor(Color{color.r, color.g, color.b, color.a / 70});
            window.draw(disc, sf::BlendAdd);
        }
    };

    for (const mote::PlayLight& light : effects.lights()) {
        addLight(light.position, light.color, light.reach); // The colour's alpha is the brightness.
    }

    show();
    ASSERT_EQ(colors.size(), 2U);
    EXPECT_GT(colors[0].r, 2 * colors[0].b);
    EXPECT_GT(colors[1].b, colors[1].g);
}

TEST_F(Cookbook, Events) {
    level->boxes.push_back({.min = {0, 160}, .max = {480, 180}, .surface = "stone"});
    const Effect shot = asset("shot");
    const Vec3 muzzle{100, 40};
    constexpr std::uint64_t playerId = 2;
    std::vector<std::string> sounds;
    const auto playSound = [&](std::string_view surface, Vec3 /*position*/, std::uint64_t tag) {
        sounds.push_back(std::string{surface} + std::to_string(tag));
    };

    effects.on("hit").connect([&](std::span<const mote::PlayEvent> hits) {
        for (const mote::PlayEvent& hit : hits) {
            playSound(hit.surface.name(), hit.position, hit.tag);
        }
    });
    effects.play(shot, {.position = muzzle, .rotation = 30, .tag = playerId});

    for (int frame = 0; frame < 4; ++frame) {
        run(effects, frame < 3 ? 0.07 : 0.3);
        show();
    }
    EXPECT_THAT(sounds, testing::ElementsAre("stone2"));
}

TEST_F(Cookbook, Keys) {
    const Effect sparks = preset("sparks");
    const auto simulate = [&](std::uint64_t tick, std::uint64_t attacker, Vec3 place) {
        effects.play(sparks, {.position = place, .key = tick << 8U | attacker, .saved = false});
    };
    simulate(40, 1, {120, 90});
    simulate(41, 2, {360, 90});
    run(effects, 0.1);

    effects.beginResimulation(0.1); // The game goes back so many seconds. The effects do not.
    simulate(40, 1, {120, 90});     // The hit of tick 40 happens again, and does not spark twice.
    effects.endResimulation();      // The hit of tick 41 did not, so its sparks are removed.

    show();
    EXPECT_EQ(effects.playing().size(), 1U);
}

TEST_F(Cookbook, Homing) {
    level->boxes.push_back({.min = {0, 160}, .max = {480, 180}});
    const Effect loot = asset("loot");
    const Vec3 chest{110, 140};
    const Vec3 counter{450, 24};
    std::size_t gold = 0;

    effects.on("arrived").connect([&](std::span<const mote::PlayEvent> coins) { gold += coins.size(); });
    const mote::Handle coins = effects.play(loot, {.position = chest, .target = counter});
    if (mote::ParticleSystem* flying = effects.find(coins)) { // Null once all have arrived.
        flying->aimAt(counter);                               // Call this whenever the counter moves.
    }

    fill({436, 10}, {28, 28}, {70, 78, 104});
    for (const double seconds : {0.25, 1.1}) {
        run(effects, seconds);
        show();
    }
    EXPECT_EQ(gold, 0U);
    run(effects, 0.6);
    EXPECT_EQ(gold, 10U);
}

TEST_F(Cookbook, Flocks) {
    mote::Definition fish{.name = "fish"};
    fish.set(mote::param::style, mote::Style::facingVelocity);
    fish.set(mote::param::texture, {"mote:droplet"});
    fish.set(mote::param::lifetime, 60);
    fish.add(mote::Burst{150});
    fish.add(mote::StartPosition{mote::Disc{80}});
    fish.add(mote::Flock{.radius = 30, .spacing = 12, .speed = 60});
    fish.add(mote::Attractor{.strength = 60}); // It keeps them near the emitter.
    fish.add(mote::Motion{});

    const Handle play = effects.play(Effect{fish}, {.position = {240, 140}, .tint = {0.4f, 0.8f, 1}, .age = 3.0});
    show();
    const auto meanOf = [&](const char* name) { return mean(all(*effects.find(play), Param<float>{name})); };
    EXPECT_GT(std::hypot(meanOf("Velocity.x"), meanOf("Velocity.y")), 0.7 * meanOf("Speed")) << "they swim one way";
}

TEST_F(Cookbook, Disintegration) {
    sf::Texture texture;
    ASSERT_TRUE(texture.loadFromImage(
        detail::toSfml(*stripes({sf::Color::Red, sf::Color::Yellow, sf::Color::Green, sf::Color::Cyan}, 6, 30).image)));
    sf::Sprite enemy{texture};
    enemy.setTextureRect({{18, 0}, {-18, 30}});
    enemy.setOrigin({9, 30});
    enemy.setPosition({70, 120});
    enemy.setScale({2, 2});
    const Effect crumble = asset("crumble");
    window.draw(enemy);
    const Image asSprite = detail::fromSfml(picture());
    window.clear({34, 38, 52});

    const mote::Effect death = mote::disintegration(crumble, enemy); // This is slow, so keep the result.
    effects.play(death, mote::placementOf(enemy));

    show();
    EXPECT_EQ(detail::fromSfml(picture()).pixels, asSprite.pixels);
    effects.killAll();
    for (const float seconds : {0.08f, 0.2f}) {
        enemy.move({150, 0});
        PlayOptions later = placementOf(enemy);
        later.age = double{seconds};
        effects.play(death, later);
    }
    show();
}

TEST_F(Cookbook, Formulas) {
    mote::Definition helix{.name = "helix"};
    helix.add(mote::StreamEmitter{160});
    helix.add(mote::StartValue{mote::param::size, mote::Expression{"7 + 3 * sin(20 * BirthIndex)"}});
    helix.add(mote::Travel{440});
    helix.add(mote::Formula{mote::param::position, "[0, 60 * sin(720 * Age + 180 * BirthIndex)]", mote::Combine::add});
    helix.add(mote::Formula{mote::param::color, "BirthIndex % 2 == 0 ? #ff6040 : #40a0ff"});

    helix.set(param::softness, 0);
    const Handle play = effects.play(Effect{helix}, {.position = {20, 90}, .age = 2.0});
    show();
    EXPECT_NEAR(std::ranges::max(all(*effects.find(play), positionY)), 150, 0.5);
}

} // namespace
} // namespace mote::test
