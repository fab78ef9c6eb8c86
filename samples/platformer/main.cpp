// A platformer's room. Arrows run and jump, Space shoots, B sets off a bomb, and 1 to 3 set the quality. Shoot the
// slime. Until a key is pressed, it plays by itself.

#include "../stage.hpp"
#include "room.hpp"

#include <mote/disintegration.hpp>
#include <mote/sfml.hpp>
#include <mote/signals.hpp>

#include <cmath>
#include <optional>
#include <utility>

using namespace mote;

namespace {

constexpr auto dt = static_cast<float>(Stage::dt);
constexpr Vec2 counter{80, 25};

struct Controls {
    float run = 0;
    bool jumps = false;
    bool shoots = false;
    bool bombs = false;

    friend bool operator==(const Controls&, const Controls&) = default;
};

Controls readKeys() {
    using Key = sf::Keyboard::Key;
    const auto isDown = [](Key key) { return sf::Keyboard::isKeyPressed(key); };
    return {(isDown(Key::Right) ? 1.f : 0.f) - (isDown(Key::Left) ? 1.f : 0.f), isDown(Key::Up), isDown(Key::Space),
            isDown(Key::B)};
}

Controls demonstration(float seconds) {
    return {0.5f * std::sin(seconds), std::fmod(seconds, 4.f) > 3.9f, true, std::fmod(seconds, 5.f) > 4.9f};
}

/// A ball that moves through the same colliders as the particles.
struct Hero {
    static constexpr float radius = 14;

    Vec3 position{260, 530};
    float fall = 0;
    float facing = 1;

    void move(const Controls& controls, const Colliders& level) {
        facing = controls.run != 0 ? std::copysign(1.f, controls.run) : facing;
        const auto slide = [&](Vec3 by) {
            Sweep sweep{.from = position, .to = position + by, .radius = radius};
            level.sweep({&sweep, 1});
            position = position + by * sweep.fraction + sweep.normal * 0.05f;
            return sweep.normal;
        };
        const Vec3 step{0, 3}; // Up and down again, which also keeps it on the lift.
        slide(step * -1);
        slide({260 * controls.run * dt, 0});
        fall += 1500 * dt;
        if (const Vec3 normal = slide(step + Vec3{0, fall * dt}); normal.y != 0) {
            fall = normal.y < 0 && controls.jumps ? -620 : 0;
        }
    }
};

void paintSlime(sf::RenderTexture& picture) {
    picture.clear(sf::Color::Transparent);
    const auto disc = [&](Vec2 corner, float radius, sf::Color color) {
        sf::CircleShape shape{radius};
        shape.setPosition(corner);
        shape.setFillColor(color);
        picture.draw(shape);
    };
    disc({0, 0}, 24, {70, 200, 90});
    disc({8, 10}, 7, sf::Color::White);
    disc({9, 14}, 4, sf::Color::Black);
    picture.display();
}

void drawLight(sf::RenderTarget& target, const Light& light) {
    sf::VertexArray fan{sf::PrimitiveType::TriangleFan};
    fan.append({light.position.xy(), Color{light.color.r, light.color.g, light.color.b, 0.3f * light.color.a}});
    for (int corner = 0; corner <= 24; ++corner) {
        const float angle = static_cast<float>(corner) * 0.2618f;
        fan.append(
            {light.position.xy() + Vec2{std::cos(angle), std::sin(angle)} * light.reach, sf::Color::Transparent});
    }
    target.draw(fan, sf::BlendAdd);
}

class Game {
public:
    explicit Game(const sf::Texture& slime) : m_slime(slime) {
        m_slime.setOrigin({24, 42});
        m_slime.setPosition({640, 550});
        m_death = disintegration(load("crumble"), m_slime);
        m_room.colliders->circles.push_back({{640, 530}, 24, "slime"});

        m_effects.provide("Level", m_room.colliders);
        m_effects.play(load("bats"), {.position = {400, 150}});
        m_effects.play(preset("campfire"), {.position = {340, 250}, .scale = 0.5f});
        m_effects.addForce(WindZone{.area = {{450, 300}, {600, 550}}, .velocity = {0, -700}}); // An updraught.
        m_effects.on("arrived").connect([this](std::span<const PlayEvent> coins) { m_coins += coins.size(); });
        m_effects.on(event::hit).connect([this](std::span<const PlayEvent> hits) {
            for (const PlayEvent& hit : hits) {
                m_isSlimeHit |= hit.tag == bullet && hit.surface == "slime";
            }
        });
    }

    void update(const Controls& controls, float seconds) {
        m_room.moveLift(seconds);
        m_hero.move(controls, *m_room.colliders);
        if (controls.shoots && seconds > m_reloaded) {
            m_reloaded = seconds + 0.25f;
            shoot();
        }
        if (!std::exchange(m_wasBombing, controls.bombs) && controls.bombs) {
            bomb();
        }
        if (std::exchange(m_isSlimeHit, false) && seconds > m_respawn) {
            m_respawn = seconds + 3;
            m_effects.play(*m_death, placementOf(m_slime));
            m_effects.play(m_loot, {.position = {640, 520}, .target = counter});
        }
        m_room.colliders->circles.front().layers = seconds > m_respawn ? Room::walls : 0;
        m_effects.update(Stage::dt);
    }

    void setQuality(float quality) { m_effects.setQuality(quality); }

    void draw(sf::RenderTarget& target) {
        target.draw(m_room);
        for (const PlayLight& light : m_effects.lights()) {
            drawLight(target, light);
        }
        if (m_room.colliders->circles.front().layers != 0) {
            target.draw(m_slime);
        }
        sf::CircleShape hero{Hero::radius};
        hero.setPosition(m_hero.position.xy() - Vec2{Hero::radius, Hero::radius});
        target.draw(hero);
        sf::RectangleShape purse{{3 * static_cast<float>(m_coins % 200) + 2, 12}};
        purse.setPosition(counter - Vec2{0, 6});
        purse.setFillColor({255, 200, 32});
        target.draw(purse);
        target.draw(m_effects);
    }

private:
    static constexpr std::uint64_t bullet = 1;

    static Effect load(const std::string& name) { return loadEffect(PLATFORMER_FOLDER "/" + name + ".mote"); }

    void shoot() {
        m_effects.play(m_shot,
                       {.position = m_hero.position, .rotation = m_hero.facing > 0 ? 0.f : 180.f, .tag = bullet});
    }

    void bomb() {
        const Vec3 place = m_hero.position + Vec3{120 * m_hero.facing, -20};
        m_effects.play(m_explosion, {.position = place, .scale = 0.6f});
        m_effects.addForce(Blast{.center = place, .radius = 450, .speed = 900});
    }

    Room m_room;
    Hero m_hero;
    sf::Sprite m_slime;
    SfmlManager m_effects;
    Effect m_shot = load("shot");
    Effect m_loot = load("loot");
    Effect m_explosion = preset("explosion");
    std::optional<Effect> m_death;
    std::size_t m_coins = 0;
    bool m_isSlimeHit = false;
    bool m_wasBombing = false;
    float m_reloaded = 0; // Seconds, as is the next.
    float m_respawn = 0;
};

} // namespace

int main(int argc, char** argv) {
    Stage stage{"Platformer", argc, argv};
    sf::RenderTexture slime;
    if (!resize(slime, {48, 42})) {
        return 1;
    }
    paintSlime(slime);
    Game game{slime.getTexture()};
    bool isPlayed = false;
    while (stage.nextFrame()) {
        const Controls keys = readKeys();
        isPlayed |= keys != Controls{};
        using Key = sf::Keyboard::Key;
        for (const auto& [key, quality] : {std::pair{Key::Num1, 0.25f}, {Key::Num2, 0.5f}, {Key::Num3, 1.f}}) {
            if (sf::Keyboard::isKeyPressed(key)) {
                game.setQuality(quality);
            }
        }
        game.update(isPlayed ? keys : demonstration(stage.seconds), stage.seconds);
        game.draw(stage.window);
    }
}
