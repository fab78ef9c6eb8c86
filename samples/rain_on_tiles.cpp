// Rain that splashes on the game's tile map. The game owns the colliders, and opens and shuts a hatch in them.

#include "stage.hpp"

#include <mote/effectors.hpp>
#include <mote/sfml.hpp>

#include <string_view>

using namespace mote;

namespace {

constexpr std::size_t columns = 16;
constexpr std::size_t hatch = columns + 4;
constexpr std::string_view map = "          ###   "
                                 "  #####         "
                                 "  #           # "
                                 "  #     #    ## "
                                 "################";

void drawTiles(sf::RenderTarget& target, const Colliders::Tiles& tiles) {
    sf::RectangleShape tile{tiles.tileSize};
    tile.setFillColor({52, 60, 72});
    for (std::size_t index = 0; index < tiles.solid.size(); ++index) {
        const Vec2 cell = sf::Vector2{index % columns, index / columns};
        tile.setPosition(tiles.origin + cell * tiles.tileSize.x);
        if (tiles.solid[index] != 0) {
            target.draw(tile);
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const auto level = std::make_shared<Colliders>();
    level->tiles = {.origin = {0, 350}, .tileSize = {50, 50}, .columns = columns};
    for (const char tile : map) {
        level->tiles.solid.push_back(tile == '#' ? 1 : 0);
    }

    ParticleSystem rain{preset("rain")};
    rain.edit<Collide>([](Collide& collide) { collide = {.level = "Level", .response = Response::die}; });

    Stage stage{"Rain on tiles", argc, argv};
    SfmlManager effects;
    effects.provide("Level", level);
    effects.play(Effect{rain}, {.position = {400, -60}});
    while (stage.nextFrame()) {
        level->tiles.solid[hatch] = static_cast<int>(stage.seconds / 2) % 2 == 0 ? 0 : 1;
        effects.update(Stage::dt);
        drawTiles(stage.window, level->tiles);
        stage.window.draw(effects);
    }
}
