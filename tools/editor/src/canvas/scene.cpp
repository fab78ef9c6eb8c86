#include "canvas/scene.hpp"

#include "mote/detail/assets.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "window/gui.hpp"

#include <cmath>

namespace mote::editor {

Scene::Scene(const Library& library) : m_renderer(library), m_files(library) {
    m_renderer.setWarningHandler([this](const std::string& message) {
        m_warnings.push_back({.message = message, .severity = Diagnostic::Severity::warning});
    });
}

void Scene::followTextures(const Definition& draft) {
    detail::FileWatch::Fingerprints textures;
    forEachSystem(draft, [&](const Definition& system) {
        for (const Parameter& parameter : system.parameters) {
            detail::forEachTexture(parameter.value, [&](const Texture& texture) {
                if (texture.namesFile()) {
                    textures.emplace(texture.path(), std::nullopt);
                }
            });
            if (const auto* material = parameter.value.as<Material>();
                material != nullptr && !material->shader.empty()) {
                textures.emplace(material->shader.path(), std::nullopt);
            }
        }
    });
    const bool areOthers = std::exchange(m_textures, textures) != textures;
    if (areOthers) {
        m_textureWatch = detail::FileWatch{std::move(textures)};
    }
    m_files.beginRound();
    if (m_textureWatch.poll(m_files) || areOthers) {
        m_renderer.forgetTextures();
        m_warnings.clear();
    }
}

void Scene::drawWorld(sf::RenderTarget& target, float zoom, const Look& look,
                      std::span<const ParticleSystem* const> systems) {
    if (look.backdrop != nullptr) {
        sf::Sprite backdrop{*look.backdrop};
        backdrop.setOrigin(sf::Vector2f{look.backdrop->getSize() / 2U});
        target.draw(backdrop);
    }
    double load = 0;
    for (const ParticleSystem* system : systems) {
        load += drawLoadOf(*system, zoom, static_cast<double>(target.getSize().x) * target.getSize().y);
    }
    m_share = look.drawsAll ? 1 : m_budget.shareOf(load);
    m_load = load * m_share;
    m_renderer.setInstanced(look.isInstanced);
    m_renderer.resetStatistics();
    for (const ParticleSystem* system : systems) {
        m_share < 1 ? m_renderer.draw(target, thinnedCopyOf(*system, m_share)) : m_renderer.draw(target, *system);
    }
}

void Scene::draw(sf::RenderTarget& window, const Viewpoint& viewpoint, const Look& look,
                 std::span<const ParticleSystem* const> systems) {
    const auto [position, size] = viewpoint.area;
    const Vec2 extent = size * (1 / viewpoint.zoom);
    window.clear(look.background);
    setViewport(window, {viewpoint.center, extent}, position, size);

    const sf::Vector2u pixels{sf::Vector2f{extent + Vec2{2, 2}}};
    if (!look.showsPixels || viewpoint.zoom < 1 ||
        (m_pixels.getSize() != pixels && !detail::create(m_pixels, pixels))) {
        drawWorld(window, viewpoint.zoom, look, systems);
        return;
    }
    const Vec2 corner{std::floor(viewpoint.center.x - extent.x / 2), std::floor(viewpoint.center.y - extent.y / 2)};
    m_pixels.setView({corner + Vec2{pixels} * 0.5f, sf::Vector2f{pixels}});
    m_pixels.clear(look.background);
    drawWorld(m_pixels, 1, look, systems);
    m_pixels.display();
    sf::Sprite magnified{m_pixels.getTexture()};
    magnified.setPosition(corner.to<sf::Vector2f>());
    window.draw(magnified, sf::BlendNone);
}

} // namespace mote::editor
