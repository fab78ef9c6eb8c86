#pragma once

#include "backdrop.hpp"
#include "bloom.hpp"
#include "layer.hpp"
#include "material_programs.hpp"
#include "mote/texture_cache.hpp"

namespace mote::detail {

/// Draws the runs that have a material, with the passes that each needs. It makes a scratch picture only when one asks.
class MaterialPainter {
public:
    enum class Parts : std::uint8_t { all, picture, glow };

    /// All three outlive it. The device has shaders.
    MaterialPainter(const Device& device, RecordDrawer& drawer, TextureCache& textures,
                    MaterialPrograms::ReadShader readShader);

    /// Whether its shader and its masks can be had. If not, it has warned of that once.
    [[nodiscard]] bool accepts(const Material& material, Primitive primitive);

    void begin() noexcept { m_bloom.clear(); }
    /// `states` are the destination's, with the run's texture and blend mode.
    void draw(const Destination& destination, const DrawList& list, const DrawList::Run& run,
              const sf::RenderStates& states, Parts parts);
    /// Adds the glow of the runs since `begin`. Returns how many draw calls all of them took.
    [[nodiscard]] std::size_t finish(const Destination& destination);
    void forgetShaders() noexcept { m_programs.clear(); }

private:
    /// A run, and all that drawing it needs.
    struct Job {
        const Destination& destination;
        const DrawList& list;
        const DrawList::Run& run;
        const sf::RenderStates& states;
        std::span<const ParticleValues> values;
    };

    /// What particles are drawn for.
    enum class Purpose : std::uint8_t { picture, layer, glow };

    [[nodiscard]] ShaderProgram* programOf(const Material& material, Primitive primitive);
    void drawParticles(const Job& job, Purpose purpose, sf::RenderTarget& target, sf::RenderStates states);
    void drawDistorting(const Job& job);
    void bindMask(ActiveProgram& program, const char* sampler, const char* fit, const Mask& mask);

    const Device& m_device;
    RecordDrawer& m_drawer;
    TextureCache& m_textures;
    MaterialPrograms m_programs;
    Passes m_passes;
    Layer m_layer;
    Bloom m_bloom;
    Backdrop m_backdrop;
};

} // namespace mote::detail
