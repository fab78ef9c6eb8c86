#pragma once

#include "mote/camera.hpp"
#include "mote/detail/instances.hpp"
#include "mote/texture.hpp"

#include <SFML/Graphics/BlendMode.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace sf {
class Texture;
}

namespace mote {

class Executor;
class Manager;
class ParticleSystem;
class SampledEffect;

/// The triangles of any number of systems, in one reused array. It needs no display.
/// `SfmlRenderer` draws one; use it directly to draw them some other way.
class VertexBatch {
public:
    /// What a `Texture` stands for.
    struct Surface {
        const sf::Texture* texture = nullptr; ///< Null for `discAtlas()`.
        Vec2 size{};
        bool premultiplied = true;
        bool smooth = true; ///< If so, frames are read half a texel short of their neighbours, which would bleed in.
    };

    /// Consecutive vertices that one draw call covers.
    struct Run {
        std::size_t first = 0;
        std::size_t count = 0;
        const sf::Texture* texture = nullptr; ///< Null for `discAtlas()`.
        sf::BlendMode blend;
        detail::Primitive primitive{};
    };

    struct Options {
        Camera camera{};
        std::optional<Bounds> view{}; ///< Systems wholly outside its x and y are left out.
        Executor* executor = nullptr;
        detail::Primitive primitive{};
    };

    /// `lookUp` is asked for each texture that has a name or an image; without it, every particle is a disc.
    explicit VertexBatch(std::function<Surface(const Texture&)> lookUp = {});
    VertexBatch(VertexBatch&&) noexcept;
    VertexBatch& operator=(VertexBatch&&) noexcept;
    ~VertexBatch();

    /// Each replaces the contents. Once warm they do not allocate.
    void build(const ParticleSystem& root, const Options& options);
    void build(const SampledEffect& effect, const Options& options);
    /// All its effects, or those of one layer. Its executor serves if the options have none.
    void build(const Manager& manager, const Options& options, std::optional<int> layer = {});
    template <class Drawn>
    void build(const Drawn& drawn) {
        build(drawn, Options{});
    }

    /// Six for each sprite: top left, top right, bottom right, top left, bottom right, bottom left.
    [[nodiscard]] std::span<const sf::Vertex> vertices() const;
    [[nodiscard]] std::span<const Run> runs() const noexcept;
    [[nodiscard]] detail::Instances instances() const noexcept;

private:
    class Builder;
    std::unique_ptr<Builder> m_builder;
};

/// The built-in texture: white discs from crisp to soft, in 8 rows of 8.
[[nodiscard]] Image discAtlas();

} // namespace mote
