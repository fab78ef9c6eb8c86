#pragma once

#include <mote/effectors/colliders.hpp>

#include <SFML/Graphics.hpp>

#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <string_view>

/// The level, which the game and its particles share: stone (#), metal (M), planks (=) and a lift.
class Room : public sf::Drawable {
public:
    static constexpr mote::Layers walls = 1;
    static constexpr mote::Layers planks = 2; // Bullets fly through these.

    Room() {
        colliders->tiles = {.tileSize = {tile, tile},
                            .columns = columns,
                            .kinds = {{"stone", walls}, {"metal", walls}, {"wood", planks, true}}};
        for (const char letter : map) {
            colliders->tiles.solid.push_back(static_cast<std::uint8_t>(std::string_view{" #M="}.find(letter)));
        }
        colliders->boxes.push_back({.surface = "metal"});
    }

    void moveLift(float seconds) {
        mote::Colliders::Box& lift = colliders->boxes.front();
        lift.min = {120, 390 + 110 * std::cos(seconds)};
        lift.max = lift.min + mote::Vec3{90, 14};
    }

    std::shared_ptr<mote::Colliders> colliders = std::make_shared<mote::Colliders>();

private:
    static constexpr float tile = 50;
    static constexpr int columns = 16;
    static constexpr std::string_view map = "################"
                                            "#              #"
                                            "#              #"
                                            "#              M"
                                            "#              M"
                                            "#    ====      M"
                                            "#              M"
                                            "#         ===  M"
                                            "#              M"
                                            "#     ===      M"
                                            "#              M"
                                            "#########MMM####";

    void draw(sf::RenderTarget& target, sf::RenderStates states) const override {
        const std::array<sf::Color, 4> colors{{sf::Color::Transparent, {84, 74, 66}, {104, 122, 142}, {150, 104, 56}}};
        const auto fill = [&](mote::Vec2 corner, mote::Vec2 size, std::size_t kind) {
            sf::RectangleShape shape{size};
            shape.setPosition(corner);
            shape.setFillColor(colors.at(kind));
            target.draw(shape, states);
        };
        for (int index = 0; const std::uint8_t kind : colliders->tiles.solid) {
            const auto [row, column] = std::div(index++, columns);
            fill(mote::Vec2{sf::Vector2{column, row}} * tile, {tile, kind == 3 ? 8 : tile}, kind);
        }
        const mote::Colliders::Box& lift = colliders->boxes.front();
        fill(lift.min.xy(), (lift.max - lift.min).xy(), 2);
    }
};
