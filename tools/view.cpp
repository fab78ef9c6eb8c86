#include "display.hpp"
#include "framing.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/sfml_renderer.hpp"
#include "playback.hpp"

namespace mote::tool {

void view(const Playback& playback) {
    Player player{playback};
    requireDisplay();
    Framing framing;
    player.preview([&](const ParticleSystem& system, double) { framing.include(system); });

    const std::string title = "Mote: " + player.system().name();
    sf::RenderWindow window{detail::videoMode({960, 720}), sf::String::fromUtf8(title.begin(), title.end())};
    window.setFramerateLimit(60);
    SfmlRenderer renderer{library()};
    Reloader reloader{library()};
    std::uint64_t seed = playback.seed;
    for (sf::Clock clock; !detail::wasAskedToClose(window);) {
        if (window.hasFocus() && sf::Keyboard::isKeyPressed(sf::Keyboard::Key::Escape)) {
            return;
        }
        reloader.refresh(player.system());
        if (player.system().isFinished()) {
            player.system().reset(++seed);
        }
        if (!player.system().settings().emitting) {
            player.system().start();
        }
        player.system().update(toTime(clock.restart()), player.executor());
        window.setView(framing.view(window.getSize(), 2));
        window.clear();
        renderer.draw(window, player.system());
        window.display();
    }
}

} // namespace mote::tool
