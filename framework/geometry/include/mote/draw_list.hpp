#pragma once

#include "mote/camera.hpp"
#include "mote/look.hpp"
#include "mote/shading.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace mote {

class Executor;
class Manager;
class ParticleSystem;
class SampledEffect;
class TextureCache;

/// A colour as the GPU reads it: ready for its run's `BlendMode`, which nearly always means premultiplied.
struct VertexColor {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    friend constexpr bool operator==(VertexColor, VertexColor) = default;
};

/// One corner of a triangle, in 20 bytes that are laid out as those of `sf::Vertex`.
struct Vertex {
    Vec2 position;
    VertexColor color;
    Vec2 texCoords; ///< Pixels from the texture's top left corner.
};

/// One sprite for a vertex shader to expand, in a fifth of the bytes of its triangles.
struct SpriteInstance {
    Vec2 center;
    Vec2 halfSize; ///< Negative where mirrored.
    VertexColor color;
    std::uint16_t turn = 0;  ///< Clockwise, in 65536ths of a circle.
    std::uint16_t frame = 0; ///< An index into `Instances::frames`. From `BandJoint::firstLink` on, it marks a joint.
};

/// A cut across a band. It lies among the sprites, from which `std::bit_cast` gives it, so that both share
/// a draw call. Unless its link is `noLink`, it stands for the quad that reaches to the next instance, also a joint.
struct BandJoint {
    static constexpr std::uint16_t firstLink = 0x8000;
    static constexpr std::uint16_t noLink = 0xffff;
    static constexpr std::uint16_t wholeFrame = 0x8000;

    Vec2 center{};
    Vec2 offset{}; ///< From the centre to the edge that shows the bottom of the frame.
    VertexColor color{};
    std::uint16_t along = 0;     ///< From 0 at the frame's left to `wholeFrame` at its right.
    std::uint16_t link = noLink; ///< `firstLink` plus an index into `Instances::frames`, or `noLink`.

    /// Where in the frame its quad ends: where the next joint is, unless the texture repeats there.
    [[nodiscard]] constexpr std::uint16_t alongAtEnd(const BandJoint& next) const noexcept {
        return next.along == 0 || next.along < along ? wholeFrame : next.along;
    }
};

/// The sprites and joints of all runs of instances, and the parts of textures that they show.
struct Instances {
    std::span<const SpriteInstance> sprites;
    std::span<const Region> frames;
};

enum class Primitive : std::uint8_t { triangles, instances };

/// The GPU's blend state: result = particle * source + picture * destination, for the colour and for the alpha.
struct BlendMode {
    Blend::Factor colorSource = Blend::Factor::one;
    Blend::Factor colorDestination = Blend::Factor::oneMinusSrcAlpha;
    Blend::Factor alphaSource = Blend::Factor::one;
    Blend::Factor alphaDestination = Blend::Factor::oneMinusSrcAlpha;

    friend constexpr bool operator==(BlendMode, BlendMode) = default;
};

/// A back end's texture, and what building geometry must know about it.
struct TextureInfo {
    const void* handle = nullptr; ///< The back end's own object. If null, particles are drawn as discs.
    Vec2 size{};                  ///< Pixels.
    bool premultiplied = true;    ///< If not, `param::additive` has no effect.
    bool smooth = true; ///< If so, frames are read half a texel short of their neighbours, which would bleed in.
};

/// The geometry of any number of systems, for any graphics library to draw: one array of vertices, cut into runs that
/// each take one draw call. It needs no display, changes no particle, and reuses its memory.
class DrawList {
public:
    /// Consecutive vertices, or instances, that share a texture, a blend mode and a material.
    struct Run {
        std::size_t first = 0; ///< An index into `vertices()`, or into `instances().sprites`.
        std::size_t count = 0;
        const void* texture = nullptr; ///< A `TextureInfo::handle`, or null for `discAtlas()`.
        BlendMode blend{};
        Primitive primitive = Primitive::triangles;
        Shading shading{}; ///< Only with `Options::acceptsMaterial`.
    };

    struct Options {
        Camera camera{};                            ///< Projects the 3D systems.
        std::optional<Bounds> view{};               ///< Systems wholly outside its x and y are left out.
        Executor* executor = nullptr;               ///< Builds sprites in parallel.
        Primitive primitive = Primitive::triangles; ///< Oriented sprites are always triangles.
        /// How far a trail or a ribbon may stray for the sake of fewer segments, in the units of the vertices. Make it
        /// half of a pixel's width. 0 keeps every segment.
        float tolerance = 0.5f;
        /// Says whether the back end can draw a material. If not, or with no such function, the system is built plain;
        /// or it is left out, if it only distorts.
        std::function<bool(const Material&)> acceptsMaterial{};
    };

    /// `findTexture` is asked, in each build, for each texture that is neither empty nor in the atlas. Without it,
    /// those are discs.
    explicit DrawList(std::function<TextureInfo(const Texture&)> findTexture = {});
    /// Finds textures in the cache, which outlives it.
    explicit DrawList(TextureCache& textures);
    DrawList(DrawList&&) noexcept;
    DrawList& operator=(DrawList&&) noexcept;
    ~DrawList();

    /// Each `build` replaces the contents. Once warm it does not allocate.
    void build(const ParticleSystem& root, const Options& options);
    void build(const SampledEffect& effect, const Options& options);
    /// Builds all the manager's effects, or those of one layer. Its executor serves if the options have none.
    void build(const Manager& manager, const Options& options, std::optional<int> layer = {});
    template <class Drawn>
    void build(const Drawn& drawn) {
        build(drawn, Options{});
    }
    /// Narrows what the functions below give to the quads whose middle has a y from `top` up to, but not including,
    /// `bottom`, in the order that they have in the whole. A run that needs a layer goes whole, by the middle of its
    /// extent. The first call after a `build` sorts; later ones cost only what they give.
    /// See also `Settings::sortsAsOne`.
    void slice(float top, float bottom);
    void unslice() noexcept;

    /// In the order to draw them. Like the vertices and the instances, they last until the next `build`.
    [[nodiscard]] std::span<const Run> runs() const noexcept;
    /// Six for each quad: top left, top right, bottom right, top left, bottom right, bottom left.
    [[nodiscard]] std::span<const Vertex> vertices() const noexcept;
    [[nodiscard]] Instances instances() const noexcept;
    /// One for each vertex or instance of the runs that have a material.
    [[nodiscard]] std::span<const ParticleValues> values() const noexcept;

private:
    class Builder;
    std::unique_ptr<Builder> m_builder;
};

/// The built-in texture, with straight alpha: white discs from crisp to soft in 8 rows of 8, and below them the
/// built-in sprites.
[[nodiscard]] Image discAtlas();

} // namespace mote
