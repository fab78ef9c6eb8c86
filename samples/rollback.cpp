// Rollback, as in a networked game: the news that the other player fired comes late, so the effects go back to that
// frame, play the shot, and catch up. A second manager that knew in time shows that the result is the same to the bit.

#include "stage.hpp"

#include <mote/checkpoint.hpp>
#include <mote/sfml.hpp>

#include <array>
#include <iostream>

using namespace mote;

namespace {

constexpr std::size_t lag = 8; // Frames.

bool otherPlayerFires(std::size_t frame) {
    return frame % 45 == 20;
}

void simulate(Manager& effects, bool fires) {
    if (fires) {
        effects.play(preset("shotgun"), {.position = {100, 250}});
    }
    effects.update(Stage::dt);
}

} // namespace

int main(int argc, char** argv) {
    SfmlManager effects;
    Manager wellInformed;
    effects.play(preset("campfire"), {.position = {400, 520}});
    wellInformed.play(preset("campfire"), {.position = {400, 520}});
    std::array<Checkpoint, lag + 1> past;

    Stage stage{"Rollback", argc, argv};
    for (std::size_t now = 0; stage.nextFrame(); ++now) {
        const bool newsArrives = now >= lag && otherPlayerFires(now - lag);
        const std::size_t first = newsArrives ? now - lag : now;
        if (newsArrives) {
            past[first % past.size()].restore(effects);
        }
        for (std::size_t frame = first; frame <= now; ++frame) {
            past[frame % past.size()].save(effects);
            simulate(effects, newsArrives && frame == first);
        }

        simulate(wellInformed, otherPlayerFires(now));
        if (newsArrives && effects.checksum() != wellInformed.checksum()) {
            std::cerr << "The players have drifted apart.\n";
            return 1;
        }
        stage.window.draw(effects);
    }
}
