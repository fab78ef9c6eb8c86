#include "display.hpp"
#include "framing.hpp"
#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/draw_order.hpp"
#include "mote/images.hpp"
#include "mote/sfml_renderer.hpp"
#include "playback.hpp"

#include <algorithm>

namespace mote::tool {
namespace {

/// When an effect shows the most of itself: the sum of its particles' alphas, times how far they have spread.
double fullestMoment(const Player& player) {
    double moment = 0;
    double fullest = 0;
    player.preview([&](const ParticleSystem& system, double seconds) {
        const Bounds bounds = system.bounds().value_or(Bounds{});
        const Vec3 size = bounds.max - bounds.min;
        double opacity = 0;
        forEachDrawn(system, [&](const ParticleSystem& each) {
            for (const Particle particle : each.particles()) {
                opacity += std::clamp(particle.get(param::alpha), 0.f, 1.f);
            }
        });
        if (const double fullness = opacity * (size.x + size.y); fullness > fullest) {
            fullest = fullness;
            moment = seconds;
        }
    });
    return moment;
}

} // namespace

void render(const Playback& playback, const Picture& picture) {
    Player player{playback};
    requireDisplay();
    player.runTo(playback.time ? *playback.time : fullestMoment(player));

    sf::RenderTexture canvas;
    if (!detail::create(canvas, {picture.width, picture.height})) {
        throw Error{"the graphics driver cannot draw " + std::to_string(picture.width) + " x " +
                    std::to_string(picture.height) + " pixels"};
    }
    Framing framing;
    framing.include(player.system());
    canvas.setView(framing.view(canvas.getSize(), 8));
    canvas.clear();
    SfmlRenderer renderer{library()};
    renderer.setExecutor(player.executor());
    renderer.draw(canvas, player.system());
    canvas.display();

    Image image = detail::fromSfml(canvas.getTexture().copyToImage());
    for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) {
        image.pixels[alpha] = 255; // Some blend pairs eat into the background's.
    }
    detail::writeWholeFile(detail::toPath(picture.path), encodePng(image));
}

} // namespace mote::tool
