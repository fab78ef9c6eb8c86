#pragma once

#include "draw_setup.hpp"

#include <array>
#include <vector>

namespace mote::detail {

/// How systems are drawn that have one program and the same texture, sheet and blend, as the plays of an effect do.
struct Look {
    DrawSetup setup;   ///< Its appearance is unset, and only the size of its `frames` counts.
    DrawList::Run run; ///< An empty one.
    Sort sort{};
    float stretch = 1; ///< The most that `Sheet::keepAspect` multiplies a height by.
    std::uint64_t key = 0;
    bool isLeftOut = false; ///< It only distorts, which the back end cannot do.

    [[nodiscard]] bool isInstanced() const noexcept { return run.primitive == Primitive::instances; }
};

/// The looks of one build, and the frames that they show.
class Looks {
public:
    explicit Looks(std::function<TextureInfo(const Texture&)> findTexture);

    /// `options` outlives the build.
    void begin(const DrawList::Options& options);
    /// The index of a system's look. Unless the system `lasts` until the end of the build, it gets one of its own.
    [[nodiscard]] std::size_t find(const ParticleSystem& system, const Particles& particles, bool lasts);

    [[nodiscard]] const Look& operator[](std::size_t index) const noexcept { return m_looks[index]; }
    [[nodiscard]] std::span<const Region> frames() const noexcept { return m_frames; }
    /// It lasts until the next `find`.
    [[nodiscard]] DrawSetup setupOf(const Look& look, const Appearance& appearance) const;

private:
    /// Where in `m_frames` are the frames that a sheet makes of a texture of some size.
    struct SheetFrames {
        const Sheet* sheet;
        Vec2 size;
        Vec2 trim;
        std::size_t first;
    };

    /// Makes `textureInfo` describe the texture as the material's shader shows it.
    void applyMaterial(const Material& material, TextureInfo& textureInfo, Look& look) const;
    [[nodiscard]] Look make(const ParticleSystem& system);
    /// Adds a sheet's frames unless a recent look has. Returns the index of the first.
    std::size_t addFrames(const Sheet& sheet, Vec2 size, Vec2 trim);

    std::function<TextureInfo(const Texture&)> m_findTexture;
    const DrawList::Options* m_options = nullptr;
    std::optional<Transform> m_cameraView;
    std::vector<Look> m_looks;
    std::array<std::uint32_t, 256> m_recent{}; ///< Indices of looks, near their key modulo the size. Any may be stale.
    std::vector<Region> m_frames;              ///< Those of the atlas come first.
    std::size_t m_atlasFrameCount;
    std::vector<SheetFrames> m_sheets;
};

} // namespace mote::detail
