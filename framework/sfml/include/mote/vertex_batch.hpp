#pragma once

#include "mote/draw_list.hpp"

#include <SFML/Graphics/BlendMode.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace sf {
class Texture;
}

namespace mote {

/// A `DrawList` in SFML's types. It copies no vertex and needs no display.
/// `SfmlRenderer` draws one; use it directly to draw with SFML some other way.
class VertexBatch {
public:
    /// The SFML texture that a `Texture` stands for. The members mean what those of `TextureInfo` do.
    struct Surface {
        const sf::Texture* texture = nullptr; ///< Null for `discAtlas()`.
        Vec2 size{};
        bool premultiplied = true;
        bool smooth = true;
    };

    /// Consecutive vertices, or instances, that one draw call covers.
    struct Run {
        std::size_t first = 0;
        std::size_t count = 0;
        const sf::Texture* texture = nullptr; ///< Null for `discAtlas()`.
        sf::BlendMode blend;
        Primitive primitive = Primitive::triangles;
    };

    using Options = DrawList::Options;

    /// `lookUp` is asked for each system's texture unless that is empty. Without it, every particle is a disc.
    explicit VertexBatch(std::function<Surface(const Texture&)> lookUp = {});
    /// Finds textures in the cache, which outlives it, and whose handles must point to `sf::Texture`.
    explicit VertexBatch(TextureCache& textures) : m_list(textures) {}

    /// Replaces the contents with a system, a sampled effect or a manager, as `DrawList::build` does.
    template <class Drawn>
    void build(const Drawn& drawn, const Options& options = {}) {
        m_list.build(drawn, options);
        convertRuns();
    }
    /// Replaces the contents with one layer of a manager.
    void build(const Manager& manager, const Options& options, std::optional<int> layer);
    /// See `DrawList::slice`.
    void slice(float top, float bottom);
    void unslice();

    [[nodiscard]] std::span<const Run> runs() const noexcept { return m_runs; }
    /// Six for each quad: top left, top right, bottom right, top left, bottom right, bottom left.
    [[nodiscard]] std::span<const sf::Vertex> vertices() const noexcept;
    [[nodiscard]] Instances instances() const noexcept { return m_list.instances(); }
    /// The same in Mote's own types, with what materials need.
    [[nodiscard]] const DrawList& list() const noexcept { return m_list; }

private:
    void convertRuns();

    DrawList m_list;
    std::vector<Run> m_runs;
};

} // namespace mote
