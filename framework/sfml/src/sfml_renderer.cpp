#include "mote/sfml_renderer.hpp"

#include "instancer.hpp"
#include "mote/detail/sfml_versions.hpp"
#include "mote/library.hpp"
#include "texture_cache.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

#include <algorithm>

namespace mote {
namespace {

/// What the target shows, in the coordinates that the states transform.
Bounds visibleArea(const sf::RenderTarget& target, const sf::RenderStates& states) {
    const sf::Transform fromScreen = states.transform.getInverse() * target.getView().getInverseTransform();
    const Vec3 first = Vec3::from(fromScreen.transformPoint({1, 1}));
    Bounds area{first, first};
    for (const sf::Vector2f corner : {sf::Vector2f{-1, 1}, sf::Vector2f{-1, -1}, sf::Vector2f{1, -1}}) {
        const sf::Vector2f point = fromScreen.transformPoint(corner);
        area = {{std::min(area.min.x, point.x), std::min(area.min.y, point.y)},
                {std::max(area.max.x, point.x), std::max(area.max.y, point.y)}};
    }
    return area;
}

} // namespace

struct SfmlRenderer::Implementation {
    detail::TextureCache textures;
    VertexBatch batch{[this](const Texture& texture) { return textures.lookUp(texture); }};

    Camera camera;
    Executor* executor = nullptr;
    Statistics statistics;
    bool wantsInstances = false;
    std::optional<detail::Instancer> instancer; ///< Made when first needed, since that opens a display.

    [[nodiscard]] detail::Primitive primitive(const sf::RenderStates& states) {
        const bool instanced = wantsInstances && states.shader == nullptr && detail::paintsColor(states) &&
                               (instancer ? *instancer : instancer.emplace()).isAvailable();
        return instanced ? detail::Primitive::instances : detail::Primitive::triangles;
    }

    template <class Drawn, class... Layer>
    void draw(sf::RenderTarget& target, const Drawn& drawn, sf::RenderStates states, Layer... layer) {
        textures.releaseRetired();
        detail::usePixelCoordinates(states);
        batch.build(drawn, {camera, visibleArea(target, states), executor, primitive(states)}, layer...);
        for (const VertexBatch::Run& run : batch.runs()) {
            states.texture = run.texture != nullptr ? run.texture : &textures.discs();
            states.blendMode = run.blend;
            if (run.primitive == detail::Primitive::instances) {
                const auto [sprites, frames] = batch.instances();
                instancer->draw(target, sprites.subspan(run.first, run.count), frames, states);
                statistics.instances += run.count;
            } else {
                target.draw(&batch.vertices()[run.first], run.count, sf::PrimitiveType::Triangles, states);
                statistics.vertices += run.count;
            }
            ++statistics.drawCalls;
        }
    }
};

SfmlRenderer::SfmlRenderer() : m_implementation(std::make_unique<Implementation>()) {}

SfmlRenderer::SfmlRenderer(const Library& library) : SfmlRenderer() {
    setResolver([&library](const Texture& texture) { return ResolvedTexture{library.loadImage(texture)}; });
}

SfmlRenderer::SfmlRenderer(SfmlRenderer&&) noexcept = default;
SfmlRenderer& SfmlRenderer::operator=(SfmlRenderer&&) noexcept = default;
SfmlRenderer::~SfmlRenderer() = default;

void SfmlRenderer::draw(sf::RenderTarget& target, const ParticleSystem& system, const sf::RenderStates& states) {
    m_implementation->draw(target, system, states);
}

void SfmlRenderer::draw(sf::RenderTarget& target, const SampledEffect& effect, const sf::RenderStates& states) {
    m_implementation->draw(target, effect, states);
}

void SfmlRenderer::draw(sf::RenderTarget& target, const Manager& manager, const sf::RenderStates& states) {
    m_implementation->draw(target, manager, states);
}

void SfmlRenderer::drawLayer(sf::RenderTarget& target, const Manager& manager, int layer,
                             const sf::RenderStates& states) {
    m_implementation->draw(target, manager, states, layer);
}

void SfmlRenderer::setCamera(const Camera& camera) {
    static_cast<void>(camera.view());
    m_implementation->camera = camera;
}

void SfmlRenderer::setInstanced(bool instanced) noexcept {
    m_implementation->wantsInstances = instanced;
}

void SfmlRenderer::setExecutor(Executor* executor) noexcept {
    m_implementation->executor = executor;
}

void SfmlRenderer::setResolver(std::function<ResolvedTexture(const Texture&)> resolver) {
    m_implementation->textures.resolver = std::move(resolver);
    forgetTextures();
}

void SfmlRenderer::setWarningHandler(std::function<void(const std::string&)> handler) {
    m_implementation->textures.warn = std::move(handler);
}

void SfmlRenderer::forgetTextures() {
    m_implementation->textures.clear();
}

SfmlRenderer::Statistics SfmlRenderer::statistics() const noexcept {
    return m_implementation->statistics;
}

void SfmlRenderer::resetStatistics() noexcept {
    m_implementation->statistics = {};
}

} // namespace mote
