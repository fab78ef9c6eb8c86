#pragma once

#include "mote/manager.hpp"
#include "mote/sfml_renderer.hpp"

#include <SFML/Graphics/Drawable.hpp>

namespace mote {

/// A `Manager` that SFML can draw: `window.draw(effects)`. It serves wherever a `Manager` does.
///
/// Drawing changes no particle, but it does fill the renderer's buffers, so draw from one thread at a time.
class SfmlManager : public Manager, public sf::Drawable {
public:
    /// One layer of a manager's effects, to draw among the game's own sprites. The manager outlives it.
    class Layer : public sf::Drawable {
    public:
        Layer(const SfmlManager& manager, int layer) noexcept : m_manager(&manager), m_layer(layer) {}

    private:
        void draw(sf::RenderTarget& target, sf::RenderStates states) const override {
            m_manager->m_renderer.drawLayer(target, *m_manager, m_layer, states);
        }

        const SfmlManager* m_manager;
        int m_layer;
    };

    using Manager::Manager;

    /// The effects that were played with this `PlayOptions::layer`: `window.draw(effects.layer(1))`.
    [[nodiscard]] Layer layer(int number) const noexcept { return {*this, number}; }

    /// For drawing the particles among the game's sprites, by their y.
    [[nodiscard]] SfmlRenderer::Slices slices(sf::RenderTarget& target,
                                              const sf::RenderStates& states = sf::RenderStates::Default,
                                              std::optional<int> layer = {}) const {
        return m_renderer.slices(target, *this, states, layer);
    }

    /// The renderer that draws it: for the camera, instancing, textures and statistics.
    [[nodiscard]] SfmlRenderer& renderer() noexcept { return m_renderer; }
    [[nodiscard]] const SfmlRenderer& renderer() const noexcept { return m_renderer; }

private:
    void draw(sf::RenderTarget& target, sf::RenderStates states) const override {
        m_renderer.draw(target, *this, states);
    }

    mutable SfmlRenderer m_renderer;
};

} // namespace mote
