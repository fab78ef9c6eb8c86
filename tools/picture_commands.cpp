#include "mote/default_library.hpp"
#include "mote/detail/files.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/draw_order.hpp"
#include "mote/images.hpp"
#include "mote/sfml_renderer.hpp"
#include "mote/vertex_batch.hpp"
#include "playback.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mote::tool {
namespace {

void requireDisplay() {
    if (!hasDisplay()) {
        throw Error{"drawing needs a display, and there is none; run this command under xvfb-run -a"};
    }
}

/// The part of the screen's plane that an effect draws on.
class Framing {
public:
    void include(const ParticleSystem& system) {
        m_batch.build(system);
        for (const sf::Vertex& vertex : m_batch.vertices()) {
            m_least = {std::min(m_least.x, vertex.position.x), std::min(m_least.y, vertex.position.y)};
            m_greatest = {std::max(m_greatest.x, vertex.position.x), std::max(m_greatest.y, vertex.position.y)};
        }
        // The batch draws textures as discs, so it misses how far a tall one reaches.
        if (const auto bounds = system.is3d() ? std::nullopt : system.bounds()) {
            m_least = {std::min(m_least.x, bounds->min.x), std::min(m_least.y, bounds->min.y)};
            m_greatest = {std::max(m_greatest.x, bounds->max.x), std::max(m_greatest.y, bounds->max.y)};
        }
    }

    [[nodiscard]] sf::View view(sf::Vector2u pixels, float greatestZoom) const {
        const sf::Vector2f size{pixels};
        const sf::Vector2f extent = m_greatest - m_least;
        if (!std::isfinite(extent.x + extent.y)) {
            return {{0, 0}, size};
        }
        constexpr float margin = 1.06f;
        return {m_least + extent / 2.f,
                size * std::max({margin * extent.x / size.x, margin * extent.y / size.y, 1 / greatestZoom})};
    }

private:
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    VertexBatch m_batch;
    sf::Vector2f m_least{infinity, infinity};
    sf::Vector2f m_greatest{-infinity, -infinity};
};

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
