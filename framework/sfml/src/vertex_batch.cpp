#include "mote/vertex_batch.hpp"

#include <array>
#include <cstddef>

namespace mote {
namespace {

static_assert(sizeof(Vertex) == sizeof(sf::Vertex) && alignof(Vertex) == alignof(sf::Vertex) &&
                  offsetof(Vertex, position) == offsetof(sf::Vertex, position) &&
                  offsetof(Vertex, color) == offsetof(sf::Vertex, color) &&
                  offsetof(Vertex, texCoords) == offsetof(sf::Vertex, texCoords),
              "SFML reads Mote's vertices in place");

sf::BlendMode::Factor sfmlFactor(Blend::Factor factor) {
    using Factor = sf::BlendMode::Factor;
    constexpr std::array factors{Factor::Zero,     Factor::One,
                                 Factor::SrcColor, Factor::OneMinusSrcColor,
                                 Factor::DstColor, Factor::OneMinusDstColor,
                                 Factor::SrcAlpha, Factor::OneMinusSrcAlpha,
                                 Factor::DstAlpha, Factor::OneMinusDstAlpha};
    return factors[static_cast<std::size_t>(factor)];
}

sf::BlendMode sfmlBlendMode(BlendMode mode) {
    return {sfmlFactor(mode.colorSource), sfmlFactor(mode.colorDestination), sf::BlendMode::Equation::Add,
            sfmlFactor(mode.alphaSource), sfmlFactor(mode.alphaDestination), sf::BlendMode::Equation::Add};
}

} // namespace

VertexBatch::VertexBatch(std::function<Surface(const Texture&)> lookUp)
    : m_list([find = std::move(lookUp)](const Texture& texture) {
          const Surface surface = find ? find(texture) : Surface{};
          return TextureInfo{surface.texture, surface.size, surface.premultiplied, surface.smooth};
      }) {}

void VertexBatch::build(const Manager& manager, const Options& options, std::optional<int> layer) {
    m_list.build(manager, options, layer);
    convertRuns();
}

void VertexBatch::slice(float top, float bottom) {
    m_list.slice(top, bottom);
    convertRuns();
}

void VertexBatch::unslice() {
    m_list.unslice();
    convertRuns();
}

std::span<const sf::Vertex> VertexBatch::vertices() const noexcept {
    const std::span<const Vertex> all = m_list.vertices();
    return {reinterpret_cast<const sf::Vertex*>(all.data()), all.size()};
}

void VertexBatch::convertRuns() {
    m_runs.clear();
    for (const DrawList::Run& run : m_list.runs()) {
        m_runs.push_back({run.first, run.count, static_cast<const sf::Texture*>(run.texture), sfmlBlendMode(run.blend),
                          run.primitive});
    }
}

} // namespace mote
